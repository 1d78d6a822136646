"""From the words of an effect, as a player pastes them, to the numbers that are rolled."""

import pytest

from cthulhufica.sessions import in_scene
from cthulhufica.test_battle import ATTACK, fight
from cthulhufica.test_effects import made, next_round, struck
from cthulhufica.test_scenes import refused
from support.play import play, with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.effects.switches import SetSwitch
from takumori.engine.character import Status
from takumori.engine.edits import Edit
from takumori.games.cthulhufica.combat.actions import Act, ApplyClause, RollCheck
from takumori.games.cthulhufica.combat.battle import EndBattle, StartBattle
from takumori.games.cthulhufica.combat.reactions import (
    DODGE,
    React,
    RollDamage,
    TakeIt,
    hit_chance,
    usual_reactions,
)
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.io.listing import ASSETS
from takumori.games.cthulhufica.session.drama import Purchase, Search, check_for
from takumori.games.cthulhufica.session.triggers import Brave, PlayTrigger
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Item
from takumori.games.cthulhufica.sheet.combos import alone

pytestmark = pytest.mark.rule("C31")

STRIKE = replace(ATTACK, assets=("a",))


def pasted(timing, text, labels=""):
    (asset,), *_ = ASSETS.listed(f"《技》 LV2\nタイミング：{timing}　{labels}\n効果：{text}", ())
    return replace(asset, id="a")


def switched(state, clause=0, to="once", entry=("assets", 0)):
    return play(state, SetSwitch("pc1", (*entry, "clauses", clause), to))


def used(state, *targets):
    return play(state, Act("pc1", alone(state.get("pc1").assets[0]), targets))


def dice(state, combo=ATTACK, who="pc1"):
    return made(state, who, combo).check.dice


def thrown(state, command, count):
    """It takes exactly so many dice, all sixes."""
    return play(state, command, *[6] * count)


@pytest.mark.parametrize(("collapse", "pool"), [(100, 1 + 3), (101, 1 + 3 + 4)])
def test_dice_above_a_collapse(collapse, pool):
    asset = pasted("常時", "崩壊率が100%を超えると、あらゆる判定のダイスを+4個する。")
    state = with_character(fight(asset), "pc1", collapse=collapse)
    assert thrown(state, Act("pc1", ATTACK, ("npc1",)), pool).clash.total == 6
    assert not asset.left_to_table


@pytest.mark.parametrize(("hp", "pool"), [(12, 1), (11, 4)])
def test_dice_at_half_hp(hp, pool):
    state = fight(pasted("メジャー", "HPが半分以下のとき、この攻撃のダイスを+3個する。"))
    assert dice(with_character(state, "pc1", wounds=23 - hp), STRIKE) == pool


def test_a_sure_number_applies_and_its_neighbour_is_offered_for_one_roll():
    state = with_character(fight(pasted("メジャー", "攻撃力+4。足場が悪い場合、ダイス-2個。")), "pc1", body=5)
    assert (dice(state, STRIKE), made(state, combo=STRIKE).damage) == (5, "達成値+1D10+4")
    state = thrown(switched(state, 1), Act("pc1", STRIKE, ("npc1",)), 3)
    assert dice(state, STRIKE) == 5


def test_initiative_while_poisoned():
    state = fight(pasted("常時", "行動値+[LV×3]。これは毒を受けている間だけ働く。"))
    poisoned = with_character(state, "pc1", statuses=(Status("毒"),))
    assert [each.get("pc1").initiative for each in (state, poisoned)] == [9, 15]


@pytest.mark.parametrize("text", ["暗い場所では判定のダイス+2個。", "恐怖判定のダイス+LV個。"])
@pytest.mark.parametrize(("to", "later"), [("once", 1), ("on", 3)])
def test_what_the_table_cannot_know_is_a_switch(text, to, later):
    state = fight(pasted("常時", text))
    assert dice(state) == 1
    assert dice(thrown(switched(state, to=to), RollCheck("pc1", Combo()), 3)) == later


