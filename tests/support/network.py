"""A broker in memory that can lose, repeat, delay and reorder, with a clock of its own."""

from math import ceil
from random import Random

_SEAL, _FRAMES, _PACKET_HEADERS, _PACKET = 40, 5 + 8 + 22, 52, 1400
"""Bytes: nonce and tag; MQTT, WebSocket and TLS; TCP and IP; and what a packet holds."""


class Line:
    """One way between a device and the broker. Messages queue on it, and then take `latency` to arrive."""

    def __init__(self):
        self.bits_a_second = self.latency = self.carried = self._free_at = 0

    def arrival(self, now, topic, data):
        size = len(topic) + len(data) + _SEAL + _FRAMES
        size += _PACKET_HEADERS * ceil(size / _PACKET)
        self.carried += size
        if self.bits_a_second:
            now = self._free_at = max(now, self._free_at) + size * 8000 / self.bits_a_second
        return now + self.latency


class Network:
    def __init__(self, seed=1):
        self.now, self.random = 1_800_000_000_000, Random(seed)
        self.loss = self.repeats = self.delay = 0
        self.relays, self.flying, self.sent = [], [], []

    def relay(self, deliver=None):
        self.relays.append(MemoryRelay(self, deliver))
        return self.relays[-1]

    def carry(self, topic, key, data, at=0):
        self.sent.append((topic, key, data))
        chance = self.random.random
        for _ in range((chance() >= self.loss) + (chance() < self.repeats)):
            self.flying.append(((at or self.now) + int(self.delay * chance() ** 3), None, topic, key, data))

    def flush(self):
        """Deliver all that is due, and whatever that sets off."""
        while due := [each for each in self.flying if each[0] <= self.now]:
            self.flying = [each for each in self.flying if each[0] > self.now]
            for at, to, topic, key, data in sorted(due, key=lambda each: each[0]):
                if to:
                    to.hear(topic, key, data)
                else:  # It has reached the broker.
                    self.flying += [
                        (relay.downlink.arrival(at, topic, data), relay, topic, key, data)
                        for relay in self.relays
                        if topic in relay.topics
                    ]


class MemoryRelay:
    def __init__(self, network, deliver):
        self.network, self.deliver = network, deliver
        self.url, self.topics, self.cut = "", {}, False
        self.uplink, self.downlink = Line(), Line()

    def connect(self, url):
        self.url = url

    def close(self):
        self.url = ""

    def listen(self, topic, key, limit):
        self.topics[topic] = key, limit

    def ignore(self, topic):
        self.topics.pop(topic, None)

    def send(self, topic, key, data):
        if self.url and not self.cut:
            self.network.carry(topic, key, data, self.uplink.arrival(self.network.now, topic, data))

    def hear(self, topic, key, data):
        known, limit = self.topics.get(topic, (None, 0))
        if self.url and not self.cut and key == known and len(data) <= limit:
            self.deliver(topic, data)
