"""Nothing is said to be saved or copied unless it is known to be."""

import re
from pathlib import Path

import pytest

import takumori_ui
from support.tapper import Tapper


def overdue():
    tapper = Tapper.sample("howling", "#/characters/pc1/edit")
    for number in range(30):
        tapper.fill("名前", str(number))
    tapper.platform.clock += 6 * 24 * 3600
    return tapper.go("#/tables")


def on_an_iphones_home_screen(tapper):
    tapper.platform.state = tapper.platform.state._replace(installed=True, can_share=True, can_download=False)
    return tapper.draw()


def test_a_backup_counts_once_the_user_has_seen_the_file():
    tapper = overdue().tap("export-backup")
    assert "保存できましたか" in tapper.find("notice").text
    assert tapper.tap("もう一度").tap("お知らせを閉じる").reload().find("reminder")
    assert len(tapper.platform.files) == 2
    assert "1卓をバックアップしました" in tapper.tap("export-backup").tap("saved").text
    assert "reminder" not in tapper.reload().html


def test_an_unsaved_table_is_left_only_after_its_backup_is_confirmed():
    tapper = Tapper.sample("howling", "#/characters/pc1/edit")
    tapper.platform.storage.capacity = 0
    tapper.fill("名前", "満杯").go("#/tables").tap("export-backup").tap("new-coc6")
    assert tapper.state.game_id == "howling"
    tapper.tap("export-backup").tap("saved").tap("new-coc6")
    assert tapper.state.game_id == "coc6"


@pytest.mark.parametrize(
    ("route", "taps", "suffix"),
    [
        ("#/tables", ["export-backup"], ".json"),
        ("#/tables", ["Testの操作", "この卓を書き出す"], ".json"),
        ("#/log", ["書き出す", "テキストで書き出す"], ".txt"),
        ("#/scenario", ["export-scenario"], ".json"),
        ("#/scenario", ["export-text"], ".txt"),
    ],
)
def test_a_home_screen_iphone_saves_by_the_share_sheet(route, taps, suffix):
    tapper = on_an_iphones_home_screen(Tapper.sample("coc6", route))
    for name in taps:
        tapper.tap(name)
    ((name, _),) = tapper.platform.files
    assert name.endswith(suffix)


def test_a_cancelled_share_is_no_backup_and_a_late_one_takes_a_second_tap():
    tapper = on_an_iphones_home_screen(overdue())
    tapper.platform.sharing = "cancelled"
    assert "共有をやめました" in tapper.tap("export-backup").text
    assert 'data-testid="saved"' not in tapper.html
    tapper.platform.sharing = "refused"
    tapper.tap("export-backup")
    assert not tapper.platform.files
    tapper.platform.sharing = "shared"
    assert "reminder" not in tapper.tap("share-now").tap("saved").html
    assert len(tapper.platform.files) == 1


def test_a_character_is_shared_as_a_kind_of_file_that_android_takes_or_else_downloaded():
    tapper = Tapper.sample("coc6", "#/characters/pc1").tap("操作").tap("書き出す").tap("ファイルに書き出す")
    assert "ダウンロードを始めました" in tapper.text
    tapper.platform.state = tapper.platform.state._replace(can_share=True)
    tapper.tap("ファイルに書き出す")
    assert [name.partition(".")[2] for name, _ in tapper.platform.files] == ["json", "json.txt"]


def test_what_the_clipboard_refuses_is_shown_to_be_copied_by_hand():
    tapper = Tapper().faces(3, 4).enter("command", "2D6").go("#/log").tap("書き出す")
    tapper.platform.can_copy = False
    assert "7[3,4]" in tapper.tap("テキストをコピー").find("copy-by-hand").text
    assert "コピーしました" not in tapper.html
    tapper.platform.can_copy = True
    assert "コピーしました" in tapper.tap("もう一度").text
    assert "7[3,4]" in tapper.platform.copied


def test_no_screen_goes_round_the_sending_module():
    direct = re.compile(r"platform\.(copy|download|share|share_link)\b")
    sources = Path(takumori_ui.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if direct.search(path.read_text("utf-8"))] == ["sending.py"]
