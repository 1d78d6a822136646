"""The Mosquitto configuration in the docs, as it stands but for its addresses and certificate."""

import re
import shutil
import ssl
import subprocess
import tempfile
from pathlib import Path

import pytest
from websockets.sync.client import connect

from support.brokers import MOSQUITTO, Broker
from takumori.live.messages import TO_SEAT_LIMIT
from takumori_site.sharing import free_port

DOCS = Path(__file__).parents[2] / "docs/live.md"
CONNECT, ACCEPTED = b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x3c\x00\x01a", b"\x20\x02\x00\x00"
SUBSCRIBE, SUBSCRIBED = b"\x82\x06\x00\x01\x00\x01t\x00", b"\x90\x03\x00\x01\x00"
PUBLISH = b"\x30\x83\x80\x01\x00\x01t" + bytes(16_384)
SELF_SIGN = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
)


@pytest.mark.skipif(not (MOSQUITTO and shutil.which("openssl")), reason="no Mosquitto or openssl")
def test_the_documented_configuration_carries_a_message_over_tls():
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port("127.0.0.1")
        subprocess.run(SELF_SIGN.split(), cwd=folder, check=True, capture_output=True)
        for path in (folder, folder / "privkey.pem"):  # Started by root, it becomes another user.
            path.chmod(0o755)
        config = re.search(r"```\n(allow_anonymous.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1]
        config = config.replace("/etc/mosquitto/certs", name).replace("1883", str(free_port("127.0.0.1")))
        config = config.replace("listener 8884", f"listener {port} 127.0.0.1\nsocket_domain ipv4")
        assert re.findall(r"^listener \d+(.*)", config, re.MULTILINE) == [" 127.0.0.1"] * 2
        assert int(re.search(r"message_size_limit (\d+)", config)[1]) > TO_SEAT_LIMIT
        trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        with (
            Broker("mosquitto", folder, port, config),
            connect(
                f"wss://127.0.0.1:{port}/mqtt", ssl=trust, subprotocols=["mqtt"], proxy=None, max_size=None
            ) as client,
        ):
            for packet, answer in ((CONNECT, ACCEPTED), (SUBSCRIBE, SUBSCRIBED), (PUBLISH, PUBLISH)):
                client.send(packet)
                received = b""
                while len(received) < len(answer):
                    received += client.recv(timeout=20)
                assert received == answer
