"""One metre of each kind of wall, and of a joist: the templates that `shell` stamps around the house."""

from dataclasses import replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.assets.meshes import joined
from engine.assets.model import Mesh
from engine.assets.transforms import normalised
from game.common.tile_mesh import swept
from game.house.view.scenery import measures
from game.house.view.scenery.measures import (
    CEILING,
    CORNICE,
    JOIST_BOTTOM,
    LINTEL,
    PICTURE_RAIL,
    SILL,
    SKIRTING,
    TILING_TOP,
)

Profile = tuple[tuple[float, float], ...]  # rising points of (metres out from the wall, height)


class Gap(IntEnum):
    """What is left out of a metre of wall."""

    NONE = 0
    WINDOW = 1  # from the sill to the lintel
    DOOR = 2  # from the floor to the lintel
    HEAD = 3  # from the lintel up: the side of a doorway


class WallTrim(NamedTuple):
    """The shape of a wall. Its profile has points at the sill and the lintel, where gaps are cut."""

    profile: Profile
    panels: tuple[tuple[float, float], ...] = ()  # the bottom and top of each tier


_DADO = (
    (0.04, 0),
    (0.04, 0.14),
    (0, SKIRTING),
    (0, SILL - 0.09),
    (0.045, SILL - 0.04),
    (0.045, SILL - 0.012),
    (0, SILL),
)
_PICTURE_RAIL = ((0, PICTURE_RAIL - 0.07), (0.024, PICTURE_RAIL - 0.02), (0, PICTURE_RAIL))
_CORNICE = (
    (0, LINTEL),
    (0, CORNICE),
    (0.035, CORNICE + 0.01),
    (0.04, CORNICE + 0.12),
    (0.13, CEILING - 0.04),
    (0.13, CEILING),
)
_EYE_LEVEL = (0, 1.9)  # a row of vertices for lamps to light

PANELLED = WallTrim((*_DADO, _EYE_LEVEL, *_CORNICE), (measures.LOW_PANELS,))
PANELLED_HIGH = WallTrim((*_DADO, *_PICTURE_RAIL, *_CORNICE), (measures.LOW_PANELS, measures.HIGH_PANELS))
TILED = WallTrim(
    (
        (0.03, 0),
        (0.03, 0.18),
        (0.015, 0.2),
        (0.015, SILL),
        (0.015, TILING_TOP - 0.01),
        (0, TILING_TOP),
        *_CORNICE,
    )
)
MASONRY = WallTrim(
    (
        (0.05, 0),
        (0.05, SILL - 0.04),
        (0, SILL),
        _EYE_LEVEL,
        (0, LINTEL),
        (0, 3.0),
        (0.06, 3.01),
        (0.06, CEILING),
    )
)
FLAT = WallTrim(((0, 0), (0, SILL), _EYE_LEVEL, (0, LINTEL), (0, CEILING)))

JOIST_HALF_WIDTH, JOIST_CHAMFER = 0.11, 0.025
PANEL_RISE, PANEL_BEVEL = 0.016, 0.04


@cache
def wall_template(trim: WallTrim, gap: Gap) -> Mesh:
    """A metre of wall with a gap in it. The texture's height is the wall's."""
    gap_bottom = {Gap.WINDOW: SILL, Gap.DOOR: -1}.get(gap, LINTEL)
    below = [point for point in trim.profile if point[1] <= gap_bottom]
    above = [point for point in trim.profile if point[1] >= LINTEL and gap != Gap.HEAD]
    pieces = [swept(profile) for profile in (below, above) if profile]
    middles = np.arange(-0.5, 0.5, measures.PANEL_PITCH) + measures.PANEL_PITCH / 2
    pieces += [_panel(x, *tier) for tier in trim.panels if tier[1] < gap_bottom for x in middles]
    template = joined(pieces)
    return replace(template, uvs=template.positions[:, :2] / CEILING)


@cache
def joist_template(chamfered: bool) -> Mesh:
    """A metre of joist, about z = 0. The texture wraps around it."""
    side, cut = JOIST_HALF_WIDTH, JOIST_CHAMFER
    front = [(side - cut, JOIST_BOTTOM), (side, JOIST_BOTTOM + cut)] if chamfered else [(side, JOIST_BOTTOM)]
    front.append((side, CEILING))
    template = swept([(-z, y) for z, y in reversed(front)] + front)
    _, y, z = template.positions.T
    around = (z + np.sign(z) * (y - JOIST_BOTTOM)) / measures.TIMBER_REPEAT[1]
    return replace(template, uvs=np.stack((template.uvs[:, 0], around), 1))


def _panel(middle: float, bottom: float, top: float) -> Mesh:
    """A raised field with sloping edges."""
    signs = np.array(((-1, -1), (1, -1), (1, 1), (-1, 1)))
    centre = np.array((middle, (bottom + top) / 2))
    half = np.array((measures.PANEL_PITCH / 2 - measures.PANEL_MARGIN, (top - bottom) / 2))
    rim = np.insert(centre + signs * half, 2, 0, axis=1)
    field = np.insert(centre + signs * (half - PANEL_BEVEL), 2, PANEL_RISE, axis=1)
    normals = normalised(np.insert(np.vstack((signs * 0.5, signs * 0)), 2, 1, axis=1))
    slopes = [
        ((corner, (corner + 1) % 4, corner + 4), ((corner + 1) % 4, (corner + 1) % 4 + 4, corner + 4))
        for corner in range(4)
    ]
    triangles = np.vstack((*slopes, ((4, 5, 6), (4, 6, 7))))
    positions = np.vstack((rim, field))
    return Mesh(positions, normals, positions[:, :2], triangles)
