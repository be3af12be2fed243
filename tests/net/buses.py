"""A store and subjects in memory, on which a seed decides what is late, lost or repeated."""

import random
from concurrent.futures import Future

from engine.net.cluster.bus import BusError, Entry


class Exchange:
    """What lies between the servers. Nothing moves but in `step`. With no `loss` all takes one step."""

    def __init__(self, seed=0, loss=0.0):
        self.chance, self.loss = random.Random(seed), loss
        self.store, self.buses, self.steps = {}, [], 0
        self._revision, self._due = 0, []

    def connect(self):
        self.buses.append(FakeBus(self))
        return self.buses[-1]

    def later(self, action):
        self._due.append((self.steps + 1 + (self.chance.randrange(3) if self.loss else 0), action))

    def step(self):
        self.steps += 1
        due, self._due = self._due, []
        for at, action in due:
            action() if at <= self.steps else self._due.append((at, action))

    def is_lost(self):
        return self.chance.random() < self.loss

    def replace(self, key, value, revision):
        if self.store.get(key, Entry(b"", 0)).revision != revision:
            raise BusError("wrong revision")
        self._revision += 1
        self.store[key] = Entry(value, self._revision)
        return self._revision


class FakeBus:
    """A request may be lost on its way, or carried out and its answer lost."""

    def __init__(self, exchange):
        self._exchange, self._arrived = exchange, []

    def read(self, key):
        return self._ask(lambda: self._exchange.store.get(key, Entry(b"", 0)))

    def write(self, key, value, revision):
        return self._ask(lambda: self._exchange.replace(key, value, revision))

    def publish(self, subject, data):
        exchange = self._exchange
        for bus in exchange.buses:
            for _ in range(1 - exchange.is_lost() + exchange.is_lost()):
                exchange.later(lambda bus=bus: bus._arrived.append((subject, data)))

    def take(self):
        taken, self._arrived = self._arrived, []
        return taken

    def _ask(self, work):
        future, exchange = Future(), self._exchange

        def answer():
            try:
                if exchange.is_lost() or ((result := work()), exchange.is_lost())[1]:
                    raise BusError("no answer")
                future.set_result(result)
            except BusError as fault:
                future.set_exception(fault)

        exchange.later(answer)
        return future


class PromptBus(FakeBus):
    """For setting a scene: it answers at once."""

    def _ask(self, work):
        future = Future()
        future.set_result(work())
        return future
