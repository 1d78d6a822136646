"""A seat that the wrong player opens leaves nothing on their phone, and an empty seat's link leads to no one's PC."""

from contextlib import suppress

import pytest

from scenario.books import with_book
from support.party import Party
from support.rooms import jpeg
from support.tapper import Tapper
from takumori.engine.edits import Edit
from takumori.engine.pictures import SetPicture
from takumori.engine.registry import NAMES
from takumori.saves.pictures import name_of
from takumori.saves.storage import SCREEN_KEY, VISIT_KEY, StorageError
from takumori.scenario.handouts import DealHandout
from takumori_ui.live.link import host_of
from takumori_ui.memory import MemoryPlatform

SECRET, PAPER = "誰にも言えない秘密", ("book", "handouts", "paper1")


def with_secrets(game_id="coc6"):
    party, picture = Party(with_book(game_id), "#/seats"), jpeg(1)
    party.gm.platform.pictures.put(name_of(picture), picture)
    for command in (
        Edit(("characters", "pc1", "notes"), SECRET),
        Edit((*PAPER, "secret"), SECRET),
        SetPicture(PAPER, name_of(picture)),
        DealHandout("paper1", "pc1", "both"),
    ):
        party.gm.device.orders.do(command)
    return party


def look_around(party):
    """A phone at the first PC's seat, with the secret in every place where it could stay."""
    phone = party.join(0)
    party.wait(1)
    phone.go("#/roll").fill("command", SECRET).go("#/folder").tap("画像を拡大")
    phone.platform.storage.set(SCREEN_KEY, phone.html)
    assert SECRET in phone.storage[VISIT_KEY]
    assert phone.platform.pictures.held
    return phone


def take_back(party, nth=0):
    party.gm.go("#/seats").tap("の招待を取り消す", nth).tap("take-back")
    party.wait()


def assert_keeps_nothing(phone):
    assert SECRET not in phone.html + str(phone.storage)
    assert not phone.platform.pictures.held
    assert not phone.device.tables.store.listings()


@pytest.mark.parametrize("game_id", NAMES)
def test_a_seat_that_is_taken_back_leaves_nothing(game_id):
    party = with_secrets(game_id)
    phone = look_around(party)
    take_back(party)
    assert "内容は消しました" in phone.find("seat-banner").text
    assert VISIT_KEY not in phone.storage
    assert_keeps_nothing(phone)
    assert_keeps_nothing(phone.tap("leave"))


def test_a_phone_that_was_away_is_told_though_another_has_answered_and_the_seat_is_given_anew():
    party = with_secrets()
    phone, right = look_around(party), party.join(0)
    phone.platform.relay.cut = True
    take_back(party)
    party.join(0, right)
    party.network.now += 7 * 24 * 3_600_000
    party.gm.reload()
    phone.platform.relay.cut = False
    phone.reload()
    party.wait(2)
    assert_keeps_nothing(phone)
    assert party.gm.device.connection.link.hosting.closed_grants == []


def test_a_tab_that_slept_through_it_keeps_nothing_either():
    party = with_secrets()
    phone = look_around(party)
    asleep = Tapper(route="#/folder", platform=MemoryPlatform(storage=phone.platform.storage))
    assert SECRET in asleep.html
    asleep.go("#/roll").fill("command", f"1d6 {SECRET}")
    take_back(party)
    assert_keeps_nothing(phone)
    asleep.finish_work().app.storage_changed()
    assert_keeps_nothing(asleep.finish_work())


def test_a_player_who_sees_the_mistake_first_keeps_nothing():
    party = with_secrets()
    mover, leaver = look_around(party), look_around(party)
    party.join(1, mover)
    assert mover.device.seating.viewer == "pc2"
    assert_keeps_nothing(mover)
    assert_keeps_nothing(leaver.go("#/roll").tap("メニュー").tap("席を離れる").tap("leave-bare"))


