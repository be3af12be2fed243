"""`Sight`: some people and things as another block last showed them."""

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.net.cluster.showcase import opaque
from engine.sim.tick import TICK
from game.city.rules.tables import PERSON, THING

MOST_GUESSED = 15  # ticks for which they are taken to go on as they went. Then they stand still


class Sight(msgspec.Struct, array_like=True):
    """Their records, as bytes."""

    tick: int
    people: bytes
    things: bytes

    @staticmethod
    def of(tick: int, people: Array, persons: Array, things: Array, objects: Array) -> "Sight":
        """Of some rows of each table."""
        return Sight(tick, opaque(people)[persons].tobytes(), opaque(things)[objects].tobytes())

    def at(self, tick: int) -> tuple[Array, Array]:
        """The people and the things, where they should be by then."""
        age = tick - self.tick
        return _moved_on(self.people, PERSON, "xz", age), _moved_on(self.things, THING, "xyz", age)


def _moved_on(data: bytes, row_type: np.dtype, axes: str, age: int) -> Array:
    records = np.frombuffer(bytearray(data), row_type)
    for axis in axes if data else ():
        records[axis] += records[f"v{axis}"] * (min(max(age, -MOST_GUESSED), MOST_GUESSED) * TICK)
        if age > MOST_GUESSED:
            records[f"v{axis}"] = 0
    return records
