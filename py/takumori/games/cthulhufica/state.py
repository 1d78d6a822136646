"""The state of a table of クトゥルフィカ."""

from typing import ClassVar

from takumori.base.fields import line, number
from takumori.base.listed import Listed
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.character import Status
from takumori.engine.world import World
from takumori.games.cthulhufica.assets import DAMAGE_HINT, Asset
from takumori.games.cthulhufica.character import Burster
from takumori.games.cthulhufica.formulas import check_damage
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.story.model import Session
from takumori.games.cthulhufica.terms import Timing


@record
class Hit(Listed):
    target: str = ""
    reduction: int = number(Text("防御などによる軽減", "Reduction by guard or effect"), high=9_999)


@record
class Blow:
    """An attack, or a counter, whose damage has yet to be rolled. One roll serves all its hits."""

    by: str = ""
    total: int = 0
    damage: str = line(Text("ダメージ式", "Damage"), hint=DAMAGE_HINT, validate=check_damage)
    hits: tuple[Hit, ...] = ()


@record
class Clash:
    """An action that waits for its targets' reactions, and then for damage."""

    actor: str = ""
    total: int | None = None
    """None for an automatic hit, which no check can oppose."""
    attack: bool = False
    statuses: tuple[Status, ...] = ()
    waiting: tuple[str, ...] = ()
    blows: tuple[Blow, ...] = ()
    bonuses: tuple[Asset, ...] = ()
    """Like `statuses`, for each target on whom it lands."""


@record
class Spent:
    """A chance to act in this round of a fight that has been taken."""

    who: str = ""
    timing: Timing = "major"


@record
class State(World[Burster]):
    game_id: ClassVar[str] = "cthulhufica"

    settings: Settings = Settings()
    session: Session = Session()
    clash: Clash | None = None
    spent: tuple[Spent, ...] = ()

    @property
    def paused(self) -> bool:
        return self.session.paused
