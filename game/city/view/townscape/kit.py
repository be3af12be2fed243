"""The pieces from which the city is stamped, and the file that keeps them.

A piece faces +z, with its origin at the middle of its base. One that goes on a wall has the wall's face at z = 0.
"""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Ints
from engine.core.files import asset_path
from engine.scene.outdoors.chunk import VERTEX

BAY = 2.0  # metres: the width of a window's piece, which is a storey high
SPAN, SPAN_RISE = 4.0, 2.3  # of the arch that is stretched over every lane
LINE = 4.0  # the length, along x, of what is strung across a lane
TREE = (4.0, 5.0)  # the width and height of every tree
CART_POSES = 8  # in a stride of its donkey
# Widths and heights of openings in walls, and the width and depth of a stall, as they are modelled.
DOOR, SHOP, DOORWAY, GATE, STALL = (1.1, 2.35), (2.4, 2.7), (2.0, 3.1), (4.0, 5.6), (2.4, 1.0)


class Dye(IntEnum):
    """Which of a look's colours a vertex takes."""

    NONE = 0
    WALL = 1
    TRIM = 2
    BAND = 3  # every other stone of an arch
    PAINT = 4


class Laying(IntEnum):
    """How a vertex finds its place in its map."""

    OWN = 0
    SCALED = 1  # its own, times the stamp's width and height
    COLOURWAY = 2  # its own, in the look's band of stripes
    FACADE = 3  # by bays and storeys
    WORLD = 4  # by where it is, so that courses run on from piece to piece. For flat faces only
    RING = 5  # the same; and the piece, modelled round a 1 m square, is widened without being thickened
    GROUND = 6  # from above; and the vertex rises with the ground


LEAN, SHAPES = (
    3,
    4,
)  # a piece has a shape for each level of detail, and then a leaner one that can serve as the near
LOOKS_LAYER = 255  # stands for the layer of the look
KIT_VERTEX = np.dtype([*VERTEX.descr, ("dye", np.uint8), ("laying", np.uint8)], align=True)
_STEPS = {"position": 1024, "uv": 1024}  # to a unit, in the file


class Shape(NamedTuple):
    """One level of detail of one piece."""

    vertices: Array  # of KIT_VERTEX
    triangles: Ints


NOTHING = Shape(np.zeros(0, KIT_VERTEX), np.zeros((0, 3), np.int32))


class Kit(NamedTuple):
    """Pieces laid end to end. Shape `SHAPES * number + level` has the rows from its start to the next one's."""

    numbers: dict[str, int]
    vertices: Array
    triangles: Ints  # int32, counting from their shape's first vertex
    starts: Ints  # int64 [shapes + 1, 2]: of vertices, and of triangles

    def shape(self, name: str, level: int) -> Shape:
        """One piece at one level."""
        (vertex, triangle), (vertex_end, triangle_end) = self.starts[SHAPES * self.numbers[name] + level :][
            :2
        ]
        return Shape(self.vertices[vertex:vertex_end], self.triangles[triangle:triangle_end])


def kit_of(pieces: Mapping[str, tuple[Shape, ...]]) -> Kit:
    """A kit of pieces that each have all their shapes."""
    shapes = [NOTHING, *(shape for levels in pieces.values() for shape in levels)]
    return Kit(
        {name: number for number, name in enumerate(pieces)},
        np.concatenate([shape.vertices for shape in shapes], dtype=KIT_VERTEX),
        np.concatenate([shape.triangles for shape in shapes], dtype=np.int32),
        np.cumsum([(len(shape.vertices), len(shape.triangles)) for shape in shapes], 0, np.int64),
    )


def kit_path() -> Path:
    """Where the forge leaves the kit."""
    return asset_path("models", "city", "kit.npz")


def save_kit(kit: Kit) -> None:
    """Write each column as the differences between its rows, which zip packs to a fifth."""
    columns = {
        name: np.rint(kit.vertices[name] * float(_STEPS.get(name, 1))) for name in KIT_VERTEX.names or ()
    }
    packed: dict[str, Array] = {
        name: np.diff(values.T, prepend=0).astype(np.int16, order="C")
        for name, values in (columns | {"triangles": kit.triangles}).items()
    }
    kit_path().parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(kit_path(), allow_pickle=False, names=list(kit.numbers), starts=kit.starts, **packed)


@cache
def city_kit() -> Kit:
    """The forge's kit."""
    with np.load(kit_path()) as file:
        vertices = np.zeros(file["starts"][-1, 0], KIT_VERTEX)
        for name in KIT_VERTEX.names or ():
            vertices[name] = np.cumsum(file[name], -1, np.int16).T / _STEPS.get(name, 1)
        triangles = np.cumsum(file["triangles"], -1, np.int16).T.astype(np.int32, order="C")
        numbers = {name: number for number, name in enumerate(file["names"].tolist())}
        return Kit(numbers, vertices, triangles, file["starts"])
