"""What happens after the ending, and to the record: a PC is hidden, a paper is dealt, a secret is shared."""

import json

import pytest

from cthulhufica.sessions import questing
from support.backups import write_backup
from support.campaigns import ending, with_papers
from support.party import Party
from support.seats import Desk, given
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.book import Book, Deal, Handout
from takumori.engine.edits import Edit, Remove
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.engine.history import Campaign, FixedText, KeptHandout, PastScenario, PlayedRole, PlayRecord
from takumori.engine.registry import NAMES
from takumori.engine.roster import ImportCharacters, RemoveCharacter, SetHidden
from takumori.games.cthulhufica.session.flow import Restart
from takumori.games.cthulhufica.session.knowledge import Grant, Share
from takumori.saves.backup import read_backup
from takumori.scenario.handouts import DealHandout, folder_of
from takumori.scenario.loading import PutScenario
from takumori.systems.investigation.flow import StartPhase
from takumori.systems.investigation.overrides import SetRemaining
from takumori.table.archive import Archive, ArchiveEntry
from takumori.table.recall import RecallQuery, history_of

every_game = pytest.mark.parametrize("game_id", NAMES)


def record(desk, viewer):
    return str(desk.seat(viewer).recall(RecallQuery("episode", 1)))


def readers(desk, words):
    return [viewer for viewer in (PLAYERS, "pc1", "pc2") if words in record(desk, viewer)]


def with_a_story(game_id):
    """Its record tells of something that pc1 did, in the games whose records do."""
    if game_id == "cthulhufica":
        return Desk(questing())
    desk = Desk(with_papers(game_id))
    if game_id in ("coc6", "coc7"):
        phase = desk.table.state.session.scenario.phases[0]
        given(desk, StartPhase(phase.id), SetRemaining(phase.items[0].id, 0, "pc1"))
    return desk


@every_game
@pytest.mark.parametrize("deleted", [False, True])
def test_a_pc_who_is_hidden_later_is_named_in_nothing_that_a_player_recalls(game_id, deleted):
    desk = with_a_story(game_id)
    name = desk.table.state.get("pc1").title
    given(desk, ending(desk.table.state))
    questions = (RecallQuery("episode", 1), RecallQuery("recap"), RecallQuery("history", who="pc2"))
    before = [desk.seat("pc2").recall(each) for each in questions]
    assert all(name in str(told) and "⟦" not in str(told) for told in before)
    given(desk, SetHidden("pc1", True), *[RemoveCharacter("pc1")] * deleted)
    assert not any(name in str(desk.seat("pc2").recall(each)) for each in questions)
    assert desk.seat(GM).recall(questions[0]).episode.tale.story == before[0].episode.tale.story


def test_a_hidden_pc_keeps_its_own_history_and_leaves_one_that_has_been_home():
    desk = Desk(state := with_papers("howling"))
    given(desk, ending(state))
    home = history_of(desk.table, GM, "pc2")
    given(desk, ImportCharacters((replace(state.get("pc2"), id="", history=home),)), SetHidden("pc1", True))
    assert len(history_of(desk.table, GM, "pc1")) == 1
    again = desk.table.state.pcs[-1].id
    assert state.get("pc1").name not in str(history_of(desk.table, again, again))


def test_a_live_seat_forgets_a_companion_who_is_hidden_and_learns_of_a_late_handout():
    party = Party(state := with_papers("howling"))
    phone, name = party.seat("pc2"), state.get("pc1").name
    party.gm.device.orders.do(ending(state))

    def shown():
        for route in ("#/campaign/1", "#/campaign/of/pc2"):
            party.wait()
            phone.go(route)
            party.wait()
            yield phone.draw().text
        yield str(phone.device.seating.remote.history)

    assert all(name in each for each in shown())
    party.gm.device.orders.do(SetHidden("pc1", True))
    assert not any(name in each for each in shown())
    party.gm.device.orders.do(DealHandout("paper2", "pc2", "both"))
    assert "兄は生きている" in next(shown())