def test_or_is_a_choice_that_the_damage_step_cannot_reopen():
    state = switched(fight(pasted("メジャー", "ダイス+2個または攻撃力+5。")), 1)
    assert (dice(state, STRIKE), made(state, combo=STRIKE).damage) == (1, "達成値+1D10+5")
    state = play(thrown(switched(state, 0), Act("pc1", STRIKE, ("npc1",)), 3), TakeIt("npc1"))
    assert play(switched(state, 1), RollDamage(), 1).get("npc1").wounds == 6 + 1 - 2


def test_the_targets_dodge_loses_the_dice():
    state = fight(pasted("メジャー", "この攻撃に対するドッジのダイス-LV個。"))
    state = with_character(state, "npc1", body=5)
    weaker = with_character(state, "npc1", body=3)
    assert hit_chance(state, made(state, combo=STRIKE), "npc1") == hit_chance(weaker, made(state), "npc1")
    state = thrown(state, Act("pc1", STRIKE, ("npc1",)), 1)
    thrown(state, React("npc1", "counter", replace(ATTACK, timing="reaction")), 5)
    assert dice(thrown(state, React("npc1", "dodge", DODGE), 3), DODGE, "npc1") == 5


def test_a_penalty_asks_for_its_target():
    state, combo = fight(pasted("メジャー", "シーン中、対象の判定のダイスを-2個する。")), Combo(assets=("a",))
    refused(state, RollCheck("pc1", combo), "対象")
    refused(state, Act("pc1", combo), "対象")
    app = Tapper(state, "#/characters/pc1").tap("アセット").tap("技 LV2")
    assert (app.state, "対象" in app.text) == (Tapper(state).state, True)
    state = play(thrown(state, Act("pc1", combo, ("npc1",)), 1), TakeIt("npc1"))
    assert (dice(state), dice(state, who="npc1")) == (1, -1)


def test_its_owner_takes_less_and_deals_the_same():
    state = fight(pasted("常時", "あなたが受ける攻撃のダメージを-2する。"))
    assert made(state).damage == "達成値+1D10"
    assert play(play(struck(state, "pc1"), TakeIt("pc1")), RollDamage()).get("pc1").wounds == 8


def test_attacks_only():
    state = fight(pasted("常時", "攻撃判定の達成値+2。"))
    assert [made(state, combo=each).check.modifier for each in (ATTACK, Combo(), DODGE)] == [2, 0, 0]


def test_two_lasting_numbers_each_in_its_place():
    state = fight(pasted("セットアップ", "ラウンド中、ドッジのダイス+2個。ラウンド中、攻撃力-5。"))
    state = used(play(play(state, EndBattle()), StartBattle(("pc1", "npc1"))))
    assert (dice(state, DODGE), dice(state), made(state).damage) == (3, 1, "達成値+1D10-5")
    assert not next_round(state).get("pc1").readied


def test_all_but_one_skill():
    state = fight(pasted("常時", "〈白兵〉以外の判定にダイス+2個。"))
    assert [dice(state, Combo(skill=skill)) for skill in ("melee", "ranged", "body")] == [1, 3, 3]


@pytest.mark.parametrize("beforehand", [True, False])
def test_a_lasting_offer_is_one_tap_away_for_its_scene(beforehand):
    state = fight(pasted("マイナー", "シーン中、拳が石になる。攻撃力：+[LV+4]"))
    if beforehand:
        state = used(switched(state))
    else:
        state = used(state)
        assert made(state).damage == "達成値+1D10"
        state = switched(state, to="on", entry=("readied", 0))
    assert made(next_round(thrown(state, RollCheck("pc1", ATTACK), 1))).damage == "達成値+1D10+6"
    assert made(play(state, EndBattle())).damage == "達成値+1D10"


def test_until_the_next_round_ends():
    state = used(fight(pasted("マイナー", "次のラウンドの終了時まで、判定のダイス+2個。")))
    assert [dice(each) for each in (state, next_round(state), next_round(next_round(state)))] == [3, 3, 1]


