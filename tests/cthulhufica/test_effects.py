from random import Random

import pytest

from cthulhufica.sessions import in_scene, sample, with_scenario
from cthulhufica.test_battle import ATTACK, fight
from cthulhufica.test_scenes import granted, joined, refused
from support.play import play, with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.effects.clauses import Clause
from takumori.engine.edits import Insert, Remove
from takumori.engine.tracker import GiveTurn
from takumori.forecast.runs import ForecastQuestion
from takumori.games.cthulhufica.combat.actions import Act, RollCheck
from takumori.games.cthulhufica.combat.battle import EndBattle, Proceed
from takumori.games.cthulhufica.combat.damage import damage_due
from takumori.games.cthulhufica.combat.reactions import DODGE, RollDamage, TakeIt, usual_reactions
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.io.listing import reread
from takumori.games.cthulhufica.session.drama import HandOver
from takumori.games.cthulhufica.session.forecast import Forecaster
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Item
from takumori.games.cthulhufica.sheet.combos import alone, reckon

pytestmark = pytest.mark.rule("C31")


def asset(timing, text, **fields):
    return reread(Asset("a", "異能", timing, level=2, text=text, **fields))


def made(state, who="pc1", combo=ATTACK):
    return reckon(state.get(who), combo, state.settings)


def next_round(state):
    number = state.fight.round
    while state.fight.round == number:
        state = play(state, Proceed())
    return state


def struck(state, who="pc2"):
    """By the enemy, for 10."""
    return play(play(state, GiveTurn("npc1")), Act("npc1", ATTACK, (who,)), 6)


@pytest.mark.parametrize(("span", "later"), [("シーン中", "+7"), ("ラウンド中", "")])
def test_a_lasting_bonus_counts_until_its_time_is_up_and_is_never_doubled(span, later):
    arm = asset("other", f"{span}、攻撃力+[LV+5]。")
    state = play(play(fight(arm), Act("pc1", alone(arm))), Act("pc1", alone(arm)))
    state = play(state, RollCheck("pc1", ATTACK), 5)
    assert made(state).damage == "達成値+1D10+7"
    assert made(next_round(state)).damage == f"達成値+1D10{later}"
    assert made(play(state, EndBattle())).damage == "達成値+1D10"


def test_what_is_always_on_needs_no_use_and_may_wait_for_collapse():
    hide = asset("always", "最大HP+[LV×5]。行動値+3。〈回避〉判定のダイス+1個。", from_collapse=50)
    assert fight(hide).get("pc1").max_hp == 23
    state = with_character(fight(hide), "pc1", collapse=50)
    assert (state.get("pc1").hp, state.get("pc1").initiative) == (33, 12)
    assert (made(state, combo=DODGE).check.dice, made(state).check.dice) == (2, 1)
    refused(state, RollCheck("pc1", Combo(assets=("a",))), "常時")


@pytest.mark.parametrize(("hp", "after"), [(33, 23), (4, 4)])
def test_a_maximum_that_falls_back_takes_only_the_excess(hp, after):
    bulk = asset("minor", "ラウンド中、最大HP+10。")
    state = with_character(play(fight(bulk), Act("pc1", alone(bulk))), "pc1", wounds=33 - hp)
    assert next_round(state).get("pc1").hp == after


def test_a_player_reduces_an_allys_damage_by_dice_once_a_round():
    shade = asset("other", "ダメージを[LV]D軽減する。1ラウンドに1回。", cost=3, target="単体")
    app = Tapper(play(struck(fight(shade)), TakeIt("pc2")), "#/combat", viewer="pc1").tap("：異能")
    state = play(app.state, RollDamage(), 2, 4)
    assert (state.get("pc2").wounds, state.get("pc1").collapse, state.get("pc2").readied) == (4, 3, ())
    refused(state, Act("pc1", alone(shade)), "使用回数")
    assert next_round(state).get("pc1").assets[0].uses_left == 1


def test_damage_added_after_the_hit_counts_for_that_hit_alone():
    spur = asset("other", "ダメージ+2D。")
    state = play(play(fight(spur), Act("pc1", ATTACK, ("npc1",)), 6), TakeIt("npc1"))
    state = play(state, Act("pc1", alone(spur)))
    assert damage_due(state, state.clash.blows[0]) == "達成値+1D10+2D10"
    state = play(state, RollDamage(), 1, 2, 3)
    assert (state.get("npc1").wounds, state.get("pc1").readied) == (10, ())


