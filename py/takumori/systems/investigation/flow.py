"""The course of a phase: its start, its rounds, its scenes, its end and its penalties (I1, I2, I13-I15)."""

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Command, Step
from takumori.engine.events import EVERYONE, GM_ONLY
from takumori.engine.features import Feature
from takumori.engine.roster import RemoveCharacter
from takumori.engine.statuses import expire_scene
from takumori.engine.tracker import StartFight
from takumori.engine.world import Missing
from takumori.scenario.handouts import DealHandout, share_of
from takumori.scenario.npcs import copies_of
from takumori.scenario.parts import links_to, part_ids
from takumori.systems.investigation.board import (
    IN_SCENE,
    NO_PHASE,
    SCENE_FIRST,
    TRAP_FIRST,
    Board,
    board_of,
    find_board,
    party_of,
    phase_of,
    with_progress,
    with_run,
    with_visit,
)
from takumori.systems.investigation.effects import T as EffectTexts
from takumori.systems.investigation.effects import apply_effects, reveal, spring_traps, unlock
from takumori.systems.investigation.finds import pocket_finds
from takumori.systems.investigation.foes import arrivals
from takumori.systems.investigation.model import (
    Casting,
    Cause,
    Offer,
    Origin,
    PenaltyVerdict,
    PhaseRun,
    Progress,
    Session,
)
from takumori.systems.investigation.restarting import cleared, rewound, with_outsets
from takumori.systems.investigation.scenario import (
    Boost,
    Item,
    Reveal,
    Scenario,
    Unlock,
    is_blank,
)
from takumori.systems.investigation.skills import SkillNames
from takumori.systems.investigation.state import State

_UNDER_WAY = Text("進行中のフェイズがあります。", "A phase is already under way.")
_PLAYED = Text("このフェイズは終了しています。", "That phase has been played.")
_PENALTIES_FIRST = Text("先にペナルティを確定してください。", "Settle the penalties first.")
_NO_PARTY = Text("探索者がいません。", "There are no investigators.")
_UNCAST = Text("配役「{slot}」の探索者を決めてください。", "Choose an investigator for “{slot}”.")
_NO_ROUND = Text("残りのラウンドがありません。", "No round is left.")
_NOT_ON_OFFER = Text("このシーンは、いまは始められません。", "That scene cannot start now.")
_NO_SCENE = Text("スポットシーンの最中ではありません。", "No spot scene is under way.")
_FIGHT_FIRST = Text("先に戦闘を終えてください。", "End the fight first.")
_NO_TRAP = Text("発動待ちのトラップはありません。", "No trap is waiting to spring.")
_NOTHING_OWED = Text("未確定のペナルティはありません。", "That penalty is not awaiting a verdict.")


class T(Catalog, prefix="phase.flow"):
    loaded = Text("シナリオを取り込んだ。", "A scenario was imported.")
    cast = Text("配役「{slot}」：{who}", "{who} fills “{slot}”.")
    started = Text(
        "「{phase}」開始。制限は{limit}ラウンド。",
        "The phase “{phase}” begins. Round limit: {limit}.",
    )
    items = Text("調査項目：{items}", "Items: {items}")
    round = Text("第{round}ラウンド（全{limit}ラウンド）。", "Round {round} of {limit}.")
    time_up = Text("最後のラウンドが終わった。", "The last round is over.")
    drama = Text("ドラマシーンを行った。", "A drama scene was played.")
    scene_started = Text("スポットシーン「{scene}」開始。", "The scene “{scene}” begins.")
    scene_ended = Text("スポットシーン「{scene}」終了。", "The scene “{scene}” is over.")
    ended = Text("「{phase}」終了。", "The phase “{phase}” is over.")
    applied = Text("「{item}」のペナルティを適用した。", "The penalty of “{item}” applies.")
    waived = Text("「{item}」のペナルティを免除した。", "The penalty of “{item}” was waived.")
    restarted = Text("シナリオの進行を最初に戻した。", "The scenario was reset to its start.")


