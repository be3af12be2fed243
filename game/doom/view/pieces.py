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

WALL_HEIGHT = 0.44  # low enough to hide no floor's middle from the camera
VARIANTS = 3
_FOOTING, _BEVEL = 0.22, 0.03  # metres
_KERB = 0.44  # from the middle of a stairwell
POST_TOPS = np.array([(x, 0.26, z) for x in (-_KERB, _KERB) for z in (-_KERB, _KERB)])

_Rim = tuple[float, float, float]  # half its width, its height, and how bright it is there


@functools.cache
def flagstone(variant: int, detailed: bool) -> Model:
    """One slab of the gallery's floor, whose texture has four each way."""
    corner = (0.25 * variant, 0.25 * (1 + variant))
    mesh = _slab(0.0, 0.6, corner, 0.25, detailed)
    return Model((Part(mesh, surface_material("gallery_floor", detailed)),))


@functools.cache
def coping(variant: int, detailed: bool) -> Model:
    """The stone on top of a wall, dark enough that nobody takes it for floor."""
    mesh = _slab(WALL_HEIGHT, 0.135, (variant / VARIANTS, variant / VARIANTS), 0.5, detailed)
    return Model((Part(mesh, surface_material("cellar_floor", detailed)),))


@functools.cache
def brickwork(detailed: bool) -> Model:
    """The side of a wall's tile, facing south."""
    rims = [(0.5, -_FOOTING, 0.05), (0.5, 0.0, 0.5), (0.5, WALL_HEIGHT - _BEVEL * detailed, 1.0)]
    return Model((Part(_side(rims, (0.3, 0.52), (0.25, 0.47)), surface_material("cellar_wall", detailed)),))


@functools.cache
def footing(detailed: bool) -> Model:
    """The side of a floor's tile, facing south."""
    rims = [(0.5, -_FOOTING, 0.05), (0.5, -_BEVEL * detailed, 0.5)]
    return Model((Part(_side(rims, (0.0, 0.0), (0.5, 0.5)), surface_material("cellar_floor", detailed)),))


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
    unit = joined(
        [_all_round(_side([(0.5, top - depth, 0.0), rim], corner, (0.12, 0.12))), _top(rim, corner, 0.12)]
    )
    matrix = np.diag((sides[0], 1, sides[1], 1))
    matrix[::2, 3] = x, z
    return transformed(unit, matrix)


def _top(rim: _Rim, corner: tuple[float, float], span: float) -> Mesh:
    """A level square, with the square of texture that starts at `corner`."""
    half, height, brightness = rim
    shares = np.array(((0, 0), (1, 0), (0, 1), (1, 1)), np.float32)
    positions = np.insert((2 * shares - 1) * (half, -half), 1, height, axis=1)
    return _mesh(positions, np.tile((0, 1, 0), (4, 1)), corner + shares * span, np.full(4, brightness))


def _slab(height: float, brightness: float, corner: tuple[float, float], span: float, bevelled: bool) -> Mesh:
    """The top of a tile."""
    rim = (0.5 - _BEVEL * bevelled, height, brightness)
    top, edge = _top(rim, corner, span), (0.5, height - _BEVEL, brightness / 2)
    return joined([top, _all_round(_side([edge, rim], corner, (span, span)))]) if bevelled else top


def _side(rims: list[_Rim], corner: tuple[float, float], spans: tuple[float, float]) -> Mesh:
    """Flat facets on the south of rising square rims. `spans` are the texture's share of a metre."""
    facets = []
    for lower, upper in itertools.pairwise(rims):
        half, height, brightness = np.repeat((lower, upper), 2, axis=0).T
        across = half * (-1, 1, -1, 1)
        normal = normalised(np.array([(0, lower[0] - upper[0], upper[1] - lower[1])]))
        uvs = corner + np.column_stack((across + 0.5, height + 0.5 - half)) * spans
        facets.append(
            _mesh(np.column_stack((across, height, half)), normal.repeat(4, axis=0), uvs, brightness)
        )
    return joined(facets)


def _all_round(side: Mesh) -> Mesh:
    return transformed(side, np.pad(quarter_turns(), ((0, 0), (0, 1), (0, 1))))


def _mesh(positions: np.ndarray, normals: np.ndarray, uvs: np.ndarray, brightness: np.ndarray) -> Mesh:
    colours = np.repeat(brightness[:, None], 3, axis=1).astype(np.float32)
    positions, normals, uvs = (each.astype(np.float32) for each in (positions, normals, uvs))
    return Mesh(positions, normals, uvs, grid_triangles(2, 2), colours)
