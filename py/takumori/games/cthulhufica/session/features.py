"""What the session adds to the game: its moves, what follows by itself, and its secrets."""

from collections.abc import Iterator

from takumori.base.records import replace
from takumori.engine.commands import Command, Step
from takumori.engine.events import PLAYERS
from takumori.games.cthulhufica.combat.actions import Act
from takumori.games.cthulhufica.session import drama, fights, flow, knowledge, preplay, scenes, triggers
from takumori.games.cthulhufica.session.board import (
    is_public,
    knows,
    offered,
    open_quests,
    party,
    prizes_of,
    seating,
    with_progress,
    with_scene,
    yet_to_lead,
)
from takumori.games.cthulhufica.session.corrections import with_the_living_back, with_the_lost_recounted
from takumori.games.cthulhufica.session.fights import StartSceneFight, follow_fight
from takumori.games.cthulhufica.session.knowledge import Grant, Share, exists, fire_triggers, without_deleted
from takumori.games.cthulhufica.session.model import PROCESSES, Scene
from takumori.games.cthulhufica.session.rehearsal import REHEARSAL
from takumori.games.cthulhufica.session.restarting import with_arrivals
from takumori.games.cthulhufica.session.revising import revised
from takumori.games.cthulhufica.session.scenario import Key, Quest, Scenario, key
from takumori.games.cthulhufica.session.secrecy import player_view, topics
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import occasion_of, ready_combos, usable_assets
from takumori.games.cthulhufica.sheet.terms import Trait
from takumori.games.cthulhufica.state import State
from takumori.scenario.rules import ScenarioRules

Moves = Iterator[Command[State]]


def candidates(state: State) -> Moves:
    """Every move of the players and of the GM. The GM's overrides, like edits, are not moves."""
    progress = state.session.progress
    if state.session.paused:
        yield flow.Resume()
    elif progress.stage == "preplay":
        yield from (*preplay.candidates(state), flow.Begin()) if state.session.scenario.handouts else ()
    elif progress.stage != "over":
        yield from _in_scene(state, progress.scene) if progress.scene else _between_scenes(state)
        yield from _at_any_time(state)


def people(state: State, who: str) -> list[Key]:
    """Those whose whereabouts a PC has, or could want."""
    npcs = (n.key for n in state.session.scenario.npcs if is_public(state, n) or knows(state, who, n.key))
    return [*npcs, *(key("pc", pc.id) for pc in party(state) if pc.id != who)]


def _only_serves(character: Burster, asset: Asset, skill: Trait) -> bool:
    """It changes this check now, and does nothing to anybody else."""
    if asset.attack or any(c.stat == "status" or c.whose == "target" for c in asset.clauses):
        return False
    occasion = occasion_of("major", skill, attack=False)
    return any(
        c.is_on and c.fits(occasion) and c.lasts != "roll" and not c.is_for_opponent and c.is_open(character)
        for c in asset.clauses
    )


def combos_for(character: Burster, plain: Combo) -> list[Combo]:
    """The plain check and, where any fit it, the check with every asset that changes it and is no attack."""
    fitting = usable_assets(character, "major", plain.skill)
    assets = tuple([asset.id for asset in fitting if _only_serves(character, asset, plain.skill)])
    return [plain, replace(plain, assets=assets)] if assets else [plain]


def _between_scenes(state: State) -> Moves:
    progress = state.session.progress
    if progress.stage == "backtrack":
        yield from (flow.Backtrack(pc.id, "1D10") for pc in party(state) if pc.id not in progress.backtracked)
        yield flow.StartEnding()
    elif progress.stage == "ending":
        yield flow.Finish()
    elif (lead := offered(state)) is None:
        yield flow.NextCycle() if progress.cycle < state.session.scenario.cycles else flow.StartClimax()
    elif not progress.cycle:
        yield from (flow.PlayOpening(pc.id) for pc in yet_to_lead(state))
    else:
        who = lead.id
        yield from (flow.LeadScene(who, quest.key) for quest in open_quests(state))
        for person in people(state, who):
            yield flow.LeadScene(who, person, "battle" if knows(state, who, person) else "drama")
        yield from (flow.LeadScene(who), flow.LeadScene(who, kind="action"), flow.Pass(who))


def _in_scene(state: State, scene: Scene) -> Moves:
    for pc in party(state):
        yield scenes.SetPresent(pc.id, pc.id not in scene.present)
        yield scenes.Boost(pc.id, 1)
    yield from (scenes.EndScene(), scenes.RapidBreak(), scenes.SetSetting())
    if attack := triggers.attack_of(state):
        trigger, inset = attack
        yield from (triggers.Pick(pc.id, pc.id not in inset.picked) for pc in party(state))
        for who in triggers.challengers(state):
            yield from (
                triggers.Brave(who, c) for c in combos_for(state.get(who), Combo(skill=trigger.skill))
            )
            yield from (Act(who, combo) for combo in ready_combos(state.get(who), "minor"))
        yield triggers.Concede()
    if scene.inset:
        yield triggers.Unfold()
    elif scene.shortfall:
        yield from (drama.SpendWealth(True), drama.SpendWealth(False))
    elif scene.is_drama:
        yield from _drama(state, scene)
    elif not state.fight:
        yield StartSceneFight()


