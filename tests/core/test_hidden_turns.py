"""A hidden fighter takes no visible turn, in any game, and the GM can still play it."""

from random import Random

import pytest

from support.howling import fight, foe, pc
from support.play import belongs_to, play
from support.seats import Desk
from support.tapper import Tapper, player_html
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.engine import tracker
from takumori.engine.game import is_open_to, load_game, refusal_of
from takumori.engine.registry import NAMES
from takumori.engine.roster import SetResource
from takumori.engine.tracker import Emerge, GiveTurn, MoveInOrder, SetActed, StartFight, due, one_side_left
from takumori.games.cthulhufica.combat import battle as cthulhufica
from takumori.games.cthulhufica.combat.reactions import DropClash
from takumori.games.howling.rounds import StartBattle
from takumori.games.sengensho import battle as sengensho
from takumori.games.sengensho.contests import CallOff
from takumori.table.seat import Done

every_game = pytest.mark.parametrize("game_id", NAMES)
STARTS = {
    "coc6": StartFight,
    "coc7": StartFight,
    "cthulhufica": cthulhufica.StartBattle,
    "howling": StartBattle,
    "sengensho": sengensho.StartFight,
}
VIEWERS = ("players", "pc1", "pc2")


def in_sight(game_id):
    state = load_game(game_id).sample("ja")[1]
    return replace(state, characters=tuple(replace(c, hidden=False) for c in state.characters))


def with_lurkers(state, *models):
    """Copies of PCs bring skills that would stop a process."""
    for at, model in enumerate(models):
        lurker = replace(model, id=f"lurker{at}", name=f"影{at}", side="enemy", hidden=True)
        state = replace(state, characters=(*state.characters, lurker))
    return state


def start(state):
    return STARTS[state.game_id](tuple(c.id for c in state.characters))


def seen(desk, viewer, commands):
    view = desk.table.view(viewer)
    return view, [is_open_to(each, view, viewer) and not refusal_of(each, view) for each in commands]


def meddle(desk, random):
    """The GM begins a hidden fighter's turn, passes it, or takes it with what touches nobody else."""
    state = desk.table.state
    who = random.choice([c.id for c in state.characters if c.hidden])
    own = [
        each
        for each in desk.table.game.legal(state)
        if getattr(each, "who", "") == who
        and type(each).__name__
        in ("Move", "Improvise", "Withdraw", "SetWithdrawn", "Declare", "Leave", "Join")
    ]
    desk.give(
        "gm",
        random.choice([GiveTurn(who), GiveTurn(who), SetActed(who, True), *random.sample(own, bool(own))]),
    )


def weight(command):
    name = type(command).__name__
    if name in ("EndBattle", "EndFight", "EndCombat"):
        return 0
    return 0.1 if belongs_to(command, tracker.FEATURE) and name != "NextRound" else 1


@every_game
@pytest.mark.parametrize("seed", [0, 1, 3])
def test_every_seat_shows_and_may_do_the_same_with_and_without_hidden_fighters(game_id, seed):
    random, state = Random(seed), in_sight(game_id)
    without, among = Desk(state), Desk(with_lurkers(state, *state.characters))
    for desk in (without, among):
        assert isinstance(desk.give("gm", start(desk.table.state)), Done)
    game, beside = without.table.game, 0
    for step in range(120):
        if without.table.state.fight is None:
            break
        if random.random() < 0.4:
            meddle(among, random)
        legal = game.legal(without.table.state)
        for viewer in VIEWERS:
            assert seen(among, viewer, legal) == seen(without, viewer, legal)
        if step % 40 == 5:
            assert player_html(among.table.state, "#/combat") == player_html(without.table.state, "#/combat")
        (command,) = random.choices(legal, [*map(weight, legal)])
        viewer = random.choice([each for each in VIEWERS if without.may_give(each, command)] or ["gm"])
        beside += bool(among.table.state.fight.unseen)
        outcomes, before = [], (without.table, among.table)
        for desk in (without, among):
            desk.dice = RandomDice(Random(step))
            outcomes.append(desk.give(viewer, command))
        assert type(outcomes[0]) is type(outcomes[1])
        if among.table.state.fight and not without.table.state.fight:  # The hidden fight on.
            without.table, among.table = before
            break
    assert beside
    for viewer in VIEWERS:
        assert among.table.view(viewer) == without.table.view(viewer)
        heard = [[e.events for e in desk.table.entries(viewer)] for desk in (without, among)]
        assert heard[0] == heard[1]


def ambush(game_id, *, first=True):
    """The first turn of a fight, with a hidden enemy ahead of everyone or behind them."""
    state = in_sight(game_id)
    state = with_lurkers(state, state.get("pc1"))
    state = play(state, start(state))
    state = state if state.fight.current == "pc1" else play(state, GiveTurn("pc1"))
    rest = [c.id for c in state.characters if not c.hidden]
    order = ("lurker0", *rest) if first else (*rest, "lurker0")
    return replace(state, fight=replace(state.fight, order=order))


