"""The parts of a session, its cycles, and the right to a scene (C11-C14, C18)."""

from typing import ClassVar, Literal

from takumori.base.errors import Error
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import parse_formula, roll_formula
from takumori.engine.commands import Command, Step
from takumori.engine.events import GM_ONLY
from takumori.engine.features import Feature
from takumori.engine.meanings import Meaning
from takumori.engine.world import Missing
from takumori.games.cthulhufica.session.board import (
    NOT_A_PC,
    SCENE_UNDER_WAY,
    ByPc,
    handout_of,
    in_party,
    is_public,
    knows,
    name_of,
    naming,
    offered,
    party,
    reverse_key,
    seating,
    unsettled,
    with_moment,
    with_progress,
    yet_to_lead,
)
from takumori.games.cthulhufica.session.knowledge import exists, learn, show, with_holders
from takumori.games.cthulhufica.session.model import (
    SCENE_KINDS,
    Moment,
    Progress,
    Scene,
    Seat,
    Session,
    Stage,
)
from takumori.games.cthulhufica.session.preplay import drop_item, starting_linkages, with_seats
from takumori.games.cthulhufica.session.restarting import (
    cleared,
    rewound,
    with_fresh_foes,
    with_outset,
    without_old_linkages,
)
from takumori.games.cthulhufica.session.scenario import Key, Npc, Quest, Scenario, id_of, key, kind_of
from takumori.games.cthulhufica.session.scenes import open_scene
from takumori.games.cthulhufica.sheet.character import LOST_ABOVE
from takumori.games.cthulhufica.sheet.effects import end_period, raise_collapse, roll_collapse
from takumori.games.cthulhufica.state import State
from takumori.scenario.parts import part_ids

_NOT_NOW = Text("いまのパートでは行えません。", "That does not belong to this part of the session.")
_NO_PCS = Text("先にPCを追加してください。", "Add a PC first.")
_TRIGGER_DUE = Text("先にトリガーシーンを処理してください。", "A trigger scene comes first.")
_NOT_ALL_LED = Text("まだシーンを行っていないPCがいます。", "Not every PC has led a scene yet.")
_LAST_CYCLE = Text("サイクルリミットに達しています。", "The cycle limit is reached.")
_HAS_LED = Text("このサイクルのシーンはもう行いました。", "That PC has led a scene in this cycle.")
_NOT_OFFERED = Text("いまシーンの権利は{who}にあります。", "The right to a scene is with {who}.")
_MUST_LEAD = Text("シーンの権利を回せるPCが、ほかにいません。", "There is nobody left to pass to.")
_OPENINGS_FIRST = Text("先にオープニングを行います。", "The openings come first.")
_NO_WHEREABOUTS = Text("{name}の居所が必要です。", "That needs the whereabouts of {name}.")
_NO_FORMULA = Text(
    "下げる量を、4D10 のような式か数で入力してください。", "Enter a number, or dice such as 4D10."
)
_NOT_PAUSED = Text("中断していません。", "Play is not paused.")


class T(Catalog, prefix="cthulhufica.flow"):
    loaded = Text("シナリオを取り込んだ。", "A scenario was imported.")
    restarted = Text("セッションをプリプレイに戻した。", "The session is back at the pre-play.")
    begun = Text("セッション開始。オープニング。", "The session begins, with the openings.")
    cycle = Text("第{cycle}サイクル。", "Cycle {cycle}.")
    time = Text("時間経過", "time passing")
    passed = Text("{who}はパスした。", "{who} passed.")
    skipped = Text("{who}のシーンを飛ばした。", "{who}’s scene was skipped.")
    scene = Text("シーン{number}：{who}の{kind}", "Scene {number}: {kind}, led by {who}")
    scene_about = Text(
        "シーン{number}：{who}の{kind}（{about}）", "Scene {number}: {kind}, led by {who} ({about})"
    )
    ambush = Text("シーン{number}：{npc}が{who}を襲う。", "Scene {number}: {npc} comes for {who}.")
    climax = Text("クライマックスパート。", "The climax.")
    backtrack = Text("バックトラック", "backtrack")
    lost = Text(
        "{who}は崩壊率{collapse}%で帰還できず、ロストした。", "{who} is lost, at {collapse}% collapse."
    )
    ending = Text("エンディング。", "The ending.")
    over = Text("セッション終了。", "The session is over.")
    lapsed = Text(
        "{who}の「{item}」は、セッションとともに失われた。", "{who}’s “{item}” is gone with the session."
    )
    gave_up = Text("ギブアップ宣言。セッションを中断した。", "Somebody gave up. Play is paused.")
    resumed = Text("セッションを再開した。", "Play resumes.")


