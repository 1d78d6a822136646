"""A site's relay, and `serve --share`."""

import os
import re
import socket
import subprocess
import sys
import urllib.request
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from takumori.cli import main
from takumori_site import sharing
from takumori_site.builder import Relay
from takumori_site.tools import BuildError

MQTT_CONNECT = b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x3c\x00\x01a"
MQTT_ACCEPTED = b"\x20\x02\x00\x00"


@pytest.mark.parametrize(
    ("url", "allowed"),
    [("", "wss:"), ("wss://relay.example/mqtt", "wss:"), ("ws://127.0.0.1:9/mqtt", "wss: ws://127.0.0.1:9")],
)
def test_only_the_sites_own_relay_may_be_unencrypted(url, allowed):
    assert Relay(url).policy() == allowed


@pytest.mark.parametrize("url", ["https://relay.example", "ws://a; script-src *", "ws://*", "relay.example"])
def test_a_bad_relay_is_refused_before_anything_is_built(url, tmp_path):
    with pytest.raises(SystemExit, match="wss://example"):
        main(["site", str(tmp_path), "--relay", url])
    assert list(tmp_path.iterdir()) == []


def test_a_hotspots_address_comes_first(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.43.5", "eth0": "10.0.0.2"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in found.items()}
    monkeypatch.setattr(sharing.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        sharing.psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in found}
    )
    assert sharing.lan_addresses() == ["192.168.43.5", "172.17.0.1"]


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BuildError, match="--port"):
        sharing.share("127.0.0.1", taken.getsockname()[1] - 1)


def test_sharing_serves_the_app_with_a_broker_beside_it_and_prints_a_qr_code():
    command = [sys.executable, "-m", "takumori.cli", "serve", "--share", "--host", "127.0.0.1", "--port", "0"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            assert "█" in server.stdout.readline()
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as response:
                page = response.read().decode()
            assert f'data-page="{address}"' in page
            relay = re.search(r'data-relay="(ws://127\.0\.0\.1:\d+/mqtt)"', page)[1]
            with connect(relay, subprotocols=["mqtt"], proxy=None) as client:
                client.send(MQTT_CONNECT)
                assert client.recv(timeout=20) == MQTT_ACCEPTED
        finally:
            server.terminate()