def test_a_made_armours_block():
    state = used(switched(switched(fight(pasted("マイナー", "胸当てを作る。行動：-2　装甲値：10")), 0), 1))
    assert state.get("pc1").initiative == 7
    assert play(play(struck(state, "pc1"), TakeIt("pc1")), RollDamage("12")).get("pc1").wounds == 2


@pytest.mark.parametrize(
    ("face", "wounds", "bleeding"), [(7, [0, 0, 8], [0, 0, 1]), (5, [10, 0, 0], [0, 0, 0])]
)
def test_a_counter_deals_damage_and_the_attacker_bleeds(face, wounds, bleeding):
    state = struck(fight(pasted("リアクション", "反撃を行う。命中した場合、対象に「出血」を与える。")), "pc1")
    state = play(play(state, next(usual_reactions(state, "pc1")), face), RollDamage(), *[3] * (face == 7))
    assert [each.wounds for each in state.characters] == wounds
    assert [len(each.statuses) for each in state.characters] == bleeding


def _search(state):
    plain, _ = check_for(state, "quest:belfry")
    return state, Search("pc2", "quest:belfry", replace(plain, assets=("a",)))


def _purchase(state):
    return state, Purchase("pc2", Item(name="縄", price=9), Combo(skill="procure", assets=("a",)))


def _brave(state):
    trigger = next(each for each in state.session.scenario.triggers if each.attack)
    return play(state, PlayTrigger(trigger.key)), Brave("pc2", Combo(skill=trigger.skill, assets=("a",)))


@pytest.mark.parametrize("check", [_search, _purchase, _brave])
@pytest.mark.parametrize("face", [1, 9])
def test_a_lasting_bonus_outlives_the_storys_check_and_counts_once_in_it(check, face):
    asset = pasted("メジャー", "シナリオ中、あなたの判定の達成値を+2する。")
    state, command = check(with_character(in_scene("pc2", "quest:belfry"), "pc2", assets=(asset,)))
    plain = replace(command.combo, assets=())
    before = made(state, "pc2", plain).check
    state = play(state, command, *[face] * before.dice, *[1, 1] * (check is _brave))
    assert [made(state, "pc2", c).check.modifier - before.modifier for c in (plain, command.combo)] == [2, 2]


def test_a_storys_check_has_no_target_for_a_penalty():
    asset = pasted("メジャー", "シーン中、対象の判定のダイスを-2個する。")
    refused(*_purchase(with_character(in_scene("pc2", "quest:belfry"), "pc2", assets=(asset,))), "対象")


def test_amounts_and_limits_follow_the_level():
    state = fight(pasted("メジャー", "ダメージに＋[LV×2]する。1シナリオにLV回。"))
    state = play(state, Edit(("characters", "pc1", "assets", "a", "level"), 3))
    assert (made(state, combo=STRIKE).damage, state.get("pc1").assets[0].uses_left) == ("達成値+1D10+6", 3)


def test_healing_goes_to_its_target():
    state = fight(pasted("メジャー", "対象のHPを[LV]D点回復する。", "対象：単体　難易度：自動成功"))
    state = with_character(with_character(state, "pc2", wounds=20), "pc1", wounds=20)
    state = play(state, Act("pc1", Combo(assets=("a",)), ("pc2",)), 3, 4)
    assert [each.wounds for each in state.pcs] == [20, 13]


def test_healing_at_each_cleanup_is_a_button():
    state = with_character(fight(pasted("常時", "クリンナップごとにHPを[LV×2]点回復する。")), "pc1", wounds=9)
    assert next_round(state).get("pc1").wounds == 9
    assert Tapper(state, "#/characters/pc1", viewer="pc1").tap("apply-clause").state.get("pc1").wounds == 5
    refused(state, ApplyClause("pc1", ("assets", 0, "clauses", 0), "npc1"), "見つかりません")


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_samples_clauses_are_what_its_texts_say(language):
    assets = [asset for pc in GAME.sample(language)[1].pcs for asset in pc.assets if asset.text]
    assert [asset.name for asset in assets if ASSETS.differs(asset)] == []
    assert sum(clause.is_offer for asset in assets for clause in asset.clauses) == 1
