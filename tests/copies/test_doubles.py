"""Namesakes are asked about, and doubles are merged."""

import pytest

from support.evenings import deal, end_evening, has, own, route_of, seated
from support.party import Party
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.tables import RandomTable
from takumori.engine.edits import Edit, Insert
from takumori.engine.game import load_game
from takumori.engine.kit import Favourite
from takumori.engine.roster import AddCharacter, CopyCharacter, SetHidden
from takumori.exchange.own_files import character_document
from takumori.saves.documents import dump


def test_bringing_it_again_waits_for_the_gm_and_makes_no_double():
    party, gm, phone = seated()
    count, name = len(gm.state.pcs), gm.state.get("pc1").full_title
    end_evening(party, "close-seats")
    deal(gm, "both")
    party.join(count, phone.tap("leave")).tap(name).tap("bring")
    party.wait(1)
    assert has(phone, "awaits-seat")
    assert "裏の文面" not in str(phone.storage)
    gm.tap("review").tap("turn-away")
    party.wait(1)
    assert "断りました" in phone.text
    phone.tap(name).tap("bring")
    party.wait(1)
    gm.tap("review").tap("accept")
    party.wait(2)
    assert (phone.device.seating.viewer, len(gm.state.pcs)) == ("pc1", count)


@pytest.mark.parametrize("is_same", [True, False])
def test_a_namesake_with_no_common_identity_is_asked_about(is_same):
    party = Party(load_game("coc6").sample("ja")[1])
    gm, count = party.gm, len(party.gm.state.pcs)
    phone, old = party.join(count), replace(load_game("coc6").sample("ja")[1].get("pc1"), age="77")
    phone.fill("bring-file", ("a.json", dump(character_document("coc6", old)).encode())).tap("bring")
    party.wait(1)
    assert not has(gm.tap("review"), "accept")
    (gm.tap("卓にいる") if is_same else gm.tap("別の新しいPC")).tap("accept")
    party.wait(2)
    assert gm.state.get(phone.device.seating.viewer).age == "77"
    assert len(gm.state.pcs) == count + (not is_same)


def test_a_hidden_namesake_causes_no_wait():
    party = Party(load_game("coc6").sample("ja")[1])
    party.gm.device.orders.do(SetHidden("pc1", True))
    phone, old = party.join(len(party.gm.state.pcs)), load_game("coc6").sample("ja")[1].get("pc1")
    phone.fill("bring-file", ("a.json", dump(character_document("coc6", old)).encode())).tap("bring")
    party.wait(1)
    assert phone.device.seating.viewer == party.gm.state.pcs[-1].id


def two_namesakes():
    phone, sheet = Tapper(), load_game("coc6").sample("ja")[1].get("pc1")
    for age in ("20", "21"):
        phone.go(route_of(character_document("coc6", replace(sheet, age=age))))
        (phone.tap("新しいPC") if own(phone) else phone).tap("import-confirm")
    return phone


def test_namesakes_on_a_phone_are_merged_by_asking():
    phone = two_namesakes().tap("same").tap("keep-theirs").tap("merge")
    assert len(own(phone)) == 1
    assert len(own(phone)[0].lineage.ids) == 2


def test_merging_keeps_the_favourites_random_tables_and_palettes_of_both():
    phone = two_namesakes()
    for number, each in enumerate(phone.device.own.listed()):
        phone.device.own.open(each.table)
        for command in (
            Insert(("kit", "favourites"), Favourite("1D100")),
            Insert(("kit", "favourites"), Favourite(f"2D6+{number}")),
            Insert(("kit", "tables"), RandomTable(f"表{number}", "", "晴れ\n雨")),
            Edit(("kit", "palette"), f"1D4\n3D6+{number}"),
        ):
            phone.device.orders.do(command)
    phone.go("#/mine").tap("same").tap("keep-theirs").tap("merge")
    (merged,) = phone.reload().device.own.listed()
    kit = phone.device.tables.store.read(merged.table).state.kit
    assert sorted(each.name for each in kit.favourites) == ["1D100", "2D6+0", "2D6+1"]
    assert sorted(each.name for each in kit.tables) == ["表0", "表1"]
    assert sorted(kit.palette.split()) == ["1D4", "3D6+0", "3D6+1"]


def test_namesakes_that_are_two_are_not_asked_about_again():
    phone = two_namesakes().tap("different").reload()
    assert len(own(phone)) == 2
    assert not has(phone, "namesakes")


def test_a_tables_doubles_merge_with_their_handouts():
    gm = Tapper.sample("coc6")
    count = len(gm.state.pcs)
    deal(gm, "both")
    gm.device.orders.do(CopyCharacter("pc1"))
    stays = gm.state.pcs[-1].id
    gm.go(f"#/characters/{stays}").tap("その他の操作").tap("重複をまとめる").tap("compare").tap(
        "keep-ours"
    ).tap("merge")
    assert len(gm.state.pcs) == count
    assert [each.secret for each in gm.table.view(stays).book.handouts] == ["裏の文面"]


def test_of_two_doubles_the_one_with_a_player_stays():
    party, gm, phone = seated()
    gm.device.orders.do(AddCharacter(replace(gm.state.get("pc1"), own_san=50)))
    double = gm.state.pcs[-1].id
    assert has(gm.go("#/characters"), "doubles")
    gm.go(f"#/characters/{double}").tap("その他の操作").tap("重複をまとめる").tap("compare")
    gm.tap("keep-theirs").tap("merge")
    party.wait(1)
    assert phone.device.seating.seat.view.get("pc1").san == 50


@pytest.mark.parametrize("is_same", [True, False])
def test_a_namesake_at_home_is_asked_about_on_sitting_down(is_same):
    party = Party(load_game("coc6").sample("ja")[1])
    old = replace(load_game("coc6").sample("ja")[1].get("pc1"), notes="家で書いた")
    phone = party.join(0, party.phone().go(route_of(character_document("coc6", old))).tap("import-confirm"))
    phone.tap("same").tap("merge") if is_same else phone.tap("different")
    party.wait(2)
    assert not has(phone.reload(), "namesakes")
    if is_same:
        assert party.gm.draw().tap("review").tap("accept").state.get("pc1").notes == "家で書いた"
    end_evening(party)
    assert len(own(phone)) == 2 - is_same


def test_merging_deletes_no_table_that_has_more_than_the_double():
    game = load_game("coc6")
    sheet = game.sample("ja")[1].get("pc1")
    phone = Tapper(game.state(enemy_list=(game.character(name="食屍鬼", side="enemy"),)).enrol(sheet))
    table = phone.table.id
    phone.device.own.begin("coc6", sheet)
    phone.go("#/mine").tap("same").tap("merge")
    assert [each.name for each in phone.device.tables.store.read(table).state.enemy_list] == ["食屍鬼"]
    assert len(own(phone)) == 1
    assert not has(phone, "namesakes")
