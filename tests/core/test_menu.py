"""Few doors, and everything behind one of them."""

import pytest

from support.codes import scan, with_handout
from support.party import Party
from support.tapper import Tapper
from takumori.engine.registry import NAMES
from takumori.exchange.own_files import SentHandout
from takumori.exchange.papers import keep_papers
from takumori_ui.routes import SCREENS


def at_home():
    tapper = Tapper.sample("coc6", "#/mine")
    tapper.tap(tapper.state.pcs[0].name).tap(tapper.state.pcs[0].name)
    assert tapper.state.own_character
    return tapper


SITUATIONS = {
    "no game": Tapper,
    **{game_id: lambda game_id=game_id: Tapper(with_handout(game_id)) for game_id in NAMES},
    "my characters": at_home,
    "player view": lambda: Tapper(with_handout(), viewer="players"),
    "one player's view": lambda: Tapper(with_handout(), viewer="pc1"),
    "a seat": lambda: Party(with_handout()).seat("pc1"),
    "an empty seat": lambda: Party(with_handout()).seat(""),
    "the room's seat": lambda: Party(with_handout()).seat("players"),
}


def with_everything(tapper):
    """Each of these only ever adds a way."""
    keep_papers(tapper.platform.storage, [SentHandout("切符", "行き先がない。")], 0)
    tapper.platform.state = tapper.platform.state._replace(installed=True, keyboard=True, wide=True)
    return tapper.draw()


def tiles(tapper):
    return [each.name for each in tapper.find("menu").children]


def routes_linked(tapper):
    return {each.attributes["href"] for each in tapper.controls() if "href" in each.attributes}


def reached(tapper):
    """By the bottom bar, or by a tile and at most one more tap."""
    routes = routes_linked(tapper.go("#/roll"))
    for name in tiles(tapper.tap("メニュー")):
        tapper.app.stage.dialogs.clear()
        tapper.go("#/roll").tap("メニュー").tap(name)
        routes |= {tapper.frame.route, *routes_linked(tapper)}
    return {route.split("/")[1] for route in routes if route.startswith("#/")}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_menu_has_at_most_eight_tiles(situation):
    tapper = SITUATIONS[situation]()
    few = tiles(tapper.tap("メニュー"))
    most = tiles(with_everything(tapper))
    assert 3 <= len(few) <= len(most) == len(set(most)) <= 8


def test_the_gm_reaches_every_screen_by_tapping():
    routes = reached(with_everything(Tapper(with_handout())))
    by_a_link_alone = {"part", "seat"}
    assert routes >= SCREENS.keys() - by_a_link_alone - {"start"}
    assert Tapper(route="#/display").find("open-room").attributes["href"] == "#/room"


@pytest.mark.parametrize("situation", ["player view", "one player's view", "a seat"])
def test_a_player_reaches_their_screens_and_is_offered_none_of_the_gms(situation):
    routes = reached(with_everything(SITUATIONS[situation]()))
    assert routes >= {"folder", "log", "campaign", "rules", "guide", "settings"}
    assert not {route for route in routes if SCREENS[route].gm_only}


def test_a_door_opens_on_the_first_tab_that_has_anything():
    def opened(tapper, name):
        return tapper.tap("メニュー").tap(name).frame.route

    assert opened(Tapper(with_handout()), "渡す・招待") == "#/give"
    assert opened(Tapper(with_handout(text="", secret="")), "渡す・招待") == "#/seats"
    assert opened(Tapper(with_handout()), "ルール・使い方") == "#/rules"
    assert opened(Tapper(), "ルール・使い方") == "#/guide"
    assert opened(Tapper(), "みんなの画面") == "#/display"


def test_back_leads_to_the_screen_of_play_that_this_viewer_left():
    gm = Tapper.sample("howling", "#/characters/npc1").tap("メニュー").tap("ログ・これまで")
    assert gm.tap("これまでのシナリオ").find("戻る").attributes["href"] == "#/characters/npc1"
    assert gm.tap("プレイヤーに見せる").find("戻る").attributes["href"] == "#/roll"


def test_only_a_tap_starts_the_camera_and_it_drops_an_unanswered_invitation():
    party = Party(with_handout())
    link = party.invite(0)
    phone = party.phone(route=link[:-5])
    assert "<video" not in phone.html
    assert scan(phone, link).find("join")
    assert "<video" in phone.tap("メニュー").tap("読み取る・参加").html


def test_a_kept_seat_is_listed_where_one_joins_but_not_on_a_phone_that_is_turned_round():
    party = Party(with_handout())
    phone = party.join(0)
    party.gm.go("#/seats").tap("すべての席を閉じる").tap("keep-group")
    party.wait(2)
    assert "Test" in phone.tap("leave").go("#/join").find("return").text
    phone.device.seating.show_to("players")
    assert "Test" not in phone.draw().html
