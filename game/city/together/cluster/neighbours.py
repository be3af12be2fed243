"""`Neighbours`: what blocks tell one another and can afford to lose: pictures of their sectors, and events."""

from collections.abc import Collection, Iterable, Mapping

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.net.cluster.bus import Bus
from engine.net.cluster.showcase import opaque
from engine.net.entries import TICKS_A_SNAPSHOT
from engine.sectors.graph import Key
from engine.sim.tick import TICKS_PER_SECOND
from game.city.rules.atlas import DEPTH
from game.city.rules.events import BLAST, DANGER, EVENT, HURT
from game.city.rules.tables import THING
from game.city.rules.terrain import key_at
from game.city.together.cluster.blocks import BLOCKS, Blocks
from game.city.together.cluster.district import District
from game.city.together.cluster.sights import Sight

AGAIN_AFTER = TICKS_PER_SECOND  # ticks, after which a still picture is sent though nothing has changed
FADES_AFTER = 10 * TICKS_PER_SECOND  # with no newer picture: longer than a take-over
MOST_HEARD = 1024  # events that wait for a block
_MOVING, _STILL, _EVENTS = "moving", "still", "events"


class _Moving(msgspec.Struct):
    """A block's, twenty times a second."""

    block: int
    players: list[Key]  # their sectors
    sights: list[Sight]  # of what moves in it, and then of what has just left


class _Still(msgspec.Struct):
    """A sector's, when it changes."""

    key: Key
    things: bytes  # those at rest
    notes: dict[str, bytes]


def by_urgency(events: Array) -> Array:
    """Dangers and wounds first, and then those that carry farthest."""
    return events[np.lexsort((-events["reach"], ~np.isin(events["kind"], (DANGER, HURT))))]


class Neighbours:
    """One server's."""

    def __init__(self, bus: Bus, blocks: Blocks) -> None:
        self._bus, self._blocks = bus, blocks
        self._moving: dict[int, _Moving] = {}
        self._stills: dict[Key, tuple[_Still, int]] = {}  # and the tick when each came
        self._sent: dict[Key, tuple[_Still, int]] = {}

    def hear(self, subject: str, data: bytes, districts: Mapping[int, District], tick: int) -> None:
        """Take in a message, if it is one of these."""
        topic, _, block = subject.partition(".")
        if topic == _MOVING:
            self._moving[int(block)] = msgspec.msgpack.decode(data, type=_Moving)
        elif topic == _STILL:
            still = msgspec.msgpack.decode(data, type=_Still)
            self._stills[still.key] = still, tick
        elif topic == _EVENTS and (district := districts.get(int(block))):
            district.heard = by_urgency(np.concatenate((district.heard, np.frombuffer(data, EVENT))))[
                :MOST_HEARD
            ]

    def tell(self, districts: Collection[District], tick: int, is_alone: bool) -> None:
        """After a tick: send the events that may reach other blocks, and then any pictures that are due."""
        for district in districts:
            self._send_events(district)
        if tick % TICKS_A_SNAPSHOT == 0:
            for district in districts:
                self._send_pictures(district, tick, is_alone)
            self._moving = {
                b: each for b, each in self._moving.items() if tick - each.sights[0].tick < FADES_AFTER
            }
            self._stills = {key: each for key, each in self._stills.items() if tick - each[1] < FADES_AFTER}
            self._sent = {key: each for key, each in self._sent.items() if tick - each[1] < AGAIN_AFTER}

    def sights(self, own: Collection[int]) -> list[Sight]:
        """Of what moves in the blocks that are not this server's `own`."""
        return [sight for block, each in self._moving.items() if block not in own for sight in each.sights]

    def resting(self, own: Collection[int]) -> Array:
        """The things at rest in them."""
        return np.frombuffer(b"".join(still.things for still in self._stills_beyond(own)), THING)

    def notes(self, own: Collection[int]) -> dict[Key, dict[str, bytes]]:
        """And their sectors' notes."""
        return {still.key: still.notes for still in self._stills_beyond(own)}

    def _stills_beyond(self, own: Collection[int]) -> Iterable[_Still]:
        return (still for key, (still, _) in self._stills.items() if self._blocks.at(*key) not in own)

    def _send_events(self, district: District) -> None:
        if not len(events := district.events):
            return
        keys = [key_at(x, z) for x, z in events[["x", "z"]].tolist()]
        for block in set(range(BLOCKS)) - {district.block}:
            if len(
                reaching := events[events["reach"] >= [self._blocks.steps_to(block, key) for key in keys]]
            ):
                self._bus.publish(f"{_EVENTS}.{block}", by_urgency(reaching).tobytes())

    def _send_pictures(self, district: District, tick: int, is_alone: bool) -> None:
        """Of the sectors near other blocks' players, and near its own who may be about to leave."""
        world, block, steps_to = district.world, district.block, self._blocks.steps_to
        own = sorted({world.sectors[world.people.rows["slot"][row]].key for row in world.players.values()})
        others = {key for each in self._moving.values() if each.block != block for key in each.players}
        district.realm.watched = [key for key in others if steps_to(block, key) <= BLAST]
        eyes = others | {key for key in own if sum(steps_to(each, key) <= 1 for each in range(BLOCKS)) > 1}
        is_seen = np.zeros(len(world.hops), bool)
        people, things = world.people.used, world.things.used
        for slot, sector in () if is_alone else world.sectors.items():
            (column, row) = key = sector.key
            if world.owns(key) and any(abs(column - x) + abs(row - z) <= DEPTH + 1 for x, z in eyes):
                is_seen[slot] = True
        resting = np.flatnonzero(is_seen[things["slot"]] & (things["state"] == 0) & (things["id"] != 0))
        slots = things["slot"][resting]
        for slot in np.flatnonzero(is_seen).tolist():
            key = world.sectors[slot].key
            still = _Still(key, opaque(things)[resting[slots == slot]].tobytes(), dict(world.notes[key]))
            if key not in self._sent or self._sent[key][0] != still:
                self._sent[key] = still, tick
                self._bus.publish(f"{_STILL}.{block}", msgspec.msgpack.encode(still))
        persons = is_seen[people["slot"]] & (people["id"] != 0)
        sight = Sight.of(tick, people, persons, things, is_seen[things["slot"]] & (things["state"] != 0))
        moving = _Moving(block, own, [sight, *(each.sight for each in district.border.departures)])
        self._bus.publish(f"{_MOVING}.{block}", msgspec.msgpack.encode(moving))
