"""A pasted list in play, by tapping: limits on what is always on, totals changed late, and attacks."""

import pytest

from cthulhufica.sessions import in_scene
from cthulhufica.test_battle import ATTACK, fight
from cthulhufica.test_effects import struck
from cthulhufica.test_pasted_effects import dice, pasted, switched, thrown, used
from cthulhufica.test_pasted_play import TEXT
from cthulhufica.test_pasted_play import pasted as scenario
from support.play import play, with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.effects.clauses import Clause
from takumori.effects.wording import clause_text
from takumori.games.cthulhufica.combat.actions import (
    Act,
    ApplyClause,
    RestoreUses,
    RollCheck,
    by_hand,
    interruptions,
)
from takumori.games.cthulhufica.combat.amending import AmendTotal, amendments
from takumori.games.cthulhufica.combat.battle import EndBattle
from takumori.games.cthulhufica.combat.reactions import DODGE, React, RollDamage, TakeIt
from takumori.games.cthulhufica.io.exchange import piece_of
from takumori.games.cthulhufica.io.listing import ASSETS
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Burster, Item
from takumori.games.cthulhufica.state import State

pytestmark = pytest.mark.rule("C31")

HUNCH = (Clause("dice", "3", switch="off"), Clause("total", "1"), Clause("healing", "2"))
LUCK = "判定の直後に使用する。その判定の達成値+10。1シナリオに1回。"
FIRST = ("assets", 0, "clauses", 0)


def listed(text):
    return ASSETS.listed(text, ()).records


def test_a_dash_for_an_empty_column_is_no_word_of_the_effect():
    (asset,) = listed("《皮》Lv1 常時 - 自身 至近 崩壊値0 あなたが受けるダメージを-2する。")
    assert (asset.target, asset.range, asset.left_to_table) == ("自身", "至近", "")
    assert [clause.switch for clause in asset.clauses] == ["automatic"]


def test_a_minus_beside_the_name_stays_with_its_number():
    assert "- 2" in listed("《皮》Lv1 常時 - 2 ダイス")[0].text


def test_a_target_and_a_range_are_told_by_their_order():
    (asset,) = listed("《雨》Lv1 メジャー 自動 単体 シーン 崩壊値2 対象のHPを3点回復する。")
    assert (asset.target, asset.range, asset.left_to_table) == ("単体", "シーン", "")


@pytest.mark.parametrize("field", ["assets", "items"])
def test_a_limit_on_what_is_always_there_governs_its_switch_and_its_button(field):
    entry = Asset("a", "勘", "always") if field == "assets" else Item("i", "勘")
    state = with_character(fight(), "pc1", wounds=5, **{field: (replace(entry, clauses=HUNCH, uses="2"),)})
    state = thrown(state, RollCheck("pc1", Combo()), 1)
    state = thrown(switched(state, to="on", entry=(field, 0)), RollCheck("pc1", Combo()), 4)
    assert getattr(state.get("pc1"), field)[0].used == 1
    state = play(state, ApplyClause("pc1", (field, 0, "clauses", 2)))
    assert (dice(state), by_hand(state.get("pc1"))) == (1, ())
    assert [term.clause for term in state.get("pc1").in_effect] == [HUNCH[1]]
    assert dice(play(state, RestoreUses("pc1"))) == dice(play(state, EndBattle())) == 4


def attacking(*assets):
    return play(fight(*assets), Act("pc1", ATTACK, ("npc1",)), 6)


def test_an_asset_for_after_a_roll_changes_the_total_that_waits_and_no_later_one():
    app = Tapper(attacking(pasted("オート", LUCK, "対象：単体　崩壊値：4")), "#/combat").tap("amend")
    pc = app.state.get("pc1")
    assert (app.state.clash.total, pc.collapse, pc.assets[0].used, pc.readied) == (16, 4, 1, ())
    assert "この達成値を変える" not in app.text
    hit = play(app.state, React("npc1", "dodge", DODGE), 9)
    assert play(hit, RollDamage(), 1).get("npc1").wounds == 16 + 1 - 2


def test_one_that_was_used_from_the_sheet_can_still_be_put_on_that_total():
    state = used(attacking(pasted("オート", LUCK, "対象：自身")))
    (term,) = amendments(state, state.get("pc1"))
    state = play(state, AmendTotal("pc1", term.path))
    assert (state.clash.total, state.get("pc1").readied) == (16, ())


def test_a_total_is_lowered_only_for_a_foe_and_fails_at_zero():
    jinx = Asset("a", "厄", "other", clauses=(Clause("total", "-10", "target"),))
    assert AmendTotal("pc1", FIRST).refusal(attacking(jinx))
    state = play(struck(fight(jinx)), AmendTotal("pc1", FIRST))
    assert (state.clash, state.get("pc2").wounds) == (None, 0)


