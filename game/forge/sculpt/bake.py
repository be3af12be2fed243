"""Baking: reading the detailed field's colour, occlusion and normals at the texels of a light mesh."""

from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Floats
from game.forge.sculpt.forms import Form
from game.forge.sculpt.meshing import Grid
from game.forge.sculpt.paint import apply
from game.forge.sculpt.shapes import Shape, transform, unit

COLOUR, GLOSS, GLOW, DYE, NORMAL = slice(0, 3), 3, 4, slice(5, 8), slice(8, 11)
CHANNELS = 11

TRACE_STEPS = 7
LEAST_FACING = 0.35  # a cosine
TETRAHEDRON = np.array(((1, -1, -1), (-1, -1, 1), (-1, 1, -1), (1, 1, 1)), np.float64)
SHADOW_TINT = np.array((0.9, 1.0, 1.0))  # exponents: red survives best in creases, as it does in skin
DARKEST = 0.1
FLAT_CROWDING = 0.48  # a little under half, since most of a figure is convex
CREASE_CONTRAST = 3.2
OCCLUSION_LIFT = 2.4  # how many of its cells above the surface a crowding grid is read
SKY_LIGHT = 0.28  # how much lighter upward faces are painted, so that relief shows without a normal map


def gradient(shape: Shape, points: Floats, step: float) -> tuple[Floats, Floats]:
    """A shape's distances at points near its surface, and their gradients, from four samples."""
    samples = np.column_stack([shape.distance(points + corner * step, 12 * step) for corner in TETRAHEDRON])
    return samples.mean(axis=1), samples @ TETRAHEDRON / (4 * step)


def project(shape: Shape, points: Floats, normals: Floats, reach: float) -> Floats:
    """Slide points along their normals, in or out, to the surface. Those that find none go to the nearest."""
    moved, rows = points.copy(), np.arange(len(points))
    for _ in range(TRACE_STEPS):
        gaps = shape.distance(moved[rows], reach)
        moved[rows] -= normals[rows] * gaps[:, None] * 0.9
        rows = rows[np.abs(gaps) > reach / 100]
    lost = rows[np.linalg.norm(moved[rows] - points[rows], axis=1) > reach]
    moved[lost] = points[lost]
    for step in (reach / 4, reach / 12, reach / 24):
        gaps, slopes = gradient(shape, moved[rows], step)
        moved[rows] -= unit(slopes) * gaps[:, None]
    return moved


def bake(
    form: Form, creases: Grid, crowds: Sequence[Grid], points: Floats, normals: Floats, reach: float
) -> Floats:
    """The channels `[n, CHANNELS]` for points of a light mesh, given in the form's own space.

    `creases` is the form's crowding at a small scale, and `crowds` are the whole figure's at larger ones.
    """
    points = project(form.shape, points, normals, reach)
    _, slopes = gradient(form.shape, points, form.cell / 8)
    # A texel that strays round a thin edge must not face away from its triangle.
    backward = (LEAST_FACING - (unit(slopes) * normals).sum(axis=1, keepdims=True)).clip(0)
    normals = unit(unit(slopes) + normals * backward * 2)
    baked, owners = np.zeros((len(points), CHANNELS)), form.owners(points)
    for owner in np.unique(owners):
        rows = np.flatnonzero(owners == owner)
        baked[rows, : NORMAL.start], relief = apply(form.pieces[owner].paint, points[rows])
        relief -= normals[rows] * (relief * normals[rows]).sum(axis=1, keepdims=True)
        baked[rows, NORMAL] = unit((normals[rows] - relief) @ form.placement[:3, :3].T)

    light = _crease_light(form, creases, points, normals, np.linalg.norm(slopes, axis=1))
    light *= _open_light(crowds, transform(form.placement, points), unit(normals @ form.placement[:3, :3].T))
    light *= 1 + SKY_LIGHT * baked[:, NORMAL][:, 1]
    light += (1 - light) * (baked[:, GLOW] * 4).clip(0, 1)  # nothing shades what glows
    baked[:, COLOUR] *= light.clip(DARKEST)[:, None] ** SHADOW_TINT
    baked[:, GLOSS] *= light.clip(0.3, 1)
    return baked


def _crease_light(form: Form, creases: Grid, points: Floats, normals: Floats, steepness: Floats) -> Floats:
    """Over 1 on ridges, which wear and catch the light, and under 1 in creases and where pieces meet."""
    rise = form.cell * 0.8
    clearance = form.shape.distance(points + normals * rise, 2 * rise) / (rise * steepness.clip(0.3, 1))
    curvature = (1 + CREASE_CONTRAST * (FLAT_CROWDING - creases.at(points))).clip(0.3, 1.4)
    return curvature * np.interp(clearance, (0, 1), (0.35, 1))


def _open_light(crowds: Sequence[Grid], points: Floats, normals: Floats) -> Floats:
    """Ambient occlusion: 1 in the open, and less where there is much solid just above the surface."""
    light = np.ones(len(points))
    for crowd in crowds:
        light *= np.interp(crowd.at(points + normals * crowd.cell * OCCLUSION_LIFT), (0.08, 0.6), (1, 0.35))
    return light