def not_between_scenes(state: State, stage: Stage = "quest") -> Text | None:
    progress = state.session.progress
    if progress.stage != stage:
        return _NOT_NOW
    return SCENE_UNDER_WAY if progress.scene else unsettled(state)


def _not_free(state: State) -> Text | None:
    return not_between_scenes(state) or (_TRIGGER_DUE if state.session.progress.due else None)


def _start_cycle(state: State, step: Step) -> State:
    for pc in party(state):
        state = roll_collapse(state, step, pc.id, 2, T.time)
    return with_moment(state, Moment("cycle"))


@record
class LoadScenario(Command[State], wire_name="takumori.games.cthulhufica.story.flow.LoadScenario"):
    """Replaces the scenario and its progress. Living PCs keep their numbers, and are dealt its handouts."""

    scenario: Scenario

    def run(self, state: State, step: Step) -> State:
        state = cleared(state, step).reserving(part_ids(self.scenario))
        step.log(T.loaded, audience=GM_ONLY)
        seats = tuple(Seat(seat.who) for seat in state.session.seats)
        loaded = replace(state, session=Session(self.scenario, seats), era=state.era + 1)
        return without_old_linkages(with_fresh_foes(loaded, state), state)


@record
class Restart(Command[State], wire_name="takumori.games.cthulhufica.story.flow.Restart"):
    """The same scenario from the top: every sheet is as the session found it."""

    def refusal(self, state: State) -> Text | None:
        return _NOT_NOW if state.session.progress.stage == "preplay" else None

    def run(self, state: State, step: Step) -> State:
        state = rewound(cleared(state, step))
        step.log(T.restarted)
        return replace(state, session=replace(state.session, progress=Progress()))


@record
class Begin(Command[State], wire_name="takumori.games.cthulhufica.story.flow.Begin"):
    """Ends the pre-play, and rolls cycle 0's collapse."""

    def refusal(self, state: State) -> Text | None:
        return not_between_scenes(state, "preplay") or (None if party(state) else _NO_PCS)

    def run(self, state: State, step: Step) -> State:
        step.log(T.begun)
        state = end_period(with_outset(with_seats(state, seating(state))), "session")
        for pc in party(state):
            state = state.put(replace(pc, linkages=starting_linkages(state, pc.id)))
            if reverse := reverse_key(state, pc.id):
                state = with_holders(state, reverse, (pc.id,))
        return _start_cycle(with_moment(with_progress(state, stage="quest"), Moment("start")), step)


@record
class NextCycle(Command[State], wire_name="takumori.games.cthulhufica.story.flow.NextCycle"):
    def refusal(self, state: State) -> Text | None:
        if reason := _not_free(state):
            return reason
        if yet_to_lead(state):
            return _NOT_ALL_LED
        return _LAST_CYCLE if state.session.progress.cycle >= state.session.scenario.cycles else None

    def run(self, state: State, step: Step) -> State:
        cycle = state.session.progress.cycle + 1
        step.log(T.cycle, cycle=cycle)
        return _start_cycle(with_progress(state, cycle=cycle, led=(), passed=()), step)


@record
class _WithTheRight(ByPc):
    def stale_if_changed(self, view: State) -> object:
        progress = view.session.progress
        return progress.stage, progress.cycle, progress.scenes, progress.passed

    def refusal(self, state: State) -> Text | None:
        if reason := _not_free(state):
            return reason
        if not in_party(state, self.who):
            return NOT_A_PC
        progress = state.session.progress
        if self.who in progress.led:
            return _HAS_LED
        first = offered(state) if progress.cycle else None
        return _NOT_OFFERED(who=first.title) if first and first.id != self.who else None

    def _lead(self, state: State, scene: Scene) -> State:
        return open_scene(with_progress(state, led=(*state.session.progress.led, self.who), passed=()), scene)


