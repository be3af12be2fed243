"""Builds floors and walls for a grid of 1 m tiles, in whole-array steps.

A wall is a small template mesh, stamped on every face between an open tile and a solid one. A template is
drawn like a model: it faces +z from the plane z = 0, and runs from x = -0.5 to 0.5.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.model import Mesh
from engine.assets.transforms import normalised
from engine.core.arrays import Bools, Floats, Ints

# A facing is a number of quarter turns from south. These are where it takes a model's +z and +x, in tiles.
OUTWARD = np.array(((0, 1), (1, 0), (0, -1), (-1, 0)))
RIGHTWARD = np.roll(OUTWARD, -1, axis=0)
INNER_CORNER, STRAIGHT, OUTER_CORNER = -1, 0, 1


class Faces(NamedTuple):
    """Metre-wide upright faces, as columns."""

    middles: Floats  # [n, 2], in tiles
    facings: Ints  # [n]
    corners: Ints  # [n, 2]: how the wall goes on at the left end and the right

    @staticmethod
    def joined(lists: Sequence["Faces"]) -> "Faces":
        """Several lists of faces as one."""
        middles, facings, corners = zip(*lists, strict=True)
        return Faces(np.concatenate(middles), np.concatenate(facings), np.concatenate(corners))

    @property
    def fronts(self) -> Ints:
        """The (x, y) of the tile that each looks into."""
        return np.floor(self.middles + OUTWARD[self.facings] / 2).astype(int)

    @property
    def backs(self) -> Ints:
        """The (x, y) of the solid tile behind each, which may be beyond the grid."""
        return self.fronts - OUTWARD[self.facings]

    def chosen(self, which: Bools) -> "Faces":
        """Some of the faces."""
        return Faces(self.middles[which], self.facings[which], self.corners[which])


def wall_faces(solid: Bools) -> Faces:
    """Every face between an open tile and a solid one or the grid's edge. Each wall is listed left to right."""
    padded = np.pad(solid, 1, constant_values=True)
    tiles = np.argwhere(~solid)[:, ::-1]

    def solid_at(places: Ints) -> Bools:
        return padded[places[:, 1] + 1, places[:, 0] + 1]

    found = []
    for facing, (outward, rightward) in enumerate(zip(OUTWARD, RIGHTWARD, strict=True)):
        fronts = tiles[solid_at(tiles - outward)]
        fronts = fronts[np.lexsort((fronts @ rightward, fronts @ outward))]
        corners = [
            np.select((solid_at(beside), solid_at(beside - outward)), (INNER_CORNER, STRAIGHT), OUTER_CORNER)
            for beside in (fronts - rightward, fronts + rightward)
        ]
        found.append(Faces(fronts + 0.5 - outward / 2, np.full(len(fronts), facing), np.stack(corners, 1)))
    return Faces.joined(found)


def swept(profile: ArrayLike) -> Mesh:
    """A template made by drawing a rising profile of (z, y) along x, in flat facets. Its uvs are (x, y)."""
    points = np.asarray(profile, np.float32)
    facets = np.stack((points[:-1], points[1:]), 1)
    positions = np.empty((len(facets), 2, 2, 3), np.float32)
    positions[..., 0] = (-0.5, 0.5)
    positions[..., 1:] = facets[:, :, None, ::-1]
    out, up = np.diff(points, axis=0).T
    normals = normalised(np.stack((np.zeros_like(up), -out, up), 1)).repeat(4, axis=0)
    triangles = grid_triangles(2, 2) + 4 * np.arange(len(facets), dtype=np.uint32)[:, None, None]
    return Mesh(
        positions.reshape(-1, 3), normals, positions[..., :2].reshape(-1, 2), triangles.reshape(-1, 3)
    )


def stamped(template: Mesh, faces: Faces, repeat: float) -> Mesh:
    """A copy of the template on each face, mitred at corners.

    The texture runs on along each wall, `repeat` metres to a lap, and each wall starts it a different whole
    number of metres in. The template's own u is ignored.
    """
    x, y, z = template.positions.astype(np.float32).T
    outward = OUTWARD[faces.facings].astype(np.float32)
    rightward = RIGHTWARD[faces.facings].astype(np.float32)
    along = x + faces.corners.astype(np.float32) @ np.stack((-z * (x == -0.5), z * (x == 0.5)))

    positions = np.empty((*along.shape, 3), np.float32)
    for axis, column in enumerate((0, 2)):
        middles = faces.middles[:, axis, None].astype(np.float32)
        positions[..., column] = middles + along * rightward[:, axis, None] + z * outward[:, axis, None]
    positions[..., 1] = y

    line = np.sum(faces.middles * outward, axis=1)
    starts = (np.sum(faces.middles * rightward, axis=1) + line * line // 3 + faces.facings) % repeat
    uvs = np.empty((*along.shape, 2), np.float32)
    uvs[..., 0], uvs[..., 1] = (starts[:, None].astype(np.float32) + along) / repeat, template.uvs[:, 1]

    turned_normals = template.normals.astype(np.float32) @ quarter_turns().transpose(0, 2, 1)
    triangles = template.triangles + len(x) * np.arange(len(along), dtype=np.uint32)[:, None, None]
    return Mesh(
        positions.reshape(-1, 3),
        turned_normals[faces.facings].reshape(-1, 3),
        uvs.reshape(-1, 2),
        triangles.reshape(-1, 3),
    )


def level_sheet(tiles: Bools, height: float, upward: bool, repeat: float, divisions: int = 1) -> Mesh:
    """A floor or ceiling over the marked tiles, each cut into `divisions` squared quads that share vertices."""
    rows, columns = np.nonzero(tiles.repeat(divisions, 0).repeat(divisions, 1))
    stride = tiles.shape[1] * divisions + 1
    quads = (rows * stride + columns)[:, None] + np.array((stride, stride + 1, 0, 1))
    used = np.zeros(stride * (tiles.shape[0] * divisions + 1), bool)
    used[quads] = True
    triangles = (np.cumsum(used, dtype=np.uint32) - 1)[
        quads[:, grid_triangles(2, 2)[:, :: 1 if upward else -1]]
    ]
    z, x = np.array(np.divmod(np.flatnonzero(used), stride), np.float32) / divisions
    return Mesh(
        np.stack((x, np.full_like(x, height), z), 1),
        np.tile(np.array((0, 1 if upward else -1, 0), np.float32), (len(x), 1)),
        np.stack((x, -z if upward else z), 1) / np.float32(repeat),
        triangles.reshape(-1, 3),
    )


def grid_triangles(rows: int, columns: int) -> Ints:
    """The triangles over a grid of vertices, seen from where its columns run right and its rows up."""
    corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1, 1)
    quad = np.array(((0, 1, columns + 1), (0, columns + 1, columns)))
    return (corners + quad).reshape(-1, 3).astype(np.uint32)


def quarter_turns() -> Floats:
    """The `[4, 3, 3]` rotations that give a model each facing."""
    turns = np.zeros((4, 3, 3), np.float32)
    turns[:, ::2, 0], turns[:, 1, 1], turns[:, ::2, 2] = RIGHTWARD, 1, OUTWARD
    return turns
