import os
import subprocess
import sys

import pytest

from support.tapper import Tapper
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.scenario.document import source_of
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import blank_scenario, scenario_of
from takumori.scenario.parts import parts_in
from takumori.scenario.rules import scenario_rules
from takumori.scenario_text.scenarios import template_of, to_text

STORY = """霧の峠
◆導入
峠の茶屋で、旅人が消えた。
1D6を振って天気を決める。
日が暮れる前に、峠を越えなければならない。
◆ハンドアウト
■旧友
公開情報：あなたは旅人の旧友だ。
秘密：手紙を隠している。
■記者
公開情報：あなたは噂を追っている。
"""
MONSTER = "深きもの×3 STR14 CON10 SIZ16 INT13 POW10 DEX10 HP13 かぎ爪25% 1D6+1D4 装甲1"


def paste(tapper, text, route="#/import"):
    return tapper.go(route).fill("import-text", text).tap("import-preview")


def fresh(game_id):
    return Tapper(load_game(game_id).state())


def sample_text(game_id):
    state = load_game(game_id).sample("ja")[1]
    return template_of(game_id, "ja") if not scenario_rules(game_id) else to_text(scenario_of(state), game_id)


@pytest.mark.parametrize("game_id", NAMES)
def test_an_empty_session_screen_takes_a_scenario(game_id):
    tapper = paste(fresh(game_id), STORY, "#/session")
    assert scenario_of(tapper.state) == blank_scenario(game_id)
    assert "旧友" in tapper.find("findings-understood").text
    assert "ハンドアウト 2" in tapper.find("import-tally").text
    assert scenario_of(tapper.tap("import-confirm").state).name == "霧の峠"
    assert tapper.frame.route == "#/session"
    assert tapper.go("#/import").field("import-text").text == ""


@pytest.mark.parametrize("game_id", NAMES)
@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_text_finds_its_game_and_makes_the_table(game_id, elsewhere):
    tapper = fresh(next(each for each in NAMES if each != game_id)) if elsewhere else Tapper()
    assert paste(tapper, sample_text(game_id)).tap("import-confirm").state.game_id == game_id


def test_a_text_of_no_game_asks_which():
    tapper = paste(Tapper(), STORY)
    assert "どのゲーム" in tapper.text
    assert tapper.tap("千幻抄").tap("import-confirm").state.game_id == "sengensho"


def test_a_stat_block_joins_the_table_or_the_scenario_and_replaces_nothing():
    tapper = Tapper.sample("coc6")
    before, count = scenario_of(tapper.state), len(tapper.state.characters)
    added = paste(tapper, MONSTER).tap("import-confirm").state.characters[count:]
    assert [(each.name[:4], each.side) for each in added] == [("深きもの", "enemy")] * 3
    assert scenario_of(tapper.state) == before
    after = scenario_of(paste(tapper, MONSTER).tap("シナリオに追加").tap("import-confirm").state)
    assert (after.mechanics, after.sheets[:-1], after.sheets[-1].copies) == (
        before.mechanics,
        before.sheets,
        3,
    )


def test_a_palette_with_headings_stays_a_palette():
    tapper = paste(fresh("coc6"), "■技能\nCCB<=50 目星\nCCB<=60 聞き耳\n■戦闘\n1d6 ダメージです。")
    assert "形式：チャットパレット" in tapper.text
    assert tapper.tap("シナリオとして読む").field("import-text")


def test_a_file_as_windows_saves_it_reads_the_same():
    data = ("\ufeff" + STORY.replace("\n", "\r\n")).encode()
    picked = fresh("howling").go("#/scenario").fill("import-scenario", ("a.txt", data)).tap("import-confirm")
    assert picked.state == paste(fresh("howling"), STORY).tap("import-confirm").state


def test_a_finding_leads_to_its_line_where_it_is_mended():
    tapper = paste(fresh("howling"), STORY).tap("記者")
    assert tapper.field("import-text").attributes["data-select"].split()[0] == "10"
    tapper.fill("import-text", STORY.replace("記者", "医師")).tap("import-to-forms")
    assert tapper.tap("医師", -1).field("公開情報").text == "あなたは噂を追っている。"


def test_the_text_survives_a_reload_a_cancel_and_a_refusal():
    tapper = fresh("howling").go("#/import").fill("import-text", STORY).reload()
    assert "霧の峠" in tapper.tap("import-preview").reload().find("import-confirm").parent.parent.parent.text
    assert "手紙を隠している" in tapper.tap("やめる").field("import-text").text
    assert "300000" in paste(tapper, STORY + "あ" * 300_000).find("import-fault").text.replace(",", "")
    assert "手紙を隠している" in tapper.tap("テキストを表示").field("import-text").text
    tapper.device.seating.show_to("players")
    assert all("手紙" not in tapper.go(route).html for route in ("#/import", "#/session", "#/scenario/text"))


