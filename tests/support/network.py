"""A broker in memory that can lose, repeat, delay and reorder, with a clock of its own."""

from random import Random


class Network:
    def __init__(self, seed=1):
        self.now, self.random = 1_800_000_000_000, Random(seed)
        self.loss = self.repeats = self.delay = 0
        self.relays, self.flying, self.sent = [], [], []

    def relay(self, deliver=None):
        self.relays.append(MemoryRelay(self, deliver))
        return self.relays[-1]

    def carry(self, topic, key, data):
        self.sent.append((topic, key, data))
        chance = self.random.random
        for _ in range((chance() >= self.loss) + (chance() < self.repeats)):
            self.flying.append((self.now + int(self.delay * chance() ** 3), topic, key, data))

    def flush(self):
        """Deliver all that is due, and whatever that sets off."""
        while due := [each for each in self.flying if each[0] <= self.now]:
            self.flying = [each for each in self.flying if each[0] > self.now]
            for _, topic, key, data in sorted(due, key=lambda each: each[0]):
                for relay in list(self.relays):
                    relay.hear(topic, key, data)


class MemoryRelay:
    def __init__(self, network, deliver):
        self.network, self.deliver = network, deliver
        self.url, self.topics, self.cut = "", {}, False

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
            self.network.carry(topic, key, data)

    def hear(self, topic, key, data):
        known, limit = self.topics.get(topic, (None, 0))
        if self.url and not self.cut and key == known and len(data) <= limit:
            self.deliver(topic, data)
