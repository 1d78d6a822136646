"""Seeded random play: what always holds, and what players can never tell apart."""

from random import Random

import pytest

from support.play import random_play, with_character
from support.tapper import Tapper, player_html
from takumori.base.records import replace
from takumori.engine.events import PLAYERS
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.engine.tracker import OnFighter
from takumori.games.sengensho.attempts import Check
from takumori.games.sengensho.calls import OpenCall, luck_pairs
from takumori.games.sengensho.game import GAME
from takumori.games.sengensho.state import ACTIVE, Call, Pair
from takumori.games.sengensho.terms import SECRECIES, TRAITS

TABLE = GAME.sample("ja")[1]
ROUTES = ("#/session", "#/characters/pc1", "#/combat", "#/log")


def any_call(state, random):
    ids = [hero.id for hero in state.characters]
    luck, target = random.random() < 0.3, random.randint(5, 30)
    pairs = tuple(
        Pair(random.choice(list(TRAITS)), random.choice(["", "感知／視覚", "探索"]), random.randint(5, 30))
        for _ in range(random.randint(1, 3))
    )
    return Call(
        who=tuple(random.sample(ids, random.randint(1, len(ids)))),
        pairs=luck_pairs(target) if luck else pairs,
        luck=luck,
        secrecy=random.choice(list(SECRECIES)),
        slow=random.random() < 0.5,
        money=random.random() < 0.7,
    )


def meddling(state, random):
    hero = random.choice(state.characters)
    yield OpenCall(any_call(state, random))
    if not hero.is_pc:
        yield SetHidden(hero.id, not hero.hidden)
        if random.random() < 0.1:
            yield RemoveCharacter(hero.id)


def weight(command):
    rare = {"EndFight": 0.3, "NextRound": 1, "Adjust": 0.3, "Bless": 0.3, "Spend": 0.3, "Answer": 0.3}
    return 0.05 if isinstance(command, Check | OnFighter) else rare.get(type(command).__name__, 3)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_overspent_and_nothing_dangles(seed):
    played = set()
    for before, command, state in random_play(TABLE, seed, 200, weight=weight, extra=meddling):
        played.add(type(command).__name__)
        for hero in state.characters:
            assert 0 <= hero.spirit_spent <= hero.max_spirit
            assert 0 <= hero.dp_spent <= hero.max_dp
            assert 0 <= hero.money <= before.get(hero.id).money
            assert hero.tokens >= 0
        keys = [(attempt.who, attempt.place) for attempt in state.attempts]
        assert len(set(keys)) == len(keys)
        assert all(state.find(who) for who, _ in keys)
        assert state.contest is None or (state.contest.actor, ACTIVE) in keys
    assert {"Challenge", "Answer", "StartFight"} <= played


@pytest.mark.parametrize("seed", range(2))
def test_players_screens_do_not_depend_on_an_npcs_sheet(seed):
    for at, (_, _, state) in enumerate(random_play(TABLE, seed, 120, weight=weight, extra=meddling)):
        other = state
        for hero in state.characters:
            if not hero.is_pc:
                other = with_character(other, hero.id, will=9, armour=7, moves=(), dp_spent=1, tokens=5)
                other = with_character(other, hero.id, name="別人" if hero.hidden else hero.name)
        assert GAME.view(other, PLAYERS) == GAME.view(state, PLAYERS)
        if at % 12 == 0:
            assert all(player_html(other, route) == player_html(state, route) for route in ROUTES[:3])


@pytest.mark.rule("S3")
@pytest.mark.parametrize("seed", range(5))
def test_a_fake_check_and_any_hidden_target_look_the_same_whatever_players_tap(seed):
    random = Random(seed)
    call = replace(any_call(TABLE, random), who=("pc1", "pc2", "pc3", "npc1", "npc3"))

    def table(secrecy, target):
        pairs = tuple(replace(pair, target=target + at) for at, pair in enumerate(call.pairs))
        tapper = Tapper(TABLE, "#/session")
        tapper.device.orders.do(OpenCall(replace(call, secrecy=secrecy, pairs=pairs)))
        return tapper.draw()

    tables = [table("fake", 15), table("hidden", 1), table("hidden", 15), table("hidden", 60)]
    assert len({tapper.html for tapper in tables}) == len(tables)  # The GM can tell.
    for turn in range(40):
        for tapper in tables:
            if turn == 25:
                tapper.device.seating.show_to("gm")
                tapper.go("#/log").go("#/session").tap("next")
            if turn in (0, 25):
                tapper.device.seating.show_to(PLAYERS)
            if turn % 5 == 0:
                tapper.go(ROUTES[0 if turn < 15 else turn // 5 % len(ROUTES)])
        assert len({tapper.html for tapper in tables}) == 1
        own = [at for at, each in enumerate(tables[0].controls()) if "data-tap" in each.attributes]
        at = random.choice([at for at in own if tables[0].controls()[at].name != "メニュー"] or own)
        for tapper in tables:
            tapper.press(tapper.controls()[at])
    assert tables[0].state.attempts


@pytest.mark.parametrize(
    ("route", "language"), [("#/session", "ja"), ("#/combat", "en"), ("#/characters/pc1", "ja")]
)
def test_no_tap_breaks_a_screen(route, language):
    tapper = Tapper.sample("sengensho", route, language=language)
    away = ("プレイヤーに見せる", "Show to players", "メニュー", "Menu", "#/roll")
    for _ in tapper.monkey(1, 150, away):
        pass
    assert tapper.state == tapper.reload().state
