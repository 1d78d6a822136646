"""An old page of the log is read once, and again only when what it may tell has changed."""

import pytest

from support.logs import GAMES, long_table, tallies
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.edits import Edit
from takumori.engine.events import GM, PLAYERS
from takumori.engine.notes import WriteNote
from takumori.engine.rolling import RollLine
from takumori.engine.roster import AddCharacter
from takumori.exchange.log_index import matching
from takumori.exchange.logs import line_of
from takumori.saves.pages import PAGE_SIZE, StoredPage
from takumori.table.log import Log


@pytest.fixture
def reads(monkeypatch):
    keys, read = [], StoredPage.__call__
    monkeypatch.setattr(StoredPage, "__call__", lambda page: keys.append(page.key) or read(page))
    return keys


def seated(game, entries=600):
    tapper = Tapper()
    tapper.device.tables.adopt(long_table(game, entries))
    return tapper


@pytest.mark.parametrize("viewer", [GM, PLAYERS, "pc1"])
def test_statistics_and_searches_read_each_page_once(viewer, reads):
    tapper = seated("sengensho", 640)
    device = tapper.device
    device.seating.show_to(viewer)
    before = tapper.go("#/log").tap("ダイスの統計").text
    reads.clear()
    newcomer = replace(tapper.state.characters[-1], hidden=True)
    for command in (RollLine("2D6", "pc1"), AddCharacter(newcomer)):
        device.tables.keep(device.tables.table.play(command, device.tables.dice, device.tables.now))
    assert tapper.draw().text != before
    for words in ("ない言葉", "これもない"):
        assert "該当する記録はありません" in tapper.tap("ログ").fill("ログを検索", words).text
    assert reads == []


def test_hiding_and_showing_a_character_reaches_pages_that_were_read():
    device = seated("howling").device

    def told():
        pages = list(device.tables.table.pages(PLAYERS))
        assert list(matching(pages, "ja")) == list(device.tables.table.entries(PLAYERS))
        return "pc2" in tallies(pages, "ja"), any(matching(pages, "ja", who="pc2"))

    for hidden in (False, True, False):
        device.orders.do(Edit(("characters", "pc2", "hidden"), hidden))
        assert told() == (not hidden, not hidden)


@pytest.mark.parametrize("game", GAMES)
def test_pages_give_what_the_log_gives_in_one_piece(game):
    paged, whole = seated(game).table, long_table(game, 600)
    for viewer in (GM, "pc1"):
        for since in (0, whole.log.recent[130].time):
            counts = [tallies(table.pages(viewer), "ja", since) for table in (paged, whole)]
            assert counts[0] == counts[1]
            assert counts[0]
        found = [e for e in whole.entries(viewer) if any("3D6" in line_of(v, "ja").upper() for v in e.events)]
        assert list(matching(paged.pages(viewer), "ja", "３ｄ６")) == found


def test_a_roll_judged_again_on_the_next_page_counts_once():
    tapper = Tapper.sample("sengensho", "#/characters/pc1").tap("18")
    table = tapper.faces(2, 2, 3).tap("感知／視覚").tap("buy").table
    *older, last = table.log.recent
    split = replace(table, log=Log((last,), (lambda: tuple(older),)))
    tally = tallies(split.pages(GM), "ja")["pc1"]
    assert (tally.rolls, tally.successes) == (1, 1)


@pytest.mark.parametrize("game", GAMES)
def test_no_screen_of_play_reads_old_pages_for_a_player_who_sees_little(game, reads):
    tapper = Tapper.sample(game)
    for _ in range(3 * PAGE_SIZE):
        tapper.device.orders.do(WriteNote("秘密", True))
    tapper.device.seating.show_to("pc1")
    for route in ("roll", "characters", "characters/pc1", "combat", "session", "settings"):
        tapper.go(f"#/{route}")
    assert tapper.table.log.pages
    assert reads == []
