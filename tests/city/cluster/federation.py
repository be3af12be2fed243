"""The city on several servers in one process: real clients on loopback, and a bus and a clock that the test moves."""

import contextlib
import functools

import msgspec
import numpy as np

from engine.net.cluster.tenure import key_of, record_in
from engine.net.sockets import Listener
from engine.sim.tick import TICK, Command
from game.city.controls import RUN
from game.city.launch import CitySetup
from game.city.rules.events import EVENT
from game.city.rules.things.system import Things
from game.city.together.cluster.blocks import BLOCKS
from game.city.together.cluster.founding import found
from game.city.together.cluster.serving import ClusterServer
from game.city.together.joined import JoinedCity
from harness.shuttles import census, crossings, identity_of, people_the_city
from tests.city.together.gathering import CREDENTIALS, small_atlas
from tests.net.buses import Exchange, PromptBus
from tests.net.links import Clock, WeatheredSocket

FORWARD = Command(forward=1, buttons=RUN)


@functools.cache
def city_plan():
    founding = found(PromptBus(Exchange()), CitySetup(size=4, hour=11.0), CREDENTIALS)
    return founding, small_atlas(), crossings(small_atlas().plan)[0]


class Federation(contextlib.ExitStack):
    """Ann stands with a stone 1.5 m west of the border between blocks 0 and 1. Each tick loads what it wants."""

    def __init__(self, count, systems=(Things,), weather=None):
        super().__init__()
        self.founding, self.atlas, self.crossing = city_plan()
        self.clock, self.exchange, self.systems = Clock(), Exchange(), systems
        self.servers, self.joined, self.weather = [], [], weather
        self.person, self.stone = people_the_city(PromptBus(self.exchange), self.atlas, [self.crossing])
        for _ in range(count):
            self.start()
        for block in range(BLOCKS):  # as if they had been shared out, so that 0 and 1 are on two servers
            record = record_in(entry := self.exchange.store[key_of(block)])
            record.owner = self.servers[block % count].member.name
            self.exchange.replace(key_of(block), msgspec.msgpack.encode(record), entry.revision)
        self.run_until(lambda: all(len(each.member.running) == 4 // count for each in self.servers))
        self.ann = self.join(identity_of(0), self.servers[-1])

    def start(self):
        listener = Listener(CREDENTIALS, ("127.0.0.1", 0), self.clock)
        self.callback(listener._socket.close)
        if self.weather:
            listener._socket = WeatheredSocket(listener._socket, self.weather)
        parts = self.founding, self.atlas, listener, listener.address, 4, self.systems, self.clock
        self.servers.append(ClusterServer(self.exchange.connect(), *parts))

    def kill(self, block, silently=False):
        self.servers.remove(server := next(each for each in self.servers if block in each.member.tenures))
        if not silently:
            server.listener._socket.close()

    def join(self, identity, server):
        city = JoinedCity(
            CREDENTIALS.code(server.listener.address), self.founding.charter, identity, clock=self.clock
        )
        city.client._library = self.atlas.library  # to build each sector once
        self.joined.append(city)
        self.callback(city.close)
        self.run_until(lambda: city.client.build_now() or city.has_arrived)
        return city.client

    @property
    def districts(self):
        return {block: each for server in self.servers for block, each in server.realm.districts.items()}

    def run(self, ticks, command=Command()):  # noqa: B008
        """Only Ann is given the command. Returns the events that reach her."""
        events = [np.zeros(0, EVENT)]
        for _ in range(ticks):
            self.clock.now += TICK
            self.exchange.step()
            if self.weather:
                self.weather.now += 1
            events += [city.step(command) for city in self.joined[:1]]
            for city in self.joined[1:]:
                city.step(Command())
            for district in self.districts.values():
                district.world.inbox.patient = True
            for server in self.servers:
                server.tick()
        return np.concatenate(events)

    def run_until(self, is_so, command=Command()):  # noqa: B008
        for _ in range(1200):
            if is_so():
                return
            self.run(1, command)
        raise AssertionError("it never came about")

    def block_with(self, entity):
        return next((block for block, each in self.districts.items() if census([each])[entity]), None)
