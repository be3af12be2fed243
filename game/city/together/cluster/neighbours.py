"""`Neighbours`: what blocks tell one another and can afford to lose: pictures of their sectors, and events."""

from collections.abc import Collection, Iterable, Iterator, Mapping

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.net.cluster.bus import Bus
from engine.net.cluster.showcase import opaque
from engine.net.entries import TICKS_A_SNAPSHOT
from engine.sectors.graph import Key
from engine.sim.snapshot import require
from engine.sim.tick import TICKS_PER_SECOND
from game.city.rules.atlas import DEPTH
from game.city.rules.events import BLAST, DANGER, EVENT, HURT
from game.city.rules.tables import FARTHEST
from game.city.rules.terrain import key_at
from game.city.together.cluster.blocks import BLOCKS, Blocks
from game.city.together.cluster.district import District
from game.city.together.cluster.sights import Moving, Pictures, Sight, Still

AGAIN_AFTER = TICKS_PER_SECOND  # ticks, after which a still picture is sent though nothing has changed
MOST_HEARD = 1024  # events that wait for a block
_MOVING, _STILL, _EVENTS = "moving", "still", "events"


def by_urgency(events: Array) -> Array:
    """Dangers and wounds first, and then those that carry farthest."""
    return events[np.lexsort((-events["reach"], ~np.isin(events["kind"], (DANGER, HURT))))]


class Neighbours:
    """One server's."""

    def __init__(self, bus: Bus, blocks: Blocks) -> None:
        self._bus, self._blocks, self.pictures = bus, blocks, Pictures(blocks)
        self._sent: dict[Key, tuple[Still, int]] = {}  # and on which tick

    def hear(self, subject: str, data: bytes, districts: Mapping[int, District], tick: int) -> None:
        """Take in a message, if it is one of these. Raises `ValueError` if it is damaged."""
        topic, _, block = subject.partition(".")
        if topic == _MOVING:
            moving = msgspec.msgpack.decode(data, type=Moving)
            self.pictures.moving[moving.block] = moving
        elif topic == _STILL:
            still = msgspec.msgpack.decode(data, type=Still)
            self.pictures.stills[still.key] = still, tick
        elif topic == _EVENTS and (district := districts.get(int(block))):
            events = np.frombuffer(data, EVENT)
            require([abs(events[field]) <= FARTHEST for field in ("x", "y", "z", "amount")], "an event")
            district.heard = by_urgency(np.concatenate((district.heard, events)))[:MOST_HEARD]

    def tell(self, districts: Collection[District], tick: int, is_alone: bool) -> None:
        """After a tick: send the events that may reach other blocks, and then any pictures that are due."""
        for district in districts:
            self._send_events(district)
        if tick % TICKS_A_SNAPSHOT == 0:
            for district in districts:
                self._send_pictures(district, tick, is_alone)
            self.pictures.fade(tick)
            self._sent = {key: each for key, each in self._sent.items() if tick - each[1] < AGAIN_AFTER}

    def _send_events(self, district: District) -> None:
        if not len(events := district.events):
            return
        keys = [key_at(x, z) for x, z in events[["x", "z"]].tolist()]
        for block in set(range(BLOCKS)) - {district.block}:
            players = moving.players if (moving := self.pictures.moving.get(block)) else []
            lent = [key for key in players if self._blocks.at(*key) != block]
            steps = [min([self._blocks.steps_to(block, key), *_steps(key, lent)]) for key in keys]
            if len(reaching := events[events["reach"] >= steps]):
                self._bus.publish(f"{_EVENTS}.{block}", by_urgency(reaching).tobytes())

    def _send_pictures(self, district: District, tick: int, is_alone: bool) -> None:
        """Of the sectors near other blocks' players, and near its own who may be about to leave."""
        world, block, steps_to = district.world, district.block, self._blocks.steps_to
        own = sorted({world.sectors[world.people.rows["slot"][row]].key for row in world.players.values()})
        moving = self.pictures.moving
        others = {key for each in moving.values() if each.block != block for key in each.players}
        district.realm.watched = [key for key in others if steps_to(block, key) <= BLAST]
        eyes = others | {key for key in own if sum(steps_to(each, key) <= 1 for each in range(BLOCKS)) > 1}
        is_seen = np.zeros(len(world.hops), bool)
        people, things = world.people.used, world.things.used
        for slot, sector in () if is_alone else world.sectors.items():
            is_seen[slot] = any(steps <= DEPTH + 1 for steps in _steps(sector.key, eyes))
        resting = np.flatnonzero(is_seen[things["slot"]] & (things["state"] == 0) & (things["id"] != 0))
        slots = things["slot"][resting]
        for slot in np.flatnonzero(is_seen).tolist():
            if not world.owns(key := world.sectors[slot].key):  # it has only a lent player there
                continue
            still = Still(key, opaque(things)[resting[slots == slot]].tobytes(), dict(world.notes[key]))
            if key not in self._sent or self._sent[key][0] != still:
                self._sent[key] = still, tick
                self._bus.publish(f"{_STILL}.{block}", msgspec.msgpack.encode(still))
        persons = is_seen[people["slot"]] & (people["id"] != 0)
        sight = Sight.of(tick, people, persons, things, is_seen[things["slot"]] & (things["state"] != 0))
        sights = [sight, *(each.sight for each in district.border.departures)]
        self._bus.publish(f"{_MOVING}.{block}", msgspec.msgpack.encode(Moving(block, own, sights)))


def _steps(start: Key, keys: Iterable[Key]) -> Iterator[int]:
    """The fewest portals that can lie between a sector and each of some others."""
    return (abs(start[0] - column) + abs(start[1] - row) for column, row in keys)
