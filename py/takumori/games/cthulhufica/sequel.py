"""From one scenario to the next: experience (C32), what becomes of the collapse, and the record."""

from typing import Literal

from takumori.base.fields import choice, number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Step
from takumori.engine.roster import set_resource
from takumori.engine.sequel import DEAD, Sequel, Terms
from takumori.games.cthulhufica.character import Burster, Linkage
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story.flow import Finish
from takumori.games.cthulhufica.story.narration import story

_MOST_EXPERIENCE = 99_999
_LINKAGE = Text("リンケージ：{name}", "Linkage: {name}")
_LOST = Text("ロスト", "Lost")
_GONE = Text("ゲームから退場", "Out of the game")
_TOO_SOON = Text(
    "まだエンディングに入っていません。バックトラックとロストの判定は行われません。",
    "The ending has not been reached, so the backtrack is not settled and nobody is lost.",
)


class T(Catalog, prefix="cthulhufica.sequel"):
    earned = Text("{who}は経験点を{points}点得た。", "{who} earned {points} experience.")


@record
class Rewards(Terms):
    experience: int = number(Text("経験点", "Experience"))
    collapse: Literal["kept", "outset"] = choice(
        Text("崩壊率", "Collapse"),
        {"kept": Text("持ち越す", "Carries over"), "outset": Text("開始前に戻す", "As before the session")},
    )


def _fate(state: State, pc: Burster) -> Text | None:
    progress = state.session.progress
    return (
        DEAD if pc.dead else _LOST if pc.id in progress.lost else _GONE if progress.has_gone(pc.id) else None
    )


def _reward(state: State, step: Step, who: str, terms: Rewards) -> State:
    pc = state.get(who)
    if terms.experience:
        step.log(T.earned, who=pc, points=terms.experience)
        state = state.put(replace(pc, experience=min(pc.experience + terms.experience, _MOST_EXPERIENCE)))
    for outset in state.session.progress.outset:
        if outset.who == who and terms.collapse == "outset" and not _fate(state, pc):
            state = set_resource(state, step, who, "collapse", outset.collapse)
    return state


def _stage(state: State) -> str:
    return state.session.progress.stage


SEQUEL = Sequel(
    Rewards,
    _reward,
    wind_up=lambda state, step: Finish().run(state, step) if _stage(state) == "ending" else state,
    fate=_fate,
    caution=lambda state: None if _stage(state) in ("preplay", "ending", "over") else _TOO_SOON,
    under_way=lambda state: _stage(state) != "preplay",
    story=story,
    label=lambda entry: _LINKAGE(name=entry.name) if isinstance(entry, Linkage) else "",
)
