"""A list of stamps, and how lists become the mesh of a chunk."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats, Ints
from engine.scene.outdoors.chunk import FAR, MIDDLE, NEAR, VERTEX
from game.city.view.townscape.kit import LEAN, SHAPES, Kit
from game.city.view.townscape.looks import WHITE, Look
from game.city.view.townscape.stamping import JOB, LOOK, STAMP, Lie, Vector, stamp_out
from game.city.view.townscape.thrift import FINE_BELOW, LEFT_OUT, depths_for, shapes_for

# Sets of levels of detail.
CLOSE, MIDWAY, DISTANT = 1 << NEAR, 1 << MIDDLE, 1 << FAR
WITHIN_SIGHT, ALWAYS = CLOSE | MIDWAY, CLOSE | MIDWAY | DISTANT
_SWAY = 0.1  # metres by which the wind may take a vertex out of its box


class Spot(NamedTuple):
    """A place in the world, and the way that something there faces."""

    x: float
    y: float
    z: float
    east: float = 0.0
    south: float = 1.0

    def moved(self, right: float = 0.0, up: float = 0.0, out: float = 0.0) -> "Spot":
        """Another, to the right as one looks at it from the front, above it, and before it."""
        x, y, z, east, south = self
        return Spot(x + right * south + out * east, y + up, z - right * east + out * south, east, south)

    def turned(self, quarters: int) -> "Spot":
        """The same, facing anticlockwise from here by so many right angles."""
        x, y, z, east, south = self
        return Spot(x, y, z, *((east, south), (south, -east), (-east, -south), (-south, east))[quarters % 4])


class Stamps:
    """Pieces of one kit, each in its place. Those put while `cell` is the same change their detail together."""

    def __init__(self, kit: Kit) -> None:
        self.kit, self.cell = kit, 0
        self._rows = array("f")  # numpy would hold the GIL too long over a list of tuples
        self._looks: dict[Look, int] = {}

    def put(
        self,
        piece: str,
        spot: Spot,
        look: Look,
        size: Vector = (1.0, 1.0, 1.0),
        levels: int = WITHIN_SIGHT,
        shade: float = 1.0,
        lit: float = 1.0,
        slope: float = 0.0,
        bays: tuple[float, float, float, float] = (0, 0, 0, 0),
    ) -> None:
        """Add one. The arguments are the fields of a `STAMP`."""
        number = self._looks.setdefault(look, len(self._looks))
        self._rows.extend(
            (self.kit.numbers[piece], levels, self.cell, number, *spot, *size, shade, lit, slope, *bays)
        )

    def tables(self) -> tuple[Array, Array]:
        """Rows of `STAMP`, and the rows of `LOOK` that they refer to."""
        looks = array("f")
        for layer, wall, trim, band, paint, colourway, shift in self._looks:
            looks.extend((layer, *WHITE, *wall, *trim, *band, *paint, colourway, *shift))
        return np.frombuffer(self._rows, STAMP), np.frombuffer(looks, LOOK)


def _jobs(stamps: Array, kit: Kit, lie: Lie, levels: Sequence[int], detail: float) -> tuple[Array, Ints]:
    """One for each stamp at each of its levels, in order of cell, of level and of depth; and those levels."""
    rows, which = np.nonzero(stamps["levels"].astype(int)[:, None] >> np.array(levels) & 1)
    depths = depths_for(kit)[stamps["piece"][rows].astype(int)]
    order = np.lexsort((depths, (stamps["cell"][rows] * 3 + which).astype(np.int16)))
    rows, level = rows[order], np.array(levels)[which[order]]
    x, y, z = stamps["position"][rows].T
    points = np.rint(np.array((z - lie.z, x - lie.x)) / lie.spacing).astype(int).clip(0, len(lie.heights) - 1)
    pieces = stamps["piece"][rows].astype(int)
    shape = shapes_for(kit, detail)[pieces, level]
    shape[(shape == NEAR) & (y - lie.heights[tuple(points)] > FINE_BELOW * detail)] = LEAN
    jobs = np.zeros(len(rows), JOB)
    jobs["stamp"], jobs["shape"], jobs["cell"] = rows, pieces * SHAPES + shape, stamps["cell"][rows]
    kept = (shape != LEFT_OUT) & (np.diff(kit.starts[:, 1])[jobs["shape"]] > 0)
    return jobs[kept], level[kept]


def meshed(
    lists: Sequence[Stamps], lie: Lie, levels: Sequence[int], detail: float
) -> tuple[Array, Ints, Floats, Ints]:
    """A chunk's vertices, triangles, boxes and runs. Each list has cells of its own.

    The nearest of `levels` stands in for those that are nearer still.
    """
    work, made, cells = [], np.zeros(2, np.int64), 0
    for each in lists:
        stamps, looks = each.tables()
        jobs, level = _jobs(stamps, each.kit, lie, levels, detail)
        counts = np.diff(each.kit.starts, axis=0)[jobs["shape"]]
        used, jobs["cell"] = np.unique(jobs["cell"], return_inverse=True)
        jobs["cell"] += cells
        jobs["vertex"], jobs["triangle"] = (made + np.cumsum(counts, 0) - counts).T
        made, cells = made + counts.sum(0), cells + len(used)
        work.append((jobs, stamps, looks, each.kit, level, counts[:, 1]))
    vertices, triangles = np.empty(made[0], VERTEX), np.empty((made[1], 3), np.uint32)
    boxes = np.tile(np.array((np.inf, -np.inf), np.float32)[:, None], (cells, 1, 3))
    lengths = np.zeros(cells * 3, np.int64)
    for jobs, stamps, looks, kit, level, counts in work:
        stamp_out(jobs, stamps, looks, lie, kit[1:], (vertices, triangles, boxes))
        lengths += np.bincount(jobs["cell"] * 3 + level, counts, cells * 3).astype(np.int64)
    runs = np.stack((np.cumsum(lengths) - lengths, lengths), 1).astype(np.int32).reshape(cells, 3, 2)
    runs[:, : min(levels)] = runs[:, [min(levels)]]
    return vertices, triangles, boxes + np.array((-_SWAY, _SWAY), np.float32)[:, None], runs
