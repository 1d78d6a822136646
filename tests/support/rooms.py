"""A table and its live seats, with no screens and no sockets."""

from itertools import count, islice
from random import Random
from typing import NamedTuple

from support.network import Network
from support.seats import Desk
from takumori.engine.book import Handout
from takumori.engine.edits import Insert
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.engine.rolling import RollLine
from takumori.live.hosting import Hosting
from takumori.live.remote_seat import RemoteSeat
from takumori.saves.pictures import MemoryPictures, name_of
from takumori.scenario.handouts import DealHandout
from takumori.table.seat import Order

URL = "ws://127.0.0.1:1/mqtt"
_ids = count()


class Room(Desk):
    release = (1, 1)
    drift, _published = 0, None

    def __init__(self, game_id="coc6", seed=1, state=None):
        super().__init__(state or load_game(game_id).sample("ja")[1], seed)
        self.network, self.remotes, self.pictures = Network(seed), [], MemoryPictures()
        self.relay = self.network.relay(lambda *message: self.hosting.receive(*message))
        self.hosting = Hosting(self, (), lambda: None, self.pictures)

    @property
    def clock(self):
        return self.network.now + self.drift

    def restart(self):
        self.hosting = Hosting(
            self, self.hosting.grants, lambda: None, self.pictures, self.hosting.closed_grants
        )

    def join(self, viewer, release=release, invitation=None, stored=None, phone=""):
        """The phone's clock is an hour out."""
        invitation = invitation or self.hosting.invite(URL, viewer).grant.invitation
        relay, held_pictures = self.network.relay(lambda *message: remote.receive(*message)), MemoryPictures()
        remote = RemoteSeat(
            invitation,
            relay,
            release,
            lambda: self.network.now + 3_600_000,
            stored,
            held_pictures,
            phone=phone,
        )
        remote.relay, remote.held_pictures = relay, held_pictures
        self.remotes.append(remote)
        remote.connect()
        self.network.flush()
        return remote

    def wait(self, seconds=0):
        """Every device ticks once a second, as a page does."""
        self._deliver()
        for _ in range(round(seconds * 100)):
            self.network.now += 10
            if self.clock % 1000 == 0:
                for device in (self.hosting, *self.remotes):
                    device.tick()
            self._deliver()

    def _deliver(self):
        self.network.flush()
        if self._published is not self.table:
            self._published = self.table
            self.hosting.publish()
            self.network.flush()

    def assert_in_step(self):
        for remote in self.remotes:
            assert remote.status == "live"
            assert remote.view == self.table.view(remote.viewer)
            shown = list(remote.entries())
            assert shown == list(islice(self.table.entries(remote.viewer), max(len(shown), 1)))


def give(remote, command, **dice):
    outcomes = []
    remote.give(Order(str(next(_ids)), remote.revision, command, **dice), outcomes.append)
    return outcomes


def notes(room):
    events = (event for entry in room.table.log.recent for event in entry.events)
    return [event.text.render("ja") for event in events if event.text.id == "note.written"]


def jpeg(seed, size=100):
    return b"\xff\xd8\xff" + Random(seed).randbytes(size - 3)


def deal_picture(room, data, *viewers):
    """On a new handout. Gives the handout's id."""
    room.pictures.put(name_of(data), data)
    (paper,) = room.give(GM, Insert(("book", "handouts"), Handout(name="地図", picture=name_of(data)))).made
    for viewer in viewers:
        room.give(GM, DealHandout(paper, viewer, "public"))
    return paper


def four_seats(bits_a_second, latency=30):
    """On the GM's uplink; and in milliseconds, each way between any device and the broker."""
    room = Room()
    for pc in room.table.state.pcs:
        room.join(pc.id)
    room.wait(1)
    room.relay.uplink.bits_a_second = bits_a_second
    for relay in room.network.relays:
        relay.uplink.latency = relay.downlink.latency = latency
    return room


class Crossing(NamedTuple):
    seconds: float
    uplink: float
    """All that the GM's device sent meanwhile, with every header, against the picture's bytes."""
    downlink: float
    """The same for the seat that was sent the most."""
    longest_wait: float
    """Of an order for its outcome, in seconds."""


def send_picture(room, size=500_000, limit=120):
    """To every seat, while one of them rolls every two seconds."""
    network, data, start, waits = room.network, jpeg(1, size), room.clock, []
    for relay in network.relays:
        relay.uplink.carried = relay.downlink.carried = 0
    deal_picture(room, data, PLAYERS)
    while not all(name_of(data) in remote.held_pictures.held for remote in room.remotes):
        assert room.clock - start < limit * 1000
        if (room.clock - start) % 2000 == 500 and (
            remote := room.remotes[len(waits) % len(room.remotes)]
        ).live:
            order = Order(str(next(_ids)), remote.revision, RollLine("1d6"))
            remote.give(order, lambda _, given=room.clock: waits.append(room.clock - given))
        room.wait(0.01)
    seconds, most = (room.clock - start) / 1000, max(remote.relay.downlink.carried for remote in room.remotes)
    waits += [remote.waited for remote in room.remotes]
    return Crossing(seconds, room.relay.uplink.carried / size, most / size, max(waits) / 1000)
