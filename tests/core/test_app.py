"""The shell and the shared screens, through their HTML."""

import json

import pytest

from support.tapper import Tapper, player_html
from takumori.base.records import replace
from takumori.engine.registry import NAMES
from takumori.saves.pages import PAGE_SIZE
from takumori.saves.storage import CAPACITY
from takumori.systems.percentile.sanity import SanCheck
from takumori_ui.memory import MemoryPlatform
from takumori_ui.routes import SCREENS

MARKUP = '<img src=x onerror=alert(1)>"&{x}'


def rename(tapper, name):
    return tapper.go("#/characters/pc1/edit").fill("名前", name)


def name_of(tapper):
    return tapper.state.get("pc1").name


def head_key(tapper):
    return f"takumori:table:{tapper.table.id}"


@pytest.mark.parametrize("game_id", NAMES)
def test_a_sample_opens_in_one_tap_and_survives_a_reload(game_id):
    tapper = Tapper(route="#/characters").tap(f"sample-{game_id}")
    state = tapper.state
    assert state.pcs
    assert tapper.reload().state == state
    assert "persist" in tapper.platform.requests


@pytest.mark.parametrize("game_id", NAMES)
@pytest.mark.parametrize("viewer", ["gm", "players"])
def test_markup_in_names_stays_text_on_every_screen(game_id, viewer):
    state = Tapper.sample(game_id).state
    marked = (
        replace(c, name=MARKUP, notes=MARKUP, player=MARKUP, palette=f"1d6 {MARKUP}")
        for c in state.characters
    )
    tapper = Tapper(replace(state, characters=tuple(marked)), viewer=viewer)
    for route in (*SCREENS, "characters/pc1", "characters/pc1/edit", "characters/pc1/print"):
        assert "<img src=x" not in tapper.go(f"#/{route}").html


@pytest.mark.parametrize("game_id", NAMES)
def test_a_hidden_enemy_shows_on_no_players_screen(game_id):
    tapper = Tapper.sample(game_id)
    lurker = tapper.table.game.character(name="Lurker", side="enemy", hidden=True)
    for route in (*SCREENS, "characters/npc9"):
        assert player_html(tapper.state.enrol(lurker), f"#/{route}") == player_html(
            tapper.state, f"#/{route}"
        )


def test_the_player_view_outlasts_a_reload_and_takes_a_hold_to_leave():
    tapper = Tapper.sample("howling").tap("プレイヤーに見せる").reload()
    assert "取り消す" not in tapper.html
    assert "data-hold" in tapper.find("長押しでGMへ").attributes
    assert "GM用" in tapper.go("#/tables").text
    assert "バックアップ" in tapper.tap("長押しでGMへ").text


def test_a_bad_number_stays_typed_with_its_reason_and_blocks_the_form():
    tapper = Tapper.sample("howling").tap("エネミーを追加").fill("名前", "鬼").fill("体数", "さん")
    count = len(tapper.state.characters)
    assert "「さん」は整数として読めません" in tapper.text
    assert len(tapper.tap("追加").state.characters) == count
    tapper.reload().tap("エネミーを追加")
    assert tapper.field("体数").attributes["value"] == "さん"
    tapper.fill("体数", "２").tap("追加")
    assert [c.name for c in tapper.state.characters[count:]] == ["鬼 A", "鬼 B"]


def test_real_dice_are_asked_for_and_can_be_taken_back():
    tapper = Tapper().tap("メニュー").fill("実物のダイス", True).tap("閉じる")
    tapper.enter("command", "3d6")
    assert "3D6の出目は？" in tapper.text
    tapper.tap("6").tap("1つ戻す").tap("2")
    assert "D6で7は出ません" in tapper.enter("出目を入力", "7").text
    assert "余っています" in tapper.enter("出目を入力", "1 1 1").text
    tapper.enter("出目を入力", "３、４")
    assert tapper.table.log.recent[-1].events[0].roll.total == 9


def test_faces_may_be_run_together_unless_they_could_be_a_total():
    tapper = Tapper().tap("メニュー").fill("実物のダイス", True).tap("閉じる").enter("command", "2d6")
    assert "D6で12は出ません" in tapper.enter("出目を入力", "12").text
    assert "9[4,5]" in tapper.enter("出目を入力", "４５").text


@pytest.mark.parametrize("way_out", ["やめる", "残りはアプリで振る"])
def test_faces_that_were_not_entered_do_not_reach_the_next_roll(way_out):
    tapper = Tapper().tap("メニュー").fill("実物のダイス", True).tap("閉じる")
    tapper.enter("command", "1d100").fill("出目を入力", "77").tap(way_out).enter("command", "1d100")
    assert not tapper.field("出目を入力").attributes["value"]
    assert "(1D100) ＞ 12" in tapper.fill("出目を入力", "12").tap("決定").text


@pytest.mark.parametrize(("viewer", "shown"), [("gm", True), ("players", False)])
def test_only_the_gm_sees_what_the_faces_so_far_have_done(viewer, shown):
    tapper = Tapper.sample("coc6", viewer=viewer).tap("メニュー").fill("実物のダイス", True).tap("閉じる")
    tapper.device.orders.do(SanCheck(("pc1",), "0/1D6"))
    assert ("＞ 90 ＞ 失敗" in tapper.draw().enter("出目を入力", "90").text) == shown


