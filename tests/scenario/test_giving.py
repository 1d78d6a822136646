"""Words of the document that are shown or given, and handouts that are dealt beside their words."""

import pytest

from scenario.books import GAMES, with_book
from support.seats import Desk, given
from support.tapper import Tapper
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.engine.book import Book, Chapter, Handout
from takumori.engine.edits import Remove
from takumori.engine.events import GM, PLAYERS
from takumori.exchange.logs import log_text
from takumori.scenario.excerpts import GiveExcerpt, holders_of
from takumori.scenario.handouts import folder_of
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.systems.investigation.summary import summary
from takumori.table.recall import RecallQuery
from takumori.table.seat import Refused

DIARY = "十月三日、雨。灯台の光が二度またたいた。\n妹はまだ帰らない。"
TITLE = "十月三日、雨。灯台の光が二度またたいた。…"


def folder(desk, viewer):
    return [(paper.title, paper.text) for paper in folder_of(desk.seat(viewer).view, viewer)]


def log(desk, viewer):
    return log_text(tuple(desk.seat(viewer).entries()), "ja", 0)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_words_reach_only_those_who_were_given_them(game_id):
    desk = given(Desk(with_book(game_id)), GiveExcerpt(DIARY, "pc1"))
    assert (TITLE, DIARY) in folder(desk, "pc1")
    assert TITLE in log(desk, "pc1")
    for other in ("pc2", PLAYERS):
        assert "十月三日" not in f"{desk.seat(other).view}{log(desk, other)}"


def test_the_same_words_are_one_paper_however_often_they_are_given():
    desk = given(Desk(with_book("howling")), GiveExcerpt(DIARY, "pc1"), GiveExcerpt(f"{DIARY}\n", PLAYERS))
    assert folder(desk, "pc1") == folder(desk, "pc2") == [(TITLE, DIARY)]
    assert holders_of(desk.table.state, DIARY) == ("pc1", PLAYERS)
    assert isinstance(desk.give(GM, GiveExcerpt(DIARY, "pc1")), Refused)


def test_what_is_taken_back_leaves_the_folder_and_the_log_for_good():
    desk = given(Desk(with_book("howling")), GiveExcerpt(DIARY, "pc1"), GiveExcerpt(DIARY, "pc1", held=False))
    assert folder(desk, "pc1") == []
    assert "十月三日" not in log(desk, "pc1")
    given(desk, PutScenario())
    assert "十月三日" not in log(desk, "pc1")


@pytest.mark.parametrize(
    ("viewer", "command"),
    [
        (GM, GiveExcerpt(" \n", PLAYERS)),
        (GM, GiveExcerpt("あ" * (PARAGRAPH_LIMIT + 1), PLAYERS)),
        (GM, GiveExcerpt(DIARY, "npc1")),
        (GM, GiveExcerpt(DIARY, "pc99")),
        (GM, GiveExcerpt(DIARY, "pc1", held=False)),
        ("pc1", GiveExcerpt(DIARY, "pc1")),
    ],
    ids=["blank", "too long", "an NPC", "nobody", "never given", "by a player"],
)
def test_a_refused_gift_leaves_nothing(viewer, command):
    desk = Desk(with_book("howling"))
    assert isinstance(desk.give(viewer, command), Refused)
    assert desk.table.state.excerpts == ()


def test_a_file_cannot_choose_an_id_that_makes_its_handout_go_with_the_words():
    state = replace(with_book("howling"), book=Book(handouts=(Handout("excerpt1", "黒幕", "女将だ。"),)))
    assert folder(given(Desk(state), GiveExcerpt(DIARY, "pc1")), "pc1") == [(TITLE, DIARY)]


@pytest.mark.parametrize("game_id", GAMES)
def test_no_revision_touches_what_was_given_and_no_file_holds_it(game_id):
    desk = given(Desk(with_book(game_id)), GiveExcerpt("船が着く。", "pc1"), GiveExcerpt(DIARY, PLAYERS))
    file = scenario_of(desk.table.state)
    assert "十月三日" not in repr(file)
    book = replace(file.book, chapters=(Chapter("chapter1", "導入", "船は沈んだ。"),), handouts=())
    given(
        desk, PutScenario.of(replace(file, book=book), revised=True), Remove(("book", "chapters", "chapter1"))
    )
    assert {("船が着く。", "船が着く。"), (TITLE, DIARY)} <= {*folder(desk, "pc1")}


@pytest.mark.parametrize("game_id", GAMES)
def test_it_is_in_the_recap_and_then_in_the_play_record(game_id):
    desk = given(Desk(with_book(game_id)), GiveExcerpt("鍵は井戸の底。", "pc1"), GiveExcerpt(DIARY, PLAYERS))

    def recalled(viewer, *query):
        return {each.text.ja for each in desk.seat(viewer).recall(RecallQuery(*query)).episode.tale.leaves}

    assert DIARY in recalled("pc1", "recap")
    assert "鍵は井戸の底。" not in recalled("pc1", "recap")
    given(desk, PutScenario.of(blank_scenario(game_id)))
    assert desk.table.state.excerpts == ()
    assert folder(desk, "pc1") == []
    assert {DIARY, "鍵は井戸の底。"} <= recalled("pc1", "episode", 1)
    assert "鍵は井戸の底。" not in recalled("pc2", "episode", 1)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_player_finds_it_on_their_session_screen_and_in_their_folder(game_id):
    state = given(Desk(with_book(game_id)), GiveExcerpt(DIARY, "pc1")).table.state
    for route in ("#/session", "#/folder"):
        assert Tapper(state, route, viewer="pc1").text.count("十月三日") == 1
        assert "十月三日" not in Tapper(state, route, viewer="pc2").html


def test_the_copied_summary_holds_what_all_were_shown():
    desk = given(Desk(with_book("coc6")), GiveExcerpt(DIARY, PLAYERS), GiveExcerpt("鍵は井戸の底。", "pc1"))
    text = summary(desk.table.state, "ja")
    assert text.endswith(f"◆ {DIARY}")
    assert "井戸" not in text