def dealt():
    tapper = paste(fresh("howling"), STORY).tap("import-confirm")
    tapper.device.orders.do(DealHandout(tapper.state.book.handouts[0].id, "players", "public"))
    return tapper


def test_a_revision_keeps_what_was_dealt_and_names_what_goes():
    tapper = dealt()
    deals = tapper.state.deals
    paste(tapper, STORY.partition("■記者")[0].replace("手紙", "鍵"))
    assert "なくなるもの：記者" in tapper.find("import-changes").text
    assert "1件なくなります" in tapper.find("import-confirm").text
    state = tapper.tap("import-confirm").state
    assert (state.deals, [each.secret for each in state.book.handouts]) == (deals, ["鍵を隠している。"])
    assert (
        "「霧の峠」と、その進行や渡した資料はなくなります"
        in paste(tapper, STORY).tap("新しいシナリオとして").text
    )
    assert tapper.tap("import-confirm").state.deals == ()


def test_a_renamed_handout_stays_dealt():
    tapper = dealt()
    deals = tapper.state.deals
    state = paste(tapper, STORY.replace("■旧友", "■幼なじみ")).tap("import-confirm").state
    assert (state.deals, state.book.handouts[0].name) == (deals, "幼なじみ")


def test_another_scenario_with_a_heading_in_common_is_new():
    tapper = paste(dealt(), "海の宿\n◆導入\n船が着く。\n◆結末\n船が出る。\n")
    assert tapper.find("新しいシナリオとして").attributes["aria-pressed"] == "true"


@pytest.mark.parametrize("game_id", NAMES)
def test_an_empty_editor_offers_the_template_and_its_export_reads_back(game_id):
    tapper = fresh(game_id).go("#/scenario").tap("ひな形から書く").tap("import-confirm")
    file = scenario_of(tapper.state)
    assert file != blank_scenario(game_id)
    name, data = tapper.go("#/scenario").tap("export-text").platform.files[-1]
    other = fresh(game_id).go("#/import").fill("import-file", (name, data)).tap("import-confirm")
    assert scenario_of(other.state) == file


@pytest.mark.parametrize("game_id", NAMES)
def test_applying_the_text_unchanged_changes_nothing(game_id):
    tapper = Tapper.sample(game_id)
    if scenario_of(tapper.state) == blank_scenario(game_id):
        paste(tapper, STORY).tap("import-confirm")
    before = tapper.state
    after = tapper.go("#/scenario/text").tap("import-confirm").state
    assert (scenario_of(after), after.era, after.characters) == (
        scenario_of(before),
        before.era,
        before.characters,
    )


def test_a_draft_survives_and_says_when_the_document_has_overtaken_it():
    tapper = dealt().go("#/scenario/text").fill("import-text", STORY.replace("手紙", "鍵")).reload()
    assert "シナリオが変わっています" not in tapper.text
    tapper.go("#/scenario/chapters/chapter1").fill("import-text", "霧の谷").tap("import-confirm").go(
        "#/scenario/text"
    )
    assert "鍵を隠している" in tapper.field("import-text").text
    assert "シナリオが変わっています" in tapper.text
    assert "霧の谷" in tapper.tap("下書きを捨てる").field("import-text").text


@pytest.mark.parametrize("game_id", NAMES)
def test_the_outline_beside_each_part_leads_to_every_other(game_id):
    def outline():
        nav = next(e for e in tapper.top.walk() if e.name == "シナリオの目次")
        return [e for e in nav.walk() if e.tag == "a"]

    tapper = paste(fresh(game_id), template_of(game_id, "ja")).tap("import-to-forms").tap("旧友")
    assert {ids.rpartition("/")[2] for ids in (e.attributes["href"] for e in outline())} >= {
        part.id
        for part in parts_in(scenario_of(tapper.state)).values()
        if not part.id.startswith(("slot", "e"))
    }
    for route in [e.attributes["href"] for e in outline()]:
        tapper.go(route)
        assert [e.attributes["href"] for e in outline() if "aria-current" in e.attributes] == [route]


def test_only_a_scenario_loads_the_reader_and_a_snapshot_has_it_ready():
    script = """
import sys
from unittest.mock import MagicMock
for name in ("js", "pyodide", "pyodide.ffi", "pyodide.ffi.wrappers", "takumori.cli", "takumori.__main__"):
    sys.modules[name] = MagicMock(__path__=[], __name__=name, __file__="")
from takumori_ui.browser import warm
from support.tapper import Tapper
tapper = Tapper.sample("howling", "#/session").go("#/scenario").go("#/import")
tapper.fill("import-text", "2D6+1 攻撃").tap("import-preview").tap("import-confirm")
print([name for name in sys.modules if "scenario_text" in name])
warm("")
print(all(name in sys.modules for name in ("takumori.scenario.blocks", "takumori_ui.scenario_text.preview")))
"""
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=paths, capture_output=True, text=True, check=False
    )
    assert done.stdout == "[]\nTrue\n", done.stderr