def test_what_is_known_to_be_for_the_next_roll_changes_no_total():
    state = attacking(Asset("a", "構え", "other", clauses=(Clause("total", "2", lasts="roll"),)))
    assert AmendTotal("pc1", FIRST).refusal(state)


def test_players_see_an_npcs_total_change_and_nothing_of_the_asset():
    state = struck(with_character(fight(), "npc1", assets=(replace(pasted("オート", LUCK), name="幸運"),)))
    assert "幸運" not in Tapper(state, "#/combat", viewer="pc2").html
    app = Tapper(state, "#/combat").tap("amend")
    app.device.seating.show_to("pc2")
    assert "6 → 16" in app.go("#/log").text
    assert "幸運" not in app.html
    assert "直後" not in app.html


def test_a_guards_asset_is_offered_only_to_whoever_guards_and_once():
    state = struck(fight(Asset("a", "盾", "other", clauses=(Clause("guard", "6", lasts="roll"),))), "pc1")
    assert not [*interruptions(play(state, TakeIt("pc1")))]
    guarding = play(state, React("pc1", "guard", DODGE))
    (use,) = interruptions(guarding)
    assert not [*interruptions(play(guarding, use))]


def test_an_asset_for_this_attack_makes_its_combo_one():
    blade = pasted("メジャー", "この攻撃のダイスを+LV個する。", "技能：白兵")
    app = Tapper(State().enrol(Burster(assets=(blade,))), "#/characters/pc1")
    assert "3DX10" in app.tap("アセット").tap("技 LV2").find("tray").text
    assert "ダイス 3" in app.tap("コンボ").tap("コンボを組む").tap("技").find("reckoning").text
    assert "ダイス 1" in app.fill("攻撃として扱う", False).find("reckoning").text


def test_an_asset_for_oneself_asks_for_no_target():
    app = Tapper(fight(pasted("オート", "ラウンド中、ダイス+2個。", "対象：自身")), "#/combat").tap("技")
    assert dice(app.state) == 3


def test_the_assets_tab_says_an_offer_once():
    app = Tapper(fight(pasted("常時", "暗い場所では判定のダイス+2個。")), "#/characters/pc1").tap("アセット")
    assert (app.text.count("暗い場所"), app.text.count("ダイス+2")) == (1, 2)


def test_armour_and_a_hit_read_as_a_player_would_say_them():
    (bleed,) = pasted("メジャー", "命中した場合、対象に「出血」を与える。").clauses
    assert clause_text(Clause("armour", "2"), 1, {}).render("ja") == "装甲+2"
    assert "命中したとき" in clause_text(bleed, 1, {}).render("ja")


def test_an_effect_with_no_name_is_told_plainly():
    app = Tapper(fight(Asset("a", "", "minor", clauses=(Clause("dice", "2", lasts="scene"),))), "#/combat")
    assert "効果の効果" not in app.tap("名前のないアセット").text
    assert "に効果がかかった" in app.text


def test_an_offer_with_no_amount_asks_for_it_and_is_then_on():
    swarm = pasted("常時", "判定のダイスを+[仲間の数]個する。")
    app = Tapper(fight(swarm), "#/characters/pc1").tap("offer").fill("量", "2").tap("オンにする")
    assert "3DX10" in app.find("check-melee").text


def test_a_check_in_the_text_has_the_switches_that_fit_it():
    state = in_scene(
        "pc1", "quest:quest1", scenario(TEXT.replace("四番線。", "四番線。〈意思〉15で耐える。"))
    )
    dark, keen = Clause("dice", "2", switch="off"), Clause("dice", "3", skills=("perception",), switch="off")
    state = with_character(state, "pc2", items=(Item("i", "灯", clauses=(dark, keen)),))
    app = Tapper(state, "#/session").tap("〈意思〉15")
    before = app.find("who-rolls").text
    assert ("灯：ダイス+2" in before, "ダイス+3" in before) == (True, False)
    assert app.tap("灯：ダイス+2").find("who-rolls").text != before
    assert "灯：ダイス +2" in app.tap("全員").go("#/log").text


@pytest.mark.parametrize(("to", "line"), [("once", "1DX10 【白兵】"), ("on", "3DX10 【白兵】")])
def test_an_exported_palette_counts_a_switch_only_if_it_is_left_on(to, line):
    state = switched(fight(pasted("常時", "暗い場所では判定のダイス+2個。")), to=to)
    assert line in piece_of(state.get("pc1"), state.settings).palette
