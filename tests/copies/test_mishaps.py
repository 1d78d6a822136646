"""What the simulated year has run into, each by its shortest way."""

from itertools import permutations
from unittest.mock import Mock

import pytest

from support.campaigns import ending
from support.party import Party
from takumori.base.records import replace
from takumori.copies.commands import MeetCopy
from takumori.copies.meeting import Answer, Meeting
from takumori.engine.book import Book, Handout
from takumori.engine.edits import Edit
from takumori.engine.events import GM
from takumori.engine.game import load_game
from takumori.engine.history import HistoryEntry
from takumori.engine.roster import AddCharacter
from takumori.exchange.own_files import SentHandout
from takumori.exchange.papers import keep_papers, kept_papers, one_side
from takumori.saves.archive import archive_keys
from takumori.saves.storage import CAPACITY, MemoryStorage
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario
from takumori.table.recall import history_of
from takumori.table.table import UndoStep


def party_of_one():
    party = Party(load_game("coc6").sample("ja")[1])
    return party, party.gm


def edit(phone, **values):
    for name, value in values.items():
        phone.device.orders.do(Edit(("characters", "pc1", name), value))
    return phone.state.get("pc1")


def lose_at_a_reload(gm, play):
    gm.platform.storage.capacity = 0
    result = play()
    assert gm.device.tables.unsaved
    gm.platform.storage.capacity = CAPACITY
    gm.reload()
    return result


@pytest.mark.parametrize("lost", [{"notes": "卓で"}, {"age": "40", "notes": "卓で"}])
def test_a_table_does_not_claim_to_have_seen_what_it_failed_to_save(lost):
    party, gm = party_of_one()
    edit(gm, player="あおい")
    taken_home = lose_at_a_reload(gm, lambda: edit(gm, **lost))
    party.wait(5)
    later = edit(gm, occupation="記者")
    assert not later.lineage.covers(taken_home.lineage)
    assert {each.path: each.is_question for each in Meeting(later, taken_home).differences} == dict.fromkeys(
        lost, False
    )
    assert [each.path for each in Meeting(taken_home, edit(gm, notes="翌週")).questions] == ["notes"]


def test_an_undo_at_a_table_that_cannot_save_still_reaches_the_phones():
    _, gm = party_of_one()
    before = edit(gm, notes="もと")
    gm.platform.storage.capacity = 0
    taken_home = edit(gm, notes="誤り")
    gm.device.history.undo()
    meeting = Meeting(taken_home, gm.state.get("pc1"))
    assert (meeting.questions, meeting.merged().notes) == ([], before.notes)


def test_a_pc_that_was_never_saved_leaves_its_identity_to_nobody():
    _, gm = party_of_one()

    def add(name):
        gm.device.orders.do(AddCharacter(gm.table.game.character(name=name)))
        return gm.state.pcs[-1]

    first, second = lose_at_a_reload(gm, lambda: add("先の人")), add("後の人")
    assert first.id == second.id
    assert not first.lineage.is_one_with(second.lineage)


def test_the_paper_of_a_scenario_that_was_never_saved_is_not_corrected_by_the_next():
    party, gm = party_of_one()
    phone = party.join(0)

    def evening(text):
        gm.device.orders.do(PutScenario(book=Book(handouts=(Handout("paper1", "HO1", text),))))
        gm.device.orders.do(DealHandout("paper1", "pc1", "public"))
        party.wait(6)
        assert phone.device.connection.link.settle()

    lose_at_a_reload(gm, lambda: evening("先の話"))
    evening("次の話")
    kept = kept_papers(phone.platform.storage).values()
    assert [each.text for each in kept if each.title == "HO1"] == ["先の話", "次の話"]


def test_an_edit_is_later_than_what_was_taken_while_a_question_waits_whatever_the_clock():
    party, gm = party_of_one()
    phone = party.phone()
    phone.platform.now = lambda: party.network.now / 1000 - 3_600
    phone.device.own.begin("coc6", gm.state.get("pc1"))
    edit(phone, notes="家で")
    from_the_table = edit(gm, notes="卓で", age="40")
    phone.device.own.keep("coc6", from_the_table)
    (held,) = phone.device.own.listed()
    assert held.sheet.age == "40"
    edit(phone, age="41")
    phone.device.own.answer(held, held.arrivals[0], (Answer("notes", "theirs"),))
    phone.device.own.keep("coc6", edit(gm, player="あおい"))
    meeting = Meeting(gm.state.get("pc1"), phone.state.get("pc1"))
    assert (meeting.questions, meeting.merged().age) == ([], "41")


def test_no_undo_is_left_at_home_that_the_next_homecoming_would_reverse():
    party, gm = party_of_one()
    phone = party.phone()
    phone.device.own.begin("coc6", gm.state.get("pc1"))
    gm.device.orders.do(MeetCopy("pc1", edit(phone, notes="家で")))
    phone.device.own.keep("coc6", gm.state.get("pc1"))
    assert phone.table.past
    edit(gm, notes="誤り")
    gm.device.history.undo()
    phone.device.own.keep("coc6", gm.state.get("pc1"))
    assert (phone.state.get("pc1").notes, phone.table.past) == ("家で", ())


def test_a_scenario_played_elsewhere_reaches_a_table_that_has_played_since():
    party, gm = party_of_one()
    gm.device.orders.do(ending(gm.state, "この卓の話"))
    phone = party.phone()
    phone.device.own.keep("coc6", replace(gm.state.get("pc1"), history=(HistoryEntry("よその話", 1),)))
    party.join(0, phone)
    party.wait(2)
    assert [each.name for each in history_of(gm.table, GM, "pc1")] == ["よその話", "この卓の話"]
    stored = gm.state.campaign.brought
    phone.reload()
    party.wait(2)
    assert gm.state.campaign.brought == stored


def test_a_secret_that_comes_alone_joins_its_own_public_side_and_no_namesakes():
    papers = [SentHandout("HO1", f"第{n}話の表", f"第{n}話の裏") for n in (1, 2)]
    for sides in permutations(one_side(paper, side) for paper in papers for side in ("public", "secret")):
        storage = MemoryStorage()
        keep_papers(storage, sides, 0)
        assert sorted(kept_papers(storage).values(), key=lambda each: each.text) == papers


def test_making_room_again_does_not_rebuild_every_step_of_undo_again():
    _, gm = party_of_one()
    gm.device.orders.do(ending(gm.state, "終わった話"))
    recall = Mock(return_value=gm.state)
    table = replace(gm.table, state=gm.table.undo().state, past=(), future=(UndoStep(1, recall),))
    assert archive_keys(table) == archive_keys(table) == {gm.state.campaign.past[0].key}
    assert recall.call_count == 1
