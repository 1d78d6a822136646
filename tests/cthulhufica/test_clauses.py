"""Clauses in play, whatever words they came from."""

import re
from itertools import count
from random import Random

import pytest

from cthulhufica.sessions import in_scene, sample
from cthulhufica.test_battle import ATTACK, fight
from cthulhufica.test_effects import made, struck
from cthulhufica.test_pasted_effects import STRIKE, dice, switched, thrown, used
from cthulhufica.test_scenes import granted
from cthulhufica.test_seats import given
from support.canaries import planted, play_watched
from support.play import play, random_play, with_character
from support.tapper import Tapper, player_html
from takumori.base.records import replace, rewrite
from takumori.effects.clauses import LASTS, ROLLS, STATS, SWITCHES, WHOSE, Clause
from takumori.effects.conditions import Condition
from takumori.effects.switches import SetSwitch
from takumori.engine.edits import Insert
from takumori.engine.tracker import GiveTurn
from takumori.forecast.runs import ForecastQuestion
from takumori.games.cthulhufica.combat.actions import Act, ApplyClause, RollCheck, by_hand, interruptions
from takumori.games.cthulhufica.combat.battle import EndBattle, Proceed, StartBattle
from takumori.games.cthulhufica.combat.reactions import DODGE, Cover, React, RollDamage, TakeIt
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.session.forecast import Forecaster
from takumori.games.cthulhufica.session.triggers import PlayTrigger
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Item
from takumori.games.cthulhufica.sheet.terms import TIMINGS

pytestmark = pytest.mark.rule("C31")

HIT, HURT = Condition("hit"), Condition("hurt")
DARK = Clause("dice", "2", switch="off", words="暗がりでダイス+2個。")


def having(timing, *clauses, **fields):
    return Asset("a", "技", timing, clauses=clauses, **fields)


def hitting(state, *targets):
    return play(state, Act("pc1", STRIKE, targets or ("npc1",)), 6)


def wounds(state, damage="10", who="npc1"):
    return play(state, RollDamage(damage)).get(who).wounds


@pytest.mark.parametrize(
    ("stat", "amount", "taken", "guarded"),
    [("armour", "-1", 9, 6), ("armour", "-99", 10, 7), ("guard", "-99", 8, 8), ("reduction", "-4", 12, 9)],
)
def test_armour_and_guard_stop_at_zero_and_a_reduction_does_not(stat, amount, taken, guarded):
    state = hitting(fight(having("major", Clause(stat, amount, "defender"))))
    assert wounds(play(state, TakeIt("npc1"))) == taken
    assert wounds(play(state, React("npc1", "guard", DODGE))) == guarded


def test_a_guards_dice_count_only_for_whoever_guards_and_are_spent_then():
    state = used(fight(having("other", Clause("guard", "1D", lasts="roll"))))
    taken = play(play(struck(state, "pc1"), TakeIt("pc1")), RollDamage()).get("pc1")
    assert (taken.wounds, len(taken.readied)) == (10, 1)
    covered = play(play(struck(state, "pc2"), Cover("pc2", "pc1")), RollDamage(), 4).get("pc1")
    assert (covered.wounds, covered.readied) == (6, ())


def test_a_targets_clauses_change_the_attack_on_it_alone():
    blur = having("always", Clause("dice", "-2", "attacker"), Clause("damage", "-3", "attacker"))
    state = play(with_character(fight(blur), "npc1", body=3), GiveTurn("npc1"))
    assert dice(state) == 1
    thrown(state, Act("npc1", ATTACK, ("pc2",)), 3)
    state = play(play(thrown(state, Act("npc1", ATTACK, ("pc1", "pc2")), 1), TakeIt("pc1")), TakeIt("pc2"))
    assert [pc.wounds for pc in play(state, RollDamage()).pcs] == [7, 10]