def spelt_alike(scenario: Scenario, skills: SkillNames) -> Scenario:
    """A file may name skills in any spelling; the editor keeps one."""

    def respelt(item: Item) -> Item:
        return replace(item, skills=tuple(dict.fromkeys(filter(None, map(skills.canonical, item.skills)))))

    phases = (replace(phase, items=tuple(map(respelt, phase.items))) for phase in scenario.phases)
    return replace(scenario, phases=tuple(phases))


@record
class LoadScenario(Command[State], wire_name="takumori.games.coc6.phase.flow.LoadScenario"):
    """Replaces the scenario, its cast and its progress. The investigators stay as they are."""

    scenario: Scenario

    def run(self, state: State, step: Step) -> State:
        state = cleared(pocket_finds(state), step)
        step.log(T.loaded, audience=GM_ONLY)
        session = Session(spelt_alike(self.scenario, state.skills))
        return replace(state.reserving(part_ids(self.scenario)), session=session, era=state.era + 1)


@record
class Restart(Command[State], wire_name="takumori.games.coc6.phase.flow.Restart"):
    def run(self, state: State, step: Step) -> State:
        state = rewound(cleared(state, step))
        step.log(T.restarted)
        return replace(state, session=replace(state.session, progress=Progress()))


@record
class Cast(Command[State], wire_name="takumori.games.coc6.phase.flow.Cast"):
    """The slot's handout goes with it, secret and all."""

    slot: str
    who: str

    def run(self, state: State, step: Step) -> State:
        session = state.session
        slot = next((each for each in session.scenario.slots if each.id == self.slot), None)
        if slot is None:
            raise Missing
        step.log(T.cast, who=state.get(self.who), slot=slot.title, audience=GM_ONLY, minor=True)
        if any(handout.id == slot.handout for handout in state.book.handouts):
            former = session.filling(slot.id)
            if former not in ("", self.who) and share_of(state, slot.handout, former) != "none":
                state = DealHandout(slot.handout, former, "none").run(state, step)
            if (deal := DealHandout(slot.handout, self.who, "both")).refusal(state) is None:
                state = deal.run(state, step)
        others = (casting for casting in session.cast if casting.slot != self.slot)
        return replace(state, session=replace(session, cast=(*others, Casting(self.slot, self.who))))


@record
class StartPhase(Command[State], wire_name="takumori.games.coc6.phase.flow.StartPhase"):
    phase: str

    def refusal(self, state: State) -> Text | None:
        session, phase, board = state.session, phase_of(state, self.phase), find_board(state)
        if phase is None:
            raise Missing
        if board and not board.run.ended:
            return _UNDER_WAY
        if any(run.phase == self.phase for run in session.progress.runs):
            return _PLAYED
        if board and board.unsettled():
            return _PENALTIES_FIRST
        if not party_of(state):
            return _NO_PARTY
        named = {slot for _, slot in links_to("slot", phase)}
        empty = (slot for slot in session.scenario.slots if slot.id in named and not session.filling(slot.id))
        return next((_UNCAST(slot=slot.title) for slot in empty), None)

    def run(self, state: State, step: Step) -> State:
        state = with_progress(state, past=state.session.progress.runs, run=PhaseRun(self.phase))
        board = board_of(state)
        phase = board.phase
        with step.about(board.phase_topic):
            step.log(T.started, phase=phase.title, limit=phase.rounds)
        if shown := board.pending():
            with step.about(*map(board.topic, shown)):
                step.log(T.items, items=tuple(item.title for item in shown))
        for scene in board.scenes("due"):
            with step.about(board.topic(scene)):
                step.log(EffectTexts.forced, scene=scene.title)
        state = with_outsets(state, state.characters)
        began = tuple(map(state.edition.vitals, state.pcs))
        return with_run(state, limit=phase.rounds, time=phase.time, began=began)


@record
class InPhase(Command[State]):
    def refusal(self, state: State) -> Text | None:
        board = find_board(state)
        return NO_PHASE if board is None or board.run.ended else self.objection(board)

    def objection(self, board: Board) -> Text | None:
        return None


@record
class _MovesOn(InPhase):
    """The KP's moves that would leave a waiting trap behind."""

    def refusal(self, state: State) -> Text | None:
        return super().refusal(state) or (TRAP_FIRST if board_of(state).armed() else None)