@record
class Pass(_WithTheRight, wire_name="takumori.games.cthulhufica.story.flow.Pass"):
    """The PC stays eligible, and is asked again after the next scene."""

    def refusal(self, state: State) -> Text | None:
        progress = state.session.progress
        if reason := super().refusal(state) or (None if progress.cycle else _OPENINGS_FIRST):
            return reason
        return _MUST_LEAD if self.who in progress.passed or len(yet_to_lead(state)) < 2 else None

    def run(self, state: State, step: Step) -> State:
        step.log(T.passed, who=state.get(self.who), minor=True)
        return with_progress(state, passed=(*state.session.progress.passed, self.who))


@record
class Skip(Command[State], wire_name="takumori.games.cthulhufica.story.flow.Skip"):
    """The GM's last word: a PC gives up this cycle's scene, as when a player is away."""

    who: str

    def refusal(self, state: State) -> Text | None:
        waiting = any(pc.id == self.who for pc in yet_to_lead(state))
        return not_between_scenes(state) or (None if waiting else _HAS_LED)

    def run(self, state: State, step: Step) -> State:
        step.log(T.skipped, who=state.get(self.who))
        return with_progress(state, led=(*state.session.progress.led, self.who))


@record
class PlayOpening(_WithTheRight, wire_name="takumori.games.cthulhufica.story.flow.PlayOpening"):
    """Openings may come in any order."""

    def refusal(self, state: State) -> Text | None:
        return _NOT_NOW if state.session.progress.cycle else super().refusal(state)

    def run(self, state: State, step: Step) -> State:
        handout, number = handout_of(state, self.who), state.session.progress.scenes + 1
        about = key("opening", handout.id) if handout else ""
        step.log(T.scene, number=number, who=state.get(self.who), kind=SCENE_KINDS["opening"], minor=True)
        state = self._lead(state, Scene("opening", self.who, about, present=(self.who,)))
        if handout and (handout.opening.secret or handout.opening.unlocks):
            return learn(state, step, self.who, about)
        return state


@record
class LeadScene(_WithTheRight, wire_name="takumori.games.cthulhufica.story.flow.LeadScene"):
    """A drama scene is `about` a quest, someone to locate, or nothing; a battle scene is about its target."""

    about: Key = ""
    kind: Literal["drama", "battle", "action"] = "drama"
    label: str = ""

    def refusal(self, state: State) -> Text | None:
        if reason := super().refusal(state) or (None if state.session.progress.cycle else _OPENINGS_FIRST):
            return reason
        if not self.about and self.kind != "battle":
            return None
        piece, known = state.session.scenario.find(self.about), knows(state, self.who, self.about)
        if isinstance(piece, Quest):
            fits = self.kind == "drama" and is_public(state, piece)
        elif isinstance(piece, Npc):
            fits = is_public(state, piece) or (known and self.kind == "battle")
        else:
            other = id_of(self.about)
            fits = kind_of(self.about) == "pc" and other != self.who and in_party(state, other)
        if not fits:
            raise Missing
        return (
            _NO_WHEREABOUTS(name=name_of(state, self.about)) if self.kind == "battle" and not known else None
        )

    def run(self, state: State, step: Step) -> State:
        present: tuple[str, ...] = (self.who,)
        if self.kind == "battle":
            if isinstance(npc := state.session.scenario.find(self.about), Npc):
                state = show(state, step, npc)
            else:
                present = (self.who, id_of(self.about))
        about = name_of(state, self.about) if self.about else self.label
        text = T.scene_about(about=about) if about else T.scene
        number = state.session.progress.scenes + 1
        topics, lead = (naming(self.about),) if self.about else (), state.get(self.who)
        step.log(text, number=number, who=lead, kind=SCENE_KINDS[self.kind], topics=topics, minor=True)
        return self._lead(state, Scene(self.kind, self.who, self.about, self.label, present))


@record
class Ambush(Command[State], wire_name="takumori.games.cthulhufica.story.flow.Ambush"):
    """An NPC has any PC's whereabouts for free (C23). Its battle scene uses nobody's turn."""

    npc: Key
    who: str

    def refusal(self, state: State) -> Text | None:
        if kind_of(self.npc) != "npc" or not exists(state, self.npc):
            raise Missing
        return not_between_scenes(state) or (None if in_party(state, self.who) else NOT_A_PC)

    def run(self, state: State, step: Step) -> State:
        if isinstance(npc := state.session.scenario.find(self.npc), Npc):
            state = show(state, step, npc)
        number, name = state.session.progress.scenes + 1, name_of(state, self.npc)
        step.log(T.ambush, number=number, npc=name, who=state.get(self.who), topics=(naming(self.npc),))
        return open_scene(state, Scene("battle", about=self.npc, present=(self.who,)))


