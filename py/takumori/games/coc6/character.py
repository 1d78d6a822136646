"""A character sheet."""

from takumori.base.fields import line
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.character import Character


@record
class Investigator(Character):
    pass


@record
class QuickEnemy:
    name: str = line(Text("名前", "Name"))

    def build(self) -> Investigator:
        return Investigator(name=self.name, side="enemy")