@record
class SpringTraps(InPhase, wire_name="takumori.games.coc6.phase.flow.SpringTraps"):
    """The clue has been read."""

    def objection(self, board: Board) -> Text | None:
        return None if board.armed() else _NO_TRAP

    def run(self, state: State, step: Step) -> State:
        return spring_traps(state, step)


def end_round(state: State, step: Step) -> State:
    board = board_of(state)
    run, number = board.run, board.run.passed + 1
    leads = tuple([replace(lead, tries=0) if lead.tries else lead for lead in run.leads])
    state = with_run(state, passed=number, acted=(), extra="", leads=leads)
    if number < run.limit:
        step.log(T.round, round=number + 1, limit=run.limit)
    else:
        step.log(T.time_up)
    for item in board.phase.items:
        if item.after_round == number:
            state = reveal(state, step, item.id, Cause("round", round=number))
    for scene in board.phase.scenes:
        if scene.after_round == number:
            state = unlock(state, step, Unlock(scene=scene.id, forced=scene.forced))
    return state


def round_is_done(board: Board) -> bool:
    """Somebody must have acted, or the rounds would run out at once on an unconscious party.

    It does not wait for a trap, since the waiting would show.
    """
    run = board.run
    waiting = run.ended or run.time_is_up or run.extra or board.due or board.playing
    if waiting or not run.acted or board.ready():
        return False
    return not board.state.edition.awaits_decision(board.state, run.acted[-1])


@record
class EndRound(_MovesOn, wire_name="takumori.games.coc6.phase.flow.EndRound"):
    """Whoever has not acted passes."""

    def objection(self, board: Board) -> Text | None:
        if board.run.time_is_up:
            return _NO_ROUND
        return IN_SCENE if board.playing else SCENE_FIRST if board.due else None

    def run(self, state: State, step: Step) -> State:
        return end_round(state, step)


@record
class PlayDrama(_MovesOn, wire_name="takumori.games.coc6.phase.flow.PlayDrama"):
    """Notes a drama scene, prompted or free. It costs nothing."""

    def run(self, state: State, step: Step) -> State:
        step.log(T.drama, minor=bool(board_of(state).run.drama))
        return with_run(state, drama=())


@record
class StartScene(_MovesOn, wire_name="takumori.games.coc6.phase.flow.StartScene"):
    scene: str

    def objection(self, board: Board) -> Text | None:
        status = board.status(board.scene(self.scene))
        if board.playing:
            return IN_SCENE
        if status == "open" and board.due:
            return SCENE_FIRST
        return None if status in ("open", "due") else _NOT_ON_OFFER

    def run(self, state: State, step: Step) -> State:
        board = board_of(state)
        scene = board.scene(self.scene)
        visit = replace(board.visit(scene), status="playing")
        with step.about(board.topic(scene)):
            step.log(T.scene_started, scene=scene.title)
        state = with_visit(with_run(state, drama=()), visit)
        origin = Origin("opening", board.cause(scene), visit.cause)
        with step.about(board.topic(scene, "opening")):
            return apply_effects(state, step, scene.opening, origin)


@record
class InScene(InPhase):
    def objection(self, board: Board) -> Text | None:
        if board.playing is None:
            return _NO_SCENE
        return _FIGHT_FIRST if board.state.fight else None


@record
class StartSceneFight(InScene, wire_name="takumori.games.coc6.phase.flow.StartSceneFight"):
    """The scene's foes join the table, once, and meet the party in the tracker.

    Copies of its monsters that are already there, and standing, count towards their number.
    """

    def objection(self, board: Board) -> Text | None:
        return super().objection(board) or (None if board.party else _NO_PARTY)

    def run(self, state: State, step: Step) -> State:
        board = board_of(state)
        (scene, *_) = board.scenes("playing")
        visit = board.visit(scene)
        if not visit.foes:
            before = len(state.characters)
            waiting: list[str] = []
            for arrival in arrivals(state, scene):
                origin = arrival.character.origin
                here = [c.id for c in copies_of(state, origin) if c.standing] if origin else []
                waiting += here[: arrival.copies]
                arrival = replace(arrival, copies=arrival.copies - len(here))
                if arrival.copies > 0 and arrival.refusal(state) is None:
                    state = arrival.run(state, step)
            visit = replace(visit, foes=(*waiting, *(c.id for c in state.characters[before:])))
        fighters = (*board.party, *(who for who in visit.foes if state.find(who)))
        return StartFight(fighters).run(with_visit(state, replace(visit, fought=True)), step)


