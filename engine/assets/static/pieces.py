"""What every format's reader gives: meshes in materials, each with the places of its copies."""

from dataclasses import dataclass, field

import numpy as np

from engine.assets.meshes import indexed, welded
from engine.assets.model import STAND_IN, Material, Mesh
from engine.core.arrays import Array, Floats, Ints

# These formats do not say which side of a face is meant to show.
UNPAINTED = Material("plain", colour=STAND_IN.colour, two_sided=True)
VERTEX_COLOURS = Material("vertex colours", two_sided=True)


@dataclass(frozen=True)
class Piece:
    """A mesh in its own space, and a matrix `[4, 4]` for each copy."""

    mesh: Mesh
    material: Material
    places: list[Floats] = field(default_factory=lambda: [np.eye(4)])


def mesh_of(
    positions: Floats,
    points: Ints,
    normals: Floats | None = None,
    uvs: Floats | None = None,
    colours: Floats | None = None,
) -> Mesh:
    """A mesh of triangles or segments `points`, from values for each of `positions`."""
    check_indices(points, *(rows for rows in (positions, normals, uvs, colours) if rows is not None))
    at_corners = (
        None if values is None else indexed(values[:, range(width)], points.astype(np.int64))
        for values, width in ((normals, 3), (uvs, 2), (colours, 3))
    )
    return welded(positions[:, (0, 1, 2)], points.astype(np.int64), *at_corners)[0]


def check_indices(points: Ints, *tables: Array) -> None:
    """Raise `ValueError` unless each is a row of all the tables."""
    if points.min() < 0 or points.max() >= min(map(len, tables)):
        raise ValueError("an index lies outside its vertices")


def as_shares(values: Array) -> Floats:
    """Integers as shares of the largest that their type holds. Other numbers stay as they are."""
    return values / np.iinfo(values.dtype).max if values.dtype.kind in "iu" else values
