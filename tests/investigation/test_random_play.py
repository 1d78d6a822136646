"""Seeded random play of the sample: the invariants, and that secrets change nothing that players see."""

from random import Random

import pytest

from support.play import belongs_to, random_play
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.engine.edits import Edit, Remove
from takumori.engine.events import PLAYERS
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.engine.tracker import EndFight
from takumori.games.coc6.game import GAME
from takumori.systems.investigation import actions, flow, overrides
from takumori.systems.investigation.board import find_board
from takumori.systems.investigation.features import FEATURES
from takumori.systems.investigation.scenario import Gain, Item, Modifier, Note, Phase, Scene, Slot
from takumori.systems.investigation.summary import summary

WEIGHTS = {actions.Investigate: 10, flow.EndPhase: 0.3, flow.EndRound: 0.5, flow.StartScene: 30}


def weight(command):
    ours = belongs_to(command, *FEATURES) or isinstance(
        command, EndFight | Edit | Remove | RemoveCharacter | SetHidden
    )
    return WEIGHTS.get(type(command), 1) if ours else 0


def leave_the_fight(state, random):
    return [EndFight()]


def meddling(state, random):
    yield EndFight()
    board = find_board(state)
    if board is None or not board.party or not board.phase.items:
        return
    who, item = random.choice(list(board.party)), random.choice(board.phase.items)
    path = ("session", "scenario", "phases", board.phase.id)
    for _ in range(8):
        yield overrides.SetRemaining(item.id, random.randint(0, 3), who)
    yield from (
        overrides.SetShown(item.id, True),
        overrides.SetShown(item.id, False),
        overrides.GrantExtra(who),
    )
    yield from (overrides.MarkActed(who, True), overrides.MarkActed(who, False))
    yield from (Edit((*path, "items", item.id, "rank"), 2), Remove((*path, "items", item.id)))
    yield from (RemoveCharacter(who), SetHidden(who, True))
    for scene in board.phase.scenes:
        yield overrides.SetSceneStatus(scene.id, random.choice(list(overrides.STATUSES)))
        yield Remove((*path, "scenes", scene.id))


def check(state):
    if (board := find_board(state)) is None:
        return
    run = board.run
    assert len(set(run.acted)) == len(run.acted)
    assert len({(aid.by, aid.skill) for aid in run.aids}) == len(run.aids)
    assert len(board.scenes("playing")) <= 1
    assert not run.extra or (not run.ended and actions.can_roll_again(board, run.extra))
    assert not flow.round_is_done(board)
    view = GAME.view(state, PLAYERS)
    mine = [[each for each in GAME.legal(s) if isinstance(each, actions.PhaseAction)] for s in (state, view)]
    assert mine[0] == mine[1]
    assert GAME.view(view, PLAYERS).session == view.session


@pytest.mark.parametrize("seed", range(6))
def test_any_play_reaches_the_end_within_the_rules(seed):
    state = GAME.sample("ja")[1]
    for before, command, state in random_play(state, seed, 400, weight=weight, extra=leave_the_fight):  # noqa: B020
        check(state)
        old, new = find_board(before), find_board(state)
        if old is None or old.phase != new.phase:
            continue
        assert new.run.passed - old.run.passed in (0, 1)
        assert new.run.passed <= new.run.limit
        assert new.run.ended == (old.run.ended or isinstance(command, flow.EndPhase))
        for item in new.phase.items:
            rolled = isinstance(command, actions.Investigate) and command.item == item.id
            assert old.remaining(item) - new.remaining(item) in ((0, 1, 2) if rolled else (0,))
            assert new.is_shown(item) >= old.is_shown(item)
            assert new.lead(item).tries <= (item.tries or 99)
    assert [run.ended for run in state.session.progress.runs] == [True, True]


