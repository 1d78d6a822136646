"""A character sheet."""

from takumori.base.fields import line
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.character import Character


@record
class Hero(Character):
    pass


@record
class QuickEnemy:
    name: str = line(Text("名前", "Name"))

    def build(self) -> Hero:
        return Hero(name=self.name, side="enemy")
