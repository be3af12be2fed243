"""A world that is no city: fish that swim straight on, in a row of ponds."""

import struct

import numpy as np

from engine.net import messages
from engine.net.client import Client
from engine.net.layout import Field, Layout
from engine.net.link import DirectLink
from engine.net.server import Server
from engine.net.viewer import Outlook
from engine.sim.entities import Entities, Ids
from engine.sim.tick import TICK, Command

FISH = np.dtype(
    [("id", "u4"), ("slot", "i2"), ("colour", "u1"), ("secret", "u1")]
    + [(name, "f4") for name in ("x", "z", "vx", "heading")],
    align=True,
)
SLACK, IDLE = 0.02, Command()
LAYOUT = Layout(
    FISH,
    [
        Field("x", 1 / 256, 1e4, SLACK, rate="vx"),
        Field("vx", 1 / 256, 50, 0.1),
        Field("z", 1 / 256, 1e4, SLACK),
        Field("heading", 0.5, 360, 1, period=360),
        Field("colour", limit=9),
    ],
    seats=600,
)


class Pond:
    """Every player sees the slots in `near`."""

    slot_count = 4

    def __init__(self):
        self.tick, self.fish = 0, Entities(FISH, 2000, Ids())
        self.tables, self.notes = [(LAYOUT, self.fish)], {(slot, 0): {} for slot in range(self.slot_count)}
        self.near, self.players, self.obeyed = [0], {}, []

    def stock(self, count, **fields):
        rows = self.fish.add(count)
        for name, values in fields.items():
            self.fish.rows[name][rows] = values
        return rows

    def setup(self):
        return {"depth": 3}

    def admit(self, name):
        if name not in self.players:
            self.players[name] = int(self.stock(1)[0])
        return True

    def dismiss(self, name):
        self.fish.remove([self.players.pop(name)] if name in self.players else [])

    def step(self, commands):
        self.tick += 1
        self.obeyed.append(commands)
        self.fish.used["x"] += self.fish.used["vx"] * np.float32(TICK)

    def events_for(self, name):
        return np.array([self.tick], np.int32)

    def outlook(self, name, shown):
        near = {(slot, 0): slot for slot in self.near}
        return Outlook(self.players[name], (0.0, 0.0), struct.pack("<i", self.tick), near)


class Rig:
    """A pond's server and one client."""

    def __init__(self, weather=None):
        self.pond, self.weather, self.events = Pond(), weather, b""
        self.server = Server(self.pond)
        self.client = self.join("ann")

    def join(self, name):
        link = self.weather.pair()[0] if self.weather else DirectLink()
        self.server.accept(link.other)
        return Client(link, messages.Hello(messages.PROTOCOL, name), [LAYOUT])

    def run(self, ticks, command=IDLE):
        for _ in range(ticks):
            if self.weather:
                self.weather.now += 1
            self.client.send(command)
            self.server.tick()
            self.news = self.client.update()
            self.events += self.news.events

    def shown(self):
        return by_id(self.client.replicas[0].rows)

    def true(self):
        fish = self.pond.fish.used
        return by_id(fish[np.isin(fish["slot"], self.pond.near)])


def by_id(rows):
    return np.sort(rows[rows["id"] != 0], order="id")
