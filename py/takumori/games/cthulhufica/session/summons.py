"""What the table awaits from a PC's player."""

from takumori.base.text import Text
from takumori.engine.events import Viewer
from takumori.engine.summons import COMBAT, SESSION, Summons, to_turn
from takumori.games.cthulhufica.session.board import in_party, offered
from takumori.games.cthulhufica.session.triggers import challengers
from takumori.games.cthulhufica.state import State

_REACT = Text("リアクションを選んでください", "Choose your reaction")
_SETUP = Text("第{round}ラウンドのセットアップです", "It is the setup of round {round}")
_CHALLENGE = Text("判定を求められています", "A check is called")
_WEALTH = Text("財産点を使うか決めてください", "Decide whether to spend wealth")
_LEADING = Text("あなたのシーンです", "This is your scene")
_TO_LEAD = Text("あなたがシーンを選ぶ番です", "It is your turn to choose a scene")
_BACKTRACK = Text("バックトラックを振ってください", "Roll your backtrack")


def summons(view: State, viewer: Viewer) -> Summons | None:
    if view.clash:
        return Summons(_REACT, COMBAT) if viewer in view.clash.waiting else None
    if fight := view.fight:
        if fight.process != "setup":
            return to_turn(view, viewer)
        fighting = view.fighting(viewer) and view.get(viewer).standing
        return Summons(_SETUP(round=fight.round), COMBAT) if fighting else None
    text = _in_story(view, viewer)
    return Summons(text, SESSION) if text else None


def _in_story(view: State, viewer: Viewer) -> Text | None:
    progress = view.session.progress
    if scene := progress.scene:
        if scene.inset:
            return _CHALLENGE if viewer in challengers(view) else None
        return (_WEALTH if scene.shortfall else _LEADING) if scene.lead == viewer else None
    if progress.stage == "backtrack":
        return _BACKTRACK if in_party(view, viewer) and viewer not in progress.backtracked else None
    lead = offered(view) if progress.stage == "quest" else None
    return _TO_LEAD if lead and lead.id == viewer else None
