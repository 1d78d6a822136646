"""Past scenarios: what is kept, who may read it, what it costs, and how it travels."""

import json
from random import Random

import pytest

from support.backups import write_backup
from support.campaigns import WEEK, campaign_table, ending, with_papers, year_table
from support.canaries import planted
from support.logs import YEAR, random_command
from support.party import Party
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.engine.notes import WriteNote
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.exchange.own_files import character_document, link_content, link_within, read_character
from takumori.games.cthulhufica.session.flow import Resume
from takumori.saves.backup import read_backup
from takumori.saves.codec import encode
from takumori.saves.storage import CAPACITY
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario
from takumori.table.recall import RecallQuery, history_of
from takumori_ui.live.link import LiveTable, host_of


def at(table, route="#/roll"):
    tapper = Tapper()
    tapper.device.tables.adopt(table)
    return tapper.go(route)


def stored(table):
    return [table.archive.read(key) for key in table.state.campaign.archived]


def markers(value):
    return {part.partition("›")[0] for part in str(encode(value)).split("‹")[1:]}


@pytest.mark.parametrize("game_id", NAMES)
def test_loading_the_next_keeps_the_last_and_its_secrets(game_id):
    tapper = Tapper(with_papers(game_id))
    tapper.device.orders.do(PutScenario())
    assert tapper.state.deals == ()
    for viewer, knows in (("gm", True), ("pc1", True), ("pc2", False), (PLAYERS, False)):
        tapper.device.seating.show_to(viewer)
        html = tapper.reload().go("#/campaign/1").html
        assert ("古い地図" in html, "裏の印" in html, "兄" in html) == (True, False, knows)
        assert "兄" not in tapper.tap("あらすじをコピー").platform.copied + tapper.go("#/campaign/recap").html


@pytest.mark.parametrize("game_id", NAMES)
def test_a_scenario_that_was_not_played_or_is_ended_adds_no_record(game_id):
    desk = Desk(state := load_game(game_id).sample("ja")[1])
    desk.table = replace(desk.table, state=type(state)(characters=state.pcs))
    for command in (RollLine("1D6", "pc1"), PutScenario()):
        desk.give("gm", command)
    assert desk.table.state.campaign.past == ()
    for command in (ending(state), RollLine("1D6", "pc1"), PutScenario()):
        desk.give("gm", command)
    assert len(desk.table.state.campaign.past) == 1


@pytest.mark.parametrize("ended", [True, False])
@pytest.mark.parametrize("game_id", NAMES)
def test_a_record_tells_no_seat_more_than_it_could_see(game_id, ended):
    """Every text is marked. The games' own canaries hold their views to the rules."""
    desk, random = Desk(planted(with_papers(game_id))), Random(5)
    viewers = (PLAYERS, *(pc.id for pc in desk.table.state.pcs))
    seen = {viewer: markers(desk.table.view(viewer)) for viewer in viewers}
    for _ in range(120):
        desk.give("gm", random_command(desk.table, random))
        seen = {viewer: known | markers(desk.table.view(viewer)) for viewer, known in seen.items()}
    if desk.table.state.paused:
        desk.give("gm", Resume())
    desk.table = replace(desk.table, state=replace(desk.table.state, fight=None))
    desk.give("gm", ending(desk.table.state) if ended else PutScenario())
    if ended and game_id == "cthulhufica":  # The ending itself shows the GM's closing words.
        seen = {viewer: known | markers(desk.table.view(viewer).session) for viewer, known in seen.items()}
    told = {viewer: markers(desk.seat(viewer).recall(RecallQuery("episode", 1))) for viewer in viewers}
    assert told[PLAYERS] < told["pc1"]
    for viewer in viewers:
        assert told[viewer] | markers(desk.table.view(viewer).campaign) <= seen[viewer]
        for question in (RecallQuery("recap"), RecallQuery("history", who="pc1")):
            assert markers(desk.seat(viewer).recall(question)) <= seen[PLAYERS]


@pytest.mark.parametrize("game_id", NAMES)
def test_the_old_log_reads_the_same_for_every_seat_after_the_next_is_loaded(game_id):
    desk, random = Desk(with_papers(game_id)), Random(6)
    for share in ("both", "none"):
        desk.give("gm", DealHandout("paper2", "pc2", share))
    for _ in range(80):
        desk.give("gm", random_command(desk.table, random))
    old = desk.table.log.recent
    read = {viewer: [desk.table.entry_seen_by(e, viewer) for e in old] for viewer in ("pc1", "pc2")}
    desk.give("gm", PutScenario())
    assert read == {viewer: [desk.table.entry_seen_by(e, viewer) for e in old] for viewer in read}


def test_the_recap_is_offered_after_days_away_and_holds_the_open_notes():
    tapper = Tapper(with_papers("sengensho"))
    for note in (WriteNote("神社で一泊"), WriteNote("実は狐", secret=True)):
        tapper.device.orders.do(note)
    assert "recap-offer" not in tapper.draw().html
    later = tapper.platform.now() + WEEK
    tapper.platform.now = lambda: later
    assert "7日" in tapper.reload().find("recap-offer").text
    text = tapper.tap("前回のあらすじ").tap("コピー").platform.copied
    assert [word in text for word in ("古い地図", "神社で一泊", "実は狐", "兄")] == [True, True, False, False]
    assert "recap-offer" not in tapper.go("#/roll").html


