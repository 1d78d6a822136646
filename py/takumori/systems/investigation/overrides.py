"""The KP's last word on a phase. The round limit, the time and the modifiers in force are plain edits."""

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text, name_all
from takumori.engine.commands import Step
from takumori.engine.events import EVERYONE, GM_ONLY
from takumori.engine.features import Feature
from takumori.systems.investigation.actions import can_roll_again
from takumori.systems.investigation.board import (
    IN_SCENE,
    Board,
    board_of,
    run_of,
    with_lead,
    with_run,
    with_visit,
)
from takumori.systems.investigation.effects import apply_effects, open_item, reveal
from takumori.systems.investigation.flow import InPhase
from takumori.systems.investigation.model import Cause, Origin, SceneStatus
from takumori.systems.investigation.scenario import Effect, is_blank
from takumori.systems.investigation.state import State

STATUSES: dict[SceneStatus, Text] = name_all(
    "phase.status",
    {
        "locked": Text("非公開", "Hidden"),
        "open": Text("選べる", "On offer"),
        "due": Text("強制", "Forced"),
        "playing": Text("進行中", "Under way"),
        "done": Text("終了", "Over"),
    },
)

_ALREADY = Text("すでにその状態です。", "It is so already.")
_OUT_OF_RANGE = Text("残りランクは0から{rank}までです。", "The remaining rank is from 0 to {rank}.")
_REVEAL_FIRST = Text("先に項目を公開してください。", "Reveal the item first.")
_BLANK = Text("効果の内容を入力してください。", "Fill in the effect first.")
_NEVER_HIDDEN = Text(
    "伏せられるのは、未調査の非公開項目だけです。",
    "Only a hidden item that is still closed can be hidden again.",
)
_NOTHING_TO_ROLL = Text(
    "この探索者が振れる項目がありません。", "There is nothing that this investigator could roll on."
)


class T(Catalog, prefix="phase.override"):
    rank = Text(
        "KPが「{item}」の残りランクを{left}にした。", "The KP set the remaining rank of “{item}” to {left}."
    )
    hid = Text("「{item}」を伏せた。", "“{item}” was hidden again.")
    acted = Text("{who}を行動済みにした。", "{who} was marked as having acted.")
    ready = Text("{who}のアクションを戻した。", "{who} has their action back.")
    extra = Text("KPが{who}に追加判定を認めた。", "The KP granted {who} an extra roll.")
    scene = Text("スポットシーン「{scene}」：{status}", "The scene “{scene}”: {status}")


@record
class SetRemaining(InPhase, wire_name="takumori.games.coc6.phase.overrides.SetRemaining"):
    """At 0 the item opens, with all that follows. Closing it again takes none of that back; undo does."""

    item: str
    left: int
    opener: str = ""

    def objection(self, board: Board) -> Text | None:
        item = board.item(self.item)
        if not board.is_shown(item):
            return _REVEAL_FIRST
        return None if 0 <= self.left <= item.rank else _OUT_OF_RANGE(rank=item.rank)

    def run(self, state: State, step: Step) -> State:
        board = board_of(state)
        item = board.item(self.item)
        if self.left == board.remaining(item):
            return state
        with step.about(board.topic(item)):
            step.log(T.rank, item=item.title, left=self.left, minor=self.left > 0)
        if self.left == 0:
            return open_item(state, step, item, self.opener)
        closed = replace(board.lead(item), successes=item.rank - self.left, opened=0, opener="", armed=False)
        return with_lead(state, closed)


@record
class SetShown(InPhase, wire_name="takumori.games.coc6.phase.overrides.SetShown"):
    item: str
    shown: bool

    def objection(self, board: Board) -> Text | None:
        item = board.item(self.item)
        if board.is_shown(item) == self.shown:
            return _ALREADY
        return None if item.hidden and not board.is_open(item) else _NEVER_HIDDEN

    def run(self, state: State, step: Step) -> State:
        if self.shown:
            return reveal(state, step, self.item, Cause("kp"))
        board = board_of(state)
        item = board.item(self.item)
        step.log(T.hid, item=item.title, audience=GM_ONLY)
        return with_lead(state, replace(board.lead(item), revealed=None))


@record
class MarkActed(InPhase, wire_name="takumori.games.coc6.phase.overrides.SetActed"):
    who: str
    acted: bool

    def objection(self, board: Board) -> Text | None:
        return _ALREADY if (self.who in board.run.acted) == self.acted else None

    def run(self, state: State, step: Step) -> State:
        step.log(T.acted if self.acted else T.ready, who=state.get(self.who), minor=True)
        others = tuple(each for each in run_of(state).acted if each != self.who)
        return with_run(state, acted=(*others, self.who) if self.acted else others)


@record
class GrantExtra(InPhase, wire_name="takumori.games.coc6.phase.overrides.GrantExtra"):
    who: str

    def objection(self, board: Board) -> Text | None:
        if board.run.extra == self.who:
            return _ALREADY
        return None if can_roll_again(board, self.who) else _NOTHING_TO_ROLL

    def run(self, state: State, step: Step) -> State:
        step.log(T.extra, who=state.get(self.who))
        return with_run(state, extra=self.who)


@record
class SetSceneStatus(InPhase, wire_name="takumori.games.coc6.phase.overrides.SetSceneStatus"):
    """None of the scene's effects are applied."""

    scene: str
    status: SceneStatus

    def objection(self, board: Board) -> Text | None:
        other = board.playing not in (None, board.scene(self.scene))
        return IN_SCENE if self.status == "playing" and other else None

    def run(self, state: State, step: Step) -> State:
        board = board_of(state)
        scene = board.scene(self.scene)
        if board.status(scene) == self.status:
            return state
        audience = GM_ONLY if self.status == "locked" else EVERYONE
        with step.about(board.topic(scene)):
            step.log(T.scene, scene=scene.title, status=STATUSES[self.status], audience=audience)
        return with_visit(state, replace(board.visit(scene), status=self.status))


@record
class Improvise(InPhase, wire_name="takumori.games.coc6.phase.overrides.Improvise"):
    """An effect that the scenario does not hold, on one investigator or, with no `who`, on the party."""

    effect: Effect
    who: str = ""

    def objection(self, board: Board) -> Text | None:
        return _BLANK if is_blank(self.effect) else None

    def run(self, state: State, step: Step) -> State:
        return apply_effects(state, step, (self.effect,), Origin("kp", Cause("kp", "KP"), self.who))


FEATURE = Feature[State](commands=(SetRemaining, SetShown, MarkActed, GrantExtra, SetSceneStatus, Improvise))
