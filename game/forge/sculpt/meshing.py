"""From a distance field to triangles: a sparse grid, and marching cubes."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage, sparse
from skimage.measure import marching_cubes

from engine.core.arrays import Floats, Ints
from game.forge.sculpt.shapes import Shape, unit, vector

BLOCK = 4  # cells along the side of a block; only blocks near the surface are sampled in full
BATCH = 1 << 15  # points at a time: few enough to stay in the cache, and to lie close together
OFF_GRID = 0.0137  # cells; a flat face lying exactly on the grid would give triangles of no area
SMALLEST_ISLAND = 200  # cells of volume; anything less is a crumb, and a hollow is negative


@dataclass(frozen=True, eq=False)
class Surface:
    """Closed triangles that share their vertices, wound anticlockwise."""

    positions: Floats
    triangles: Ints

    def normals(self) -> Floats:
        """At each vertex, the mean of its faces' normals, weighted by area."""
        first, second, third = self.positions[self.triangles.T]
        normals = np.zeros_like(self.positions)
        np.add.at(normals, self.triangles, np.cross(second - first, third - first)[:, None])
        return unit(normals)

    def neighbours(self) -> sparse.csr_array:
        """The matrix that gives each vertex the mean of its neighbours' values."""
        starts, ends = self.triangles.ravel(), np.roll(self.triangles, 1, axis=1).ravel()
        shares = 1 / np.bincount(starts)[starts].astype(np.float32)
        return sparse.csr_array((shares, (starts, ends)), shape=(len(self.positions),) * 2)


@dataclass(frozen=True, eq=False)
class Grid:
    """Values at the points `origin + cell * index`."""

    values: Floats
    origin: Floats
    cell: float

    def at(self, points: Floats) -> Floats:
        """The values at `points` `[n, 3]`, interpolated."""
        places = (points - self.origin) / self.cell
        return ndimage.map_coordinates(self.values, places.T, order=1, mode="nearest")

    def crowding(self, blur: float) -> "Grid":
        """From a grid of distances, the share of space that is solid within about `blur` of each point."""
        solid = (0.5 - self.values / self.cell).clip(0, 1)
        return Grid(ndimage.gaussian_filter(solid, blur / self.cell, truncate=2.5), self.origin, self.cell)


def in_batches(points: Floats) -> list[Floats]:
    """Points split into runs of at most `BATCH`."""
    return np.array_split(points, len(points) // BATCH + 1)


def _distances(shape: Shape, points: Floats, reach: float) -> Floats:
    return np.concatenate([shape.distance(batch, reach) for batch in in_batches(points)])


def sample(shape: Shape, cell: float) -> Grid:
    """A shape's distances on a grid, right to a cell or two from its surface."""
    side = cell * BLOCK
    origin = shape.low - side
    counts = np.ceil((shape.high + side - origin) / side).astype(int).tolist()
    corners = vector(origin + np.indices(counts).reshape(3, -1).T * side)
    coarse = _distances(shape, corners + (side - cell) / 2, 2 * side)
    near = np.abs(coarse) < 1.25 * side
    offsets = np.indices((BLOCK,) * 3).reshape(3, -1).T * cell
    blocks = np.repeat(coarse.astype(np.float32)[:, None], BLOCK**3, axis=1)
    fine = _distances(shape, vector((corners[near, None] + offsets).reshape(-1, 3)), 2 * cell)
    blocks[near] = fine.reshape(-1, BLOCK**3)
    values = blocks.reshape(*counts, BLOCK, BLOCK, BLOCK).transpose(0, 3, 1, 4, 2, 5)
    return Grid(values.reshape([count * BLOCK for count in counts]), origin, cell)


def contour(grid: Grid) -> Surface:
    """The surface of the solid in a grid of distances, less any crumbs and hollows."""
    positions, triangles, _, _ = marching_cubes(grid.values, OFF_GRID * grid.cell)
    positions = vector(positions)
    _, islands = sparse.csgraph.connected_components(Surface(positions, triangles).neighbours())
    volumes = np.bincount(islands[triangles[:, 0]], np.linalg.det(positions[triangles]) / 6)
    kept = triangles[volumes[islands[triangles[:, 0]]] > SMALLEST_ISLAND]
    return compact(positions * grid.cell + grid.origin, kept)


def closed(grid: Grid, cells: int) -> Grid:
    """A grid of distances with its cracks of up to `cells` (an even number) filled in.

    Decimation keeps every tunnel, so those between locks of hair or teeth must go first.
    """
    values = np.pad(grid.values, cells, constant_values=2 * grid.cell)
    return Grid(ndimage.grey_opening(values, cells + 1), grid.origin - cells * grid.cell, grid.cell)


def compact(positions: Floats, triangles: Ints) -> Surface:
    """A surface of just the vertices that the triangles use."""
    used, renumbered = np.unique(triangles, return_inverse=True)
    return Surface(vector(positions[used]), renumbered.reshape(-1, 3))
