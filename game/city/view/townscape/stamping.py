"""Makes stamps into vertices: placed, dyed, weathered and shaded by their surroundings."""

import math
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from game.city.plan.ground import slope_height
from game.city.view.townscape.kit import LOOKS_LAYER, Dye, Laying
from game.city.view.townscape.layers import COLOURWAYS, FACADE_BAYS, REPEATS, Layer

Vector = tuple[float, float, float]

STAMP = np.dtype(
    [
        ("piece", "f4"),
        ("levels", "f4"),  # a bit for each level of detail that has it
        ("cell", "f4"),
        ("look", "f4"),
        ("position", "f4", 3),
        ("facing", "f4", 2),
        ("size", "f4", 3),
        ("shade", "f4"),
        ("lit", "f4"),  # multiplies its glow
        ("slope", "f4"),  # metres of rise for each metre to the right
        ("bays", "f4", 4),  # of a facade: the first and their number; then the same of storeys
    ]
)
LOOK = np.dtype([("layer", "f4"), ("dyes", "f4", (len(Dye), 3)), ("colourway", "f4"), ("shift", "f4", 2)])
JOB = np.dtype(
    [(name, "i8") for name in ("stamp", "shape", "cell", "vertex", "triangle")]
)  # the last two: whither

_REPEATS = np.array([REPEATS[layer] for layer in Layer])
_NOISE = np.random.default_rng(1).uniform(-1, 1, (32, 33, 33)).astype(np.float32)
_NOISE[:, 32], _NOISE[:, :, 32] = _NOISE[:, 0], _NOISE[:, :, 0]


class Lie(NamedTuple):
    """The lie of a sector, as float32 grids of points `spacing` apart from its corner."""

    x: float
    z: float
    spacing: float
    heights: Floats  # of the ground
    skyline: Floats  # the mean height of what stands within a few metres
    hemmed: Floats  # 0 to 1: how much of the ground about a point is under walls and props
    roofed: Floats  # 0 to 1: and how much is under vaults and awnings


@kernel(_nrt=False, forceinline=True)
def _sample(lie: Lie, grid: Floats, x: float, z: float) -> float:
    return slope_height(grid, (x - lie.x) / lie.spacing, (z - lie.z) / lie.spacing)


@kernel(_nrt=False)
def _noise(x: float, y: float, z: float) -> float:
    """From -1 to 1, in blotches about a unit across."""
    level, x, z = (
        math.floor(y),
        x - 32 * math.floor(x / 32),
        z - 32 * math.floor(z / 32),
    )  # `%` is a slow call
    below = slope_height(_NOISE[level % 32], x, z)
    return below + (slope_height(_NOISE[(level + 1) % 32], x, z) - below) * (y - level)


@kernel(_nrt=False)
def _placed(source: Any, stamp: Any) -> tuple[Vector, Vector]:
    """A vertex's position and normal in the world."""
    wide, high, deep = stamp.size[0], stamp.size[1], stamp.size[2]
    x, y, z = float(source.position[0]), source.position[1] * high, float(source.position[2])
    right, up, out = float(source.normal[0]), float(source.normal[1]), float(source.normal[2])
    if source.laying == Laying.RING:
        x, z = x + math.copysign(1, x) * (wide - 1) / 2, z + math.copysign(1, z) * (deep - 1) / 2
    else:
        x, z, right, up, out = x * wide, z * deep, right / wide, up / high, out / deep
    east, south, length = stamp.facing[0], stamp.facing[1], math.sqrt(right**2 + up**2 + out**2) + 1e-9
    at = stamp.position
    return (
        (at[0] + x * south + z * east, at[1] + y + x * stamp.slope, at[2] - x * east + z * south),
        ((right * south + out * east) / length, up / length, (out * south - right * east) / length),
    )


@kernel(_nrt=False)
def _ground_normal(lie: Lie, x: float, z: float) -> Vector:
    reach = lie.spacing / 4
    east = _sample(lie, lie.heights, x + reach, z) - _sample(lie, lie.heights, x - reach, z)
    south = _sample(lie, lie.heights, x, z + reach) - _sample(lie, lie.heights, x, z - reach)
    length = math.sqrt(east**2 + (2 * reach) ** 2 + south**2)
    return -east / length, 2 * reach / length, -south / length


@kernel(_nrt=False)
def _laid(
    source: Any, stamp: Any, look: Any, repeat: float, point: Vector, normal: Vector
) -> tuple[float, float]:
    """A vertex's place in its map."""
    u, v, (x, y, z) = float(source.uv[0]), float(source.uv[1]), point
    if source.laying == Laying.OWN:
        return u, v
    if source.laying == Laying.COLOURWAY:
        return u, v + look.colourway / COLOURWAYS
    if source.laying == Laying.FACADE:
        return (stamp.bays[0] + u * stamp.bays[1]) / FACADE_BAYS, (
            stamp.bays[2] + v * stamp.bays[3]
        ) / FACADE_BAYS
    level = math.sqrt(normal[0] ** 2 + normal[2] ** 2)
    if source.laying == Laying.SCALED:
        u, v = u * stamp.size[0], v * stamp.size[1]
    elif source.laying == Laying.GROUND or level < 0.2:
        u, v = x, -z
    else:
        u, v = (x * normal[2] - z * normal[0]) / level, y / level
    return u / repeat + look.shift[0], v / repeat + look.shift[1]