@record
class StartClimax(Command[State], wire_name="takumori.games.cthulhufica.story.flow.StartClimax"):
    """Offered after the last cycle, and possible before it. Trigger scenes that are still due lapse."""

    def refusal(self, state: State) -> Text | None:
        return not_between_scenes(state)

    def run(self, state: State, step: Step) -> State:
        step.log(T.climax)
        scene = Scene("climax", present=tuple(pc.id for pc in party(state)))
        return open_scene(with_progress(state, stage="climax", due=(), passed=()), scene)


def backtrack_formula(typed: str) -> str:
    """People write what they take off as `4D10` and as `-4D10`."""
    return typed.strip().lstrip("-−－ー")


@record
class Backtrack(ByPc, wire_name="takumori.games.cthulhufica.story.flow.Backtrack"):
    """The chapter on backtracks was not read, so the table says what to roll, as often as it likes."""

    formula: str

    def refusal(self, state: State) -> Text | None:
        if reason := not_between_scenes(state, "backtrack") or (
            None if in_party(state, self.who) else NOT_A_PC
        ):
            return reason
        if not backtrack_formula(self.formula):
            return _NO_FORMULA
        try:
            parse_formula(backtrack_formula(self.formula), 10)
        except Error as error:
            return error.text
        return None

    def run(self, state: State, step: Step) -> State:
        dice = step.dice_for(state.get(self.who), T.backtrack)
        roll = roll_formula(backtrack_formula(self.formula), dice, 10)
        state = raise_collapse(state, step, self.who, -max(roll.total or 0, 0), T.backtrack, roll=roll)
        return with_progress(
            state, backtracked=tuple(dict.fromkeys((*state.session.progress.backtracked, self.who)))
        )


@record
class StartEnding(Command[State], wire_name="takumori.games.cthulhufica.story.flow.StartEnding"):
    def refusal(self, state: State) -> Text | None:
        return not_between_scenes(state, "backtrack")

    def run(self, state: State, step: Step) -> State:
        lost = [pc for pc in party(state) if pc.collapse > LOST_ABOVE]
        for pc in lost:
            step.log(T.lost, who=pc, collapse=pc.collapse)
        step.log(T.ending)
        state = with_moment(state, Moment("backtrack"))
        return with_progress(state, stage="ending", lost=tuple(pc.id for pc in lost))


@record
class Finish(Command[State], wire_name="takumori.games.cthulhufica.story.flow.Finish"):
    """What a character who has left gave away lasts only until now (C19)."""

    def refusal(self, state: State) -> Text | None:
        return not_between_scenes(state, "ending")

    def run(self, state: State, step: Step) -> State:
        progress = state.session.progress
        for gift in progress.gifts:
            holder = state.find(gift.holder)
            for item in holder.items if holder and progress.has_gone(gift.giver) else ():
                if item.id == gift.item:
                    step.log(T.lapsed, who=state.get(gift.holder), item=item.name)
                    state = drop_item(state, gift.holder, item.id)
        step.log(T.over)
        return with_progress(state, stage="over", gifts=())


@record
class GiveUp(Command[State], wire_name="takumori.games.cthulhufica.story.flow.GiveUp"):
    """It carries no name, and so none can be recorded."""

    for_players: ClassVar[bool] = True

    def stale_if_changed(self, view: State) -> object:
        """Nothing that happens meanwhile makes it stale."""
        return None

    def run(self, state: State, step: Step) -> State:
        step.log(T.gave_up, minor=True)
        return replace(state, session=replace(state.session, paused=True))


@record
class Resume(Command[State], wire_name="takumori.games.cthulhufica.story.flow.Resume"):
    for_players: ClassVar[bool] = True
    while_paused: ClassVar[bool] = True

    def refusal(self, state: State) -> Text | None:
        return None if state.session.paused else _NOT_PAUSED

    def run(self, state: State, step: Step) -> State:
        step.log(T.resumed)
        return replace(state, session=replace(state.session, paused=False))


FEATURE = Feature[State](
    commands=(
        LoadScenario,
        Restart,
        Begin,
        NextCycle,
        Pass,
        Skip,
        PlayOpening,
        LeadScene,
        Ambush,
        StartClimax,
        Backtrack,
        StartEnding,
        Finish,
        GiveUp,
        Resume,
    ),
    meanings={T.lost: Meaning("bad", "madness")},
)