@pytest.mark.parametrize("seed", range(5))
def test_the_kps_meddling_breaks_nothing(seed):
    for turn, (_, _, state) in enumerate(
        random_play(GAME.sample("en")[1], seed, 60, weight=weight, extra=meddling)
    ):
        check(state)
        if turn % 6 == 0:
            for viewer in ("gm", PLAYERS):
                assert Tapper(state, "#/session", viewer=viewer).tap("調査").tap("事件簿").html


def with_other_secrets(state, final):
    """The same table, but for everything that players had not learnt by the state `final`."""
    runs = {run.phase: run for run in final.session.progress.runs}

    def disguised(phase):
        run = runs.get(phase.id)
        if run is None:
            return Phase(phase.id, "secret")
        opened = {lead.item for lead in run.leads if lead.opened} | {toll.item for toll in run.tolls}
        played = {visit.scene for visit in run.visits if visit.status in ("playing", "done")}
        items = [
            Item(
                "more",
                "secret",
                ("目星",),
                "secret",
                hidden=True,
                only=("traitor",),
                penalty=(Note(text="secret"),),
            )
        ]
        for item in phase.items:
            if item.id not in opened:
                item = replace(item, content="secret", bonus=(Gain(name="secret"),), trap=(), trigger=())
            if item.hidden and all(lead.item != item.id for lead in run.leads):
                item = replace(item, name="secret", rank=9, skills=("水泳",))
            items.append(replace(item, notes="secret"))
        scenes = [
            s if s.id in played else replace(s, text="secret", opening=(), foes=()) for s in phase.scenes
        ]
        return replace(
            phase,
            notes="secret",
            modifiers=(*phase.modifiers, Modifier(category="secret")),
            items=tuple(items),
            scenes=(Scene("more", "secret"), *(replace(scene, notes="secret") for scene in scenes)),
        )

    scenario = state.session.scenario
    slots = (Slot("traitor", "secret"), *(replace(slot, name="secret") for slot in scenario.slots))
    scenario = replace(scenario, notes="secret", slots=slots, phases=tuple(map(disguised, scenario.phases)))
    cast = (*state.session.cast, replace(state.session.cast[0], slot="traitor"))
    return replace(state, session=replace(state.session, scenario=scenario, cast=cast))


def seen_after(state, commands, seed):
    """All that a player can read after these commands: every tab, every item's dialog, the log and the summary."""
    tapper = Tapper(state, "#/session")
    tapper.device.tables.dice = RandomDice(Random(seed))
    for command in commands:
        tapper.device.orders.do(command)
    tapper.device.seating.show_to(PLAYERS)
    pages = [summary(tapper.state, "ja"), tapper.draw().html, tapper.tap("調査").html]
    for place, control in enumerate(tapper.controls()):
        if {"lead-card", "actor", "chip"} & set(control.attributes.get("class", "").split()):
            pages.append(tapper.press(tapper.controls()[place]).html)
            tapper.app.stage.dialogs.clear()
            tapper.draw()
    return [*pages, tapper.go("#/log").html]


@pytest.mark.rule("I3", "I11", "I15")
@pytest.mark.parametrize(("seed", "length"), [(0, 1), (1, 5), (2, 9), (3, 14), (4, 20), (5, 27), (6, 34)])
def test_tables_that_differ_only_in_secrets_look_the_same_to_players(seed, length):
    start = state = GAME.sample("ja")[1]
    random, dice, commands = Random(seed), RandomDice(Random(seed)), []
    for _ in range(length):
        legal = [
            each for each in (*GAME.legal(state), EndFight()) if weight(each) and each.refusal(state) is None
        ]
        legal = [each for each in legal if not (isinstance(each, flow.StartPhase) and commands)]
        if legal:
            commands += random.choices(legal, [weight(each) for each in legal])
            state = GAME.apply(state, commands[-1], dice)[0]
    pages = seen_after(with_other_secrets(start, state), commands, seed)
    assert pages == seen_after(start, commands, seed)
    assert not any("secret" in page for page in pages)