@kernel(_nrt=False)
def _weathered(lie: Lie, point: Vector, normal: Vector) -> tuple[float, float]:
    """The brightness of stone at a place, and how much warmer than painted it is. Damp and dirt keep low."""
    x, y, z = point
    scale = 1 / lie.spacing
    patches = _noise(x * 0.31 * scale, y * 0.24 * scale, z * 0.31 * scale)
    stains = _noise(z * 0.47 * scale + 7, y * 0.2 * scale + 11, x * 0.47 * scale)
    above = max(y - _sample(lie, lie.heights, x, z), 0.0)
    low = max(1 - above / 2.2, 0.0) * _sample(lie, lie.hemmed, x, z) * (1 + 0.6 * stains)
    return (1 + 0.24 * patches) * (1 - 0.55 * low), 0.12 * stains + 0.16 * low


@kernel(_nrt=False)
def _openness(lie: Lie, point: Vector, normal: Vector) -> float:
    """The share of the sky that the neighbourhood leaves to a place."""
    x, y, z = point[0] + normal[0] * 1.5, point[1], point[2] + normal[2] * 1.5
    sunk = max(_sample(lie, lie.skyline, x, z) - y, 0.0)
    above = y - _sample(lie, lie.heights, point[0], point[2])
    roofed = _sample(lie, lie.roofed, point[0], point[2]) * min(max(6 - above, 0.0), 1.0)
    hemmed = _sample(lie, lie.hemmed, point[0], point[2])
    at_a_foot = hemmed * min(max(1 - above, 0.0), 1.0)
    in_a_nook = min(max(hemmed - 0.5, 0.0) * 4, 1.0) * min(sunk, 1.0)  # a flat wall hems in half
    return (1 - 0.45 * roofed) * (1 - 0.45 * at_a_foot) * (1 - 0.25 * in_a_nook) / (1 + 0.08 * sunk)


@kernel(_nrt=False)
def _make_vertex(source: Any, stamp: Any, look: Any, lie: Lie, vertex: Any) -> None:
    point, normal = _placed(source, stamp)
    if source.laying == Laying.GROUND:
        point = point[0], point[1] + _sample(lie, lie.heights, point[0], point[2]), point[2]
        is_street = lie.spacing == 1  # whose corners may be those of walls, so each tile is lit flat
        x, z = (float(stamp.position[0]), float(stamp.position[2])) if is_street else (point[0], point[2])
        normal = _ground_normal(lie, x, z)
    layer = int(look.layer) if source.layer == LOOKS_LAYER else int(source.layer)
    brightness, warmth = (1.0, 0.0)
    if Dye.WALL <= source.dye <= Dye.BAND or layer == Layer.TILES:
        brightness, warmth = _weathered(lie, point, normal)
    for axis in range(3):
        vertex.position[axis], vertex.normal[axis] = point[axis], round(normal[axis] * 127)
        dye = look.dyes[source.dye, axis] * stamp.shade * brightness * (1 + warmth * (0.4 - 0.7 * axis))
        vertex.tint[axis] = min(source.tint[axis] * dye + 0.5, 255)
    vertex.uv[0], vertex.uv[1] = _laid(source, stamp, look, _REPEATS[layer], point, normal)
    vertex.layer, vertex.openness = layer, source.openness * _openness(lie, point, normal)
    vertex.glow = min(source.glow * stamp.lit, 255)
    vertex.shine, vertex.mirror, vertex.sway = source.shine, source.mirror, source.sway


@kernel(_nrt=False)
def stamp_out(
    jobs: Array,
    stamps: Array,
    looks: Array,
    lie: Lie,
    kit: tuple[Array, Ints, Ints],
    chunk: tuple[Array, Ints, Floats],
) -> None:
    """Do each `JOB`, from a kit's vertices, triangles and starts, into a chunk's vertices, triangles and boxes."""
    (sources, faces, starts), (vertices, triangles, boxes) = kit, chunk
    for job in jobs:
        stamp = stamps[job.stamp]
        first, first_face = starts[job.shape, 0], starts[job.shape, 1]
        for index in range(starts[job.shape + 1, 0] - first):
            vertex = vertices[job.vertex + index]
            _make_vertex(sources[first + index], stamp, looks[int(stamp.look)], lie, vertex)
            for axis in range(3):
                boxes[job.cell, 0, axis] = min(boxes[job.cell, 0, axis], vertex.position[axis])
                boxes[job.cell, 1, axis] = max(boxes[job.cell, 1, axis], vertex.position[axis])
        for index in range(starts[job.shape + 1, 1] - first_face):
            for corner in range(3):
                triangles[job.triangle + index, corner] = job.vertex + faces[first_face + index, corner]
