"""Words of the document that are shown or given, and handouts that are dealt beside their words."""

import pytest

from scenario.books import GAMES, with_book
from support import crowds
from support.seats import Desk, given
from support.tapper import Tapper
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.engine.book import Book, Chapter, Handout
from takumori.engine.edits import Remove
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.exchange.logs import log_text
from takumori.exchange.papers import kept_papers
from takumori.scenario.excerpts import GiveExcerpt, holders_of
from takumori.scenario.handouts import folder_of
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.systems.investigation.scenario import Slot
from takumori.systems.investigation.summary import summary
from takumori.table.recall import RecallQuery
from takumori.table.seat import Refused

DIARY = "十月三日、雨。灯台の光が二度またたいた。\n妹はまだ帰らない。"
TITLE = "十月三日、雨。灯台の光が二度またたいた…"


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


def reading(game_id):
    chapter = Chapter(
        "chapter1", "女将が犯人だと知る場面", f"机に日記がある。\n\n{DIARY}\n\nこれは偽物だ。", 1
    )
    return replace(with_book(game_id), book=Book("潮鳴り", (chapter,)), book_sheets=())


def select(tapper):
    tapper.tap("シナリオを読む")
    return tapper.press(next(each for each in tapper.controls() if "十月三日" in each.text))


@pytest.mark.parametrize("game_id", GAMES)
def test_two_taps_put_a_paragraph_on_a_live_seat_and_it_goes_home(game_id):
    party, gm, seat = crowds.phones(reading(game_id), "#/session", "pc1")
    first, second = (str(pc.title) for pc in gm.state.pcs[:2])
    select(gm).tap(first).tap(second).tap(second)
    assert [gm.find(each).attributes["aria-pressed"] for each in (first, second)] == ["true", "false"]
    party.wait()
    assert "妹はまだ帰らない。" in seat.draw().find("arrived").text
    for unsaid in ("犯人", "机に", "偽物"):
        assert unsaid not in seat.html
    assert "妹はまだ帰らない。" in seat.tap("手元の資料を開く").text
    seat.device.connection.link.settle()
    assert DIARY in [each.text for each in kept_papers(seat.platform.storage).values()]


def test_the_room_gets_what_is_shown_to_all():
    gm = select(Tapper(reading("coc6"), "#/session")).tap("全員に見せる")
    assert "妹はまだ帰らない。" in Tapper(gm.state, "#/room").find("room-papers").text


def test_a_phone_that_is_held_out_has_only_those_words_even_behind_them():
    gm = select(Tapper(reading("howling"), "#/session")).tap("この文章だけを画面に出す")
    assert "妹はまだ帰らない。" in gm.find("held-out").text
    assert not any(unsaid in gm.html for unsaid in ("犯人", "机に", "偽物"))
    assert gm.state.deals == ()
    assert "偽物" in gm.tap("長押しでGMへ").text


def test_a_handout_that_is_all_secret_is_dealt_and_taken_back_whole():
    state = replace(reading("howling"), book=Book(handouts=(Handout("paper1", "HO1", "", "君が犯人だ。"),)))
    gm = Tapper(state, "#/session").tap("シナリオを読む")
    assert gm.find("handout-card").text.startswith("HO1 君が犯人だ。 この秘密を渡す")
    chip = next(
        each for each in gm.find("handout-card").walk() if each.tag == "button" and each.name == "緋村"
    )
    assert [each.secret for each in gm.press(chip).table.view("pc1").book.handouts] == ["君が犯人だ。"]
    chip = next(
        each
        for each in gm.controls()
        if each.name == "緋村" and each.attributes.get("aria-pressed") == "true"
    )
    assert gm.press(chip).state.deals == ()


def test_a_slot_shows_the_handout_that_goes_with_it():
    state = with_book("coc6")
    scenario = replace(state.session.scenario, slots=(Slot("slot1", "旧友役", "paper1"),))
    state = replace(
        state, session=replace(state.session, scenario=scenario, progress=type(state.session.progress)())
    )
    assert "大学の同期だ。 秘密 着信を無視した。" in Tapper(state, "#/session").text


def test_preplay_shows_all_that_a_handout_gives():
    state = load_game("cthulhufica").sample("ja")[1]
    handouts = state.session.scenario.handouts
    gm = Tapper(state, "#/session").tap(handouts[0].name)
    assert any(each.reverse.text for each in handouts)
    for each in handouts:
        for words in (each.text, each.purpose, each.linkage, each.reverse.text, each.reverse.purpose):
            assert " ".join(words.split()) in gm.text


def test_a_code_is_shown_with_the_words_that_it_holds():
    gm = Tapper(with_book("howling"), "#/session").tap("シナリオを読む").tap("give-qr")
    assert "大学の同期だ。" in gm.text
    assert "着信" not in gm.text
    assert "着信を無視した。" in gm.tap("秘密").text
