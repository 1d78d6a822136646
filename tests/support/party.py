"""A GM's phone and players' phones, each the whole app, on one network in memory."""

from support.network import Network
from support.tapper import Tapper
from takumori_ui.live.link import LiveTable, host_of
from takumori_ui.memory import MemoryPlatform
from takumori_ui.platform import DeviceStatus

RELAY = "ws://127.0.0.1:1/mqtt"


class Party:
    def __init__(self, state, route="#/session"):
        self.network, self.phones = Network(), []
        self.gm = self.phone(state, route)

    def phone(self, state=None, route="#/roll"):
        platform = MemoryPlatform()
        platform.site_relay, platform.state = RELAY, DeviceStatus(offline_ready=True, relay_connected=True)
        platform.now = lambda: self.network.now / 1000
        platform.relay = self.network.relay(
            lambda *message: tapper.app.relay_message(*message) and tapper.draw()
        )
        self.phones.append(tapper := Tapper(state, route, platform=platform))
        return tapper

    def seat(self, viewer, route="#/session"):
        """A new phone at this seat, without the taps that lead there."""
        server = host_of(self.gm.device).hosting.invite(RELAY, viewer)
        LiveTable((phone := self.phone()).device).join(server.grant.invitation)
        self.wait()
        return phone.go(route)

    def invite(self, nth):
        """The route in the link of the nth seat on the GM's list."""
        address = self.gm.go("#/seats").tap("invite", nth).find("invite-link").text
        self.gm.tap("閉じる")
        return address[address.index("#") :]

    def join(self, nth, phone=None):
        phone = (phone or self.phone()).go(self.invite(nth)).tap("join")
        self.wait()
        return phone

    def wait(self, seconds=0):
        for second in range(seconds + 1):
            self.network.now += 1000 * bool(second)
            for _ in range(2):
                for phone in self.phones:
                    phone.app.tick()
                    phone.draw().finish_work()
                self.network.flush()