def test_a_full_storage_warns_and_play_goes_on_to_a_backup():
    tapper = Tapper.sample("howling")
    tapper.platform.storage.capacity = 0
    assert rename(tapper, "満杯").find("unsaved")
    assert "バックアップを書き出して" in tapper.go("#/tables").tap("new-coc6").text
    tapper.tap("export-backup")
    assert "満杯" in tapper.platform.files[-1][1].decode()
    tapper.platform.storage.capacity = 10**6
    assert "unsaved" not in rename(tapper, "空いた").html
    assert name_of(tapper.reload()) == "空いた"


def test_two_tabs_never_overwrite_each_other():
    first = Tapper.sample("howling", "#/characters/pc1/edit")
    second = Tapper(platform=MemoryPlatform(storage=first.platform.storage), route="#/characters/pc2/edit")
    rename(first, "一")
    assert "別のタブ" in second.fill("名前", "二").text
    second.fill("名前", "二")
    first.app.storage_changed()
    assert [c.name for c in first.state.pcs[:2]] == ["一", "二"]


def test_a_damaged_save_is_left_alone_and_can_be_restored():
    tapper = rename(Tapper.sample("howling"), "控え")
    key, values = head_key(tapper), tapper.platform.storage.values
    values[key] = broken = values[key][:200]
    tapper.reload().tap("復元する").tap("Test").tap("download-raw")
    assert tapper.platform.files[-1][1].decode() == broken
    assert name_of(tapper.tap("restore")) == "控え"
    assert values[key] == broken


def test_a_newer_save_is_not_opened_or_touched():
    tapper = Tapper.sample("howling")
    key, values = head_key(tapper), tapper.platform.storage.values
    values[key] = newer = json.dumps({**json.loads(values[key]), "version": 99})
    assert "新しいバージョン" in tapper.reload().go("#/tables").tap("Test").text
    assert values[key] == newer


def test_a_backup_adds_tables_and_a_bad_one_changes_nothing():
    source = rename(Tapper.sample("coc6"), "旅人").go("#/tables").tap("export-backup")
    tapper = Tapper.sample("howling", "#/tables")
    name, data = source.platform.files[-1]
    before = tapper.storage
    assert "壊れています" in tapper.fill("import-backup", (name, data[:-9])).text
    assert tapper.storage == before
    assert name_of(tapper.fill("import-backup", (name, data))) == "旅人"
    assert len(tapper.device.tables.store.listings()) == 2


def test_the_old_log_is_trimmed_only_after_it_is_exported():
    tapper = Tapper.sample("howling", "#/characters/pc1/edit")
    for number in range(2 * PAGE_SIZE):
        tapper.fill("名前", str(number))
    tapper.go("#/tables").tap("古いログを整理する").tap("2. 削除")
    assert tapper.table.log.pages
    tapper.tap("1. 書き出す").tap("2. 削除")
    assert tapper.table.log.pages
    tapper.tap("1. 書き出す").tap("saved").tap("2. 削除")
    assert len(json.loads(tapper.platform.files[-1][1])["tables"][0]["log"]) == 2 * PAGE_SIZE
    assert len(list(tapper.reload().table.log.newest_first())) == PAGE_SIZE
    assert not [key for key in tapper.storage if ":log:" in key]


def test_the_backup_reminder_waits_and_can_be_put_off():
    tapper = Tapper.sample("howling", "#/characters/pc1/edit")
    for number in range(30):
        tapper.fill("名前", str(number))
    assert "reminder" not in tapper.html
    tapper.platform.clock += 6 * 24 * 3600
    assert tapper.draw().find("reminder")
    assert "reminder" not in tapper.tap("あとで").reload().html


def test_the_browsers_language_picks_the_default_and_a_choice_overrides_it():
    tapper = Tapper(language="en-GB", route="#/settings")
    assert tapper.frame.language == "en"
    assert tapper.tap("日本語").tap("ダーク").reload().frame[2:4] == ("ja", "dark")


def test_deleting_a_table_removes_all_of_it():
    tapper = Tapper.sample("howling", "#/tables")
    table_id = tapper.table.id
    tapper.tap("Testの操作").tap("長押しで削除")
    assert not [key for key in tapper.storage if table_id in key]


def test_a_second_table_of_one_name_is_numbered():
    tapper = Tapper().enter("command", "2d6").go("#/tables").tap("sample-coc6")
    name = tapper.table.name
    tapper.go("#/tables").tap("export-backup").fill("import-backup", tapper.platform.files[-1])
    names = {listing.name for listing in tapper.tap("sample-coc6").device.tables.store.listings()}
    assert names == {"", "ダイスだけ (2)", name, f"{name} (2)", f"{name} (3)"}


def test_the_tables_page_puts_what_is_urgent_before_the_games():
    def order(tapper):
        html = tapper.go("#/tables").html
        return sorted(("new-coc6", "export-backup", "storage-used"), key=html.index)

    assert order(Tapper())[0] == "new-coc6"
    tapper = Tapper.sample("howling")
    assert order(tapper)[0] == "export-backup"
    tapper.platform.storage.capacity = 0
    assert order(rename(tapper, "満杯"))[0] == "storage-used"


def test_deleting_another_table_to_make_room_saves_the_open_one_and_ends_the_warnings():
    tapper = Tapper.sample("coc6", "#/tables").tap("sample-howling")
    storage, store = tapper.platform.storage, tapper.device.tables.store
    old = next(listing.id for listing in store.listings() if listing.game == "coc6")
    storage.values[f"takumori:log:{old}:0"] = "x" * CAPACITY
    storage.capacity = CAPACITY
    assert rename(tapper.reload(), "満杯").find("unsaved")
    tapper.go("#/tables").tap("Testの操作").tap("長押しで削除")
    assert "unsaved" not in tapper.html
    assert "nearly-full" not in tapper.html
    assert name_of(tapper.reload()) == "満杯"
