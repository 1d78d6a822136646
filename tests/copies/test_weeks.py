"""A player's phone and the GM's from one evening to the next, by their screens."""

import json
from pathlib import Path

import pytest

from support.party import Party
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.book import Book, Handout
from takumori.engine.edits import Edit, Insert
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.roster import AddCharacter, CopyCharacter, RemoveCharacter, SetHidden
from takumori.exchange.own_files import SentHandout, character_document, handout_document, link_to
from takumori.exchange.papers import kept_papers
from takumori.saves.documents import dump
from takumori.saves.storage import GROUP_KEY, VISIT_KEY
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario, blank_scenario
from takumori_ui.live.link import host_of

WEEK = 7 * 24 * 3_600_000
every_game = pytest.mark.parametrize("game_id", NAMES)


def seated(game_id="coc6"):
    party = Party(load_game(game_id).sample("ja")[1])
    return party, party.gm, party.join(0)


def edit(phone, who="pc1", **values):
    for name, value in values.items():
        phone.device.orders.do(Edit(("characters", who, name), value))
    return phone.draw()


def end_evening(party, how="keep-group"):
    party.gm.go("#/seats").tap("すべての席を閉じる").tap(how)
    party.wait(1)


def next_week(party, phone):
    party.network.now += WEEK
    party.gm.reload().tap("reopen")
    phone.reload().go("#/roll").tap("return")
    party.wait(2)


def own(phone):
    return [each.sheet for each in phone.device.own.listed()]


def deal(gm, share, name="手紙"):
    if all(each.name != name for each in gm.state.book.handouts):
        gm.device.orders.do(
            Insert(("book", "handouts"), Handout(name=name, text="表の文面", secret="裏の文面"))
        )
    gm.device.orders.do(DealHandout(gm.state.book.handouts[-1].id, "pc1", share))


def route_of(document):
    return "#" + link_to("https://example.org/", document).partition("#")[2]


def has(phone, testid):
    return f'data-testid="{testid}"' in phone.draw().html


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


def test_a_copy_cannot_take_another_pcs_identity():
    party, gm, phone = seated()
    ids, sheet = [pc.lineage.ids for pc in gm.state.pcs], phone.device.seating.seat.view.get("pc1")
    phone.device.seating.remote.send_copy(replace(sheet, lineage=replace(sheet.lineage, ids=ids[0] + ids[1])))
    party.wait(1)
    assert [pc.lineage.ids for pc in gm.state.pcs] == ids


def test_papers_come_home_once_however_they_came():
    party, gm, phone = seated()
    deal(gm, "public")
    end_evening(party)
    phone.tap("leave").go(route_of(handout_document(SentHandout("手紙", "", "裏の文面")))).tap(
        "import-confirm"
    )
    next_week(party, phone)
    deal(gm, "both")
    party.wait(1)
    assert phone.go("#/folder").text.count("裏の文面") == 1
    end_evening(party)
    text = phone.tap("leave").go("#/mine").tap("資料（1）").text
    assert (text.count("表の文面"), text.count("裏の文面")) == (1, 1)
    assert not phone.state.book.handouts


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


def test_an_old_file_brings_its_own_changes_and_undoes_none():
    party, gm, phone = seated()
    old = route_of(character_document("coc6", gm.state.get("pc1")))
    edit(gm, own_san=40)
    end_evening(party)
    edit(phone.tap("leave"), name="改名")
    phone.go(old).tap("import-confirm")
    assert [(each.name, each.san) for each in own(phone)] == [("改名", 40)]
    count = len(edit(gm, age="61").state.pcs)
    gm.go(route_of(character_document("coc6", own(phone)[0]))).tap("import-confirm")
    assert (gm.state.get("pc1").name, gm.state.get("pc1").age, len(gm.state.pcs)) == ("改名", "61", count)


def test_a_backup_makes_no_second_copy():
    party, _, phone = seated()
    deal(party.gm, "both")
    end_evening(party)
    phone.tap("leave").go("#/tables").tap("export-backup")
    assert (
        host_of(party.gm.device).hosting.group[0].invitation.secret.encode()
        not in phone.platform.files[-1][1]
    )
    edit(phone, notes="あとで書いた").fill("import-backup", phone.platform.files[-1])
    assert [each.notes for each in own(phone)] == ["あとで書いた"]
    assert len(kept_papers(phone.platform.storage)) == 1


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


def test_namesakes_that_are_two_are_not_asked_about_again():
    phone = two_namesakes().tap("different").reload()
    assert len(own(phone)) == 2
    assert not has(phone, "namesakes")


def test_a_released_home_table_becomes_one_of_my_characters_with_its_papers():
    data = (Path(__file__).parents[1] / "saves/96f5219/backup-510-handouts.json").read_bytes()
    phone = Tapper(route="#/tables").fill("import-backup", ("backup.json", data))
    sheet, words = phone.state.pcs[0], {each.text for each in phone.state.book.handouts}
    phone.go("#/mine").tap(sheet.full_title).reload()
    assert own(phone) == [sheet]
    assert {each.text for each in kept_papers(phone.platform.storage).values()} == words
    assert len(json.loads(data)["tables"]) == len([t for t in phone.device.tables.store.listings() if t.game])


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


