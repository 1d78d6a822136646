"""Real brokers on the loopback address, which a test can kill and start again."""

import asyncio
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from amqtt.client import MQTTClient

from takumori_site.sharing import free_port

MOSQUITTO = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin:/usr/local/sbin")
_LOOPBACK = "127.0.0.1"

_AMQTT = """
import sys, threading
from takumori_site.sharing import broker
with broker("127.0.0.1", int(sys.argv[1])):
    threading.Event().wait()
"""
# Debian's Mosquitto starts a WebSocket listener only after an ordinary one.
_MOSQUITTO = """
allow_anonymous true
set_tcp_nodelay true
listener {plain} 127.0.0.1
listener {port} 127.0.0.1
protocol websockets
socket_domain ipv4
"""


class Broker:
    """`kind` is "amqtt" or "mosquitto". Its port stays the same from start to start."""

    def __init__(self, kind, folder, port=None, settings=None):
        self.port = port or free_port(_LOOPBACK)
        self.url = f"ws://{_LOOPBACK}:{self.port}/mqtt"
        self._command = [sys.executable, "-c", _AMQTT, str(self.port)]
        if kind == "mosquitto":
            config = Path(folder) / "mosquitto.conf"
            config.write_text(settings or _MOSQUITTO.format(plain=free_port(_LOOPBACK), port=self.port))
            self._command = [MOSQUITTO, "-c", config]
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        web = Path(__file__).parents[2] / "web"
        self.process = subprocess.Popen(self._command, cwd=web, stderr=subprocess.DEVNULL)
        for _ in range(600):
            try:
                socket.create_connection((_LOOPBACK, self.port), timeout=1).close()
                return self
            except OSError:
                assert self.process.poll() is None, "the broker did not start"
                time.sleep(0.1)
        raise TimeoutError("the broker did not start")

    def retained(self):
        """The topics of its retained messages. It sends those to a new subscriber ahead of any other."""

        async def ask():
            client, topics = MQTTClient(config={"auto_reconnect": False}), []
            await client.connect(self.url)
            await client.subscribe([("#", 0)])
            await client.publish("end", b"", 0)
            while (message := await client.deliver_message(20)).topic != "end":
                topics += [message.topic] * message.publish_packet.retain_flag
            await client.disconnect()
            return topics

        with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop.
            return thread.submit(asyncio.run, ask()).result()

    def kill(self):
        self.process.kill()
        self.process.wait()
