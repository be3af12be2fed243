"""Crates and treasures: their models, made to fit a cell, and how they stand on its floor."""

from dataclasses import replace

import numpy as np

from engine.assets import load_model
from engine.assets.model import Model, Part
from engine.core.arrays import Floats, Ints
from engine.core.maths import upright_transforms
from engine.scene.scenery import Vector
from game.common.props import prop_path
from game.crawl.dungeon import Dungeon
from game.crawl.view.measures import RISE

CRATE_ROOM, TREASURE_ROOM = (0.76, 0.42, 0.76), (0.42, 0.42, 0.42)  # both are lower than the eye


def fitted_model(path: str | None, own: str, detailed: bool, room: Vector) -> Model:
    """The faces of a user's model, or else of the game's `own`, scaled evenly to fill `room`, on the origin."""
    parts = load_model(path or prop_path(own, detailed)).parts
    points = np.concatenate(
        [np.zeros((0, 3)), *(part.mesh.positions[part.mesh.triangles.ravel()] for part in parts)]
    )
    if not len(points):
        return fitted_model(None, own, detailed, room)
    low, high = points.min(axis=0), points.max(axis=0)
    foot, scale = np.where((True, False, True), (low + high) / 2, low), 1 / (np.max((high - low) / room) or 1)

    def fitted(part: Part) -> Part:
        positions = ((part.mesh.positions - foot) * scale).astype(np.float32)
        return Part(replace(part.mesh, positions=positions, joints=None, weights=None), part.material)

    return Model(tuple(map(fitted, parts)))


def middles(dungeon: Dungeon, cells: Ints, height: float = 0.0) -> Floats:
    """The points in the world `[n, 3]` that are `height` above the middles of the cells' floors."""
    x, y = cells.T
    return np.column_stack((x + 0.5, dungeon.floors[y, x] * RISE + height, y + 0.5)).astype(np.float32)


def standing(dungeon: Dungeon, cells: Ints, headings: Floats, height: float = 0.0) -> Floats:
    """Transforms that stand a model in each cell, sheared so that its foot lies flat on a ramp."""
    transforms = upright_transforms(middles(dungeon, cells, height), headings)
    slopes = dungeon.slopes[cells[:, 1], cells[:, 0]] * RISE
    transforms[:, 1, :3] += np.einsum("na,nab->nb", slopes, transforms[:, ::2, :3])
    return transforms