@every_game
def test_a_handout_dealt_after_the_ending_is_in_the_record_of_those_who_got_it(game_id):
    desk = Desk(state := replace(with_papers(game_id), deals=()))
    given(desk, ending(state))
    desk.now = 500
    given(desk, DealHandout("paper2", "pc2", "both"), DealHandout("paper1", PLAYERS, "public"))
    assert not desk.table.state.campaign.begun
    given(desk, PutScenario())
    (desk.table,) = read_backup(write_backup([desk.table]))
    assert [scenario.time for scenario in desk.table.state.campaign.past] == [0]
    assert readers(desk, "兄は生きている") == ["pc2"]
    assert (readers(desk, "古い地図"), readers(desk, "裏の印")) == ([PLAYERS, "pc1", "pc2"], [])


def test_a_late_handout_survives_a_reload_and_leaves_the_record_by_undo_or_by_being_taken_back():
    tapper = Tapper(state := with_papers("sengensho"))
    for command in (ending(state), DealHandout("paper1", "pc1", "both")):
        tapper.device.orders.do(command)
    assert "裏の印" in tapper.reload().go("#/campaign/1").text
    assert "裏の印" not in tapper.tap("取り消す").text
    tapper.tap("やり直す").device.orders.do(DealHandout("paper1", "pc1", "none"))
    assert ("裏の印" in tapper.draw().text, "古い地図" in tapper.text) == (False, True)


def test_rewriting_the_book_for_next_time_leaves_the_record_as_it_is():
    desk = Desk(state := with_papers("howling"))
    before = record(given(desk, ending(state)), GM)
    given(
        desk,
        Edit(("book", "handouts", "paper1", "text"), "次回の地図"),
        Remove(("book", "handouts", "paper2")),
    )
    assert record(desk, GM) == before


def test_a_secret_shared_after_the_ending_is_in_the_record_even_once_the_session_is_restarted():
    desk, quest = Desk(state := questing()), state.session.scenario.find("quest:belfry")
    given(desk, Grant("pc1", quest.key), ending(state), Share("pc1", quest.key, ("pc2",)))
    assert readers(desk, quest.secret) == ["pc1", "pc2"]
    given(desk, Share("", quest.key, (PLAYERS,)), Restart(), PutScenario())
    assert readers(desk, quest.secret) == [PLAYERS, "pc1", "pc2"]


def test_an_older_record_keeps_a_secret_from_the_room_and_a_hidden_name_from_all():
    state = replace(with_papers("cthulhufica"), campaign=Campaign((PastScenario("鐘", 1, "t1"),)))
    first = state.get("pc1")
    story, roles = (
        (FixedText(f"{first.title}は塔を調べた。"),),
        (PlayedRole("pc1", FixedText(first.full_title)),),
    )
    handouts = (
        KeptHandout(title=FixedText("塔"), secret=FixedText("鐘は無い")),
        KeptHandout(text=FixedText("町の地図")),
    )
    desk = Desk(state)
    desk.table = replace(
        desk.table, archive=Archive({"t1": ArchiveEntry(PlayRecord("", story, roles, handouts))})
    )
    assert (readers(desk, "鐘は無い"), len(readers(desk, "町の地図"))) == (["pc1", "pc2"], 3)
    assert story[0].ja in record(desk, "pc2")
    assert "ある人物は塔を調べた。" in record(given(desk, SetHidden("pc1", True)), "pc2")


def folders(table):
    return [len(folder_of(table.view(viewer), viewer)) for viewer in (PLAYERS, "pc1")]


@every_game
def test_what_a_tables_only_pc_brings_home_is_not_the_rooms(game_id):
    book, deals = Book(handouts=(Handout("paper1", "手紙", "表", "裏"),)), (Deal("paper1", "pc1", True),)
    desk = Desk(load_game(game_id).state(book=book, deals=deals).enrol(with_papers(game_id).get("pc1")))
    table = desk.table
    backup = json.loads(write_backup([table])) | {"version": 1}
    backup["tables"][0]["state"]["deals"] = [{"handout": "paper1", "secret": True}]
    (older,) = read_backup(json.dumps(backup))
    assert folders(table) == folders(older) == [0, 1]
    assert "裏" in Tapper(table.state, "#/folder").text
    bared = table.play(DealHandout("paper1", PLAYERS, "both"), desk.dice, 0)
    assert folders(read_backup(write_backup([bared]))[0]) == [1, 1]
