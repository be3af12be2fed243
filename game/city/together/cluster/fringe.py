"""`Fringe`: who and what is close to a border in one tick, whichever server has them."""

import functools
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Ints
from engine.net.cluster.showcase import opaque
from engine.sectors.graph import Key
from game.city.body.roster import roster
from game.city.rules.tables import PERSON, THING
from game.city.rules.things.kinds import NAMES
from game.city.rules.world import World
from game.city.together.cluster.blocks import Blocks
from game.city.together.cluster.sights import Pictures

WIDTH = 5.0  # metres on each side of a border


class Beyond(NamedTuple):
    """Records, and the block that has each."""

    records: Array
    blocks: Ints

    def but_for(self, block: int) -> "Beyond":
        """Those of the other blocks."""
        is_other = self.blocks != block
        return Beyond(opaque(self.records)[is_other].view(self.records.dtype), self.blocks[is_other])


class Fringe:
    """Nothing is worked out until it is asked for."""

    def __init__(self, blocks: Blocks, worlds: Mapping[int, World], pictures: Pictures, tick: int) -> None:
        """`worlds` are this server's, by block."""
        self._blocks, self._worlds, self._pictures, self._tick = blocks, worlds, pictures, tick

    @functools.cached_property
    def people(self) -> Beyond:
        """Of `PERSON`."""
        own = [(block, world.people.used) for block, world in self._worlds.items()]
        seen = self._pictures.people(self._worlds, self._tick)
        return self._close([*own, *seen], PERSON, body=len(roster().bodies), radius=1)

    @functools.cached_property
    def things(self) -> Beyond:
        """Of `THING`. Another server's are only those at rest."""
        own = [(block, world.things.used) for block, world in self._worlds.items()]
        return self._close([*own, *self._pictures.resting(self._worlds)], THING, kind=len(NAMES))

    def notes(self, key: Key) -> Mapping[str, bytes]:
        """Those of any sector, as far as they are known."""
        world = self._worlds.get(int(self._blocks.at(*key)))
        return (world.notes if world else self._pictures.notes(self._worlds)).get(key, {})

    def _close(self, tables: Iterable[tuple[int, Array]], row_type: np.dtype, **limits: float) -> Beyond:
        """The `limits` keep a damaged picture from the kernels."""
        parts = [(block, opaque(rows)[self._blocks.are_near(rows, WIDTH)]) for block, rows in tables]
        records = np.concatenate([part for _, part in parts])
        blocks = np.repeat([block for block, _ in parts], [len(part) for _, part in parts])
        fields = records.view(row_type)
        is_sound = np.all([(fields[name] >= 0) & (fields[name] < most) for name, most in limits.items()], 0)
        return Beyond(records[is_sound].view(row_type), blocks[is_sound])


def joined(own: Array, others: Array) -> Array:
    """One table of both, of just their type, so that no kernel compiles for it."""
    return np.concatenate([opaque(own), opaque(others)]).view(own.dtype)
