"""A small server for the built site."""

import contextlib
import json
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from takumori_site.builder import RelayAddress, build
from takumori_site.tools import BuildError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class SiteHandler(SimpleHTTPRequestHandler):
    # Browsers insist on these, and the system's own table may lack them or have them wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
        ".txt": "text/plain; charset=utf-8",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        # A browser hangs up whenever a page closes in mid-load.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    # The page asks for all its files at once, and the default of 5 would keep some waiting for a second.
    request_queue_size = 64


class Sharing(NamedTuple):
    """What a page asks its server, since it may have changed after the page was stored."""

    host: str = ""
    """Where other phones reach this computer, if they can."""
    relay: bool = False


class _SharingHandler(SiteHandler):
    def __init__(self, sharing: Callable[[], Sharing], *args: Any, directory: str) -> None:
        self._sharing = sharing
        super().__init__(*args, directory=directory)

    def do_GET(self) -> None:
        if self.path.partition("?")[0] != "/sharing.json":
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(self._sharing()._asdict()).encode())


def interfaces(host: str) -> list[str]:
    """Where to listen. Loopback is always covered, since this computer's tables are stored under `localhost`."""
    try:
        address = socket.gethostbyname(host)
    except (OSError, UnicodeError) as error:
        raise BuildError(f"{host} is no address of this computer. Choose another with --host.") from error
    return [address] if address in (LOOPBACK, EVERYWHERE) else [LOOPBACK, address]


def for_phones(host: str) -> str:
    return "" if host in (LOOPBACK, "localhost", EVERYWHERE) else host


@contextlib.contextmanager
def serving(host: str, port: int, sharing: Callable[[], Sharing], relay_port: int = 0) -> Iterator[int]:
    """Serves in the background, and gives the port. The build is the same on any network, with or without a relay."""
    with tempfile.TemporaryDirectory(prefix="takumori-") as folder, contextlib.ExitStack() as stack:
        handler, servers = partial(_SharingHandler, sharing, directory=folder), []
        for address in interfaces(host):
            try:
                servers.append(stack.enter_context(Server((address, port), handler)))
            except (OSError, OverflowError) as error:
                raise BuildError(
                    f"Cannot listen on {address}:{port} ({error}). Choose another with --host or --port."
                ) from error
            port = servers[0].server_port
        build(Path(folder), relay=RelayAddress(f"ws://*:{relay_port or port + 1}/mqtt", served=True))
        for server in servers:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)
        yield port


def announce(port: int) -> None:
    """Always by one name: to a browser, 127.0.0.1 is another site, with other tables."""
    print(f"Takumori is at http://localhost:{port}/ (Ctrl+C stops it)", flush=True)


def wait_for_interrupt() -> None:
    while True:
        time.sleep(3600)  # On Windows, Ctrl+C ends a sleep but not a wait for a lock.


def serve(host: str | None = None, port: int = 8000) -> None:
    """Build the site and serve it until interrupted. Port 0 takes any free port."""
    host = host or LOOPBACK
    with (
        contextlib.suppress(KeyboardInterrupt),
        serving(host, port, partial(Sharing, for_phones(host))) as port,
    ):
        announce(port)
        if interfaces(host) != [LOOPBACK]:
            way = f"at http://{host}:{port}/" if for_phones(host) else "over plain HTTP"
            print(f"Other devices can play {way}, but only HTTPS works offline.", file=sys.stderr)
        wait_for_interrupt()