@pytest.mark.parametrize(("damage", "statuses"), [("2", ["当たり"]), ("3", ["当たり", "傷"])])
def test_a_hit_and_a_wound_are_waited_for(damage, statuses):
    marks = (Clause("status", whose="target", name=n, when=w) for n, w in (("当たり", HIT), ("傷", HURT)))
    state = hitting(fight(having("major", *marks)))
    assert not play(state, React("npc1", "dodge", DODGE), 9).get("npc1").statuses
    state = play(play(state, TakeIt("npc1")), RollDamage(damage))
    assert [each.name for each in state.get("npc1").statuses] == statuses


@pytest.mark.parametrize("timing", ["major", "always"])
def test_what_a_hit_gives_its_user_comes_once_however_many_are_hit(timing):
    state = with_character(fight(having(timing, Clause("healing", "3", when=HIT))), "pc1", wounds=9)
    state = play(state, Act("pc1", STRIKE if timing == "major" else ATTACK, ("npc1", "pc2")), 6)
    assert state.get("pc1").wounds == 9
    assert play(play(state, TakeIt("npc1")), TakeIt("pc2")).get("pc1").wounds == 6


@pytest.mark.parametrize(
    ("stat", "amount", "after"),
    [
        ("hp_to", "20", (20, 0)),
        ("hp_to", "5", (13, 0)),
        ("hp_loss", "LV*20", (0, 0)),
        ("collapse", "7", (13, 7)),
    ],
)
def test_what_happens_at_once(stat, amount, after):
    pc = used(with_character(fight(having("other", Clause(stat, amount))), "pc1", wounds=10)).get("pc1")
    assert (pc.hp, pc.collapse) == after


@pytest.mark.parametrize(("collapse", "pool"), [(0, 1), (50, -1)])
def test_a_users_condition_on_a_targets_clause_is_decided_once(collapse, pool):
    curse = Clause("dice", "-2", "target", "scene", when=Condition("collapse", 50))
    state = used(with_character(fight(having("other", curse)), "pc1", collapse=collapse), "npc1")
    assert dice(with_character(state, "pc1", collapse=50 - collapse), who="npc1") == pool


def test_dice_in_a_lasting_amount_are_rolled_when_it_lands():
    state = play(
        fight(having("other", Clause("total", "1D", lasts="scene"))),
        Act("pc1", Combo("", "", "other", assets=("a",))),
        7,
    )
    assert made(state).check.modifier == 7


def test_the_next_roll_is_not_the_combos_own():
    state = hitting(
        fight(having("major", Clause("dice", "2", lasts="roll"), Clause("damage", "5", lasts="roll")))
    )
    state = play(play(state, TakeIt("npc1")), RollDamage(), 1)
    assert (state.get("npc1").wounds, dice(state), made(state).damage) == (5, 3, "達成値+1D10+5")
    state = thrown(state, RollCheck("pc1", Combo()), 3)
    assert (dice(state), made(state).damage) == (1, "達成値+1D10+5")


def test_a_turns_bonus_ends_with_the_turn_even_if_that_is_given_up():
    state = used(fight(having("minor", Clause("dice", "2", lasts="turn"))))
    assert (dice(state), dice(state, DODGE), dice(play(state, Proceed()))) == (3, 1, 1)


def test_a_switch_for_once_waits_for_a_roll_that_it_changes_but_not_past_the_scene():
    state = switched(fight(having("always", replace(DARK, skills=("perception",)))))
    state = thrown(state, RollCheck("pc1", Combo()), 1)
    assert [dice(each, Combo(skill="perception")) for each in (state, play(state, EndBattle()))] == [3, 1]


def test_a_choice_that_was_made_does_not_carry_its_alternative():
    sides = (Clause(stat, "2", lasts="scene", switch="off", option=1) for stat in ("dice", "total"))
    (carried,) = used(switched(fight(having("other", *sides)), 1)).get("pc1").readied
    assert [(each.stat, each.switch) for each in carried.clauses] == [("total", "on")]


def test_armour_may_be_pierced_after_the_hit():
    state = fight(having("other", Clause("armour", "-9", "defender", "roll")))
    state = play(play(state, Act("pc1", ATTACK, ("npc1",)), 6), TakeIt("npc1"))
    (pierce,) = interruptions(state)
    state = play(play(state, pierce), RollDamage("10"))
    assert (state.get("npc1").wounds, state.get("pc1").readied) == (10, ())


