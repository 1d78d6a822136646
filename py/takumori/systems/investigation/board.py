"""Questions about one phase in play. They are answered alike for the KP's state and for a player's view of it."""

from typing import Any

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.engine.character import Character
from takumori.engine.world import Missing
from takumori.systems.investigation.edition import PhaseSettings
from takumori.systems.investigation.model import Cause, ItemProgress, PhaseRun, SceneProgress, SceneStatus
from takumori.systems.investigation.scenario import Item, Phase, Scene
from takumori.systems.investigation.state import PhaseState, S, State

NO_PHASE = Text("調査フェイズが進行中ではありません。", "No phase is under way.")
IN_SCENE = Text("スポットシーンの最中です。", "A spot scene is under way.")
EXTRA_FIRST = Text("先に追加判定を振るか、見送ってください。", "Make or decline the extra roll first.")
SCENE_FIRST = Text("先に強制のスポットシーンを行います。", "A forced scene comes first.")
TRAP_FIRST = Text("先に情報を読み、トラップを発動してください。", "Read the clue and spring its trap first.")
_TIME_IS_UP = Text("制限ラウンドが過ぎました。", "The last round is over.")
_ACTED = Text("このラウンドは行動済みです。", "Already acted this round.")
_CANNOT_ACT = Text("行動できない状態です。", "That character cannot act.")
_OPENED = Text("調査済みです。", "It is already open.")
_NO_TRIES = Text("このラウンドは、もう挑戦できません。", "It has no tries left this round.")
_NOT_YOURS = Text("この探索者は、この項目を調べられません。", "This investigator may not roll on it.")


def party_of(state: State) -> list[Character]:
    return [character for character in state.characters if character.is_open]


def phase_of(state: State, phase_id: str) -> Phase | None:
    return next((phase for phase in state.session.scenario.phases if phase.id == phase_id), None)


