"""A static host on the loopback address that a test can stop, start again and watch."""

import threading
from functools import partial
from urllib.parse import urlsplit

from takumori_site.server import Handler, Server

SUB_PATH = "/some/where/"


class _Handler(Handler):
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
            super().do_GET()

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
