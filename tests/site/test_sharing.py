"""A site's relay, and `serve --share`."""

import json
import os
import re
import socket
import subprocess
import sys
import urllib.request
from io import StringIO
from types import SimpleNamespace

import pytest
import segno
from websockets.sync.client import connect

from takumori.cli import main
from takumori_site import networks, sharing
from takumori_site.builder import RelayAddress
from takumori_site.tools import BuildError

MQTT_CONNECT = b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x3c\x00\x01a"
MQTT_ACCEPTED = b"\x20\x02\x00\x00"


@pytest.mark.parametrize(
    ("url", "allowed"),
    [("", "wss:"), ("wss://relay.example/mqtt", "wss:"), ("ws://127.0.0.1:9/mqtt", "wss: ws://127.0.0.1:9")],
)
def test_only_the_sites_own_relay_may_be_unencrypted(url, allowed):
    assert RelayAddress(url).policy() == allowed


@pytest.mark.parametrize("url", ["https://relay.example", "ws://a; script-src *", "ws://*", "relay.example"])
def test_a_bad_relay_is_refused_before_anything_is_built(url, tmp_path):
    with pytest.raises(SystemExit, match="wss://example"):
        main(["site", str(tmp_path), "--relay", url])
    assert list(tmp_path.iterdir()) == []


LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000\t0\t0\t0
eth0\t00000000\t0102A8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0
wlan0\t00000000\t3B07C90A\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth1\t00000000\t0100000A\t0003\t0\t0\t0\t00000080\t0\t0\t0
"""
MACOS = """Destination        Gateway            Flags               Netif Expire
default            172.20.10.1        UGScg                 en5
default            10.0.1.1           UGScIg                en0
default            link#22            UCSIg           bridge100      !
"""
WINDOWS = """ネットワーク宛先        ネットマスク          ゲートウェイ       インターフェイス  メトリック\r
          0.0.0.0          0.0.0.0         10.0.1.1        10.0.1.7    281\r
          0.0.0.0          0.0.0.0      10.201.7.59     10.201.7.23     35\r
          0.0.0.0          0.0.0.0         10.0.1.1  既定\r
"""
PHONES = "10.201.7.23"


@pytest.mark.parametrize(
    ("routes", "found"),
    [
        (LINUX, {"tun0": "10.8.0.6", "eth1": "10.0.0.2", "eth0": "192.168.2.9", "wlan0": PHONES}),
        (MACOS, {"bridge100": "192.168.64.1", "en0": "10.0.1.7", "en5": PHONES}),
        (WINDOWS, {"イーサネット": "10.0.1.7", "vEthernet (WSL)": "192.168.80.1", "vEthernet (LAN)": PHONES}),
        ("", {"virbr0": "192.168.122.1", "docker0": "10.0.0.2", "wg0": "10.1.0.4", "wlan0": PHONES}),
        ("", {"Ethernet 2": "10.0.2.1", "Ethernet 3": "192.168.56.1", "Wi-Fi": PHONES}),
        ("", {"virbr0": "10.0.3.1", "wlan0": "10.42.0.1"}),
    ],
)
def test_the_network_of_the_phones_comes_first(monkeypatch, routes, found):
    """In each case it is the last."""
    every = {"lo": "127.0.0.1", "unplugged": "10.0.0.1", "unanswered": "169.254.3.4"} | found
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in every.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in every}
    monkeypatch.setattr(networks.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(networks.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(networks, "routing_table", lambda: routes)
    assert networks.lan_addresses()[0] == list(found.values())[-1]
    assert set(networks.lan_addresses()) == set(found.values())


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BuildError, match="--port"):
        sharing.share("127.0.0.1", taken.getsockname()[1] - 1, str)


def get(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as response:
        return response.read().decode()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
@pytest.mark.parametrize(
    ("options", "told"),
    [
        ([], {"host": "", "relay": False}),
        (["--host", "127.0.0.2"], {"host": "127.0.0.2", "relay": False}),
        (["--host", "127.0.0.2", "--share"], {"host": "127.0.0.2", "relay": True}),
    ],
)
def test_this_computer_always_has_the_app_and_the_broker_at_localhost(options, told):
    command = [sys.executable, "-m", "takumori.cli", "serve", "--port", "0", *options]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = re.search(r"http://localhost:(\d+)/", server.stdout.readline())[1]
            for host in filter(None, ("localhost", "127.0.0.1", told["host"])):
                page = get(f"http://{host}:{port}/?openExternalBrowser=1")
                assert "127.0.0" not in page
                assert json.loads(get(f"http://{host}:{port}/sharing.json?now")) == told
                if told["relay"]:
                    relay = re.search(r'data-relay="(.*?)"', page)[1].replace("*", host)
                    with connect(relay, subprotocols=["mqtt"], proxy=None) as client:
                        client.send(MQTT_CONNECT)
                        assert client.recv(timeout=20) == MQTT_ACCEPTED
            if told["relay"]:
                code = StringIO()
                segno.make_qr(f"http://127.0.0.2:{port}/?openExternalBrowser=1").terminal(code, compact=True)
                assert server.stdout.read(len(code.getvalue())) == code.getvalue()
        finally:
            server.terminate()
