"""The state of a table of Call of Cthulhu."""

from typing import ClassVar

from takumori.base.fields import line
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.formulas import check_harm
from takumori.games.coc6.phase.model import Session
from takumori.games.coc6.settings import Settings
from takumori.games.world import World


@record
class Blow:
    """An attack that has hit, and waits for its target's answer."""

    by: str
    target: str
    damage: str = line(Text("ダメージ", "Damage"), validate=check_harm)
    """The formula, with the damage bonus worked in."""
    special: bool = False
    ends_turn: bool = True
    answered: bool = False
    """A dodge has failed, and the KP has yet to say whether the special impales."""


@record
class State(World[Investigator]):
    game_id: ClassVar[str] = "coc6"

    settings: Settings = Settings()
    session: Session = Session()
    blow: Blow | None = None