@pytest.mark.parametrize(("hidden", "name"), [(False, "技"), (True, "")])
def test_what_an_npc_leaves_on_a_pc_has_no_words(hidden, name):
    curse = having("other", Clause("dice", "-1", "target", "scene", words="秘密の文"))
    state = with_character(fight(), "npc1", assets=(curse,), hidden=hidden)
    (carried,) = play(state, Act("npc1", Combo(timing="other", assets=("a",)), ("pc1",))).get("pc1").readied
    assert (carried.name, carried.clauses[0].words) == (name, "")


def test_a_player_is_shown_the_dodge_that_will_be_rolled_and_not_why():
    feint = having("major", Clause("dice", "-2", "defender", rolls="dodge", words="秘密の文"))
    state = with_character(with_character(fight(), "npc1", assets=(feint,)), "pc1", body=5)
    state = play(play(state, GiveTurn("npc1")), Act("npc1", STRIKE, ("pc1",)), 6)
    assert "3DX10" in Tapper(state, "#/combat", viewer="pc1").text
    assert not any(word in repr(GAME.view(state, "pc1")) for word in ("秘密の文", "'技'"))


@pytest.mark.rule("C33")
def test_a_prizes_switch_stays_as_it_was_set_and_only_its_holder_reads_its_words():
    state = granted(in_scene(), "pc2", "prize:shard")
    state = play(state, Insert(("session", "scenario", "prizes", "shard", "clauses"), DARK))
    before, app = dice(state, who="pc2"), Tapper(state, "#/characters/pc2", viewer="pc2")
    assert DARK.words in app.text
    state = app.tap("offer").tap("keep-offer").tap("check-melee").state
    assert dice(state, who="pc2") == before + 2
    assert DARK.words not in repr(GAME.view(state, "pc1")) + player_html(state, "#/characters/pc2", "pc1")


def _searching(asset):
    return with_character(in_scene("pc2", "quest:belfry"), "pc2", assets=(asset,))


def _braving(asset):
    state = _searching(asset)
    return play(state, PlayTrigger(next(t.key for t in state.session.scenario.triggers if t.attack)))


def _reacting(asset):
    return struck(fight(asset), "pc1")


@pytest.mark.parametrize(
    ("table", "timing", "route", "taps"),
    [
        (fight, "always", "#/characters/pc1", []),
        (fight, "major", "#/characters/pc1", ["アセット"]),
        (fight, "always", "#/characters/pc1", ["コンボ", "コンボを組む"]),
        (fight, "always", "#/combat", ["next"]),
        (fight, "major", "#/combat", ["組み合わせる", "技"]),
        (_reacting, "always", "#/combat", []),
        (_reacting, "reaction", "#/combat", []),
        (_reacting, "always", "#/combat", ["ほかの対応"]),
        (_searching, "always", "#/session", []),
        (_searching, "always", "#/session", ["購入", "投光器"]),
        (_braving, "always", "#/session", []),
    ],
)
def test_a_switch_is_beside_each_roll_and_the_odds_follow_it(table, timing, route, taps):
    app = Tapper(table(having(timing, DARK)), route)
    for name in taps:
        app.tap(name)
    assert DARK.words in app.text
    before = re.findall(r"[\d.]+%|\d+DX", app.text)
    assert re.findall(r"[\d.]+%|\d+DX", app.tap("offer").text) != before


def test_a_minor_with_an_offer_is_not_used_before_its_switch_is_seen():
    app = Tapper(fight(having("minor", replace(DARK, lasts="scene"))), "#/combat").tap("技")
    assert not app.state.spent
    assert dice(app.tap("offer").tap("act").state) == 3


