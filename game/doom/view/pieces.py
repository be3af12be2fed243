"""The models that the board is laid out of, each standing on the middle of a tile."""

import functools
import itertools
from dataclasses import replace

import numpy as np

from engine.assets.meshes import joined, transformed
from engine.assets.model import Material, Mesh, Model, Part
from engine.assets.transforms import normalised
from game.common.surfaces import surface_material
from game.common.tile_mesh import grid_triangles, quarter_turns

WALL_HEIGHT = 0.52  # low enough to hide no floor's middle from the camera
VARIANTS = 3
_KERB = 0.44  # from the middle of a stairwell
POST_TOPS = np.array([(x, 0.26, z) for x in (-_KERB, _KERB) for z in (-_KERB, _KERB)])

_Rim = tuple[float, float, float]  # half its width, its height, and how bright it is there


@functools.cache
def flagstone(variant: int, detailed: bool) -> Model:
    """One slab of the gallery's floor, whose texture has four each way."""
    corner, top = (0.25 * variant, 0.25 * (1 + variant)), (0.47, 0.0, 0.6)
    sides = _sides([(0.495, -0.22, 0.05), (0.495, -0.025, 0.25), top], corner, (0.25, 0.25))
    mesh = joined([sides, _top(top, corner, 0.25)])
    return Model((Part(mesh, surface_material("gallery_floor", detailed)),))


@functools.cache
def wall(variant: int, detailed: bool) -> Model:
    """Bricks under a coping of dark stone."""
    eave, along = WALL_HEIGHT - 0.09, variant / VARIANTS
    bricks = _sides(
        [(0.485, -0.22, 0.05), (0.485, 0.0, 0.5), (0.485, eave, 1.0)], (along, 0.52), (0.25, 0.47)
    )
    top = (0.465, WALL_HEIGHT, 0.25)
    coping = _sides([(0.5, eave, 0.3), (0.5, WALL_HEIGHT - 0.03, 0.45), top], (along, along), (0.5, 0.5))
    return Model(
        (
            Part(bricks, surface_material("cellar_wall", detailed)),
            Part(
                joined([coping, _top(top, (along, along), 0.5)]), surface_material("cellar_floor", detailed)
            ),
        )
    )


@functools.cache
def stairwell(detailed: bool) -> Model:
    """An exit: steps that go down toward the camera, inside a kerb with a post at each corner."""
    ends = (-_KERB, _KERB)
    steps = [
        _block(0, 0.17 * step - 0.32, (0.8, 0.17), -0.04 - 0.075 * step, 1 - step / 7) for step in range(5)
    ]
    kerbs = [_block(x, 0, (0.12, 1), 0.03, 0.5) for x in ends] + [
        _block(0, z, (0.76, 0.12), 0.03, 0.5) for z in ends
    ]
    posts = [_block(x, z, (0.13, 0.13), height, 0.7) for x, height, z in POST_TOPS.tolist()]
    return Model((Part(joined([*steps, *kerbs, *posts]), surface_material("cellar_floor", detailed)),))


@functools.cache
def grate() -> Model:
    """The iron bars that close a stairwell."""
    bars = [_block(across, 0, (0.04, 0.8), 0.02, 1, depth=0.03) for across in np.linspace(-0.27, 0.27, 4)]
    bars += [_block(0, along, (0.8, 0.04), 0.025, 1, depth=0.03) for along in np.linspace(-0.27, 0.27, 4)]
    return Model((Part(joined(bars), Material("iron", (0.05, 0.05, 0.055), gloss=0.5)),))


def fitted(model: Model, size: float) -> Model:
    """A prop that stands on the origin, with `size` for its longest side."""
    points = np.concatenate([part.mesh.positions for part in model.parts])
    low, high = points.min(axis=0), points.max(axis=0)
    foot = np.array(((low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2))
    matrix = np.eye(4, dtype=np.float32)
    matrix[:3] = np.column_stack((np.eye(3), -foot)) * size / (high - low).max()
    return Model(tuple(replace(part, mesh=transformed(part.mesh, matrix)) for part in model.parts))


def _block(
    x: float, z: float, sides: tuple[float, float], top: float, brightness: float, depth: float = 0.5
) -> Mesh:
    """A box with the face of one stone on its top."""
    rim, corner = (0.5, top, brightness), (0.31, 0.35)
    unit = joined([_sides([(0.5, top - depth, 0.0), rim], corner, (0.12, 0.12)), _top(rim, corner, 0.12)])
    matrix = np.diag((sides[0], 1, sides[1], 1))
    matrix[::2, 3] = x, z
    return transformed(unit, matrix)


def _top(rim: _Rim, corner: tuple[float, float], span: float) -> Mesh:
    """A level square, with the square of texture that starts at `corner`."""
    half, height, brightness = rim
    shares = np.array(((0, 0), (1, 0), (0, 1), (1, 1)), np.float32)
    positions = np.insert((2 * shares - 1) * (half, -half), 1, height, axis=1)
    return _mesh(positions, np.tile((0, 1, 0), (4, 1)), corner + shares * span, np.full(4, brightness))


def _sides(rims: list[_Rim], corner: tuple[float, float], spans: tuple[float, float]) -> Mesh:
    """Flat facets between rising square rims, on all four sides. `spans` are the texture's share of a metre."""
    facets = []
    for turn in quarter_turns():
        for lower, upper in itertools.pairwise(rims):
            half, height, brightness = np.repeat((lower, upper), 2, axis=0).T
            across = half * (-1, 1, -1, 1)
            normal = normalised(np.array([(0, lower[0] - upper[0], upper[1] - lower[1])]))
            uvs = corner + np.column_stack((across + 0.5, height + 0.5 - half)) * spans
            positions = np.column_stack((across, height, half)) @ turn.T
            facets.append(_mesh(positions, normal.repeat(4, axis=0) @ turn.T, uvs, brightness))
    return joined(facets)


def _mesh(positions: np.ndarray, normals: np.ndarray, uvs: np.ndarray, brightness: np.ndarray) -> Mesh:
    colours = np.repeat(brightness[:, None], 3, axis=1).astype(np.float32)
    positions, normals, uvs = (each.astype(np.float32) for each in (positions, normals, uvs))
    return Mesh(positions, normals, uvs, grid_triangles(2, 2), colours)