def test_a_reaction_that_reduces_damage_is_a_guard():
    state = struck(fight(asset("reaction", "受けるダメージを1D点軽減する。")), "pc1")
    state = play(play(state, next(usual_reactions(state, "pc1"))), RollDamage(), 3)
    assert state.get("pc1").wounds == 7


def test_an_attacks_lasting_penalty_goes_to_whom_it_hits():
    curse = asset("major", "白兵攻撃を行う。命中した場合、ラウンド中、対象の判定の達成値-LV。")
    state = play(fight(curse), Act("pc1", alone(curse), ("npc1",)), 6)
    assert state.clash.total == 6
    state = play(state, TakeIt("npc1"))
    assert [made(state, who, DODGE).check.modifier for who in ("pc1", "npc1")] == [0, -2]


def test_text_that_is_not_applied_is_told_when_the_asset_is_used():
    state = fight(asset("other", "シーン中、攻撃力+2。空を飛ぶ。"))
    app = Tapper(state, "#/characters/pc1").tap("アセット").tap("異能 LV2").go("#/log")
    assert "卓で確認すること：空を飛ぶ。" in app.text


@pytest.mark.rule("C33")
def test_an_items_numbers_hold_while_it_is_had():
    state = with_character(fight(), "pc1", items=(Item("i", text="行動値+2。受けるダメージ-3。"),))
    app = (
        Tapper(state, "#/characters/pc1/edit", viewer="pc1")
        .tap("所持品・リンケージ")
        .tap("購入P")
        .tap("read-effect")
    )
    assert "自動：行動値+2 · ダメージ軽減3" in app.text
    state = app.tap("import-confirm").state
    assert play(play(struck(state, "pc1"), TakeIt("pc1")), RollDamage()).get("pc1").wounds == 7
    assert state.get("pc1").initiative == 11
    assert play(state, Remove(("characters", "pc1", "items", "i"))).get("pc1").initiative == 9


@pytest.mark.rule("C33")
def test_a_prizes_numbers_move_with_it_and_its_name_stays_secret():
    state = joined(granted(in_scene(), "pc2", "prize:shard"), "pc1")
    before = [pc.max_hp for pc in state.pcs]
    state = play(state, Insert(("session", "scenario", "prizes", "shard", "clauses"), Clause("max_hp", "5")))
    assert [pc.max_hp - hp for pc, hp in zip(state.pcs, before, strict=True)] == [0, 5, 0]
    state = play(state, HandOver("pc2", "prize:shard", "pc1"))
    assert [pc.max_hp - hp for pc, hp in zip(state.pcs, before, strict=True)] == [5, 0, 0]
    assert state.session.scenario.find("prize:shard").name not in repr(state.get("pc1"))


@pytest.mark.rule("C33")
@pytest.mark.parametrize(
    "aid",
    [
        {"assets": (asset("minor", "シーン中、判定の達成値+90。"),)},
        {"assets": (asset("always", "判定の達成値+90。"),)},
        {"items": (Item("i", clauses=(Clause("total", "90"),)),)},
        {},
    ],
)
def test_a_forecast_counts_them(aid):
    state = sample()
    quests = tuple(replace(quest, target=90) for quest in state.session.scenario.quests)
    for pc in state.pcs:
        state = with_character(state, pc.id, **{"assets": (), **aid})
    forecaster = Forecaster(with_scenario(state, quests=quests), ForecastQuestion())
    state, moves = forecaster.start, forecaster.play()
    with pytest.raises(StopIteration) as end:  # noqa: PT012
        command = next(moves)
        while True:
            state = GAME.apply(state, command, RandomDice(Random(1)))[0]
            command = moves.send(state)
    assert end.value.value["quest:sleepers"] == bool(aid)


def test_an_amount_reads_its_users_ability_and_keeps_it_on_another():
    might = asset("other", "シーン中、対象の攻撃力を+[LV×【肉体】]する。", target="単体")
    shell = replace(asset("always", "最大HP+【肉体】。"), id="b")
    state = with_character(fight(might, shell), "pc1", body=4)
    assert state.get("pc1").max_hp == 4 * 2 + 1 + 20 + 4
    state = play(state, Act("pc1", alone(might), ("pc2",)))
    assert made(state, "pc2").damage == "8"
