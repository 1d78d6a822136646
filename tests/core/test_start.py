"""The first minute. Run this file to write the first screens that the page shows before Python has started."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.tapper import Tapper
from takumori.base.text import LANGUAGES
from takumori.engine.registry import NAMES
from takumori.live.invitations import Invitation
from takumori_site.builder import STATIC
from takumori_ui.live.relays import _PUBLIC
from takumori_ui.memory import MemoryPlatform
from takumori_ui.platform import DeviceStatus

FIRST_SCREEN = STATIC / "js/first-screen.json"
PIECE = Path(__file__).parents[1] / "exchange/samples/cocofolia-brackets.json"


def first_visit(route="", language="ja", **status):
    platform = MemoryPlatform(language)
    platform.state = DeviceStatus(**status)
    return Tapper(route=route, platform=platform)


def drawn_ahead(language):
    def frame(tapper):
        return {
            name: getattr(tapper.frame, name)
            for name in ("html", "title", "language", "theme", "game", "route")
        }

    def invited(relay):
        platform = MemoryPlatform(language)
        platform.state, platform.site_relay = DeviceStatus(apart_from_app=True), "wss://site.example"
        return Tapper(route=f"#/join/{Invitation.new(relay).code}", platform=platform)

    relays = {"site": "wss://site.example", "other": "wss://other.example"} | {url: url for url in _PUBLIC}
    owners = {
        key: re.search(r'id="relay-owner"[^>]*>([^<]+)', invited(url).frame.html)[1]
        for key, url in relays.items()
    }
    return {
        "start": frame(first_visit(language=language)),
        "invitation": {"frame": frame(invited(relays["other"])), "owners": owners},
    }


def first_screens():
    return {language: drawn_ahead(language) for language in LANGUAGES}


def test_the_page_holds_the_first_screen_as_python_draws_it():
    assert json.loads(FIRST_SCREEN.read_bytes()) == first_screens(), "run this file to write it again"


def test_only_a_phone_with_no_route_and_no_data_is_welcomed():
    assert [first_visit(route).frame.route for route in ("", "#/", "#/roll")] == ["#/start"] * 2 + ["#/roll"]
    assert first_visit("#/roll").enter("command", "1d6").reload().go("").frame.route == "#/roll"
    assert Tapper.sample("howling").go("").frame.route == "#/roll"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_screen_names_every_game_and_every_way_in(language):
    tapper = first_visit(language=language)
    assert all(name.render(language) in tapper.text for name in NAMES.values())
    ways = {way: first_visit().tap(f"start-{way}").frame.route for way in ("roll", "player", "gm", "join")}
    assert ways == {"roll": "#/roll", "player": "#/start/player", "gm": "#/session", "join": "#/join"}


def test_a_player_reaches_their_sheet_without_hearing_of_tables():
    tapper = first_visit().tap("start-player").fill("import-text", PIECE.read_text("utf-8"))
    assert "卓を" not in tapper.text + tapper.tap("import-preview").text
    assert tapper.tap("import-confirm").frame.route == "#/characters/pc1"
    assert tapper.state.get("pc1").name


def test_a_players_bad_paste_is_explained_and_kept():
    tapper = first_visit().tap("start-player").fill("import-text", '{"kind":').tap("import-preview")
    assert tapper.find("import-fault").text
    assert tapper.field("import-text").text == '{"kind":'


@pytest.mark.parametrize("game_id", NAMES)
def test_a_player_can_start_from_a_blank_sheet(game_id):
    tapper = first_visit().tap("start-player").tap(f"blank-{game_id}")
    view = "make" if game_id.startswith("coc") else "edit"
    assert (tapper.frame.route, tapper.frame.game) == (f"#/characters/pc1/{view}", game_id)


def test_readiness_is_in_view_until_it_is_so_and_then_said_once():
    tapper = first_visit().tap("sample-coc6")
    assert "保存しています" in tapper.go("#/roll").enter("command", "1d6").text
    tapper.platform.state = DeviceStatus(offline_ready=True)
    assert "オフラインで使えます" in tapper.draw().enter("command", "1d6").text
    assert "オフライン" not in tapper.go("#/combat").text + tapper.go("#/roll").text
    tapper.platform.state = DeviceStatus()  # A start learns only after a moment that all is stored.
    assert "オフライン" not in tapper.reload().text


PLAYING = """
import json, sys
sys.path[:0] = json.loads(sys.argv[2])
from support.tapper import Tapper

tapper = Tapper.sample(sys.argv[1], "#/roll").enter("command", "2d6")
tapper.go("#/characters/pc1").go("#/combat").go("#/session")
print(*{name.split(".")[2] for name in sys.modules if name.startswith("takumori.games.")})
"""


@pytest.mark.parametrize("game_id", ["coc6", "howling"])
def test_playing_one_game_loads_no_other(game_id):
    command = [sys.executable, "-c", PLAYING, game_id, json.dumps(sys.path)]
    assert subprocess.check_output(command, text=True).split() == [game_id]


def test_a_page_that_cannot_be_stored_promises_nothing():
    tapper = first_visit(can_go_offline=False)
    assert "通信できるあいだだけ" in tapper.text
    assert "オフライン" not in tapper.tap("start-roll").text


if __name__ == "__main__":
    FIRST_SCREEN.write_text(json.dumps(first_screens(), ensure_ascii=False, indent=1) + "\n", "utf-8")
