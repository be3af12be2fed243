"""A city's server and its clients in one process, on loopback sockets and a clock that the test moves."""

import contextlib
import functools
from unittest.mock import patch

import numpy as np

from engine.net.credentials import Credentials
from engine.sectors.shelf import Shelf
from engine.sim.tick import TICK, Command
from game.city.launch import CitySetup
from game.city.rules.systems import SYSTEMS
from game.city.together import hosting
from game.city.together.charter import plan_from, write_charter
from game.city.together.hosting import rehearsed_atlas
from game.city.together.identity import Identity
from game.city.together.joined import JoinedCity
from tests.net.links import Clock

CREDENTIALS = Credentials(bytes(32))
SMALL = CitySetup(size=4)


@functools.cache
def small_atlas():
    """Servers and clients share it, so that each sector is built once."""
    return rehearsed_atlas(plan_from(write_charter(SMALL.seed, SMALL.size)), 8)


class Gathering(contextlib.ExitStack):
    """Sectors load on the tick that wants them, so no test depends on how fast a thread is."""

    def __init__(self, save=None, systems=SYSTEMS):
        super().__init__()
        self.save, self.systems = save, systems
        self.clock, self.joined, self.also = Clock(), {}, []
        self.start(("127.0.0.1", 0))
        self.callback(lambda: self.city.close())
        self.code = CREDENTIALS.code(self.city.listener.address)

    def start(self, address):
        with patch.object(hosting, "rehearsed_atlas", lambda *_: small_atlas()):
            self.city = hosting.CityServer(
                SMALL, Shelf(self.save), CREDENTIALS, address, systems=self.systems, clock=self.clock
            )
        self.city.inbox.patient, self.world = True, self.city.realm.world

    def join(self, name):
        identity = Identity(name, name.encode(), lasting=True)
        self.joined[name] = city = JoinedCity(
            self.code, self.city.door.description, identity, clock=self.clock
        )
        city.client._library = small_atlas().library
        self.callback(city.close)
        self.run(30)
        city.client.build_now()
        self.run(3)
        assert city.has_arrived
        return city.client

    def run(self, ticks, **commands):
        for _ in range(ticks):
            self.clock.now += TICK
            for name, city in self.joined.items():
                city.step(commands.get(name, Command()))
            for tick in self.also:
                tick()
            self.city.tick()

    def truth(self, name):
        return self.world.people.rows[self.world.players[f"guest {name}"]]


def place(person):
    return np.array(person[["x", "z"]].tolist())
