"""From one scenario to the next: experience (C32), what becomes of the collapse, and the record."""

from typing import Literal

from takumori.base.fields import choice, flag, number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.campaign.rules import DEAD, EndingRules, Rewards
from takumori.effects.entries import checksum
from takumori.engine.commands import Step
from takumori.engine.roster import set_resource
from takumori.games.cthulhufica.session.board import prizes_of, with_progress
from takumori.games.cthulhufica.session.flow import Finish
from takumori.games.cthulhufica.session.knowledge import with_holder
from takumori.games.cthulhufica.session.narration import story
from takumori.games.cthulhufica.session.preplay import add_item
from takumori.games.cthulhufica.session.scenario import Prize
from takumori.games.cthulhufica.session.scenes import close_scene
from takumori.games.cthulhufica.sheet.character import Burster, Item, Linkage
from takumori.games.cthulhufica.state import State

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
    kept = Text("{who}は「{name}」をアイテムとして持ち越す。", "{who} keeps “{name}” as an item.")


@record("cthulhufica.Rewards")
class BursterRewards(Rewards):
    experience: int = number(Text("経験点", "Experience"))
    collapse: Literal["kept", "outset"] = choice(
        Text("崩壊率", "Collapse"),
        {"kept": Text("持ち越す", "Carries over"), "outset": Text("開始前に戻す", "As before the session")},
    )
    prizes: bool = flag(
        Text("プライズをアイテムに残す", "Keep prizes as items"),
        hint=Text(
            "名前・解説・効果が、全員の読めるシートに載ります。",
            "Their names, descriptions and effects go on the sheet, which everyone reads.",
        ),
    )


def _as_item(prize: Prize) -> Item:
    """A sheet is open, so the words of its secret stay behind."""
    clauses = tuple(c if c.words in prize.text else replace(c, words="") for c in prize.clauses)
    covered = tuple(each for each in prize.covered if each in prize.text)
    return Item(
        name=prize.name, text=prize.text, clauses=clauses, covered=covered, reviewed=checksum(prize.text)
    )


def _fate(state: State, pc: Burster) -> Text | None:
    progress = state.session.progress
    return (
        DEAD if pc.dead else _LOST if pc.id in progress.lost else _GONE if progress.has_gone(pc.id) else None
    )


def earn(state: State, step: Step, who: str, points: int) -> State:
    pc = state.get(who)
    step.log(T.earned, who=pc, points=points)
    return state.put(replace(pc, experience=min(pc.experience + points, _MOST_EXPERIENCE)))


def _reward(state: State, step: Step, who: str, rewards: BursterRewards) -> State:
    pc = state.get(who)
    if rewards.experience:
        state = earn(state, step, who, rewards.experience)
    for outset in state.session.progress.outset:
        if outset.who == who and rewards.collapse == "outset" and not _fate(state, pc):
            state = set_resource(state, step, who, "collapse", outset.collapse)
    return _with_prizes_as_items(state, step, who) if rewards.prizes else state


def _with_prizes_as_items(state: State, step: Step, who: str) -> State:
    """A prize is the scenario's, and may be a secret, so it lasts only if the GM says so (C22)."""
    for prize in prizes_of(state, who):
        step.log(T.kept, who=state.get(who), name=prize.title)
        state, _ = add_item(state, who, _as_item(prize))
        state = with_holder(state, prize.key, "")
    return state


def _wind_up(state: State, step: Step) -> State:
    """Wherever the session stands, it is over: its scene closes, and what was due lapses."""
    state = replace(state, clash=None)
    if state.session.progress.stage in ("preplay", "over"):
        return state
    if state.session.progress.scene:
        state = close_scene(state, step)
    return Finish().run(with_progress(state, due=()), step)


def _left_undone(state: State) -> Text | None:
    return None if state.session.progress.stage in ("preplay", "ending", "over") else _TOO_SOON


ENDING = EndingRules(
    rewards=BursterRewards,
    reward=_reward,
    before_rewards=_wind_up,
    fate=_fate,
    left_undone=_left_undone,
    story=story,
    label=lambda entry: _LINKAGE(name=entry.name) if isinstance(entry, Linkage) else "",
)