def _drama(state: State, scene: Scene) -> Moves:
    for character in map(state.get, scene.present):
        for timing in PROCESSES:
            for combo in ready_combos(character, timing):
                yield Act(character.id, combo, (scene.lead,) if scene.lead else ())
    if (lead := state.find(scene.lead)) is None:
        return
    scenario, who = state.session.scenario, lead.id
    quest = scenario.find(scene.about)
    if isinstance(quest, Quest) and quest.method:
        yield Grant(who, quest.key)
    for fact in (*([scene.about] if isinstance(quest, Quest) else []), *people(state, who)):
        yield from (drama.Search(who, fact, c) for c in combos_for(lead, drama.check_for(state, fact)[0]))
    yield from (drama.ShakeOff(who, status.name) for status in lead.statuses)
    yield from (drama.Purchase(who, item) for item in scenario.goods)
    for thing in (*(prize.key for prize in prizes_of(state, who)), *(item.id for item in lead.items)):
        yield from (drama.HandOver(who, thing, other) for other in scene.present if other != who)


def _at_any_time(state: State) -> Moves:
    progress, pcs = state.session.progress, [pc.id for pc in party(state)]
    yield flow.GiveUp()
    for trigger in progress.due:
        yield from (triggers.PlayTrigger(trigger), triggers.DropTrigger(trigger))
    yield from (triggers.PlayTrigger(t.key) for t in state.session.scenario.triggers if t.condition)
    yield from (triggers.RevealReverse(who) for who in pcs)
    for fact in progress.facts:
        if others := tuple(who for who in pcs if who not in fact.holders):
            yield from (Share(fact.holders[0], fact.key, whom) for whom in (others, (PLAYERS,)))


def after_command(state: State, step: Step) -> State:
    session = state.session
    if session.progress.stage == "preplay" and not (session.seats or session.benched):
        return state
    state = triggers.settle_attack(follow_fight(_repair(without_deleted(state)), step), step)
    if state.session.progress.stage == "preplay":
        return preplay.settle_seats(state)
    if (seats := seating(state)) is not state.session.seats:  # A latecomer keeps the seat, even dead.
        state = preplay.with_seats(state, seats)
    state = with_the_lost_recounted(with_the_living_back(with_arrivals(state), step), step)
    return fire_triggers(state, step) if state.session.progress.stage == "quest" else state


def _reseated(state: State, pcs: set[str]) -> State:
    """During play a hidden PC's seat is kept aside, or the next to appear would be dealt its secrets."""
    session = state.session
    seats = (*session.seats, *session.benched)
    kept = {c.id for c in state.pcs} - pcs if session.progress.stage != "preplay" else set()
    seated, benched = (tuple(seat for seat in seats if seat.who in among) for among in (pcs, kept))
    return replace(state, session=replace(session, seats=seated, benched=benched))


def _repair(state: State) -> State:
    """Drop what pointed at a character or a part of the scenario that the GM has deleted or hidden."""
    session, pcs = state.session, {c.id for c in state.characters if c.side == "pc" and not c.hidden}
    if session.benched or not pcs.issuperset([seat.who for seat in session.seats]):
        state = _reseated(state, pcs)
    due, scene = session.progress.due, session.progress.scene
    if due and not all(exists(state, trigger) for trigger in due):
        state = with_progress(state, due=tuple(trigger for trigger in due if exists(state, trigger)))
    if scene is None:
        return state
    if not pcs.issuperset(scene.present) and not all(map(state.find, scene.present)):
        state = with_scene(state, present=tuple(filter(state.find, scene.present)))
    if scene.lead and scene.lead not in pcs:
        state = with_scene(state, lead="")
    if scene.about and scene.kind != "trigger" and not exists(state, scene.about):
        state = with_scene(state, about="")
    short = scene.shortfall
    if short and (short.who not in pcs or (short.fact and not exists(state, short.fact))):
        state = with_scene(state, shortfall=None)
    return state


def _unplayed(state: State, character: Burster, sheet: Burster) -> Burster:
    """With what it lost on leaving the game, as a slain boss does (C19)."""
    gone = state.session.progress.has_gone(character.id)
    return scenes.bring_back(state, character.id).get(character.id) if gone else character


FEATURES = (
    preplay.FEATURE,
    flow.FEATURE,
    scenes.FEATURE,
    drama.FEATURE,
    knowledge.FEATURE,
    triggers.FEATURE,
    fights.FEATURE,
    ScenarioRules(
        kind=Scenario,
        load=flow.LoadScenario,
        cast=fights.cast,
        revised=revised,
        rehearsal=REHEARSAL,
        unplayed=_unplayed,
        candidates=candidates,
        after_command=after_command,
        player_view=player_view,
        topics=topics,
    ),
)
