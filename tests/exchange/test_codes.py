"""Handouts from the GM's screen to a player's folder, by QR code."""

import base64
import zlib
from unittest.mock import ANY

import pytest

from support.codes import all_shown, long_text, scan, shown, with_handout
from support.party import Party
from support.tapper import Tapper
from takumori.engine.registry import NAMES
from takumori.exchange.code_parts import PART_LIMIT, PART_SIZE, split_link
from takumori.exchange.own_files import SentHandout
from takumori.exchange.papers import kept_papers
from takumori.exchange.reading import read_anything
from takumori.saves.storage import PAPER_KEY
from takumori.systems.investigation.board import board_of
from takumori.systems.investigation.flow import StartPhase
from takumori.systems.investigation.overrides import SetRemaining

TEXT, SECRET = "行き先がない。", "裏に名前がある。"


def giving(state=None, name="切符"):
    return Tapper(state or with_handout()).tap("メニュー").tap("渡す・招待").tap(name)


def papers(phone):
    return list(kept_papers(phone.platform.storage).values())


def route_of(link):
    return link[link.index("#") :]


@pytest.mark.parametrize("game_id", NAMES)
def test_a_code_holds_only_the_chosen_side_and_opens_on_the_public_one(game_id):
    gm = giving(with_handout(game_id))
    assert read_anything(shown(gm)) == [SentHandout("切符", TEXT)]
    assert read_anything(shown(gm.tap("両方"))) == [SentHandout("切符", TEXT, SECRET)]
    assert read_anything(shown(gm.tap("秘密"))) == [SentHandout("切符", "", SECRET, back_of=ANY)]
    gm.tap("閉じる").tap("シナリオを読む").tap("give-qr")
    assert read_anything(shown(gm)) == [SentHandout("切符", TEXT)]


def test_a_found_clue_has_a_code_for_the_gm_alone():
    gm = Tapper.sample("coc6", "#/session")
    gm.device.orders.do(StartPhase(gm.state.session.scenario.phases[0].id))
    item = board_of(gm.state).pending()[0]
    gm.device.orders.do(SetRemaining(item.id, 0, "pc1"))
    title, state = item.name, gm.state
    assert read_anything(shown(gm.draw().tap(title).tap("give-qr"))) == [SentHandout(title, item.content)]
    assert "give-qr" not in Tapper(state, "#/session", viewer="players").tap("調査").tap(title).html


def test_a_quests_secret_can_be_given_before_anyone_finds_it():
    gm = Tapper.sample("cthulhufica", "#/session")
    quest = gm.state.session.scenario.quests[0]
    gm.tap("秘密").tap(quest.name).tap("give-qr").tap("秘密")
    assert read_anything(shown(gm)) == [SentHandout(quest.name, "", quest.secret, back_of=ANY)]


def test_a_phone_with_no_table_keeps_a_handout_once_and_can_delete_it():
    gm, phone = giving(), Tapper()
    public, secret, both = shown(gm), shown(gm.tap("秘密")), shown(gm.tap("両方"))
    assert TEXT in scan(phone, public).text
    assert "もう持っています" in scan(phone, public).text
    assert papers(scan(phone, secret)) == [SentHandout("切符", TEXT, SECRET)]
    assert papers(scan(scan(phone, both), public)) == [SentHandout("切符", TEXT, SECRET)]
    assert SECRET in phone.go("#/roll").reload().tap("メニュー").tap("手元の資料").text
    assert papers(phone.tap("「切符」を削除").tap("削除")) == []


def test_a_link_of_the_first_release_is_previewed_and_then_kept():
    document = '{"takumori":"handout","version":1,"handout":{"title":"Note","text":"Run."}}'
    phone = Tapper(route=f"#/import/{base64.urlsafe_b64encode(zlib.compress(document.encode())).decode()}")
    assert "Run." in phone.text
    assert papers(phone) == []
    assert papers(phone.tap("import-confirm")) == [SentHandout("Note", "Run.")]


def test_parts_come_in_any_order_and_another_set_is_refused():
    text = long_text(700)
    first, *others = all_shown(giving(with_handout(text=text)))
    stray = all_shown(giving(with_handout(text=long_text(700, seed=1))))[0]
    phone = scan(scan(Tapper(), others[-1]), others[-1])
    assert f"{len(others) + 1}枚中1枚" in phone.find("scan-progress").text
    assert "続きのQRコードではありません" in scan(phone, stray).find("scan-fault").text
    for link in (first, *others[:-1]):
        scan(phone, link)
    assert papers(phone) == [SentHandout("切符", text)]
    assert "枚中1枚" in scan(phone, stray).text
    assert "scan-progress" not in phone.tap("最初からやり直す").html


