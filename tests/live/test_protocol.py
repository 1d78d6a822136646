"""A table and its live seats, with no screens and no sockets."""

import zlib
from random import Random

import pytest

from support.rooms import URL, Room, give, notes
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.edits import Edit
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import is_open_to
from takumori.engine.notes import WriteNote
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.live.grants import CLOSED_MS
from takumori.live.invitations import Invitation
from takumori.table.seat import Done, Refused


@pytest.fixture
def room():
    return Room()


def test_nothing_connects_until_somebody_is_invited_or_after_the_last_has_left(room):
    assert room.relay.url == ""
    remote = room.join("pc1")
    assert room.relay.url == remote.relay.url == URL
    room.give(GM, Edit(("characters", "pc1", "name"), "最後の名前"))
    room.hosting.close()
    room.wait()
    assert (remote.status, remote.view.get("pc1").name) == ("closed", "最後の名前")
    assert room.relay.url == remote.relay.url == ""


def test_a_seat_rolls_on_the_table_and_every_seat_sees_it(room):
    first, _ = room.join("pc1"), room.join(PLAYERS)
    outcomes = give(first, RollLine("1d100", "pc1"))
    room.wait()
    assert outcomes[0].entry.events[0].roll == room.table.log.recent[-1].events[0].roll
    room.assert_in_step()


def test_real_dice_work_from_a_seat(room):
    remote = room.join("pc1")
    asked = give(remote, RollLine("2d6", "pc1"), faces=(3,), real_dice=True)
    done = give(remote, RollLine("2d6", "pc1"), faces=(3, 4), real_dice=True)
    room.wait()
    assert (asked[0].count, done[0].entry.events[0].roll.total) == (1, 7)


def test_a_secret_act_sends_nothing_to_a_seat(room):
    room.join("pc1")
    sent = len(room.network.sent)
    room.give(GM, RollLine("S1d100"))
    room.wait()
    assert len(room.network.sent) == sent


def test_an_edit_does_not_make_its_own_givers_next_order_stale(room):
    remote = room.join("pc1")
    outcomes = [give(remote, Edit(("characters", "pc1", field), "x")) for field in ("name", "player")]
    room.wait()
    assert [type(outcome) for (outcome,) in outcomes] == [Done, Done]


def test_a_seat_says_when_the_gm_is_away_and_catches_up_by_itself(room):
    remote = room.join("pc1")
    room.relay.cut = True
    room.give(GM, RollLine("1d6"))
    room.wait(8)
    assert remote.status == "away"
    with pytest.raises(Error, match="GM"):
        give(remote, RollLine("1d6"))
    room.relay.cut = False
    room.restart()
    room.wait(1)
    room.assert_in_step()


def test_a_stored_scene_is_readable_before_the_table_answers(room):
    first = room.join("pc1")
    room.relay.cut = True
    again = room.join("pc1", invitation=first.invitation, stored=first.raw)
    assert (again.status, again.view) == ("joining", first.view)


def test_the_gm_learns_which_phones_are_behind(room):
    remote, (server,) = room.join("pc1"), room.hosting.servers
    room.wait(5)
    remote.relay.cut = True
    room.wait(13)
    assert (server.present, server.behind) == (False, False)
    room.give(GM, RollLine("1d6"))
    assert server.behind


def test_an_order_that_was_held_up_is_not_played_later(room):
    remote = room.join("pc1")
    room.network.loss = 1
    outcomes = give(remote, WriteNote("late"))
    held = room.network.sent[-1]
    room.wait(9)
    room.network.loss = 0
    room.network.carry(*held)
    room.wait(2)
    assert (type(outcomes[0]), notes(room)) == (Refused, [])


@pytest.mark.parametrize("restart", [False, True])
def test_replaying_everything_changes_nothing(room, restart):
    remote = room.join("pc1")
    for words in "abc":
        give(remote, WriteNote(words))
        room.wait(0.5)
    if restart:
        room.restart()
        room.wait(5)
    for message in list(room.network.sent):
        room.network.carry(*message)
        room.network.flush()
        assert list(remote.entries()) == list(room.table.entries("pc1"))
    assert notes(room) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        b"junk",
        *map(zlib.compress, [b"7", b"[[1,1],{}]", b'["x",1]', b"[" * 9000, b" " * 10**7, b"\xff"]),
    ],
    ids=range(8),
)
def test_junk_is_dropped(room, junk):
    remote = room.join("pc1")
    for topic in (remote.invitation.to_table, remote.invitation.to_seat):
        room.network.carry(topic, remote.invitation.key, junk)
    room.wait()
    room.assert_in_step()


def test_a_flood_from_one_seat_is_cut_short(room):
    remote = room.join("pc1")
    for _ in range(500):
        remote.greet()
    before = len(room.network.sent)
    room.wait()
    assert len(room.network.sent) - before <= 30


@pytest.mark.parametrize("restart", [False, True])
def test_replays_use_up_no_seats_rate_and_set_off_no_traffic(room, restart):
    remote = room.join("pc1")
    for _ in range(40):
        give(remote, RollLine("1d6"))
        room.wait(1)
    recorded = list(room.network.sent)
    if restart:
        room.restart()
        room.wait(5)
    for message in recorded * 5:
        room.network.carry(*message)
    before = len(room.network.sent)
    room.wait()
    assert len(room.network.sent) - before < 12
    outcomes = give(remote, WriteNote("heard"))
    room.wait()
    assert [type(outcome) for outcome in outcomes] == [Done]