class Board:
    """A run and its phase, indexed."""

    def __init__(self, state: State, run: PhaseRun, phase: Phase) -> None:
        self.state, self.run, self.phase = state, run, phase
        self.settings: PhaseSettings = state.settings
        self.items = {item.id: item for item in phase.items}
        self.leads = {lead.item: lead for lead in run.leads}
        self.visits = {visit.scene: visit for visit in run.visits}
        self.party = {character.id: character for character in party_of(state)}
        self.playing = next(iter(self.scenes("playing")), None)
        self.due = next(iter(self.scenes("due")), None)

    def item(self, item_id: str) -> Item:
        if item := self.items.get(item_id):
            return item
        raise Missing

    def lead(self, item: Item) -> ItemProgress:
        return self.leads.get(item.id) or ItemProgress(item.id)

    def is_open(self, item: Item) -> bool:
        lead = self.leads.get(item.id)
        return lead is not None and lead.opened > 0

    def is_shown(self, item: Item) -> bool:
        if not item.hidden:
            return True
        lead = self.leads.get(item.id)
        return lead is not None and (lead.revealed is not None or lead.opened > 0)

    def is_sprung(self, item: Item) -> bool:
        return self.is_open(item) and not self.leads[item.id].armed

    def armed(self) -> list[Item]:
        """I9: the items whose traps are yet to spring, in the order of discovery."""
        waiting = any(lead.armed for lead in self.run.leads)
        return [item for item in self.found() if not self.is_sprung(item)] if waiting else []

    @property
    def phase_topic(self) -> str:
        return f"{self.phase.id}/"

    def topic(self, thing: Item | Scene, part: str = "") -> str:
        """What the log calls an item's or a scene's open data, or a closed part of it."""
        return f"{self.phase_topic}{thing.id_prefix}/{thing.id}/{part}"

    def cause(self, thing: Item | Scene) -> Cause:
        return Cause("trigger" if isinstance(thing, Item) else "scene", thing.name, topic=self.topic(thing))

    def is_new(self, item: Item) -> bool:
        """Revealed in the course of this round or the last, and with no success on it yet."""
        lead = self.leads.get(item.id)
        if lead is None or lead.revealed is None or lead.successes:
            return False
        return self.run.round - lead.round <= (lead.revealed.by != "round")

    def remaining(self, item: Item) -> int:
        """A closed item always needs one more success, even if the KP has lowered its rank."""
        lead = self.lead(item)
        return 0 if lead.opened else max(1, item.rank - lead.successes)

    def pending(self) -> list[Item]:
        """The items that are shown and still closed."""
        return [item for item in self.phase.items if self.is_shown(item) and not self.is_open(item)]

    def found(self) -> list[Item]:
        """The opened items, in the order of discovery."""
        return sorted(filter(self.is_open, self.phase.items), key=lambda item: self.leads[item.id].opened)

    def scene(self, scene_id: str) -> Scene:
        for scene in self.phase.scenes:
            if scene.id == scene_id:
                return scene
        raise Missing

    def visit(self, scene: Scene) -> SceneProgress:
        return self.visits.get(scene.id) or SceneProgress(scene.id, scene.start)

    def status(self, scene: Scene) -> SceneStatus:
        visit = self.visits.get(scene.id)
        return visit.status if visit else scene.start

    def has_begun(self, scene: Scene) -> bool:
        return self.status(scene) in ("playing", "done")

    def scenes(self, *statuses: SceneStatus) -> list[Scene]:
        return [scene for scene in self.phase.scenes if self.status(scene) in statuses]

    def ready(self) -> list[Character]:
        """Those who still have this round's action."""
        return [c for c in self.party.values() if c.id not in self.run.acted and c.standing]

    def supporters(self, who: str) -> list[str]:
        """Those whose supports wait for the investigator's next roll."""
        return [aid.by for aid in self.run.aids if aid.waiting and aid.target == who]

    def is_complete(self) -> bool:
        """I14. Only the KP's board can tell, since hidden items and scenes count."""
        return all(map(self.is_open, self.phase.items)) and not self.scenes(
            "locked", "open", "due", "playing"
        )

    def unsettled(self) -> list[Item]:
        """I15: the items whose penalties await the KP's verdict."""
        settled = {toll.item for toll in self.run.tolls}
        everything = self.settings.penalties == "all"
        return [
            item
            for item in self.phase.items
            if item.penalty
            and item.id not in settled
            and not self.is_open(item)
            and (everything or self.is_shown(item))
        ]

    def why_not_act(self, who: str, *, investigating: bool = False) -> Text | None:
        run, character = self.run, self.party.get(who)
        if run.ended:
            return NO_PHASE
        if character is None or not character.standing:
            return _CANNOT_ACT
        if self.playing:
            return IN_SCENE
        if run.extra:
            return None if investigating and run.extra == who else EXTRA_FIRST
        if self.due:
            return SCENE_FIRST
        if run.time_is_up:
            return _TIME_IS_UP
        return _ACTED if who in run.acted else None

    def restriction(self, who: str, item: Item) -> Text | None:
        """I7."""
        if item.only and all(self.state.session.filling(slot) != who for slot in item.only):
            return _NOT_YOURS
        return _NO_TRIES if item.tries and self.lead(item).tries >= item.tries else None

    def why_not_roll(self, who: str, item: Item, *, waived: bool = False) -> Text | None:
        if not self.is_shown(item):
            raise Missing
        if self.is_open(item):
            return _OPENED
        return self.why_not_act(who, investigating=True) or (None if waived else self.restriction(who, item))


_latest: list[Board] = []
"""A screen or a forecast asks hundreds of questions of one state in a row."""


def slot_name(state: State, slot_id: str) -> Param:
    if character := state.find(state.session.filling(slot_id)):
        return character.title
    return next((slot.title for slot in state.session.scenario.slots if slot.id == slot_id), "?")


def find_board(state: PhaseState[Any]) -> Board | None:
    """The board of the latest phase, whether or not it has ended."""
    for board in _latest:
        if board.state is state:
            return board
    run = state.session.progress.run
    if run is None or (phase := phase_of(state, run.phase)) is None:
        return None
    _latest[:] = [board := Board(state, run, phase)]
    return board


def board_of(state: State) -> Board:
    if board := find_board(state):
        return board
    raise Missing


def boards(state: State) -> list[Board]:
    """Every phase that has been played, oldest first."""
    runs = state.session.progress.runs
    return [Board(state, run, phase) for run in runs if (phase := phase_of(state, run.phase))]


def run_of(state: State) -> PhaseRun:
    if run := state.session.progress.run:
        return run
    raise Missing


def with_progress(state: S, **changes: Any) -> S:
    return replace(state, session=replace(state.session, progress=replace(state.session.progress, **changes)))


def with_run(state: State, **changes: Any) -> State:
    return with_progress(state, run=replace(run_of(state), **changes))


def with_lead(state: State, lead: ItemProgress) -> State:
    return with_run(state, leads=(*[each for each in run_of(state).leads if each.item != lead.item], lead))


def with_visit(state: State, visit: SceneProgress) -> State:
    others = [each for each in run_of(state).visits if each.scene != visit.scene]
    return with_run(state, visits=(*others, visit))
