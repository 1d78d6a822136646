"""The app and a broker for everyone on this network. It needs the `share` extra."""

import asyncio
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address

import psutil
import segno
from amqtt.broker import Broker
from amqtt.errors import BrokerError

from takumori_site.builder import Relay
from takumori_site.server import serving
from takumori_site.tools import BuildError

EVERYWHERE = "0.0.0.0"


def lan_addresses() -> list[str]:
    """Of the interfaces that are up. Hotspots and home routers give out 192.168.x.x, so those come first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    usable = (each for each in found if not (ip_address(each).is_loopback or ip_address(each).is_link_local))
    return sorted(usable, key=lambda each: not each.startswith("192.168."))


@contextmanager
def broker(host: str, port: int) -> Iterator[None]:
    """amqtt on WebSockets, in a thread of its own."""
    config = {
        "listeners": {"default": {"type": "ws", "bind": f"{host}:{port}", "max_connections": 64}},
        "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
    }

    async def start() -> Broker:
        await (made := Broker(config)).start()
        return made

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        running = asyncio.run_coroutine_threadsafe(start(), loop).result()
    except (BrokerError, OSError) as error:
        raise BuildError(f"The relay cannot listen on {host}:{port}. Choose another with --port.") from error
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(running.shutdown(), loop).result(timeout=10)


def free_port(host: str) -> int:
    with socket.create_server((host, 0)) as probe:
        return int(probe.getsockname()[1])


def share(host: str | None, port: int) -> None:
    """Until interrupted. The broker takes the next port. With no `host`, it listens on every network."""
    bind = host or EVERYWHERE
    addresses = lan_addresses() if bind == EVERYWHERE else [bind]
    if not addresses:
        raise BuildError("This computer is on no network. Join the players’ Wi-Fi, or start a hotspot.")
    port, relay_port = (port, port + 1) if port else (free_port(bind), free_port(bind))
    page = f"http://{addresses[0]}:{port}/"
    relay = Relay(f"ws://{addresses[0]}:{relay_port}/mqtt", page)
    with suppress(KeyboardInterrupt), broker(bind, relay_port), serving(bind, port, relay) as server:
        print(f"Takumori is at {page} (Ctrl+C stops it)")
        segno.make_qr(page).terminal(compact=True)
        if bind == EVERYWHERE:
            print(f"On this computer, open http://localhost:{port}/ and invite the players from the menu.")
        if addresses[1:]:
            print(f"If phones cannot reach it, try --host {' or '.join(addresses[1:])}.")
        sys.stdout.flush()
        server.serve_forever()
