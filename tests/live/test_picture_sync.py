"""Pictures on their way to the seats, over simulated lines."""

import pytest

from support.rooms import Room, deal_picture, four_seats, give, jpeg, send_picture
from takumori.engine.events import GM, PLAYERS
from takumori.engine.pictures import SetPicture
from takumori.live.messages import PIECE_BYTES, PictureWanted
from takumori.saves.pictures import PORTRAIT_LIMIT, name_of
from takumori.scenario.handouts import DealHandout
from takumori.table.seat import Done, Refused

MAP = jpeg(2, 200_000)


def held(remote):
    return set(remote.held_pictures.held.values())


def pieces(room, since=0):
    """Each with the key that sealed it."""
    return [(key, data) for _, key, data in room.network.sent[since:] if len(data) > 100 and data in MAP]


@pytest.mark.parametrize("latency", [5, 30, 120])
def test_at_300_kbit_a_picture_is_sent_once_for_four_seats_and_holds_up_no_order(latency):
    crossing = send_picture(four_seats(300_000, latency))
    assert crossing.uplink <= 1.2
    assert crossing.downlink <= 1.2
    assert crossing.longest_wait <= 1
    assert crossing.seconds < 20


def test_a_seats_own_slow_line_holds_up_none_of_its_orders():
    room = four_seats(20_000_000)
    room.remotes[0].relay.downlink.bits_a_second = 300_000
    assert send_picture(room).longest_wait <= 1


def test_a_fast_line_is_used():
    assert send_picture(four_seats(20_000_000, latency=5)).seconds < 1


def test_a_picture_survives_loss_repeats_and_reordering():
    room = four_seats(300_000)
    room.network.loss, room.network.repeats, room.network.delay = 0.2, 0.3, 1500
    assert send_picture(room, 200_000).uplink < 3


def test_a_late_seat_is_sent_only_what_it_missed_and_a_locked_one_stops_nobody():
    room = four_seats(300_000)
    late, locked, *others = room.remotes
    late.relay.cut = True
    deal_picture(room, MAP, PLAYERS)
    room.wait(2)
    late.relay.cut, locked.relay.cut = False, True
    room.wait(14)
    assert [held(remote) for remote in (late, *others)] == [{MAP}] * 3
    assert len(pieces(room)) < 1.7 * len(MAP) / PIECE_BYTES
    locked.relay.cut = False
    room.wait(10)
    assert held(locked) == {MAP}


def test_a_picture_goes_on_where_it_was_after_the_table_restarts():
    room = four_seats(300_000)
    deal_picture(room, MAP, PLAYERS)
    room.wait(3)
    room.restart()
    room.wait(8)
    assert all(held(remote) == {MAP} for remote in room.remotes)
    assert len(pieces(room)) < 1.3 * len(MAP) / PIECE_BYTES


def test_only_those_who_may_see_a_picture_have_its_key_and_only_while_they_may():
    room = four_seats(300_000)
    one, two, three, _ = room.remotes
    paper = deal_picture(room, MAP, "pc1", "pc2")
    room.wait(2)
    keys = {key for key, _ in pieces(room)}
    assert [keys <= {key for key, _ in g.relay.topics.values()} for g in (one, two, three)] == [
        True,
        True,
        False,
    ]
    room.give(GM, DealHandout(paper, "pc2", "none"))
    mark = len(room.network.sent)
    for remote in (two, three):
        remote.send(PictureWanted("again", name_of(MAP)))
    room.wait(8)
    assert keys.isdisjoint(key for key, _ in pieces(room, mark))
    assert [held(remote) for remote in (one, two, three)] == [{MAP}, set(), set()]


def test_a_piece_that_another_seat_makes_up_spoils_nothing():
    room = four_seats(300_000)
    deal_picture(room, MAP, PLAYERS)
    room.wait(1)
    topic, key, _ = next(each for each in room.network.sent if len(each[2]) == PIECE_BYTES)
    room.network.carry(topic, key, bytes(PIECE_BYTES))
    room.wait(8)
    assert all(held(remote) == {MAP} for remote in room.remotes)


def test_a_picture_that_the_table_lacks_keeps_no_other_waiting():
    room = four_seats(0)
    lost, kept = sorted((jpeg(3), jpeg(4)), key=name_of)
    for data in (lost, kept):
        deal_picture(room, data, PLAYERS)
    room.pictures.remove([name_of(lost)])
    room.wait(1)
    assert held(room.remotes[0]) == {kept}


@pytest.mark.parametrize("own", [None, jpeg(5)])
def test_knowing_a_secret_pictures_hash_does_not_fetch_it(own):
    room, secret = Room(), jpeg(6)
    deal_picture(room, secret)
    seated, bringer, brought = room.join("pc1"), room.join(""), []
    for remote in room.remotes if own else ():
        remote.held_pictures.held[name_of(secret)] = own
    chosen = give(seated, SetPicture(("characters", "pc1"), name_of(secret)))
    bringer.bring(room.table.game.character(picture=name_of(secret)), brought.append)
    room.wait(5)
    assert [type(each) for each in (*chosen, *brought)] == [Refused, Done]
    assert [pc.picture for pc in room.table.state.pcs] == [""] * 5
    assert all(secret not in held(remote) for remote in room.remotes)


def test_a_portrait_travels_with_its_character_or_its_order():
    room, faces = Room(), [jpeg(seed, PORTRAIT_LIMIT) for seed in (7, 8)]
    bringer, shared = room.join(""), room.join(PLAYERS)
    for remote, face in zip(room.remotes, faces, strict=True):
        remote.held_pictures.put(name_of(face), face)
    bringer.bring(room.table.game.character(picture=name_of(faces[0])), lambda _: None)
    give(shared, SetPicture(("characters", "pc1"), name_of(faces[1])))
    room.wait(2)
    assert set(room.pictures.held.values()) == held(bringer) == held(shared) == set(faces)
