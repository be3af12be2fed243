"""`Pictures`: the people and things of other blocks, as those last showed them."""

import functools
from collections.abc import Collection

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.net.cluster.showcase import opaque
from engine.sectors.graph import Key
from engine.sim.entities import LARGEST_NUMBER
from engine.sim.snapshot import require
from engine.sim.tick import TICK, TICKS_PER_SECOND
from game.city.rules.tables import PERSON, THING
from game.city.together.cluster.blocks import BLOCKS, Blocks, SentKey

MOST_GUESSED = 15  # ticks for which they are taken to go on as they went. Then they stand still
FADES_AFTER = 10 * TICKS_PER_SECOND  # with no newer picture: longer than a take-over


class Sight(msgspec.Struct, array_like=True):
    """Their records, as bytes."""

    tick: int
    people: bytes
    things: bytes

    def __post_init__(self) -> None:
        _check(self.people, PERSON)
        _check(self.things, THING)

    @staticmethod
    def of(tick: int, people: Array, persons: Array, things: Array, objects: Array) -> "Sight":
        """Of some rows of each table."""
        return Sight(tick, opaque(people)[persons].tobytes(), opaque(things)[objects].tobytes())

    def at(self, tick: int) -> tuple[Array, Array]:
        """The people and the things, where they should be by then."""
        age = tick - self.tick
        return _moved_on(self.people, PERSON, "xz", age), _moved_on(self.things, THING, "xyz", age)


class Moving(msgspec.Struct):
    """A block's, twenty times a second."""

    block: int
    players: list[SentKey]  # their sectors
    sights: list[Sight]  # of what moves in it, and then of what has just left

    def __post_init__(self) -> None:
        require(bool(self.sights) and 0 <= self.block < BLOCKS, "a picture")


class Still(msgspec.Struct):
    """A sector's, when it changes."""

    key: SentKey
    things: bytes  # those at rest
    notes: dict[str, bytes]

    def __post_init__(self) -> None:
        _check(self.things, THING)


class Pictures:
    """Each question leaves out the asking server's `own` blocks, of which it knows better."""

    def __init__(self, blocks: Blocks) -> None:
        self._blocks = blocks
        self.moving: dict[int, Moving] = {}  # by block
        self.stills: dict[Key, tuple[Still, int]] = {}  # and the tick when each came

    def fade(self, tick: int) -> None:
        """Forget those that are old."""
        self.moving = {b: each for b, each in self.moving.items() if tick - each.sights[0].tick < FADES_AFTER}
        self.stills = {key: each for key, each in self.stills.items() if tick - each[1] < FADES_AFTER}

    def sights(self, own: Collection[int]) -> list[Sight]:
        """Of all that moves."""
        return [sight for block, each in self.moving.items() if block not in own for sight in each.sights]

    def people(self, own: Collection[int], tick: int) -> list[tuple[int, Array]]:
        """Each block, and those whom it has, where they should be by then."""
        sights = [(block, each.sights[0]) for block, each in self.moving.items() if block not in own]
        return [(block, _moved_on(sight.people, PERSON, "xz", tick - sight.tick)) for block, sight in sights]

    def resting(self, own: Collection[int]) -> list[tuple[int, Array]]:
        """The block of each sector, and the things at rest in it."""
        return [(block, np.frombuffer(still.things, THING)) for block, still in self._stills_beyond(own)]

    def notes(self, own: Collection[int]) -> dict[Key, dict[str, bytes]]:
        """Those of each sector."""
        return {still.key: still.notes for _, still in self._stills_beyond(own)}

    def _stills_beyond(self, own: Collection[int]) -> list[tuple[int, Still]]:
        stills = [(self._blocks.at(*key), still) for key, (still, _) in self.stills.items()]
        return [each for each in stills if each[0] not in own]


def _check(data: bytes, row_type: np.dtype) -> None:
    """Raise `ValueError` unless they are whole records, with no wild number."""
    if data:
        words = np.frombuffer(data, np.float32).reshape(-1, row_type.itemsize // 4)
        require(abs(words[:, _float_words(row_type)]) <= LARGEST_NUMBER, "a picture")


@functools.cache
def _float_words(row_type: np.dtype) -> list[int]:
    return [field[1] // 4 for field in (row_type.fields or {}).values() if field[0] == np.float32]


def _moved_on(data: bytes, row_type: np.dtype, axes: str, age: int) -> Array:
    records = np.frombuffer(bytearray(data), row_type)
    for axis in axes if data else ():
        records[axis] += records[f"v{axis}"] * (min(max(age, -MOST_GUESSED), MOST_GUESSED) * TICK)
        if age > MOST_GUESSED:
            records[f"v{axis}"] = 0
    return records
