import pytest

from support.tapper import Tapper
from takumori.engine.book import ScenarioFile
from takumori.engine.game import load_game
from takumori.saves.scenario import write_scenario


def paste(tapper, text):
    return tapper.go("#/import").fill("import-text", text).tap("import-preview")


def test_a_first_import_makes_its_table_and_a_second_offers_to_update(samples):
    tapper = paste(Tapper(), samples["hokanjo.txt"])
    assert "目星 72" in tapper.text
    assert not tapper.storage.keys() - {"takumori:drafts"}
    tapper.tap("import-confirm")
    paste(tapper, samples["cocofolia-brackets.json"].replace("CCB<=72", "CCB<=75"))
    assert tapper.find("見本 一葉を更新").attributes["aria-pressed"] == "true"
    (character,) = tapper.tap("import-confirm").state.characters
    assert (character.variables()["目星"], "前の卓の控え" in character.notes) == ("75", True)


def test_a_refused_import_changes_nothing_and_keeps_the_text(samples):
    tapper = Tapper.sample("coc6")
    before, cut = tapper.state, samples["cocofolia-angles.json"][:300]
    assert "途中で切れて" in paste(tapper, cut).find("import-fault").text
    assert tapper.field("import-text").text == " ".join(cut.split())
    assert "7版" in paste(tapper, samples["cocofolia-7th-edition.json"]).find("import-fault").text
    assert tapper.state == before


def test_a_link_previews_before_it_stores():
    sender = (
        Tapper.sample("howling", "#/characters/pc1").tap("その他の操作").tap("書き出す").tap("リンクをコピー")
    )
    receiver = Tapper(route="#" + sender.platform.copied.partition("#")[2])
    assert sender.state.get("pc1").name in receiver.text
    assert "肉体 5" in receiver.text
    assert not receiver.storage
    assert receiver.tap("import-confirm").state.get("pc1") == sender.state.get("pc1")


def test_a_backup_can_be_pasted_too():
    backup = Tapper.sample("sengensho", "#/tables").tap("export-backup").platform.files[-1][1].decode()
    assert paste(Tapper(), backup).tap("import-confirm").state.game_id == "sengensho"


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica"])
def test_a_scenario_file_starts_a_table(game_id):
    scenario = load_game(game_id).sample("ja")[1].session.scenario
    tapper = Tapper(route="#/import").fill(
        "import-file", ("s.json", write_scenario(game_id, ScenarioFile(scenario)))
    )
    assert tapper.tap("import-confirm").state.session.scenario == scenario


def test_the_log_is_searched_and_exported_without_secrets():
    tapper = (
        Tapper.sample("coc6", "#/roll").enter("command", "1d6 表").enter("command", "s1d6 裏").go("#/log")
    )
    assert "表" not in tapper.fill("ログを検索", "裏").text
    assert "裏" not in tapper.tap("書き出す").tap("テキストをコピー").platform.copied
    assert "裏" in tapper.fill("秘密の記録も含める", True).tap("テキストをコピー").platform.copied


def test_statistics_name_the_skills_to_grow():
    tapper = Tapper.sample("coc6", "#/characters/pc1").faces(9).tap("目星").go("#/log").tap("ダイスの統計")
    assert "成長できる技能：目星" in tapper.text


def test_an_update_shows_what_it_would_overwrite(samples):
    tapper = paste(Tapper(), samples["hokanjo.txt"]).tap("import-confirm")
    newer = samples["hokanjo.txt"].replace("72％", "75％").replace("SAN：61", "SAN：70")
    assert paste(tapper, newer).find("import-changes").text == "更新で変わる値 SAN 61/95 → 70/95 目星 72 → 75"


def test_a_piece_can_come_in_as_an_enemy(samples):
    tapper = paste(Tapper(), samples["udonarium.xml"]).tap("新しいエネミー").tap("import-confirm")
    assert tapper.state.get("npc1").side == "enemy"


def test_two_namesakes_do_not_both_overwrite_one_character(samples):
    tapper = paste(Tapper(), samples["cocofolia-angles.json"]).tap("import-confirm")
    assert (
        len(paste(tapper, samples["cocofolia-angles.json"] * 2).tap("import-confirm").state.characters) == 2
    )


def test_a_sheet_for_another_game_can_go_to_the_table_that_plays_it(samples):
    tapper = paste(Tapper(), samples["hokanjo.txt"]).tap("import-to-table").tap("import-confirm")
    tapper.go("#/tables").tap("new-howling")
    paste(tapper, samples["udonarium.xml"].replace("一葉", "二葉")).tap("卓1").tap("import-confirm")
    assert [each.name for each in tapper.state.characters] == ["見本 一葉", "見本 二葉"]
