"""One texture atlas for many surfaces: cutting them into charts, and finding the texels of each triangle."""

import math
from collections.abc import Sequence

import numpy as np
import xatlas
from scipy import ndimage

from engine.assets.model import Mesh
from engine.core.arrays import Bools, Floats, Ints
from engine.core.kernels import kernel
from game.forge.sculpt.meshing import Surface
from game.forge.sculpt.shapes import unit

PADDING = 3  # texels round each chart
OVERHANG = 0.8  # texels past a triangle's edge that still count as its own, so that slivers get some


def unwrap(surfaces: Sequence[Surface], scales: Sequence[float], size: int) -> list[Mesh]:
    """Surfaces cut open and packed into one square atlas. `scales` are their relative texel densities."""
    atlas = xatlas.Atlas()
    for surface, scale in zip(surfaces, scales, strict=True):
        # Softening the creases halves the number of charts. Centimetres, as xatlas drops very small faces.
        softened = (surface.positions + surface.neighbours() @ surface.positions) / 2
        atlas.add_mesh((softened * scale * 100).astype(np.float32), surface.triangles.astype(np.uint32))
    packing = xatlas.PackOptions()
    packing.resolution, packing.padding = size, PADDING
    atlas.generate(pack_options=packing)
    meshes = []
    for index, surface in enumerate(surfaces):
        sources, triangles, uvs = atlas[index]
        meshes.append(Mesh(surface.positions[sources], surface.normals()[sources], uvs, triangles))
    return meshes


def texels(mesh: Mesh, size: int) -> tuple[Ints, Floats, Floats]:
    """The texels that a mesh covers, in the order of its triangles, so that neighbours stay together.

    Gives each one's place in the flattened image (bottom row first), and its position and normal.
    """
    owners, weights = _rasterise(mesh.uvs[mesh.triangles].astype(np.float64) * size - 0.5, size)
    places = np.flatnonzero(owners >= 0)
    places = places[np.argsort(owners[places], kind="stable")]
    corners, shares = mesh.triangles[owners[places]], weights[places]
    positions, normals = (
        np.einsum("nc,ncd->nd", shares, rows[corners]) for rows in (mesh.positions, mesh.normals)
    )
    return places, positions, unit(normals)


@kernel
def _rasterise(corners: Floats, size: int) -> tuple[Ints, Floats]:
    """For each texel, the triangle that it lies deepest within (or -1), and its corners' weights there."""
    owners, weights = np.full(size * size, -1), np.zeros((size * size, 3))
    depths, shares = np.full(size * size, -OVERHANG), np.zeros(3)
    for triangle in range(len(corners)):
        xs, ys = corners[triangle, :, 0], corners[triangle, :, 1]
        area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0])
        if abs(area) < 1e-6:
            continue
        for y in range(max(int(ys.min()) - 1, 0), min(int(ys.max()) + 2, size)):
            for x in range(max(int(xs.min()) - 1, 0), min(int(xs.max()) + 2, size)):
                depth = math.inf
                for corner in range(3):
                    run_x, run_y = xs[corner - 1] - xs[corner - 2], ys[corner - 1] - ys[corner - 2]
                    shares[corner] = (run_x * (y - ys[corner - 2]) - run_y * (x - xs[corner - 2])) / area
                    depth = min(depth, shares[corner] * abs(area) / math.hypot(run_x, run_y))
                place = y * size + x
                if depth > depths[place]:
                    depths[place], owners[place] = depth, triangle
                    total = max(shares[0], 0) + max(shares[1], 0) + max(shares[2], 0)
                    for corner in range(3):
                        weights[place, corner] = max(shares[corner], 0) / total
    return owners, weights


def padded(image: Floats, covered: Bools) -> Floats:
    """An image whose bare texels copy the nearest covered one, so that no mipmap mixes in a background."""
    rows, columns = ndimage.distance_transform_edt(~covered, return_distances=False, return_indices=True)
    return image[rows, columns]
