"""A city's server and its clients in one process, on loopback sockets and a clock that the test moves."""

import contextlib

import numpy as np

from engine.net.credentials import Credentials
from engine.sectors.shelf import Shelf
from engine.sim.tick import TICK, Command
from game.city.launch import CitySetup
from game.city.rules.systems import SYSTEMS
from game.city.together.hosting import CityServer
from game.city.together.identity import Identity
from game.city.together.joined import JoinedCity
from tests.net.links import Clock

CREDENTIALS = Credentials(bytes(32))
SMALL = CitySetup(size=4)


class Gathering(contextlib.ExitStack):
    """Sectors load on the tick that wants them, so no test depends on how fast a thread is."""

    def __init__(self, setup=SMALL, save=None, systems=SYSTEMS):
        super().__init__()
        self.setup, self.save, self.systems = setup, save, systems
        self.clock, self.joined, self.also = Clock(), {}, []
        self.start(("127.0.0.1", 0))
        self.callback(lambda: self.city.close())
        self.code = CREDENTIALS.code(self.city.listener.address)

    def start(self, address):
        self.city = CityServer(
            self.setup, Shelf(self.save), CREDENTIALS, address, systems=self.systems, clock=self.clock
        )
        self.city.inbox.patient, self.world = True, self.city.realm.world

    def join(self, name):
        identity = Identity(name, name.encode(), lasting=True)
        self.joined[name] = city = JoinedCity(
            self.code, self.city.door.description, identity, clock=self.clock
        )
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
