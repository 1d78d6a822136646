"""Every way in is held to the stated limits, and costs in proportion."""

import sys
from pathlib import Path

import pytest

from support.backups import write_backup
from support.logs import GAMES, sample_with_skills
from support.play import with_character
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.engine.edits import LIST_LIMIT
from takumori.engine.game import load_game
from takumori.exchange.own_files import (
    SentHandout,
    character_document,
    handout_document,
    link_to,
    read_character,
)
from takumori.exchange.reading import read_anything
from takumori.saves.backup import read_backup
from takumori.saves.documents import dump
from takumori.saves.scenario import read_scenario
from takumori.table.ceilings import HEADROOM, LIST_CEILING
from takumori.table.table import Table


def ways_in(state):
    game = load_game(state.game_id)
    document = character_document(game.id, state.characters[0])
    scenario = {"takumori": "scenario", "version": 1, "game": game.id, "scenario": {}}
    sheet = document["character"] | {"id": "sheet1", "side": "enemy"}
    return [
        lambda: read_anything(dump(document).encode()),
        lambda: read_scenario(dump(scenario | {"sheets": [sheet]}), game.id),
        lambda: read_backup(write_backup([Table("", "", game, state)])),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_comes_in_up_to_its_ceilings_and_no_further(game):
    longest = {"name": "あ" * HEADROOM * LINE_LIMIT, "notes": "あ" * HEADROOM * PARAGRAPH_LIMIT}
    for way in ways_in(with_character(sample_with_skills(game, LIST_CEILING), "pc1", **longest)):
        assert way()
    plain = sample_with_skills(game, 1)
    wordy = [with_character(plain, "pc1", **{name: text + "あ"}) for name, text in longest.items()]
    for state in (sample_with_skills(game, LIST_CEILING + 1), *wordy):
        for way in ways_in(state):
            with pytest.raises(Error) as refusal:
                way()
            assert "limit is" in refusal.value.text.render("en")


@pytest.mark.parametrize("sheet", [{"copies": 51}, {"stock_points": -1}, {"stock_points": 10**6}])
def test_a_number_that_no_play_makes_is_refused_in_a_character_s_file(sheet):
    with pytest.raises(Error):
        read_character({"takumori": "character", "version": 1, "game": "cthulhufica", "character": sheet})


def test_a_handout_from_a_link_is_held_to_its_limit():
    with pytest.raises(Error):
        read_anything(link_to("https://example.org/", handout_document(SentHandout("a", "b" * 990_000))))


def test_every_sheet_in_the_first_release_s_backup_comes_in_by_itself():
    for table in read_backup((Path(__file__).parent / "v1" / "backup.json").read_bytes()):
        for character in table.state.characters:
            assert read_character(character_document(table.game.id, character))[1].name == character.name


def test_a_cast_that_years_of_quick_enemies_left_is_no_reason_to_refuse_a_backup():
    game = load_game("howling")
    state = game.sample("ja")[1]
    cast = tuple(replace(state.characters[-1], id=f"npc{n}") for n in range(LIST_LIMIT + 1))
    assert read_backup(write_backup([Table("", "", game, replace(state, characters=cast))]))


def lines_to_draw_every_tab(game, route, skills):
    """Lines of Python that are run, which unlike time are the same on every machine."""
    tapper, lines = Tapper(sample_with_skills(game, skills), "#/log"), 0

    def count(frame, event, _):
        nonlocal lines
        lines += 1
        return count if "takumori" in frame.f_globals.get("__name__", "") else None

    def draw():
        outer = sys.gettrace()
        sys.settrace(count)
        try:
            tapper.draw()
        finally:
            sys.settrace(outer)

    tapper.app.navigate(route)
    draw()
    for tab in [e.name for e in tapper.controls() if "tabs" in e.parent.attributes.get("class", "").split()]:
        if key := tapper.find(tab).attributes.get("data-tap"):
            tapper.app.handle(key)
            draw()
    return lines


@pytest.mark.parametrize("route", ["#/characters/pc1", "#/characters/pc1/edit"])
@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_s_work_grows_no_faster_than_its_skills(game, route):
    _, small, large = (lines_to_draw_every_tab(game, route, skills) for skills in (5, 60, 240))
    assert large < 4.1 * small
