"""What an empty seat is offered, and what picking does."""

import pytest

from ready_made.rolls import FIRST_ROLL, has_rolled
from support.party import Party
from takumori.base.records import replace
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.documents import dump
from takumori.scenario.ready_made import AddReadyMade, of_game
from takumori.table.seat import Refused


def table_with_own_pcs():
    one, two = of_game("coc6", "ja")[:2]
    sheets = (
        replace(one, id="sheet1", name="久我 誠一郎 (くが せいいちろう)", notes="KPだけの秘密"),
        replace(two, id="sheet2", name="交代要員", hidden=True),
        replace(two, id="sheet3", name="黒幕", side="enemy"),
    )
    return Party(load_game("coc6").state(book_sheets=sheets), "#/seats")


def received(phone):
    return dump(phone.device.seating.remote.raw)


@pytest.mark.parametrize("game_id", NAMES)
def test_three_taps_lead_from_an_invitation_to_the_first_roll(game_id):
    party = Party(load_game(game_id).state(), "#/seats")
    phone = party.phone(route=party.invite(0)).tap("join")
    party.wait()
    phone.tap("pick-ready2")
    party.wait()
    assert phone.frame.route == "#/characters/pc1"
    assert party.gm.state.pcs == (replace(of_game(game_id, "ja")[1], id="pc1"),)
    phone.tap(FIRST_ROLL[game_id])
    party.wait()
    assert has_rolled(party.gm)


def test_a_seat_knows_only_names_until_it_has_picked_and_never_the_notes():
    party = table_with_own_pcs()
    first, second = party.join(0), party.join(1)
    assert first.find("pick-sheet1").text == "久我 誠一郎 記者"
    for secret in ("KPだけの秘密", "交代要員", "黒幕", "言いくるめ"):
        assert secret not in received(first)
    first.tap("pick-sheet1")
    party.wait()
    assert "言いくるめ" in first.text
    assert "言いくるめ" not in received(second)
    assert "KPだけの秘密" not in received(first) + received(second)
    assert "もう卓にいます" in second.find("pick-sheet1").text


@pytest.mark.parametrize("sheet", ["sheet1", "ready1"])
def test_of_two_who_pick_the_same_at_once_the_second_picks_again(sheet):
    party = table_with_own_pcs()
    first, second = party.join(0), party.join(1)
    first.tap(f"pick-{sheet}")
    second.tap(f"pick-{sheet}")
    party.wait()
    assert len(party.gm.state.pcs) == 1
    assert "もう卓にいます" in second.find("notice").text
    second.tap("pick-ready3")
    party.wait()
    assert second.frame.route == "#/characters/pc2"


def test_what_is_not_offered_is_refused_like_what_never_was():
    party, answers = table_with_own_pcs(), []
    phone = party.join(0)
    for sheet in ("sheet2", "sheet3", "sheet9"):
        phone.device.seating.remote.bring(AddReadyMade(sheet), answers.append)
        party.wait()
    assert len(answers) == 3
    assert len(set(answers)) == 1
    assert isinstance(answers[0], Refused)
    assert not party.gm.state.characters
