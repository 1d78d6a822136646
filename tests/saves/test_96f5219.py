"""The folder `96f5219` is frozen: that commit's own code stored and exported it, in the middle of play.

`storage.json` is a GM's phone, and `backup.json` its export. `storage-visit.json` is a phone at one of its seats.
"""

import json
from pathlib import Path

import pytest

from support.backups import write_backup
from support.logs import OLD_GAMES
from support.party import Party
from support.play import random_play
from support.tapper import Tapper
from takumori.base.text import LANGUAGES
from takumori.engine.notes import WriteNote
from takumori.exchange.own_files import SentHandout, read_character
from takumori.exchange.papers import kept_papers
from takumori.saves.backup import read_backup
from takumori.saves.codec import encode
from takumori.saves.migrations import migrated
from takumori.saves.scenario import read_scenario
from takumori.table.recall import RecallQuery, answer, history_of
from takumori_ui.live.link import host_of

FOLDER = Path(__file__).with_name("96f5219")
LETTER = SentHandout("古い手紙", "差出人の名は滲んでいる。", "書いたのはあなただ。")
every_game = pytest.mark.parametrize("game_id", OLD_GAMES)


def frozen(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


def with_storage(name, tapper=None):
    tapper = tapper or Tapper()
    tapper.platform.storage.values = frozen(name)
    return tapper.reload()


def opened(game_id):
    tapper = with_storage("storage")
    device = tapper.device
    device.tables.open(next(each.id for each in device.tables.store.listings() if each.game == game_id))
    return tapper.draw()


def imported(name, tapper=None):
    file = name, (FOLDER / f"{name}.json").read_bytes()
    return (tapper or Tapper()).go("#/import").fill("import-file", file).tap("import-confirm")


def holds(whole, part):
    """Whether a JSON value has all that another has. Later versions may add fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def as_clauses(document):
    """Format 3 holds the same numbers as clauses. Each game's `test_migration` plays them."""
    return migrated(document, 2)


def route_in(address):
    return address[address.index("#") :]


def test_the_backup_comes_in_whole_and_goes_out_whole():
    tapper, backup = imported("backup"), frozen("backup")
    assert list(kept_papers(tapper.platform.storage).values()) == [LETTER]
    again = json.loads(write_backup(read_backup(json.dumps(backup))))
    assert holds(again["tables"], as_clauses(backup)["tables"])
    assert tapper.platform.pictures.held.keys() == backup["pictures"].keys()
    assert sorted(each.game for each in tapper.device.tables.store.listings()) == sorted(["", *OLD_GAMES])


@every_game
def test_a_stored_table_opens_with_its_log_and_its_past(game_id):
    table = opened(game_id).table
    (expected,) = (each for each in as_clauses(frozen("backup"))["tables"] if each["game"] == game_id)
    assert table.log.pages
    assert holds(json.loads(write_backup([table]))["tables"], [expected])
    texts = [event.text for entry in table.log.newest_first() for event in entry.events]
    assert not any("[?]" in text.render(language) for text in texts for language in LANGUAGES)
    assert answer(table, "gm", RecallQuery("episode", 1)).episode.tale.words == "一行は館を出た。"
    assert [past.name for past in history_of(table, "gm", "pc2")] == ["よその卓", "第一話"]


@every_game
def test_a_stored_table_undoes_redoes_and_plays_on(game_id):
    tapper = opened(game_id)
    device, state = tapper.device, tapper.state
    for step in [device.history.undo] * 38 + [device.history.redo] * 40 + [device.history.undo] * 2:
        step()
    assert tapper.reload().state == state
    for route in ("roll", "characters", "combat", "session", "scenario", "campaign", "folder", "log"):
        tapper.go(f"#/{route}")
    assert len(list(random_play(state, 1, 10))) == 10


def test_drafts_papers_and_half_read_codes_are_still_there():
    tapper = with_storage("storage")
    assert tapper.field("command").attributes["value"] == "3D6 書きかけ"
    assert "雨の夜に手紙が届く。" in tapper.go("#/import").field("import-text").text
    assert list(kept_papers(tapper.platform.storage).values()) == [LETTER]
    tapper.go(route_in(frozen("links")["parts"][1])).finish_work()
    assert frozen("character-cthulhufica")["character"]["name"] in tapper.text


def test_the_seats_are_still_open_and_the_visitor_is_still_in_one():
    party = Party(None)
    gm, player = with_storage("storage", party.gm), with_storage("storage-visit", party.phone())
    assert player.device.seating.seat.view.get("pc1").name == gm.state.get("pc1").name
    latecomer = party.phone().go(route_in(frozen("links")["invitation"])).tap("join")
    gm.device.orders.do(WriteNote("おかえり", False))
    party.wait(2)
    assert [phone.device.seating.viewer for phone in (player, latecomer)] == ["pc1", "pc3"]
    assert "おかえり" in player.go("#/log").text
    assert len(host_of(gm.device).hosting.servers) == 2


@every_game
def test_a_character_comes_in_from_its_file_and_from_its_link(game_id):
    document, by_file = frozen(f"character-{game_id}"), imported(f"character-{game_id}")
    by_link = Tapper().go(route_in(frozen("links")[f"character-{game_id}"])).tap("import-confirm")
    sheet = as_clauses(document)["character"]
    assert holds(encode(read_character(document)[1]), sheet)
    assert list(by_file.platform.pictures.held) == [sheet["picture"]]
    for tapper in (by_file, by_link):
        (pc,) = tapper.state.characters
        assert pc.name == sheet["name"]
        assert holds(encode(history_of(tapper.table, "gm", pc.id)), sheet["history"])


@every_game
def test_a_scenario_file_loads_and_is_played(game_id):
    document = frozen(f"scenario-{game_id}")
    file = read_scenario(json.dumps(document), game_id)
    assert holds(encode(file.mechanics) or {}, as_clauses(document)["scenario"])
    assert holds(encode(file.sheets), as_clauses(document)["sheets"])
    state = imported(f"scenario-{game_id}", Tapper.sample(game_id)).state
    assert holds(encode(state.book), document["book"])
    assert list(random_play(state, 1, 10))


def test_a_handout_comes_in_from_its_file_and_from_its_link():
    by_link = Tapper().go(route_in(frozen("links")["handout"])).tap("import-confirm")
    for tapper in (imported("handout"), by_link):
        assert list(kept_papers(tapper.platform.storage).values()) == [LETTER]