def test_a_table_made_for_a_scenario_takes_its_name():
    tapper = paste(Tapper(), sample_text("cthulhufica")).tap("import-confirm")
    assert tapper.table.name == scenario_of(tapper.state).name != ""


def test_a_stat_block_can_be_a_scenario_too():
    state = paste(Tapper.sample("coc6"), MONSTER).tap("シナリオとして").tap("import-confirm").state
    assert ([each.name for each in state.book_sheets], state.session.scenario.phases) == (["深きもの"], ())


def test_a_stat_block_among_prose_is_a_scenario():
    assert "卓に出す" not in paste(fresh("coc6"), f"{STORY}◆敵\n{MONSTER}\n").text


@pytest.mark.parametrize(
    ("text", "ending"), [(STORY, ".txt"), ("# 峠\n\n## 茶屋\n\n> 誰もいない。\n\n\n", ".md")]
)
def test_the_editor_and_the_export_have_the_very_text(text, ending):
    tapper = fresh("coc6").go("#/scenario/text").fill("import-text", text).tap("import-confirm")
    assert text in str(tapper.go("#/scenario/text").html).replace("&gt;", ">")
    name, data = tapper.go("#/scenario").tap("export-text").platform.files[-1]
    assert (name.endswith(ending), data.decode()) == (True, text)


def document(tapper):
    return source_of(tapper.state.book.chapters).rstrip() + "\n"


def section(tapper, name):
    return tapper.go(
        f"#/scenario/chapters/{next(c.id for c in tapper.state.book.chapters if c.name == name)}"
    )


def test_a_section_is_edited_with_its_heading_and_its_copy_follows():
    tapper = section(dealt(), "記者")
    ids, own = [each.id for each in tapper.state.book.chapters], "■記者\n公開情報：あなたは噂を追っている。"
    assert tapper.field("import-text").text.split() == own.split()
    mended = own.replace("記者", "新聞記者").replace("噂", "影")
    tapper.fill("import-text", mended).tap("import-confirm")
    assert document(tapper) == STORY.replace(own, mended)
    assert tapper.state.book.handouts[1].text == "あなたは影を追っている。"
    assert [each.id for each in tapper.state.book.chapters] == ids


def test_a_section_is_added_in_the_documents_style_and_deleted_by_emptying_it():
    tapper = dealt().go("#/scenario").tap("本文を追加")
    assert tapper.field("import-text").text == "■新しい見出し"
    tapper.fill("import-text", "◆結末\n霧が晴れる。").tap("import-confirm")
    assert document(tapper) == STORY + "\n◆結末\n霧が晴れる。\n"
    assert document(section(tapper, "結末").fill("import-text", "").tap("import-confirm")) == STORY
    assert tapper.state.deals


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica"])
def test_a_section_joins_a_scenario_that_was_made_in_forms(game_id):
    tapper = Tapper.sample(game_id, "#/scenario/chapters/new")
    before = scenario_of(tapper.state)
    after = scenario_of(tapper.fill("import-text", "## 後日談\n雨が上がる。").tap("import-confirm").state)
    assert (after.mechanics, after.sheets) == (before.mechanics, before.sheets)
    assert ("後日談", "雨が上がる。") in [(each.name, each.text) for each in after.book.chapters]


def test_a_long_outline_is_folded_until_one_of_its_sections_is_open():
    def folds():
        return [
            e for e in tapper.top.walk() if e.tag == "details" and "部屋149" in e.text and "151件" in e.text
        ]

    text = "# 館\n" + "".join(f"## 部屋{n}\n暗い。\n" for n in range(150))
    tapper = paste(fresh("howling"), text).tap("import-to-forms")
    assert ["open" in each.attributes for each in folds()] == [False]
    section(tapper, "部屋99")
    assert ["open" in each.attributes for each in folds()] == [True]


@pytest.mark.parametrize(
    "story",
    [
        "村に井戸がある。底には骨が沈んでいる。",
        "The well is dry. There are bones in it.",
        "# 井戸\n## 底\n「誰？」",
    ],
)
def test_a_plain_story_is_a_scenario(story):
    tapper = Tapper(load_game("coc6").state(), "#/import").fill("import-text", story).tap("import-preview")
    assert source_of(tapper.tap("import-confirm").state.book.chapters) == story
