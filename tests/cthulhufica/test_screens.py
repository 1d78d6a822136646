import pytest

from support.play import play, with_character
from support.tapper import Tapper
from takumori.effects.clauses import Clause
from takumori.effects.entries import Carried
from takumori.games.cthulhufica.combat.actions import Act
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State


def party():
    return State().enrol(*GAME.sample("ja")[1].characters)


def test_ticking_assets_calculates_a_combo_that_can_be_saved_and_rolled():
    app = Tapper(party(), "#/characters/pc1").tap("コンボ").tap("コンボを組む").tap("骨の刃").tap("一点集中")
    assert app.find("reckoning").text == "ダイス 6 C値 8 下限値 7 補正 +4 崩壊値 4"
    app.tap("コンボを保存").fill("コンボ名", "二の太刀").tap("保存する").tap("roll-combo").tap("二の太刀")
    assert app.state.get("pc1").collapse == 42


def test_a_saved_combo_shows_its_variant_once_collapse_gets_there():
    app = Tapper(with_character(party(), "pc1", collapse=80), "#/characters/pc1").tap("コンボ")
    assert "11DX8+4 · 崩壊値8" in app.find("瓦割り").text
    assert "あと20で+3（100%）" in app.text


def test_a_variant_is_made_in_the_editor():
    app = (
        Tapper(party(), "#/characters/pc3/edit")
        .tap("アセット")
        .tap("影縫い")
        .tap("崩壊率による変化を追加")
        .tap("鴉の目")
    )
    assert [(v.from_collapse, v.assets) for v in app.state.get("pc3").combos[0].variants] == [(80, ("shot",))]


def test_a_bad_value_stays_typed_with_its_reason():
    app = Tapper(party(), "#/characters/pc1/edit").fill("肉体", "７").fill("感覚", "高い")
    assert (app.state.get("pc1").body, app.field("感覚").attributes["value"]) == (7, "高い")
    assert "整数として読めません" in app.text


def test_the_paper_has_every_part_of_the_sheet():
    text = Tapper(party(), "#/characters/pc1/print").text
    assert all(
        part in text for part in ("黒鉄", "運転：二輪", "崩落の一撃", "瓦割り 80%↑", "バール", "妹の灯")
    )


def test_an_attack_takes_four_taps_and_survives_reloads():
    app = Tapper(party(), "#/combat").tap("戦闘開始").tap("next").faces(*[7] * 6)
    app.tap("next").tap("act").reload().faces(1, 1, 1, 1).tap("A：回避").reload().faces(6, 6).tap("next")
    assert app.state.get("npc1").hp == 1
    assert (app.state.fight.acted, app.state.clash) == (("pc2",), None)


def test_a_speciality_can_be_a_combos_skill():
    app = Tapper(party(), "#/characters/pc3").tap("コンボ").tap("コンボを組む").fill("技能", "裏社会")
    assert app.tap("影の噂話").find("reckoning").text == "ダイス 7 C値 10 下限値 2 補正 +3 崩壊値 1"


def test_players_learn_nothing_of_an_enemys_sheet():
    def screens(**secrets):
        state = with_character(party(), "npc1", own_initiative=20, **secrets)
        app = Tapper(with_character(state, "npc3", **secrets), "#/combat").tap("戦闘開始").tap("next")
        seen = []
        for taps, faces in ((("next", "act"), [7] * state.get("npc1").body), (("そのまま受ける",), [])):
            app.faces(*faces)
            for name in taps:
                app.tap(name)
            app.device.seating.show_to("players")
            seen += [
                app.go(route).html for route in ("#/log", "#/characters", "#/characters/pc1", "#/combat")
            ]
            app.device.seating.show_to("gm")
            app.draw()
        return seen

    assert screens() == screens(body=9, damage="9D10", own_max_hp=99, armour=7, guard=4, burster=True)


@pytest.mark.parametrize(
    ("language", "viewer"), [("ja", None), ("en", None), ("ja", "players"), ("en", "pc1")]
)
@pytest.mark.parametrize("route", ["#/combat", "#/characters/pc1", "#/characters/pc2/edit"])
def test_no_tap_breaks_a_screen(language, viewer, route):
    fighting = Tapper(party(), "#/combat").tap("戦闘開始").tap("next").state
    app = Tapper(fighting, route, language=language, viewer=viewer)
    elsewhere = ("#/roll", "#/session", "メニュー", "Menu", "プレイヤーに見せる", "Show to players")
    assert len({tapped.html for tapped in app.monkey(1, 60, avoid=elsewhere)}) > 5


def attacking():
    state = State().enrol(Burster(name="P", damage="5"), Burster(name="E", side="enemy", burster=False))
    attack = Act("pc1", Combo(skill="melee", attack=True), ("npc1",))
    return Tapper(play(state, attack, 6), "#/combat", language="en")


def test_an_abandoned_answer_or_formula_is_not_offered_again():
    app = attacking().tap("Other answers")
    usual = app.find("react").name
    assert app.tap("Guard").find("react").name != usual
    assert app.tap("Close").tap("Other answers").find("react").name == usual
    app.tap("Close").tap("Take it").tap("Change the damage").fill("Damage", "99").tap("Close")
    assert app.tap("Change the damage").field("Damage").attributes["value"] == "5"


def test_real_dice_name_an_enemys_skill_to_the_gm():
    app = attacking()
    app.device.preferences.change(real_dice=True)
    assert "E: Dodge" in app.tap("E: Dodge").text


def test_an_adjustment_is_for_one_roll_and_the_ticks_stay():
    app = Tapper(party(), "#/characters/pc1").tap("コンボ").tap("コンボを組む").tap("骨の刃")
    plain = app.find("reckoning").text
    assert app.fill("その他の補正", "7").find("reckoning").text != plain
    assert app.tap("roll-combo").tap("コンボを組む").find("reckoning").text == plain


def test_a_readied_bonus_is_shown_on_the_sheet_and_can_be_dropped():
    readied = (Carried("獣化", 1, (Clause("dice", "LV+2", lasts="turn"),)),)
    app = Tapper(with_character(party(), "pc1", readied=readied), "#/characters/pc1")
    assert "ダイス+3" in app.text
    assert not app.tap("「獣化」の効果を外す").state.get("pc1").readied