def test_a_seat_carries_on_when_the_tables_clock_is_set(room):
    remote = room.join("pc1")
    room.drift = 600_000
    room.wait(5)
    outcomes = give(remote, WriteNote("heard"))
    room.wait()
    assert [type(outcome) for outcome in outcomes] == [Done]


@pytest.mark.parametrize(("release", "status"), [((1, 0), "update"), ((1, 2), "gm updates")])
def test_another_release_is_told_which_side_must_update(room, release, status):
    assert room.join("pc1", release).status == status
    assert room.hosting.servers[0].other_release == release


def test_a_player_brings_one_character_to_an_empty_seat(room):
    remote, outcomes = room.join(""), []
    assert remote.view.characters == ()
    mine = room.table.game.character(id="npc1", name="持ち込み", side="enemy", hidden=True)
    remote.bring(mine, outcomes.append)
    remote.bring(replace(mine, name="二人目"), outcomes.append)
    room.wait()
    assert remote.view.get(remote.viewer) == room.table.state.pcs[-1]
    assert (room.table.state.pcs[-1].name, room.table.state.pcs[-1].is_open) == ("持ち込み", True)


def test_a_seat_whose_pc_is_gone_sees_nothing_and_cannot_bring_another(room):
    remote, outcomes = room.join("pc1"), []
    room.give(GM, RemoveCharacter("pc1"))
    remote.bring(room.table.game.character(), outcomes.append)
    room.wait()
    assert (remote.view.characters, list(remote.entries()), type(outcomes[0])) == ((), [], Refused)


def test_a_seat_that_is_taken_back_hears_no_more(room):
    remote = room.join("pc1")
    room.join("pc2")
    room.give(GM, WriteNote("too late", to="pc1"))
    room.hosting.take_back(room.hosting.servers[0])
    room.wait()
    assert (remote.status, list(remote.entries())) == ("closed", [])
    assert room.join("pc1", invitation=remote.invitation).status == "joining"


@pytest.mark.parametrize("taken_back", [False, True])
def test_a_phone_that_missed_the_closing_is_told_on_waking_and_nothing_later(room, taken_back):
    remote = room.join("pc1")
    remote.relay.cut = True
    room.give(GM, WriteNote("before"))
    room.hosting.take_back(room.hosting.servers[0]) if taken_back else room.hosting.close()
    room.give(GM, WriteNote("after"))
    room.wait(5)
    room.restart()
    remote.relay.cut = False
    room.wait(2)
    assert (remote.status, len(list(remote.entries()))) == ("closed", 0 if taken_back else 1)
    assert room.relay.url == ""


def test_the_table_waits_for_no_unused_invitation_and_for_no_phone_for_ever(room):
    room.hosting.invite(URL, "pc2")
    room.hosting.close()
    assert room.relay.url == ""
    room.join("pc1").relay.cut = True
    room.hosting.close()
    assert room.relay.url == URL
    room.network.now += CLOSED_MS + 1
    room.hosting.tick()
    assert room.relay.url == ""


def test_a_table_that_is_back_calls_its_seats_at_once(room):
    room.join("pc1")
    room.restart()
    room.give(GM, RollLine("1d6"))
    room.hosting.wake()
    room.wait()
    room.assert_in_step()


def test_older_entries_come_on_request(room):
    for number in range(70):
        room.give(GM, WriteNote(str(number)))
    remote = room.join("pc1")
    assert len(list(remote.entries())) == 30
    remote.fetch_older()
    room.give(GM, WriteNote("newest"))
    room.wait()
    assert list(remote.entries()) == list(room.table.entries("pc1"))


def test_an_invitation_that_was_cut_short_is_refused():
    invitation = Invitation.new("wss://relay.example:8884/mqtt")
    assert Invitation.read(invitation.code) == invitation
    for end in range(len(invitation.code) - 1):
        with pytest.raises(Error, match="招待"):
            Invitation.read(invitation.code[:end])


@pytest.mark.parametrize("game_id", NAMES)
@pytest.mark.parametrize("seed", [1, 2])
def test_on_a_bad_network_every_seat_ends_equal_to_its_view(game_id, seed):
    room, random = Room(game_id, seed), Random(seed)
    remotes = [room.join(viewer) for viewer in ("pc1", "pc2", PLAYERS)]
    room.network.loss, room.network.repeats, room.network.delay = 0.2, 0.2, 3_000
    written = {}
    for step in range(100):
        remote, luck, table = random.choice(remotes), random.random(), room.table
        own = [c for c in table.game.legal(table.state) if is_open_to(c, remote.view, remote.viewer)]
        remote.relay.cut = False
        if luck < 0.02:
            room.restart()
        elif luck < 0.05:
            remote.relay.cut = True
        elif luck < 0.1:
            npc = random.choice([c for c in table.state.characters if not c.is_pc])
            room.give(GM, SetHidden(npc.id, not npc.hidden))
        elif luck < 0.4 or remote.status != "live" or remote.waiting:
            room.give(GM, random.choice(table.game.legal(table.state) or [RollLine("1d6")]))
        elif luck < 0.7 and own:
            give(remote, random.choice(own))
        else:
            written[str(step)] = give(remote, WriteNote(str(step)))
        room.wait(0.5)
    room.network.loss = room.network.delay = 0
    for remote in remotes:
        remote.relay.cut = False
    room.wait(15)
    room.assert_in_step()
    assert len(set(notes(room))) == len(notes(room)) > 3
    assert {words for words, outcomes in written.items() if isinstance(outcomes[-1], Done)} == set(
        notes(room)
    )