@every_game
def test_the_gm_is_called_and_acts_unseen_while_the_player_keeps_the_turn(game_id):
    before = ambush(game_id)
    tapper = Tapper(before, "#/combat")
    assert "伏せている影0の手番です" in tapper.text
    assert "影0が伏せたまま行動中" in tapper.tap("伏せたまま行動").reload().text
    assert player_html(tapper.state, "#/combat") == player_html(before, "#/combat")
    fight = tapper.tap("手番を終える" if game_id == "howling" else "伏せた手番を終える").state.fight
    assert (fight.current, fight.unseen, fight.acted) == ("pc1", "", ("lurker0",))
    assert "hidden-turn" not in tapper.html


@every_game
def test_an_unseen_attack_ends_only_the_unseen_turn(game_id):
    game, desk = load_game(game_id), Desk(play(ambush(game_id), GiveTurn("lurker0")))

    def moves():
        return [each for each in game.legal(desk.table.state) if not belongs_to(each, tracker.FEATURE)]

    def pending():
        return any(getattr(desk.table.state, name, None) for name in ("blow", "clash", "contest"))

    attacks = (c for c in moves() if getattr(c, "target", None) or getattr(c, "targets", None))
    desk.give(
        "gm",
        next(c for c in attacks if c.who == "lurker0" and type(c).__name__ != "Use"),
    )
    random = Random(1)
    while pending():
        desk.give(
            "gm", random.choice([c for c in moves() if weight(c) and not isinstance(c, CallOff | DropClash)])
        )
    fight = desk.table.state.fight
    assert (fight.current, fight.unseen, fight.acted[-1]) == ("pc1", "", "lurker0")


@every_game
@pytest.mark.parametrize("begun", [False, True])
def test_one_tap_reveals_a_fighter_and_gives_it_the_turn(game_id, begun):
    state = play(ambush(game_id), GiveTurn("lurker0")) if begun else ambush(game_id)
    state = Tapper(state, "#/combat").tap("公開して手番").state
    assert (state.fight.current, state.fight.unseen, state.fight.acted) == ("lurker0", "", ())
    assert "影0" in player_html(state, "#/combat")


def test_a_round_that_turns_by_itself_leaves_the_slowest_its_turn():
    state = ambush("howling", first=False)
    assert not due(state)
    while state.fight.round == 1:
        state = Tapper(state, "#/combat").tap("手番を終える" if state.fight.current else "next").state
    assert [c.id for c in due(state)] == ["lurker0"]
    for command in (SetActed("lurker0", True), Emerge("lurker0")):
        after = (
            play(play(state, command), SetActed("lurker0", True))
            if type(command) is Emerge
            else play(state, command)
        )
        assert (after.fight.owed, after.fight.acted) == ((), ())


def test_a_fight_against_unseen_enemies_alone_goes_on():
    state = with_lurkers(plain := in_sight("howling"), plain.characters[-1])
    assert play(state, StartBattle(("pc1", "lurker0"))).fight


def felled(state, *who):
    for each in who:
        state = play(state, SetResource(each, "hp", 0))
    return state


@every_game
def test_no_side_is_beaten_while_a_hidden_fighter_stands(game_id):
    state = ambush(game_id, first=False)
    state = felled(state, *(c.id for c in state.characters if c.side == "enemy" and not c.hidden))
    assert state.fight
    assert not one_side_left(state)
    text = Tapper(state, "#/combat").text
    assert "影0が伏せたまま残っています" in text
    assert "戦闘を終える" not in text
    assert "影0" not in player_html(state, "#/combat")
    state = felled(state, "lurker0")
    assert state.outcome == "won" if game_id == "howling" else one_side_left(state)


def test_with_nobody_left_in_sight_the_gm_turns_the_rounds():
    state = fight(pc(), pc(side="ally", hidden=True), foe(), foe(hidden=True))
    state = felled(state, "pc1", "npc2")
    assert (state.fight.round, [c.id for c in due(state)]) == (1, ["npc1", "npc3"])
    assert Tapper(state, "#/combat").tap("next").state.fight.round == 2


def test_the_fallen_do_not_advance_with_a_hidden_rear():
    state = fight(pc(), foe(), foe(usual_line="rear"), foe(usual_line="rear", hidden=True))
    state = felled(state, "npc2", "npc1")
    assert [state.get(who).place for who in ("npc2", "npc3")] == ["rear", "front"]


def test_one_in_sight_moves_past_the_hidden():
    assert MoveInOrder("pc1", -1).refusal(ambush("coc6"))


@every_game
def test_the_line_up_leaves_hidden_enemies_out_until_they_are_ticked(game_id):
    state = in_sight(game_id)
    state = with_lurkers(state, state.characters[-1])
    assert "lurker0" not in Tapper(state, "#/combat").tap("戦闘開始").state.fight.fighters
    assert "lurker0" in Tapper(state, "#/combat").tap("影0").tap("戦闘開始").state.fight.fighters


def test_the_forecast_counts_a_hidden_enemy_until_it_is_unticked_by_hand():
    state = in_sight("howling")
    tapper = Tapper(with_lurkers(state, state.characters[-1]), "#/combat")
    assert "影0" in tapper.go("#/forecast").text
    assert "影0" in tapper.go("#/combat").tap(state.get("pc2").title).go("#/forecast").text
    assert "影0" not in tapper.go("#/combat").tap("影0").tap("影0").go("#/forecast").text
