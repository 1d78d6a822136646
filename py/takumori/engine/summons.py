"""What the table is waiting for from one player."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from takumori.base.text import Param, Text
from takumori.engine.commands import AnyCommand
from takumori.engine.events import Viewer
from takumori.engine.tracker import whose_turn
from takumori.engine.world import World

if TYPE_CHECKING:
    from fractions import Fraction

COMBAT, SESSION = ("combat",), ("session",)

YOUR_TURN = Text("あなたの手番です（第{round}ラウンド）", "It is your turn (round {round})")
ATTACKED = Text("攻撃されています。どうしますか？", "You are attacked. What do you do?")


class Summons(NamedTuple):
    """The player's phone vibrates whenever it changes, so word each occasion apart."""

    text: Text
    route: tuple[str, ...]
    """The screen on which it is answered."""


class CalledRoll(NamedTuple):
    """One PC's roll for a `RollCall`."""

    label: Param
    command: AnyCommand
    chance: "Callable[[], Fraction | None]"
    options: Mapping[str, Param] = {}
    """What the roller may add to it, such as a bond."""


def to_turn(view: World[Any], viewer: Viewer) -> Summons | None:
    actor = whose_turn(view)
    if view.fight and actor and actor.id == viewer:
        return Summons(YOUR_TURN(round=view.fight.round), COMBAT)
    return None
