"""Links on their way through LINE and Safari to the app on the home screen."""

import pytest

from support.codes import all_shown, long_text, scan, shown, with_handout
from support.party import Party
from support.tapper import Tapper

QUERY = "?openExternalBrowser=1"
ARRIVED = {"invitation": "join", "handout": "import-confirm", "character": "import-confirm"}
kinds = pytest.mark.parametrize("kind", ARRIVED)


def sender(kind, text="行き先がない。"):
    """A GM who is looking at its link."""
    gm = Tapper(with_handout(text=text))
    if kind == "invitation":
        gm.platform.site_relay = "wss://relay.example/mqtt"
        return gm.go("#/seats").tap("invite", 0)
    if kind == "handout":
        return gm.tap("メニュー").tap("渡す・招待").tap("切符")
    return gm.go("#/characters/pc1").tap("その他の操作").tap("書き出す")


def link_of(kind):
    return sender(kind).tap("リンクをコピー").platform.copied


def route_of(link):
    return link[link.index("#") :]


def having(phone, **status):
    phone.platform.state = phone.platform.state._replace(**status)
    return phone.draw()


@kinds
def test_what_is_copied_or_drawn_asks_line_for_the_phones_own_browser(kind):
    gm = sender(kind).tap("リンクをコピー")
    assert gm.platform.copied.startswith(f"{gm.platform.address}{QUERY}#/")
    assert shown(gm.tap("QRコード") if kind == "character" else gm) == gm.platform.copied


def test_so_does_each_of_several_codes():
    gm = sender("handout", long_text(1000))
    assert {link.partition("#")[0] for link in all_shown(gm)} == {gm.platform.address + QUERY}


@kinds
@pytest.mark.parametrize("query", [QUERY, ""])
def test_every_way_in_takes_every_link_with_or_without_the_query(kind, query):
    link = link_of(kind).replace(QUERY, query)
    scanned = scan(Tapper(), link)
    assert "切符" in scanned.find("notice").text if kind == "handout" else scanned.find(ARRIVED[kind])
    assert Tapper(route="#/join").fill("join-text", link).tap("join-read").find(ARRIVED[kind])
    assert Tapper(route="#/import").fill("import-text", link).tap("import-preview").find(ARRIVED[kind])
    assert (
        Tapper(route="#/start/player")
        .fill("キャラクターを貼り付け", link)
        .tap("import-preview")
        .find(ARRIVED[kind])
    )
    app = having(Tapper(), installed=True).tap("メニュー").tap("読み取る・参加")
    assert app.fill("join-text", f"これです {link}.").tap("join-read").find(ARRIVED[kind])


@kinds
def test_safari_hands_a_link_on_to_a_new_home_screen_app(kind):
    link = link_of(kind)
    safari = Tapper(route=route_of(link))
    assert "copy-to-app" not in safari.html
    assert having(safari, apart_from_app=True).tap("copy-to-app").platform.copied == link
    app = having(Tapper(route=""), installed=True).tap("paste-link").fill("join-text", link).tap("join-read")
    assert "copy-to-app" not in app.html
    assert app.find(ARRIVED[kind])
    assert "copy-to-app" not in safari.tap(ARRIVED[kind]).html, "with no app, it takes the one tap"


def test_a_seated_phone_offers_and_takes_a_handouts_link():
    party, link = Party(with_handout()), link_of("handout")
    assert having(party.seat("pc1", route_of(link)), apart_from_app=True).find("copy-to-app")
    app = having(party.seat("pc2"), installed=True).tap("メニュー").tap("読み取る・参加")
    assert "行き先がない。" in app.fill("join-text", link).tap("join-read").tap("import-confirm").text


def test_an_invitation_that_no_installed_app_can_reach_is_not_handed_on():
    party = Party(with_handout())
    safari = having(party.phone(route=party.invite(0)), apart_from_app=True)
    assert safari.find("join")
    assert "copy-to-app" not in safari.html


def test_what_is_no_link_is_refused_and_stays_in_the_field():
    app = having(Tapper(route=""), installed=True).tap("paste-link")
    assert "data-autofocus" in app.find("join-text").attributes
    app.fill("join-text", "https://example.org/").tap("join-read")
    assert "招待、ハンドアウト、キャラクターのリンク" in app.find("join-fault").text
    assert app.find("join-text").attributes["value"] == "https://example.org/"