@record
class EndScene(InScene, wire_name="takumori.games.coc6.phase.flow.EndScene"):
    """The scene's slain foes leave the table. Any that live stay, to be met again."""

    def run(self, state: State, step: Step) -> State:
        board = board_of(state)
        (scene, *_) = board.scenes("playing")
        visit, cause = board.visit(scene), board.cause(scene)
        with step.about(board.topic(scene)):
            step.log(T.scene_ended, scene=scene.title)
        state = expire_scene(with_visit(state, replace(visit, status="done")), step)
        for foe in filter(None, map(state.find, visit.foes)):
            if foe.side == "enemy" and state.edition.is_slain(foe):
                state = RemoveCharacter(foe.id).run(state, step)
        with step.about(board.topic(scene, "outcome")):
            for item in board.phase.items:
                if item.after_scene == scene.id:
                    state = reveal(state, step, item.id, cause)
            return apply_effects(state, step, scene.outcome, Origin("outcome", cause, visit.cause))


def _outlasts_phase(boost: Boost) -> bool:
    """One for the next 回避 waits for that roll, which may be the climax's."""
    return (boost.lasts == "scenario" and not boost.item) or (boost.lasts == "next" and boost.is_general)


def _after_phase(offer: Offer) -> Offer:
    """There is nothing left to reveal."""
    lapses = offer.status == "waiting" and isinstance(offer.effect, Reveal | Unlock)
    return replace(offer, status="dismissed") if lapses else offer


@record
class EndPhase(_MovesOn, wire_name="takumori.games.coc6.phase.flow.EndPhase"):
    """Modifiers that do not last the scenario end here; those of its penalties are for the next phase."""

    def objection(self, board: Board) -> Text | None:
        return IN_SCENE if board.playing else None

    def run(self, state: State, step: Step) -> State:
        board = board_of(state)
        with step.about(board.phase_topic):
            step.log(T.ended, phase=board.phase.title)
        boons = state.session.progress.boons
        kept = tuple(boon for boon in boons if _outlasts_phase(boon.effect))
        offers = tuple(map(_after_phase, state.session.progress.offers))
        return with_run(with_progress(state, boons=kept, offers=offers), ended=True, extra="", drama=())


@record
class SettlePenalty(Command[State], wire_name="takumori.games.coc6.phase.flow.SettlePenalty"):
    item: str
    applies: bool

    def refusal(self, state: State) -> Text | None:
        board = board_of(state)
        return None if board.run.ended and board.item(self.item) in board.unsettled() else _NOTHING_OWED

    def run(self, state: State, step: Step) -> State:
        board = board_of(state)
        item = board.item(self.item)
        with step.about(board.topic(item)):
            text, audience = (T.applied, EVERYONE) if self.applies else (T.waived, GM_ONLY)
            step.log(text, item=item.title, audience=audience)
        # A modifier for one item of this phase has nothing left to apply to.
        live = (e for e in item.penalty if not is_blank(e) and not (isinstance(e, Boost) and e.item))
        effects = tuple(live) if self.applies else ()
        state = with_run(state, tolls=(*board.run.tolls, PenaltyVerdict(item.id, effects)))
        with step.about(board.phase_topic):
            return apply_effects(state, step, effects, Origin("penalty", board.cause(item)))


FEATURE = Feature[State](
    commands=(
        LoadScenario,
        Restart,
        Cast,
        StartPhase,
        SpringTraps,
        EndRound,
        PlayDrama,
        StartScene,
        StartSceneFight,
        EndScene,
        EndPhase,
        SettlePenalty,
    )
)