def test_a_turned_phones_recap_offer_tells_nothing_of_what_the_gm_did_in_secret():
    tapper = Tapper(with_papers("sengensho"))
    tapper.device.orders.do(WriteNote("神社で一泊"))
    later = tapper.platform.now() + WEEK
    tapper.platform.now = lambda: later
    tapper.device.orders.do(WriteNote("実は狐", secret=True))
    assert "recap-offer" not in tapper.draw().html
    assert "7日" in tapper.tap("プレイヤーに見せる").find("recap-offer").text


def test_a_deleted_record_comes_back_by_undo_and_an_undone_one_frees_its_room():
    tapper = at(campaign_table("howling", 2), "#/campaign/1")
    text = tapper.find("episode").text
    tapper.tap("この記録を削除").tap("削除")
    assert len(tapper.state.campaign.past) == 1
    assert tapper.reload().tap("取り消す").go("#/campaign/1").find("episode").text == text
    tapper.tap("取り消す").go("#/campaign/end").tap("end-scenario")
    assert sum(":archive:" in key for key in tapper.storage) == 2
    tapper.device.tables.delete(tapper.table.id)
    assert not any(":archive:" in key for key in tapper.storage)


def test_a_damaged_record_says_so_and_a_backup_that_lacks_one_is_refused():
    tapper = at(table := campaign_table("howling", 2))
    tapper.platform.storage.set(min(key for key in tapper.storage if ":archive:" in key), "壊")
    assert any("壊れていて" in tapper.reload().go(f"#/campaign/{n}").text for n in (1, 2))
    backup = json.loads(write_backup([table]))
    backup["tables"][0]["archive"].pop()
    with pytest.raises(Error, match="archive"):
        read_backup(json.dumps(backup))


def test_a_year_fits_travels_whole_and_is_not_read_by_a_start_or_a_tap():
    tapper = at(year := year_table("coc6"))
    assert (len(year.state.campaign.past), len(year.log.recent)) == (52, YEAR)
    assert not tapper.device.tables.unsaved
    assert tapper.platform.storage.used() < CAPACITY * 0.8
    storage, asked = tapper.platform.storage, []
    get, storage.get = storage.get, lambda key: asked.append(key) or get(key)
    tapper.reload().enter("command", "2D6").go("#/characters/pc1").go("#/campaign")
    assert [key for key in asked if ":log:" in key and ":scenario:" not in key] == []
    assert len(json.dumps(encode(year.state), ensure_ascii=False)) < 40_000
    (back,) = read_backup(write_backup([tapper.table]))
    assert (back.state.campaign.past, stored(back)) == (year.state.campaign.past, stored(year))
    assert back.log.recent[:YEAR] == year.log.recent


def test_a_live_seat_reads_its_part_and_takes_its_history_home():
    party = Party(with_papers("sengensho"))
    first, second = party.seat("pc1"), party.seat("pc2")
    for week in range(5):
        for command in (RollLine("1D6", "pc1"), ending(party.gm.state, f"第{week}夜", money=10)):
            party.gm.device.orders.do(command)
        party.wait(1)
    for phone in (first, second):
        phone.tap("第4夜")
    party.wait()
    assert ("兄は生きている" in first.text, "兄" in second.html + str(second.storage)) == (True, False)
    assert "財産" in second.find("episode").text
    LiveTable(second.device).leave()
    assert [each.name for each in history_of(second.table, "gm", "pc1")][-1] == "第4夜"
    host_of(party.gm.device).hosting.close()
    party.wait()
    assert len(history_of(first.tap("leave").table, "gm", "pc1")) == 5


def names_in_history(tapper, who):
    return [each.name for each in history_of(tapper.table, "gm", who)]


def test_a_character_takes_its_history_to_another_table_without_secrets():
    here = Tapper(state := with_papers("howling"))
    here.device.orders.do(ending(state, "霧の夜"))
    address = (
        here.go("#/characters/pc1").tap("その他の操作").tap("書き出す").tap("リンクをコピー").platform.copied
    )
    assert "兄" not in link_content(address).decode()
    there = Tapper(load_game("howling").state())
    for _ in range(2):  # The second updates the first.
        there.go("#/import").fill("import-text", address).tap("import-preview").tap("import-confirm")
    assert (names_in_history(there.reload(), "pc1"), there.state.get("pc1").history) == (["霧の夜"], ())
    assert "ほかの卓" in there.go("#/characters/pc1").tap("経歴").text
    party = Party(load_game("howling").state())
    phone = party.phone()
    phone.device.tables.adopt(read_backup(write_backup([there.table]))[0])
    party.join(0, phone).tap(state.get("pc1").name).tap("bring")
    party.wait()
    assert names_in_history(party.gm, "pc1") == ["霧の夜"]


def test_a_link_drops_the_oldest_history_to_fit():
    table = campaign_table("coc6", 52)
    pc = replace(table.state.get("pc1"), history=history_of(table, "gm", "pc1"))
    address, dropped = link_within("https://example.org/", character_document("coc6", pc), 2_000)
    assert len(address) <= 2_000
    assert 0 < dropped < 52
    assert read_character(json.loads(link_content(address)))[1].history == pc.history[dropped:]
