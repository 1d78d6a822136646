"""Long work goes on between frames, and whatever happens meanwhile leaves the tables whole."""

import json
from functools import cache
from itertools import count, pairwise

import pytest

from support.backups import write_backup
from support.campaigns import campaign_table, table_with_past
from support.logs import long_table
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.steps import finish
from takumori.engine.events import GM, PLAYERS
from takumori.engine.rolling import RollLine
from takumori.exchange.logs import log_text
from takumori.saves import archive, long_json, table_store
from takumori.saves.backup import read_backup, reading_backup
from takumori.saves.documents import read_json
from takumori.saves.storage import HEAD_KEY, LOG_KEY, SPARE_KEY
from takumori.table.recall import history_of
from takumori.table.seat import Order, TableSeat
from takumori_ui import sending
from takumori_ui.memory import MemoryPlatform

ENTRIES = 420


@cache
def backup():
    return write_backup([long_table("coc6", ENTRIES), campaign_table("coc6", 2)])


def slow(tapper):
    """Each look at its clock takes 30 ms, so a slice is two steps."""
    ticks = count()
    tapper.platform.now = lambda: tapper.platform.clock + 0.03 * next(ticks)
    return tapper


def seated(route, table=None):
    tapper = Tapper()
    tapper.device.tables.adopt(table or long_table("coc6", ENTRIES))
    return slow(tapper.go(route))


def stored(tapper):
    return {
        key: text for key, text in tapper.storage.items() if key.startswith((HEAD_KEY, SPARE_KEY, LOG_KEY))
    }


def shares(tapper):
    """What the bar shows, until the work is done."""
    shown = []
    while tapper.platform.pending:
        if tapper.platform.pending.pop(0)() and "<progress" in tapper.draw().html:
            shown += [
                int(e.attributes["value"]) for e in tapper.top.walk() if e.attributes.get("max") == "100"
            ]
    return shown


def importing():
    tapper = slow(Tapper.sample("howling", "#/tables"))
    before = stored(tapper)
    assert tapper.fill("import-backup", ("a.json", backup())).finish_work(6).find("progress")
    return tapper, before


def other_tab(tapper):
    return Tapper(platform=MemoryPlatform(storage=tapper.platform.storage))


def roll_from_a_seat(tapper):
    seat = TableSeat(tapper.device.tables, "pc1", distant=True)
    assert seat.take(Order("a", seat.revision, RollLine("2D6", "pc1"))).entry


def test_an_import_shows_its_progress_and_writes_nothing_until_its_last_task():
    tapper, before = importing()
    shown = []
    while stored(tapper) == before:
        shown.append(int(tapper.find("progress").children[0].attributes["value"]))
        tapper.finish_work(1)
    assert (shown == sorted(shown), len(set(shown)) > 2, len(tapper.platform.pending)) == (True, True, 1)
    assert "2卓を" in tapper.find("notice").text
    assert stored(tapper).items() > before.items()
    store = tapper.reload().device.tables.store
    logs = [[*store.read(each.id).log.newest_first()] for each in store.listings()]
    assert all([*table.log.newest_first()] in logs for table in read_backup(backup()))
    assert [*long_table("coc6", ENTRIES).log.newest_first()] in logs


@pytest.mark.parametrize(
    "mishap",
    [
        lambda tapper: tapper.tap("やめる"),
        lambda tapper: tapper.go("#/roll"),
        lambda tapper: tapper.device.seating.show_to(PLAYERS),
        lambda tapper: tapper.device.tables.open("dice"),
        lambda tapper: (other_tab(tapper).device.tables.open("dice"), tapper.app.storage_changed()),
    ],
)
def test_an_import_that_is_given_up_says_so_and_leaves_nothing(mishap):
    tapper, before = importing()
    mishap(tapper)
    assert "途中でやめました" in tapper.finish_work().find("notice").text
    assert (stored(tapper), tapper.top.tag) == (before, "root")


@pytest.mark.parametrize(
    "play", [roll_from_a_seat, lambda tapper: other_tab(tapper).fill("command", "2D6").tap("roll")]
)
def test_what_is_played_during_an_import_is_kept(play):
    tapper, _ = importing()
    old = tapper.table
    play(tapper)
    assert "2卓を" in tapper.finish_work().find("notice").text
    assert tapper.device.tables.store.read(old.id).log.last_number == old.log.last_number + 1


def test_an_import_that_finds_no_room_leaves_no_page_behind_and_is_saved_once_there_is():
    tapper, before = importing()
    old, storage = tapper.table, tapper.platform.storage
    storage.capacity = storage.used() + 2_000
    assert "未保存" in tapper.finish_work().find("notice").text
    assert stored(tapper).keys() <= before.keys()
    assert tapper.device.tables.store.read(old.id).state == old.state
    storage.capacity *= 100
    tapper.device.tables.retry_save()
    assert len([*tapper.reload().table.log.newest_first()]) == ENTRIES


def test_a_fault_late_in_a_file_is_named_and_nothing_is_imported():
    document = json.loads(backup())
    document["tables"][0]["log"][400]["time"] = "noon"
    tapper = slow(Tapper(route="#/tables")).fill("import-backup", ("a.json", json.dumps(document).encode()))
    assert "tables[0].log[400].time" in tapper.finish_work().find("notice").text
    assert (stored(tapper), tapper.top.tag) == ({}, "root")


def test_the_import_box_reads_a_long_backup_under_the_bar_too():
    tapper = slow(Tapper(route="#/import")).fill("import-file", [("a.json", backup())])
    assert shares(tapper)
    assert f"ログ{ENTRIES}件" in tapper.text


