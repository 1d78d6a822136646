"""A static host on the loopback address that a test can stop, start again and watch."""

import gzip
import threading
import time
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

from takumori_site.server import Server, SiteHandler

SUB_PATH = "/some/where/"
AS_ON_PAGES = "max-age=600"


class Network:
    """A slow line that all requests share. The browser's own throttle would miss those of a service worker."""

    _PACKET = 16_384

    def __init__(self, megabits, round_trip):
        self.round_trip = round_trip
        self._bytes_a_second = megabits * 1e6 / 8
        self._lock = threading.Lock()
        self._free_at = 0

    def send(self, body, write):
        for start in range(0, len(body), self._PACKET):
            packet = body[start : start + self._PACKET]
            with self._lock:
                # A sleep that ran over is made up for, or a busy machine would slow the line.
                begins = max(self._free_at, time.monotonic() - (0.05 if start else 0))
                arrives = self._free_at = begins + len(packet) / self._bytes_a_second
            time.sleep(max(0, arrives - time.monotonic()))
            write(packet)


@cache
def gzipped(path):
    return gzip.compress(path.read_bytes(), 6)


class _Handler(SiteHandler):
    def __init__(self, host, *args):
        self.host = host
        super().__init__(*args)

    def do_GET(self):
        path = urlsplit(self.path).path
        self.host.requests.append(path)
        prefix = max(
            (prefix for prefix in self.host.folders if path.startswith(prefix)), key=len, default=None
        )
        if path == "/blank":
            self._reply(b"<!doctype html><title>blank</title><link rel=icon href=data:,>")
        elif prefix is None:
            self.send_error(404)
        elif any(part in path for part in self.host.cut_off):
            self._reply(b"half", length=1000)
        else:
            self.directory = str(self.host.folders[prefix])
            self.path = self.path[len(prefix) - 1 :]
            # Files of two builds may bear the same second, or the later one an earlier time.
            del self.headers["If-Modified-Since"]
            if self.host.network:
                self._send_over(self.host.network)
            else:
                super().do_GET()

    def _send_over(self, network):
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        body = gzipped(file)
        time.sleep(network.round_trip)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        network.send(body, self.wfile.write)

    def send_header(self, keyword, value):
        super().send_header(keyword, self.host.cache_control if keyword == "Cache-Control" else value)

    def _reply(self, body, length=None):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        self.wfile.write(body)


class Host:
    """Serves `folder` under a sub-path, and an empty page of the same origin at `/blank`."""

    def __init__(self, folder):
        self.folders = {SUB_PATH: folder}
        self.requests = []
        self.cut_off = set()
        """The connection drops in the middle of any file whose path holds one of these."""
        self.cache_control = "no-cache"
        self.network = None
        """With a `Network`, files go over it, gzipped as a real host would send them."""
        self._port = 0
        self._server = None
        self.start()
        self.rename("127.0.0.1")

    def rename(self, name):
        self.origin = f"http://{name}:{self._port}"
        self.url = self.origin + SUB_PATH

    def publish(self, folder):
        self.folders[SUB_PATH] = folder

    def start(self):
        if self._server:
            return
        self._server = Server(("127.0.0.1", self._port), partial(_Handler, self))
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        """Airplane mode. Playwright's own offline switch lets a service worker through."""
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    close = stop
