"""A player's phone and the GM's from one evening to the next, by their screens."""

import pytest

from support.evenings import WEEK, deal, edit, end_evening, every_game, has, next_week, own, route_of, seated
from support.party import Party
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.game import load_game
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.exchange.own_files import character_document
from takumori.saves.storage import GROUP_KEY, VISIT_KEY


@every_game
def test_the_second_week_needs_no_code_and_keeps_both_sides_changes(game_id):
    party, gm, phone = seated(game_id)
    end_evening(party)
    assert not party.network.relays[0].url
    edit(phone.tap("leave"), notes="家で書いた")
    edit(gm, player="あおい").device.tables.rename("改名した卓")
    next_week(party, phone)
    assert has(phone, "awaits-review")
    assert gm.state.get("pc1").notes != "家で書いた"
    assert "家で書いた" in gm.tap("review").text
    gm.tap("accept")
    party.wait(1)
    assert not has(phone, "awaits-review")
    end_evening(party)
    (sheet,) = own(phone)
    assert (sheet.notes, sheet.player) == (gm.state.get("pc1").notes, "あおい") == ("家で書いた", "あおい")
    assert "改名した卓" in phone.tap("leave").go("#/mine").find("return").text


def test_a_sheet_that_was_not_changed_at_home_troubles_nobody():
    party, gm, phone = seated()
    end_evening(party)
    edit(edit(phone.tap("leave"), age="99"), age=gm.state.get("pc1").age)
    actions = gm.table.log.last_number
    next_week(party, phone)
    assert not has(gm, "waiting-copy")
    assert gm.table.log.last_number == actions
    edit(gm, age="50")
    end_evening(party)
    assert [each.age for each in own(phone)] == ["50"]


def test_a_field_that_both_changed_waits_at_home_with_both_values():
    party, gm, phone = seated()
    end_evening(party)
    edit(phone.tap("leave"), own_san=70)
    next_week(party, phone)
    edit(gm, own_san=40)
    end_evening(party)
    phone.tap("leave").reload().tap("compare")
    assert [phone.find(side).text.split()[0] for side in ("keep-ours", "keep-theirs")] == ["70", "40"]
    assert "aria-disabled" in phone.find("merge").attributes
    assert phone.tap("keep-theirs").tap("merge").state.own_character.san == 40
    assert not has(phone, "came-home")


def test_the_gm_can_turn_one_change_down():
    party, gm, phone = seated()
    san = gm.state.get("pc1").san
    end_evening(party)
    edit(phone.tap("leave"), own_san=99, notes="家で書いた")
    next_week(party, phone)
    gm.tap("review").fill("SAN", False).tap("accept")
    party.wait(12)
    assert (gm.state.get("pc1").san, gm.state.get("pc1").notes) == (san, "家で書いた")
    assert not has(gm, "waiting-copy")


def test_a_gm_who_reloads_is_sent_the_copy_again():
    party, gm, phone = seated()
    end_evening(party)
    edit(phone.tap("leave"), notes="家で書いた")
    next_week(party, phone)
    gm.reload()
    party.wait(12)
    assert has(gm, "waiting-copy")


def test_last_weeks_farewell_played_again_closes_nothing():
    party, _, phone = seated()
    start = len(party.network.sent)
    end_evening(party)
    recorded = party.network.sent[start:]
    next_week(party, phone.tap("leave"))
    for message in recorded:
        party.network.carry(*message)
    party.wait(1)
    assert phone.frame.live


def test_a_phone_that_never_left_the_closed_seat_goes_back_to_it():
    party, _, phone = seated()
    end_evening(party)
    next_week(party, phone)
    assert phone.frame.live


def test_ended_invitations_leave_no_way_back():
    party, _, phone = seated()
    end_evening(party)
    next_week(party, phone.tap("leave"))
    end_evening(party, "close-seats")
    assert not has(phone.tap("leave"), "return")
    assert not any(key.startswith(GROUP_KEY) for key in phone.storage)


def test_a_copy_cannot_take_another_pcs_identity():
    party, gm, phone = seated()
    ids, sheet = [pc.lineage.ids for pc in gm.state.pcs], phone.device.seating.seat.view.get("pc1")
    phone.device.seating.remote.send_copy(replace(sheet, lineage=replace(sheet.lineage, ids=ids[0] + ids[1])))
    party.wait(1)
    assert [pc.lineage.ids for pc in gm.state.pcs] == ids


