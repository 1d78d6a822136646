"""The scenario editor, through its HTML."""

import pytest

from investigation.tables import SUCCESS, item, prepared
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.book import ScenarioFile
from takumori.saves.scenario import write_scenario
from takumori.systems.investigation.model import Session
from takumori.systems.investigation.scenario import Boost, Harm, Reveal, Unlock


def first_item(tapper):
    return tapper.state.session.scenario.phases[0].items[0]


@pytest.mark.parametrize(
    "typed",
    ["目星、図書館、POW×5", "〈目星〉〈図書館〉 ＰＯＷ＊５", "Spot Hidden, library use / pow*5, 目星"],
)
def test_skills_are_read_as_people_type_them(typed):
    tapper = Tapper(prepared(item("a", skills=())), "#/session/p/items/a")
    tapper.tap("技能を選ぶ").fill("技能名を入力", typed).tap("完了")
    assert first_item(tapper).skills == ("目星", "図書館", "POW×5")


def test_items_are_copied_reordered_and_deleted_with_undo():
    tapper = Tapper(prepared(item("a"), item("b")), "#/session/p/items/a")

    def names():
        return [each.name for each in tapper.state.session.scenario.phases[0].items]

    tapper.tap("複製").fill("項目名", "写し").tap("下へ")
    assert names() == ["A", "B", "写し"]
    assert tapper.tap("削除").frame.route == "#/session/p"
    assert names() == ["A", "B"]
    tapper.tap("取り消す")
    assert names() == ["A", "B", "写し"]


def test_an_effect_changes_its_kind_and_refuses_a_bad_formula():
    tapper = (
        Tapper(prepared(item("a")), "#/session/p/items/a").tap("トラップを追加").tap("ダメージ").tap("主役")
    )
    tapper.fill("ダメージ", "2D6").fill("ダメージ", "たくさん")
    assert first_item(tapper).trap == (Harm(whom="hero", formula="2D6"),)
    assert tapper.field("ダメージ").attributes["aria-invalid"] == "true"


def test_a_scenario_travels_to_another_table_without_its_progress():
    writer = (
        Tapper.sample("coc6", "#/session")
        .tap("start-phase")
        .tap("パス")
        .tap("シナリオ")
        .tap("export-scenario")
    )
    name, data = writer.platform.files[-1]
    reader = Tapper(replace(prepared(), session=Session()), "#/session").tap("書く・取り込む")
    reader.fill("import-scenario", (name, data)).tap("import-confirm")
    assert reader.state.session == Session(writer.state.session.scenario)
    assert "澪の旧友" in reader.tap("調査").find("start-phase").text


def test_an_item_added_to_an_imported_scenario_inherits_nothing_from_a_deleted_one():
    file = write_scenario("coc6", ScenarioFile(prepared(item("item1", name="古い")).session.scenario))
    tapper = Tapper(prepared(), "#/session").tap("シナリオ").fill("import-scenario", ("a.json", file))
    tapper.tap("import-confirm").tap("調査").tap("start-phase").tap("古い").faces(SUCCESS).tap("目星")
    tapper.go("#/session/p/items/item1").tap("削除").tap("調査項目を追加").fill("情報内容", "真相")
    assert "真相" not in Tapper(tapper.state, "#/session", viewer="players").html


def test_a_files_skills_are_spelt_as_the_editor_spells_them():
    file = write_scenario(
        "coc6",
        ScenarioFile(prepared(item("a", skills=("", "Spot Hidden", "目星", "pow*5"))).session.scenario),
    )
    tapper = Tapper(prepared(), "#/session").tap("シナリオ").fill("import-scenario", ("a.json", file))
    assert first_item(tapper.tap("import-confirm")).skills == ("目星", "POW×5")


def phase_of(tapper):
    return tapper.state.session.scenario.phases[0]


def test_a_trigger_writes_the_hidden_item_that_it_reveals():
    tapper = Tapper(prepared(item("a")), "#/session/p/items/a").tap("トリガーを追加")
    before = tapper.state
    assert "公開条件 「A」のトリガー" in tapper.tap("新しい非公開の項目").text
    first, second = phase_of(tapper).items
    assert (first.trigger, second.hidden) == ((Reveal(item=second.id),), True)
    assert tapper.tap("取り消す").state == before


def test_a_trigger_writes_the_scene_that_it_forces():
    tapper = Tapper(prepared(item("a")), "#/session/p/items/a").tap("トリガーを追加").tap("スポットシーン")
    tapper.fill("強制的に起こす", True).tap("新しいシーン").fill("シーン名", "襲撃")
    (scene,) = phase_of(tapper).scenes
    assert (first_item(tapper).trigger, scene.name) == ((Unlock(scene=scene.id, forced=True),), "襲撃")


def test_a_trigger_hides_the_shown_item_that_it_is_pointed_at():
    tapper = Tapper(prepared(item("a", name="日記"), item("b", name="地下室")), "#/session/p/items/a")
    assert "日記" not in tapper.tap("トリガーを追加").text
    first, second = phase_of(tapper.tap("地下室")).items
    assert (first.trigger, second.hidden) == ((Reveal(item="b"),), True)


def test_a_traps_modifier_starts_below_zero_steps_by_five_and_keeps_its_target():
    tapper = Tapper(prepared(item("a")), "#/session/p/items/a").tap("トラップを追加").tap("全員")
    tapper.tap("判定の補正").tap("補正（%）を減らす")
    assert first_item(tapper).trap == (Boost(whom="party", amount=-15),)


def test_a_category_in_use_is_one_tap_and_so_is_the_next_item():
    tapper = Tapper(prepared(item("a", category="噂"), item("b")), "#/session/p/items/a")
    tapper.tap("次へ").tap("噂").tap("調査項目を追加").fill("項目名", "C")
    assert [(each.name, each.category) for each in phase_of(tapper).items] == [
        ("A", "噂"),
        ("B", "噂"),
        ("C", ""),
    ]


def test_the_skills_that_investigations_use_most_come_first():
    text = Tapper(prepared(item("a", skills=("速読",))), "#/session/p/items/a").tap("技能を選ぶ").text
    assert text.index("図書館") < text.index("説得") < text.index("キック") < text.index("速読")