def test_a_backup_is_of_the_moment_of_the_tap():
    tapper = seated("#/tables", campaign_table("coc6", 2))
    tables, closed = tapper.device.tables, tapper.table.id
    tables.adopt(long_table("coc6", ENTRIES))
    expected = write_backup([tables.store.read(closed), tapper.table])
    assert tapper.draw().tap("export-backup").find("progress")
    roll_from_a_seat(tapper)
    other = other_tab(tapper).device.tables
    other.delete(closed)
    other.trim_log()
    tapper.app.storage_changed()
    assert shares(tapper)
    assert [data for _, data in tapper.platform.files] == [expected]
    tapper.tap("saved")
    assert tables.exported.log != tables.table.log, "what was played since is in no file"


def test_a_backup_waits_for_pictures_that_come_later():
    state = long_table("coc6", 1).state
    tapper, asked = Tapper(state.put(replace(state.pcs[0], picture="a" * 64)), "#/tables"), []
    tapper.platform.pictures.read = lambda _, then: asked.append(then)
    assert not tapper.tap("export-backup").finish_work(5).platform.files
    asked[0]({})
    assert "画像1枚" in tapper.finish_work().find("notice").text


def test_no_file_leaves_once_the_phone_is_turned_to_the_players():
    tapper = seated("#/tables").tap("export-backup")
    tapper.device.seating.show_to(PLAYERS)
    assert not tapper.finish_work().platform.files


def test_a_share_sheet_that_will_not_open_so_long_after_the_tap_gets_a_button():
    tapper = seated("#/tables")
    platform = tapper.platform
    platform.state, platform.sharing = platform.state._replace(can_share=True, can_download=False), "refused"
    assert not tapper.tap("export-backup").finish_work().platform.files
    platform.sharing = "shared"
    tapper.tap("share-now")
    assert (len(platform.files), platform.pending) == (1, [])


def test_the_logs_text_is_of_one_moment_and_a_late_copy_gets_a_button(monkeypatch):
    monkeypatch.setattr(sending, "_BY_HAND", 1_000)
    tapper = seated("#/log").finish_work()
    expected = log_text([*tapper.table.entries(PLAYERS)][::-1], "ja", tapper.platform.utc_offset())
    tapper.platform.can_copy = False
    assert tapper.tap("書き出す").tap("テキストをコピー").find("progress")
    roll_from_a_seat(tapper)
    tapper.device.tables.trim_log()
    tapper.finish_work().platform.can_copy = True
    assert tapper.tap("copy-now").platform.copied == expected


@pytest.mark.parametrize(
    "ask", [lambda tapper: tapper.tap("ダイスの統計"), lambda tapper: tapper.fill("ログを検索", "ない言葉")]
)
def test_the_first_statistics_or_search_shows_a_bar_and_then_the_log_as_it_is_by_then(ask):
    tapper = ask(seated("#/log").finish_work())
    assert tapper.find("progress")
    roll_from_a_seat(tapper)
    assert shares(tapper)
    assert tapper.text == ask(other_tab(tapper).go("#/log")).text


def test_reading_stops_with_its_screen():
    tapper = seated("#/log").finish_work().tap("ダイスの統計")
    assert not tapper.go("#/roll").finish_work(2).platform.pending


def calls_of(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or function(*given))
    return calls


def test_a_history_unpacks_each_scenario_once_however_many_there_are(monkeypatch):
    tapper = seated("#/roll", table_with_past(130))
    unpacked = calls_of(monkeypatch, archive, "_unpack")
    assert shares(tapper.go("#/campaign/of/pc1"))
    tapper.platform.now = lambda: 0
    tapper.tap("さらに前を見る").tap("さらに前を見る")
    roll_from_a_seat(tapper)
    assert len(tapper.draw().find("history").children) == len(history_of(tapper.table, GM, "pc1")) == 130
    assert len(unpacked) == len({*unpacked}) == 130


def test_a_list_of_tables_parses_only_the_heads_that_have_changed(monkeypatch):
    tapper = Tapper.sample("coc6")
    tapper.device.tables.adopt(long_table("howling", 1))
    tapper.device.own.everyone()
    parsed = calls_of(monkeypatch, table_store, "read_head")
    tapper.device.tables.rename("新しい名前")
    assert "新しい名前" in {each.table_name for each in tapper.device.own.everyone()}
    assert len(parsed) == 1


def outcome(read, text):
    try:
        return read(text)
    except Error as error:
        return error.text


def test_json_in_steps_is_read_or_refused_as_it_is_at_once(monkeypatch):
    monkeypatch.setattr(long_json, "_STEP", 1)
    whole = ' {"a" : [{"b": [[1, {"c": "]"}], {}], "d": []}, null],\n "a": 2.5, "": {"é": [true]}} '
    texts = [whole[:at] + mark + whole[at + 1 :] for at in range(len(whole)) for mark in ("", "x", "\u3000")]
    texts += [whole[:at] for at in range(len(whole))]
    texts += ["[" * depth + inner + "]" * depth for depth in (38, 39, 40, 41, 5_000) for inner in ("", "1")]
    for text in (whole, "[" + "9" * 5_000 + "]", *texts):
        assert outcome(lambda text: finish(long_json.reading_json(text)), text) == outcome(read_json, text), (
            text
        )


def test_no_step_of_an_import_is_a_large_share_of_it():
    reached = [0, *reading_backup(write_backup([long_table("coc6", 1_000)]), lambda *_: None, len)]
    assert max(after - before for before, after in pairwise(reached)) < 0.1