def test_with_no_room_leaving_starts_with_a_file():
    party, gm, phone = seated()
    deal(gm, "both")
    edit(gm, own_san=33)
    party.wait(1)
    storage = phone.platform.storage
    storage.remove("takumori:screen")
    storage.capacity = storage.used() + 100
    end_evening(party)
    assert "保存しました" not in phone.reload().find("seat-banner").text
    phone.tap("leave")
    assert VISIT_KEY in phone.storage
    assert "data-hold" in phone.find("leave-saved").attributes
    phone.tap("save-character").tap("saved").tap("leave-saved")
    assert [each.san for each in own(phone)] == [33]  # The visit's own room was enough.
    other = Tapper(route="#/import").fill("import-file", phone.platform.files[-1]).tap("import-confirm")
    assert other.state.own_character.lineage.is_one_with(gm.state.get("pc1").lineage)
    assert "裏の文面" in other.go("#/folder").text


def test_on_plain_http_the_phone_does_not_claim_to_keep_it():
    party, _, phone = seated()
    phone.platform.state = phone.platform.state._replace(secure=False)
    end_evening(party)
    assert "今回かぎり" in phone.find("seat-banner").text
    assert "data-tap" in phone.tap("leave").tap("QRコード").tap("閉じる").find("leave-saved").attributes


@pytest.mark.parametrize("command", [RemoveCharacter("pc1"), SetHidden("pc1", True)])
def test_a_pc_that_the_gm_tidies_away_still_goes_home(command):
    party, gm, phone = seated()
    deal(edit(gm, own_san=58), "both")
    party.wait(1)
    gm.device.orders.do(command)
    party.wait(1)
    phone.reload()
    party.wait(1)
    end_evening(party)
    assert phone.tap("leave").state.own_character.san == 58
    assert "裏の文面" in phone.go("#/folder").text


def test_taking_a_seat_back_erases_a_deleted_pc_too():
    party, gm, phone = seated()
    name = gm.state.get("pc1").name
    gm.device.orders.do(RemoveCharacter("pc1"))
    party.wait(1)
    gm.go("#/seats").tap("の招待を取り消す").tap("take-back")
    party.wait(1)
    assert name not in str(phone.tap("leave").storage)


def test_two_tables_of_one_name_each_keep_their_seat():
    party, _, phone = seated()
    end_evening(party)
    party.gm = party.phone(load_game("coc6").state())
    party.join(0, phone.tap("leave")).tap(own(phone)[0].full_title).tap("bring")
    party.wait(2)
    end_evening(party)
    assert phone.tap("leave").html.count('data-testid="return"') == 2


def test_an_open_question_holds_back_nothing_else():
    party, gm, phone = seated()
    end_evening(party)
    edit(phone.tap("leave"), age="99")
    next_week(party, phone)
    gm.tap("review").fill("年齢", False).tap("accept")
    edit(gm, own_san=55, notes="卓で書いた")
    end_evening(party)
    assert [(each.age, each.san) for each in own(phone)] == [("99", 55)]
    assert not phone.tap("leave").table.past
    assert "採用されなかった" in phone.tap("compare").find("question").text
    edit(phone.tap("keep-theirs").tap("merge"), notes="続きを書いた")
    next_week(party, phone)
    assert gm.tap("review").tap("accept").state.get("pc1").notes == "続きを書いた"


def test_an_edit_while_a_question_is_open_is_not_lost():
    party, gm, phone = seated()
    end_evening(party)
    edit(phone.tap("leave"), age="99")
    next_week(party, phone)
    edit(gm, age="50", notes="卓で書いた")
    end_evening(party)
    edit(phone.tap("leave"), notes="続きを書いた")
    assert phone.tap("compare").html.count('data-testid="question"') == 1
    assert phone.tap("keep-theirs").tap("merge").state.own_character.notes == "続きを書いた"


def test_the_gm_sees_the_numbers_that_follow():
    party, gm, phone = seated()
    end_evening(party)
    edit(phone.tap("leave"), power=18)
    next_week(party, phone)
    assert "→ 90" in gm.tap("review").find("outcome").text
    assert not has(gm.fill("POW", False), "outcome")


def test_a_seat_that_was_held_for_an_evening_is_no_mistake():
    party, _, phone = seated()
    party.network.now += WEEK
    phone.reload()
    party.wait(2)
    assert [each.name for each in own(party.join(1, phone))] == [party.gm.state.get("pc1").name]


def test_a_saved_link_can_be_opened_at_an_empty_seat():
    party = Party(load_game("coc6").state())
    link = route_of(character_document("coc6", load_game("coc6").character(name="よその人")))
    party.join(0).go(link).tap("bring-preview").tap("bring")
    party.wait(1)
    assert [pc.name for pc in party.gm.state.pcs] == ["よその人"]