@every_game
def test_one_of_my_characters_is_no_table_for_a_scenario_or_a_second_pc(game_id):
    phone = Tapper(route="#/start/player").tap(f"blank-{game_id}")
    home = phone.table.id
    assert phone.go("#/characters").frame.route == "#/characters/pc1"
    assert "削除" not in phone.tap("その他の操作").text
    phone.go("#/session").fill("import-text", "# 館\n\n## 導入\n\n〈目星〉に成功すると、鍵を見つける。").tap(
        "import-preview"
    )
    if not has(phone, "import-confirm"):
        phone.tap(NAMES[game_id].ja)
    assert phone.tap("import-confirm").table.id != home
    assert not phone.device.tables.store.read(home).state.book.chapters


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


@pytest.mark.parametrize("change", [{"text": "五時に来い"}, {"text": "表の"}, {"name": "置き手紙"}])
def test_a_corrected_handout_takes_the_old_ones_place(change):
    party, gm, phone = seated()
    deal(gm, "both")
    end_evening(party)
    next_week(party, phone.tap("leave"))
    gm.device.orders.do(Edit(("book", "handouts", gm.state.book.handouts[-1].id, *change), *change.values()))
    party.wait(1)
    assert phone.go("#/folder").text.count("裏の文面") == 1
    end_evening(party)
    now, kept = gm.state.book.handouts[-1], kept_papers(phone.platform.storage).values()
    assert [(each.title, each.text, each.secret) for each in kept] == [(now.name, now.text, now.secret)]


def test_two_papers_of_one_title_stay_two():
    party, gm, phone = seated()
    for text in ("一通目", "二通目"):
        gm.device.orders.do(Insert(("book", "handouts"), Handout(name="手紙", text=text)))
        deal(gm, "public")
        end_evening(party)
        next_week(party, phone.tap("leave"))
    end_evening(party)
    assert sorted(each.text for each in kept_papers(phone.platform.storage).values()) == ["一通目", "二通目"]


def test_of_two_doubles_the_one_with_a_player_stays():
    party, gm, phone = seated()
    gm.device.orders.do(AddCharacter(replace(gm.state.get("pc1"), own_san=50)))
    double = gm.state.pcs[-1].id
    assert has(gm.go("#/characters"), "doubles")
    gm.go(f"#/characters/{double}").tap("その他の操作").tap("重複をまとめる").tap("compare")
    gm.tap("keep-theirs").tap("merge")
    party.wait(1)
    assert phone.device.seating.seat.view.get("pc1").san == 50


def test_a_blank_sheet_that_was_left_is_used_again():
    phone = Tapper()
    for _ in range(2):
        phone.go("#/start/player").tap("blank-howling")
    assert len(own(phone)) == 1
    assert "区分" not in phone.text


def load_and_deal(gm, text, secret=""):
    book = Book(handouts=(Handout("paper1", "HO1", text, secret),))
    gm.device.orders.do(PutScenario.of(replace(blank_scenario("coc6"), book=book)))
    gm.device.orders.do(DealHandout("paper1", "pc1", "both"))


def papers(phone):
    return [(each.text, each.secret) for each in kept_papers(phone.platform.storage).values()]


def test_the_papers_of_a_scenario_that_was_put_away_go_home_apart_from_the_next_ones():
    party, gm, phone = seated()
    load_and_deal(gm, "あなたは探偵だ。", "犯人は兄")
    party.wait(1)
    load_and_deal(gm, "あなたは探偵だ。今回は船の上。")
    party.wait(1)
    phone.reload()
    end_evening(party)
    assert papers(phone) == [("あなたは探偵だ。", "犯人は兄"), ("あなたは探偵だ。今回は船の上。", "")]


def test_a_paper_that_was_taken_back_does_not_go_home():
    party, gm, phone = seated()
    for share in ("both", "none"):
        deal(gm, share)
        party.wait(1)
    end_evening(party)
    assert papers(phone) == []


def test_one_characters_secret_is_not_filed_under_another():
    party, gm, phone = seated()
    deal(gm, "both")
    gm.device.orders.do(DealHandout(gm.state.book.handouts[-1].id, "pc2", "public"))
    end_evening(party, "close-seats")
    party.join(1, phone.tap("leave"))
    end_evening(party)
    assert papers(phone) == [("表の文面", "裏の文面"), ("表の文面", "")]


def test_a_seat_that_was_held_for_an_evening_is_no_mistake():
    party, _, phone = seated()
    party.network.now += WEEK
    phone.reload()
    party.wait(2)
    assert [each.name for each in own(party.join(1, phone))] == [party.gm.state.get("pc1").name]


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


def test_a_saved_link_can_be_opened_at_an_empty_seat():
    party = Party(load_game("coc6").state())
    link = route_of(character_document("coc6", load_game("coc6").character(name="よその人")))
    party.join(0).go(link).tap("bring-preview").tap("bring")
    party.wait(1)
    assert [pc.name for pc in party.gm.state.pcs] == ["よその人"]