def test_a_phones_own_camera_gathers_parts_across_tabs():
    text, phone = long_text(700), Tapper()
    links = all_shown(giving(with_handout(text=text)))
    phone.go(route_of(all_shown(giving(with_handout(text=long_text(700, seed=1))))[0]))
    assert "続きのQRコードではありません" in phone.go(route_of(links.pop())).text
    phone.tap("最初からやり直す")
    for link in links:
        phone = Tapper(route=route_of(link), platform=phone.platform)
    assert papers(phone.tap("import-confirm")) == [SentHandout("切符", text)]


def test_parts_that_do_not_add_up_are_refused_and_so_are_too_many():
    *links, last = all_shown(giving(with_handout(text=long_text(700))))
    phone = Tapper()
    for link in (*links, last[:-5]):
        scan(phone, link)
    assert "正しく読み取れません" in phone.text
    assert papers(phone) == []
    assert split_link("#/import/" + "A" * (PART_LIMIT * PART_SIZE + 1)) == []


@pytest.mark.parametrize(
    "text",
    ["https://example.org/<b>", "javascript:alert(1)", "https://example.org/#/join/abc", "#/import/csv"],
)
def test_a_foreign_code_is_only_shown(text):
    phone = scan(Tapper(), text)
    assert phone.find("scan-text").text == text
    assert phone.frame.route == "#/join"
    assert [each for each in phone.controls() if each.attributes.get("href") == text] == []


def test_a_character_is_previewed_and_an_invitation_asks_first():
    owner = Tapper.sample("howling", "#/characters/pc1")
    phone = scan(Tapper.sample("howling"), shown(owner.tap("その他の操作").tap("書き出").tap("QRコード")))
    assert phone.frame.route == "#/import"
    assert owner.state.get("pc1").name in phone.text

    party = Party(with_handout())
    phone = party.phone(route="#/join").tap("scan")
    scan(phone, shown(party.gm.go("#/seats").tap("invite")))
    assert phone.device.connection.link is None
    phone.tap("join")
    party.wait()
    assert phone.device.seating.viewer == "pc1"


def test_a_phone_at_a_live_seat_takes_a_handout_by_scanner_or_link():
    gm, phone = giving(), Party(with_handout()).seat("pc1")
    assert TEXT in scan(phone, shown(gm)).text
    assert SECRET in phone.go(route_of(shown(gm.tap("両方")))).tap("import-confirm").text


def test_a_phone_that_is_turned_round_does_not_show_its_owners_papers():
    phone = scan(Tapper.sample("howling"), shown(giving()))
    assert TEXT not in phone.tap("プレイヤーに見せる").go("#/folder").html


def test_a_full_storage_says_so_and_a_damaged_paper_harms_no_other():
    phone = scan(Tapper(), shown(gm := giving()))
    phone.platform.storage.set(f"{PAPER_KEY}0", "{")
    phone.platform.storage.capacity = 0
    assert "保存できませんでした" in scan(phone, shown(gm.tap("両方"))).text
    assert papers(phone) == [SentHandout("切符", TEXT)]


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("NotAllowedError", "許可"),
        ("NotFoundError", "見つかりません"),
        ("insecure", "HTTPS"),
        ("Other", "起動"),
    ],
)
def test_a_camera_that_fails_says_why(reason, words):
    phone = Tapper().tap("メニュー").tap("読み取る・参加")
    camera = next(each for each in phone.top.walk() if each.tag == "video")
    assert words in phone.send(camera.attributes["data-fault"], reason).find("no-camera").text
    assert "<video" in phone.tap("もう一度試す").html


@pytest.mark.parametrize(("route", "field"), [("#/tables", "import-backup"), ("#/import", "import-file")])
def test_the_folder_is_in_a_backup(route, field):
    phone = scan(Tapper(), shown(giving().tap("両方"))).go("#/tables").tap("export-backup").finish_work()
    other = Tapper()
    for _ in range(2):
        if "import-confirm" in other.go(route).fill(field, phone.platform.files[-1]).html:
            other.tap("import-confirm")
    assert papers(other) == [SentHandout("切符", TEXT, SECRET)]
