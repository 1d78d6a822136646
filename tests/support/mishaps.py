"""Phones that are killed between two writes, run out of room, and have tabs that their owners forget."""

from collections import Counter
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

from support.party import RELAY
from support.tapper import Tapper
from takumori.saves.storage import MemoryStorage, StorageError
from takumori_ui.memory import MemoryPlatform
from takumori_ui.platform import DeviceStatus

_MAKERS_OF_IDS = (
    *("takumori.exchange.papers", "takumori.saves.table_store", "takumori.live.requests"),
    *("takumori.live.remote_seat", "takumori.live.invitations", "takumori.live.stamps"),
    *("takumori_ui.live.visit", "takumori_ui.live.host", "takumori_ui.device.orders"),
)


@contextmanager
def seeded_ids(seed):
    """Ids order tables and break ties, so a run repeats only if they do."""
    random = Random(seed)
    with ExitStack() as stack:
        for module in _MAKERS_OF_IDS:
            stack.enter_context(patch(f"{module}.urandom", random.randbytes))
        yield


class Killed(BaseException):
    """No handler of the app's may catch it."""


class FrailStorage(MemoryStorage):
    def __init__(self):
        super().__init__()
        self.writes_left = None
        """Before its tab is killed."""
        self.room = None
        """How much it can still grow. Whatever is freed meanwhile, another site takes."""
        self.refusals = 0

    def set(self, key, value):
        self._count()
        growth = len(value) - len(self.values.get(key, ""))
        if self.room is not None and growth > 0:
            if growth > self.room:
                self.refusals += 1
                raise StorageError(key)
            self.room -= growth
        self.values[key] = value

    def remove(self, key):
        if key in self.values:
            self._count()
            super().remove(key)

    def _count(self):
        if self.writes_left == 0:
            raise Killed
        if self.writes_left:
            self.writes_left -= 1


class Phone:
    """One site's storage on a phone, and the `tab` that is in use. Only that one hears the network."""

    def __init__(self, network, counts=None, *, skew=0, secure=True):
        self.network, self.counts = network, Counter() if counts is None else counts
        self.skew, self.secure = skew, secure
        self.storage, self.forgotten, self._has_heard = FrailStorage(), None, False
        self.tab = self._new_tab("#/roll")

    @property
    def visit(self):
        device = self.tab.device
        return device.connection.link if device.seating.remote else None

    @contextmanager
    def in_hand(self):
        """A kill ends the block, and the app is started again."""
        try:
            yield self.tab
        except Killed:
            self.counts["kills"] += 1
            self.storage.writes_left = None
            self.restart()

    def restart(self):
        self.put_away(self.tab)
        self._start()

    def open_second_tab(self):
        """The first sleeps as it stands, and hears nothing, not even of changes to the storage."""
        self.put_away(self.tab)
        self.forgotten = self.tab
        self._start()

    def swap_tabs(self):
        self.put_away(self.tab)
        self.tab, self.forgotten = self.forgotten, self.tab
        self.network.relays.append(self.tab.platform.relay)

    def put_away(self, tab):
        if tab.platform.relay in self.network.relays:
            self.network.relays.remove(tab.platform.relay)

    def tick(self):
        with self.in_hand() as tab:
            if tab.app.tick() or self._has_heard:
                self._has_heard = False
                tab.draw()
            while tab.platform.pending:
                tab.platform.pending.pop(0)()

    def _start(self):
        writes_left, self.storage.writes_left = self.storage.writes_left, None
        self.tab = self._new_tab(self.tab.frame.route)
        self.storage.writes_left = writes_left

    def _new_tab(self, route):
        def deliver(*message):
            if self.tab.platform is platform:
                with self.in_hand() as tab:
                    self._has_heard |= tab.app.relay_message(*message)

        platform = MemoryPlatform(storage=self.storage)
        platform.site_relay, platform.relay = RELAY, self.network.relay(deliver)
        platform.state = DeviceStatus(offline_ready=True, relay_connected=True, secure=self.secure)
        platform.now = lambda: self.network.now / 1000 + self.skew
        return Tapper(route=route, platform=platform)
