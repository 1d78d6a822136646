"""The same site in the system's Firefox, through WebDriver BiDi. Debian 12 has no geckodriver for Selenium."""

import json
import os
import shutil
import subprocess
from contextlib import closing
from itertools import count

import pytest
from selenium.webdriver.support.wait import WebDriverWait
from websockets.sync.client import connect

from browser.hosting import Host

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 120

# Under remote control Firefox turns off updates and telemetry. The rest of its own traffic finds no address.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "intl.accept_languages": "ja",
}

pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs Firefox")


class Tab:
    """`errors` gathers console errors and uncaught exceptions."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="interactive")

    def reload(self):
        self._send("browsingContext.reload", context=self._context, wait="interactive")

    def _run(self, script):
        target = {"context": self._context}
        return self._send("script.evaluate", expression=script, target=target, awaitPromise=False)["result"]

    def find(self, selector):
        """By a script, since `locateNodes` in Firefox 140 never finds the root element."""

        def found(_):
            result = self._run(f"document.querySelector({json.dumps(selector)})")
            return result["type"] == "node" and result

        return WebDriverWait(self, PATIENCE, 0.1).until(found, selector)

    def evaluate(self, selector, member):
        self.find(selector)
        return self._run(f"document.querySelector({json.dumps(selector)}).{member}").get("value")

    def text(self, selector):
        return self.evaluate(selector, "innerText")

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def click(self, selector):
        origin = {"type": "element", "element": {"sharedId": self.find(selector)["sharedId"]}}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press])

    def type(self, text):
        self._act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])


@pytest.fixture
def firefox(tmp_path):
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (tmp_path / "user.js").write_text("".join(lines))
    # With this variable, Firefox stops rather than connect to another machine.
    env = os.environ | {"HOME": str(tmp_path), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    command = [FIREFOX, "--headless", "--remote-debugging-port=0", "--profile", tmp_path]
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening on" in line)
            with connect(f"{address}/session", proxy=None, open_timeout=PATIENCE) as socket:
                yield (tab := Tab(socket))
        finally:
            process.terminate()
    assert tab.errors == []


def start_of(tab):
    """How the app started: the value of `data-ready`."""
    signals = tab.find("html[data-ready], html[data-failed]")["value"]["attributes"]
    assert "data-failed" not in signals, tab.errors
    return signals["data-ready"]


def roll(tab, command):
    tab.click("[data-testid=command]")
    tab.evaluate("[data-testid=command]", "select()")
    tab.type(command)
    tab.click("[data-testid=roll]")
    return tab.text("[data-testid=result]")


def test_it_starts_rolls_and_reloads_offline(firefox, site):
    with closing(Host(site)) as host:
        firefox.open(host.url + "#/roll")
        assert start_of(firefox) == ""
        assert "4323" in roll(firefox, "2D1+4321")
        firefox.find("html[data-offline-ready]")
    firefox.reload()
    assert start_of(firefox) == "snapshot"
    assert "4323" in firefox.text("[data-testid=result]")
    assert "1237" in roll(firefox, "3D1+1234")
