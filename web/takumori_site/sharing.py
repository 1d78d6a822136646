"""The app and a broker for everyone on this network. It needs the `share` extra."""

import asyncio
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import segno
from amqtt.broker import Broker
from amqtt.errors import BrokerError

from takumori_site.networks import lan_addresses
from takumori_site.server import (
    EVERYWHERE,
    LOOPBACK,
    Sharing,
    announce,
    for_phones,
    interfaces,
    serving,
    wait_for_interrupt,
)
from takumori_site.tools import BuildError


@contextmanager
def broker(host: str, port: int) -> Iterator[None]:
    """amqtt on WebSockets, in a thread of its own."""
    listeners = {
        name: {"type": "ws", "bind": f"{address}:{port}", "max_connections": 64}
        for name, address in zip(("default", "network"), interfaces(host), strict=False)
    }
    config = {
        "listeners": listeners,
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
        raise BuildError(
            f"The relay cannot listen on {host}:{port}. Choose another with --host or --port."
        ) from error
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(running.shutdown(), loop).result(timeout=10)


def free_port(host: str) -> int:
    with socket.create_server((host, 0)) as probe:
        return int(probe.getsockname()[1])


def share(host: str | None, port: int, link: Callable[[str], str]) -> None:
    """Until interrupted. The broker takes the next port. With no `host`, it listens on every network.

    `link` makes the site's address into what the QR code holds.
    """
    bind = host or EVERYWHERE

    def addresses() -> list[str]:
        return lan_addresses() if bind == EVERYWHERE else [bind]

    def sharing() -> Sharing:
        return Sharing(for_phones(next(iter(addresses()), LOOPBACK)), relay=True)

    if not (found := addresses()):
        raise BuildError("This computer is on no network. Join the players’ Wi-Fi, or start a hotspot.")
    port, relay_port = (port, port + 1) if port else (0, free_port(LOOPBACK))
    with (
        suppress(KeyboardInterrupt),
        broker(bind, relay_port),
        serving(bind, port, sharing, relay_port) as port,
    ):
        announce(port)
        page = f"http://{for_phones(found[0]) or 'localhost'}:{port}/"
        segno.make_qr(link(page)).terminal(compact=True)
        print(f"The code takes a phone to {page}. Invite the players from the menu.")
        if found[1:]:
            print(f"If phones cannot reach it, try --host {' or '.join(found[1:])}.")
        sys.stdout.flush()
        wait_for_interrupt()