@pytest.mark.parametrize(("minutes", "kept"), [(2, False), (30, True)])
@pytest.mark.parametrize("switched", [False, True])
def test_the_player_has_the_last_word_on_what_is_kept_on_joining_another_seat(minutes, kept, switched):
    """The GM is away: for a moment, to send the right link, or since the session ended."""
    party = with_secrets()
    phone, route = party.join(0), party.invite(1)
    party.gm.platform.relay.cut = True
    party.network.now += minutes * 60_000
    phone.reload().go(route)
    if switched:
        phone.fill("持ち帰る", not kept)
    assert (SECRET in str(phone.tap("join").storage)) == (kept != switched)


def test_a_phone_that_took_the_sheet_home_earlier_does_not_claim_to_have_nothing():
    party = with_secrets()
    party.join(0, party.join(0).tap("メニュー").tap("席を離れる").tap("leave"))
    take_back(party)
    assert "前から持ち帰っていたもの" in party.phones[-1].find("seat-banner").text


@pytest.mark.parametrize(("room", "told"), [(0, False), (100, True)])
def test_in_a_full_store_a_reload_reopens_no_seat_that_was_taken_back_or_closed(room, told):
    party = with_secrets()
    wrong, right, storage = party.join(0), party.join(1), party.gm.platform.storage
    wrong.platform.relay.cut = right.platform.relay.cut = True
    with suppress(StorageError):  # All that can give way does.
        party.gm.device.storage.set("too large", "x" * storage.capacity)
    storage.capacity = storage.used() + room
    party.gm.device.connection.link.hosting.take_back(party.gm.device.connection.link.hosting.servers[0])
    hosting = party.gm.reload().device.connection.link.hosting
    assert [grant.viewer for grant in hosting.grants] == ["pc2"]
    hosting.close()
    hosting = host_of(party.gm.reload().device).hosting
    assert (hosting.servers, bool(hosting.closed_grants)) == ([], told)


def brought():
    party = with_secrets()
    link = party.invite(len(party.gm.state.pcs))
    first, early = (party.phone(route=link).tap("join") for _ in range(2))
    party.wait()
    first.tap("bring-new")
    party.wait()
    party.gm.device.orders.do(Edit(("characters", first.device.seating.viewer, "notes"), SECRET))
    party.wait()
    return party, link, first, early


def test_other_phones_on_an_empty_seats_link_bring_their_own_characters():
    party, link, first, early = brought()
    late = party.phone(route=link).tap("join")
    party.wait()
    assert party.gm.device.history.actor_of(party.gm.table.log.last_number - 1) == "名無し"
    key = first.device.seating.remote.invitation.key
    for phone in (early, late):
        assert not phone.device.seating.remote.viewer
        assert key not in [known for known, _ in phone.platform.relay.topics.values()]
        phone.tap("bring-new")
    party.wait()
    assert {phone.device.seating.viewer for phone in (first, early, late)} == {
        pc.id for pc in party.gm.state.pcs[-3:]
    }
    assert SECRET not in str(early.storage) + str(late.storage)


def test_the_same_player_comes_back_by_a_reload_the_old_link_or_the_characters_invitation():
    party, link, first, _ = brought()
    who = first.device.seating.viewer
    assert first.reload().go(link).frame.route == f"#/characters/{who}"
    party.wait()
    first.tap("メニュー").tap("席を離れる").tap("leave").go(link).tap("join")
    party.wait()
    replaced = party.join(len(party.gm.state.pcs) - 1)
    assert first.device.seating.viewer == replaced.device.seating.viewer == who


def test_taking_back_a_brought_characters_seat_ends_the_link_that_it_came_by():
    party, link, first, _ = brought()
    take_back(party)
    assert party.gm.device.connection.link.hosting.servers == []
    first.tap("leave").go(link).tap("join")
    party.wait(2)
    assert SECRET not in first.html + str(first.storage)
