"""A small server for the built site."""

import contextlib
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from takumori_site.builder import NO_RELAY, Relay, build
from takumori_site.tools import BuildError


class Handler(SimpleHTTPRequestHandler):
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


@contextlib.contextmanager
def serving(host: str, port: int, relay: Relay = NO_RELAY) -> Iterator[Server]:
    """A server with the site built for it."""
    with tempfile.TemporaryDirectory(prefix="takumori-") as folder:
        try:
            server = Server((host, port), partial(Handler, directory=folder))
        except (OSError, OverflowError) as error:
            raise BuildError(
                f"Cannot listen on {host}:{port} ({error}). Choose another with --port."
            ) from error
        with server:
            build(Path(folder), relay=relay)
            yield server


def serve(host: str | None = None, port: int = 8000) -> None:
    """Build the site and serve it until interrupted. Port 0 takes any free port."""
    with contextlib.suppress(KeyboardInterrupt):
        host = host or "127.0.0.1"
        with serving(host, port) as server:
            shown = "localhost" if host == "0.0.0.0" else host
            print(f"Takumori is at http://{shown}:{server.server_port}/ (Ctrl+C stops it)", flush=True)
            if host not in ("127.0.0.1", "localhost"):
                print(
                    "Other devices can play over plain HTTP, but only HTTPS works offline.", file=sys.stderr
                )
            server.serve_forever()
