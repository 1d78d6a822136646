"""What the table awaits from a PC's player."""

from takumori.base.text import Text
from takumori.engine.events import Viewer
from takumori.engine.summons import ATTACKED, COMBAT, SESSION, Summons, to_turn
from takumori.engine.tracker import able
from takumori.games.sengensho import calls, contests
from takumori.games.sengensho.battle import DECLARING
from takumori.games.sengensho.state import State

_OPPOSE = Text("対抗判定をしてください", "Make an opposed check")
_CALLED = Text("判定を求められています", "A check is called")
_CALLED_FOR = Text("判定を求められています：{name}", "A check is called: {name}")
_DECLARE = Text("第{round}ラウンドの宣言をしてください", "Declare for round {round}")


def summons(view: State, viewer: Viewer) -> Summons | None:
    if view.contest and viewer in contests.waiting(view):
        return Summons(ATTACKED if view.contest.attack else _OPPOSE, COMBAT if view.fight else SESSION)
    for call in reversed(view.calls):
        if any(hero.id == viewer for hero in calls.waiting(view, call)):
            return Summons(_CALLED_FOR(name=call.name) if call.name else _CALLED, ("characters", viewer))
    if view.fight and view.fight.process == DECLARING:
        fighting = any(hero.id == viewer for hero in able(view))
        return Summons(_DECLARE(round=view.fight.round), COMBAT) if fighting else None
    return None if view.contest else to_turn(view, viewer)