def test_damage_and_reduction_may_be_switched_on_at_the_damage_step():
    state = fight(having("major", Clause("damage", "5", switch="off")))
    state = with_character(
        state, "npc1", items=(Item("i", clauses=(Clause("reduction", "1", switch="off"),)),)
    )
    app = Tapper(play(hitting(state), TakeIt("npc1")), "#/combat").tap("offer").tap("offer", 1)
    state = app.faces(1).tap("ダメージを振る").state
    assert state.get("npc1").wounds == 6 + 1 + 5 - 2 - 1
    entries = state.get("pc1").assets[0], state.get("npc1").items[0]
    assert [each.clauses[0].switch for each in entries] == ["off", "off"]


def test_goods_are_bought_with_their_numbers():
    state = play(
        in_scene(), Insert(("session", "scenario", "goods"), Item(name="提灯", price=1, clauses=(DARK,)))
    )
    state = Tapper(state, "#/session").tap("購入").tap("提灯").tap("roll").state
    assert state.get("pc2").items[-1].clauses == (DARK,)


def test_a_forecast_says_which_offers_it_assumed():
    state = with_character(sample(), "pc1", assets=(having("always", DARK),))
    said = [each.render("ja") for each in Forecaster(switched(state, to="on"), ForecastQuestion()).policy]
    assert ["「技」" in each for each in said[-2:]] == [True, False]
    assert ("数えます" in said[-2], "数えません" in said[-1]) == (True, True)


def _any_clause(random):
    stat = random.choice([*STATS])
    kind = random.choice(
        ["none"] * 5 + ["collapse", "hp_share", "status", "hit", "hurt", "failed", "succeeded"]
    )
    return Clause(
        stat,
        random.choice(["2", "-LV", "1D", "達成値/10", ""]),
        *(random.choice([*each]) for each in (WHOSE, ["use"] * 4 + [*LASTS], ["any"] * 4 + [*ROLLS])),
        name="毒" * (stat == "status"),
        when=Condition(kind, 40, name="毒" * (kind == "status")),
        switch=random.choice(["automatic", *SWITCHES]),
        option=random.choice([0, 0, 1]),
        words="文",
    )


def _melee(seed):
    """The sample's fighters, with assets of every shape."""
    random, state = Random(seed), sample()
    for each in state.characters:
        assets = tuple(
            Asset(
                f"a{n}",
                f"技{n}",
                timing,
                attack=random.random() < 0.2,
                clauses=tuple(_any_clause(random) for _ in range(4)),
            )
            for n, timing in enumerate((*TIMINGS, "major", "other"))
        )
        state = state.put(replace(each, assets=assets, combos=(), hidden=False))
    return play(state, StartBattle(tuple(each.id for each in state.characters)))


def _switches(state, random):
    who = random.choice(state.characters)
    for term in (*who.asset_terms, *who.in_effect):
        if term.clause.is_offer and random.random() < 0.1:
            yield SetSwitch(who.id, term.path, random.choice(["off", "once", "on"]))
    for term in by_hand(who):
        yield ApplyClause(who.id, term.path, "" if term.clause.whose == "user" else "pc1")


@pytest.mark.parametrize("seed", range(3))
def test_random_clauses_keep_a_fight_sound_and_its_screens_drawn(seed):
    weights = {"EndBattle": 0, "DropClash": 0.1, "Proceed": 3}
    states = random_play(
        _melee(seed), seed, 120, weight=lambda c: weights.get(type(c).__name__, 1), extra=_switches
    )
    for turn, (_, _, state) in enumerate(states):
        assert all(0 <= each.hp <= each.max_hp for each in state.characters)
        if turn % 20 == 0:
            assert player_html(state, "#/combat", "pc1")
            assert Tapper(state, "#/characters/pc1").tap("アセット").text


@pytest.mark.rule("C21")
def test_no_word_of_an_npcs_clauses_reaches_a_seat():
    # What lands on an open sheet is named there, and so is a status.
    state = planted(_melee(5), leave=("Asset.name", "Clause.name", "Condition.name", "QuickEnemy.name"))
    numbers = count(9000)
    state = rewrite(state, lambda found: f"‹{next(numbers)}›" if found.field == "words" else found.value)
    watch = play_watched(state, given, 5, 60, weight=lambda c: type(c).__name__ not in ("EndBattle", "Begin"))
    assert any(pc.readied for pc in watch.desk.table.state.pcs)
