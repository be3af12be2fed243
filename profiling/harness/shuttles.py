"""Bots that run to and fro over the borders of a shared city, each with a stone, and a count of what the city holds."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

import msgspec
import numpy as np

from engine.net.client import Client
from engine.net.cluster.bus import Bus
from engine.net.cluster.post import Ledger, Post
from engine.net.cluster.tenure import Record, key_of
from engine.net.codes import JoinCode
from engine.net.link import DirectLink
from engine.net.tether import Tether
from engine.sim.tick import Command
from game.city.controls import RUN
from game.city.plan.city import CityPlan
from game.city.plan.sector import SIDE, Point
from game.city.prediction import own_state_of
from game.city.rules.atlas import FIRST_HOUR, Atlas
from game.city.rules.terrain import key_at
from game.city.rules.things.kinds import NAMES
from game.city.rules.things.system import Things
from game.city.together.charter import checksum_of
from game.city.together.cluster.blocks import BLOCKS, Blocks
from game.city.together.cluster.district import District
from game.city.together.identity import Identity

CLEAR = 3  # tiles of open ground on each side of a crossing
TURNS_AT = 0.3  # metres beyond the border
PATIENCE = 300.0  # seconds


class Crossing(NamedTuple):
    """A place on a border between two blocks."""

    place: Point
    way: tuple[int, int]  # over it: east or south

    def before(self, metres: float) -> Point:
        """On its west or north side."""
        return self.place[0] - metres * self.way[0], self.place[1] - metres * self.way[1]


def crossings(plan: CityPlan) -> list[Crossing]:
    """A metre apart at least. Each of the four borders has its turn, from the middle of the city outward."""
    middle = plan.size // 2
    borders: list[list[Crossing]] = []
    for way in ((1, 0), (0, 1)):
        for sides in (range(middle - 1, -1, -1), range(middle, plan.size)):
            borders.append([])
            for along in sides:
                keys = [(across, along) if way[0] else (along, across) for across in (middle - 1, middle)]
                near, far = (
                    plan.sector(key).walkable if way[0] else plan.sector(key).walkable.T for key in keys
                )
                for tile in np.flatnonzero(
                    near[:, -CLEAR:].all(axis=1) & far[:, :CLEAR].all(axis=1)
                ).tolist():
                    place = float(middle * SIDE), along * SIDE + tile + 0.5
                    borders[-1].append(Crossing(place if way[0] else place[::-1], way))
    return [each for turn in zip(*borders, strict=False) for each in turn]


def identity_of(number: int) -> Identity:
    """That of the player whom `people_the_city` stands at the crossing of that number."""
    return Identity(f"shuttle{number}", b"%d" % number, lasting=True)


def people_the_city(bus: Bus, atlas: Atlas, starts: Sequence[Crossing]) -> list[int]:
    """Save a new city in which a player with a stone faces each crossing. Returns the ids of both."""
    districts = [
        District(atlas, [Things], FIRST_HOUR, b"", Post(bus, block, Ledger())) for block in range(BLOCKS)
    ]
    ids = []
    for number, crossing in enumerate(starts):
        (x, z), name = crossing.before(1.5), f"guest {identity_of(number).name}"
        block = int(Blocks(atlas.plan.size).at(*key_at(x, z)))
        world = districts[block].world
        world.inbox.patient = True
        world.streamer.fetch(key_at(x, z))
        slot, stock = world.terrain.slots[key_at(x, z)], cast(Things, world.systems[0]).stock
        (row,) = world.add_people(slot, [0], [(x, z)], [270 * crossing.way[1]]).tolist()
        world.players[name], world.people.rows["player"][row] = row, 1
        (stone,) = stock.add(slot, [NAMES.index("stone")], [(x, world.people.rows["y"][row] + 1, z)], [0])
        stock.hold(stone, world.people.rows[row])
        ids += [int(world.people.rows["id"][row]), int(stock.rows["id"][stone])]
        for district in districts:
            district.whereabouts[name] = 0, block
    for district in districts:
        bus.write(key_of(district.block), msgspec.msgpack.encode(Record(state=district.save())), 0).result()
    return ids


def census(districts: Iterable[District]) -> Counter[int]:
    """How often each id is in their tables."""
    tables = [table.used["id"] for district in districts for _, table in district.world.tables]
    return Counter(each for ids in tables for each in ids.tolist() if each)


class Shuttle:
    """It reads only where it stands, and turns back when a snapshot has it over the border."""

    def __init__(self, code: JoinCode, plan: CityPlan, number: int, crossing: Crossing) -> None:
        self.connection = Client(DirectLink(), identity_of(number).hello(code.pin, checksum_of(plan)), (), 2)
        self.tether = Tether(code, self.connection.greet, PATIENCE)
        self.crossing, self.crossed = crossing, 0
        self.player: dict[str, float] = {}

    def step(self) -> None:
        """It never turns its head: it runs forward, backward and sideways."""
        self.tether.receive()
        if self.player:
            self.connection.send(self._command())
        news = self.connection.update()
        if news.correction:
            self.player = own_state_of(news.correction)
        self.tether.flush(bool(news.correction), news.directions)

    def _command(self) -> Command:
        (x, z), (east, south) = self.crossing
        beyond = (self.player["x"] - x) * east + (self.player["z"] - z) * south
        to_the_right = (self.player["z"] - z) * east - (self.player["x"] - x) * south
        forward = (-1) ** self.crossed
        self.crossed += beyond * forward > TURNS_AT
        return Command(forward, -math.tanh(to_the_right), buttons=RUN)
