"""Shows a skeleton's joints: as bones drawn over the picture, and as paints for the skin that they carry."""

import colorsys
import functools

import numpy as np

from engine.assets.model import Skeleton
from engine.core.arrays import Bools, Floats
from engine.scene.overlay import ANGLE, BOX, COLOUR, OPACITY, QUAD_WIDTH, ROUNDING, Shape
from engine.ui.canvas import Canvas, Colour
from engine.ui.theme import AMBER, BONE, CAP, INK, SPECTRE
from game.lab.viewer import ALL_JOINTS

GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly round a circle
UNWEIGHTED, FULLY_WEIGHTED = (0.14, 0.17, 0.45), (1.0, 0.85, 0.35)
_FURTHEST = 20.0  # pictures away from the middle; a joint that is further off is not drawn


def joint_paints(skeleton: Skeleton, joint: int) -> Floats:
    """For an `Anatomy`: a hue for each joint, or one bright joint among dark ones."""
    if joint == ALL_JOINTS:
        hues = [
            colorsys.hsv_to_rgb(each * GOLDEN % 1, 0.7, 1 - 0.3 * (each % 2))
            for each in skeleton.palette_joints
        ]
        return np.array([(*hue, 0) for hue in hues], np.float32)
    is_chosen = (skeleton.palette_joints == joint)[:, None]
    return np.where(is_chosen, (*FULLY_WEIGHTED, 1), (*UNWEIGHTED, 0)).astype(np.float32)


def draw_skeleton(canvas: Canvas, skeleton: Skeleton, joints_clip: Floats, joint: int) -> None:
    """A bone from each joint `[n, 4]` to its parent, and a ring and a name for the chosen one."""
    seen = joints_clip[:, 3] * _FURTHEST > np.abs(joints_clip[:, :2]).max(axis=1)
    seen &= rigged_joints(skeleton)
    across = joints_clip[:, :2] / np.where(seen, joints_clip[:, 3], 1)[:, None]
    places = (across * (0.5, -0.5) + 0.5) * (canvas.width, canvas.height)
    children = np.flatnonzero((skeleton.parents >= 0) & seen & seen[skeleton.parents])
    starts, ends = places[skeleton.parents[children]], places[children]
    with canvas.unmirrored():
        for width, colour, opacity in ((4.5, INK, 0.7), (2.0, AMBER, 1.0)):
            canvas.add(
                _strokes(starts * canvas.scale, ends * canvas.scale, width * canvas.scale, colour, opacity)
            )
        canvas.marks(Shape.DISC, places[seen], 4.5, INK, 0.8)
        canvas.marks(Shape.DISC, places[seen], 3, BONE)
        if joint != ALL_JOINTS and seen[joint]:
            x, y = places[joint].tolist()
            canvas.mark(Shape.DISC, x, y, 10, SPECTRE, outline=2)
            canvas.box(
                (x + 14, y - 11, canvas.measure(skeleton.names[joint], CAP, 240) + 12, 22), INK, 0.8, 3
            )
            canvas.text(skeleton.names[joint], x + 20, CAP.baseline(y), CAP, width=240)


@functools.lru_cache(1)
def rigged_joints(skeleton: Skeleton) -> Bools:
    """Leaves out the nodes above the rig, which only carry it, unless nothing at all is skinned."""
    rigged = np.isin(np.arange(len(skeleton.names)), skeleton.palette_joints)
    for joint, parent in enumerate(skeleton.parents):
        rigged[joint] |= parent >= 0 and rigged[parent]
    return rigged if rigged.any() else ~rigged


def _strokes(starts: Floats, ends: Floats, width: float, colour: Colour, opacity: float) -> Floats:
    """`Canvas.line`, for many at once."""
    along = ends - starts
    sizes = np.column_stack((np.hypot(*along.T) + width, np.full(len(along), width)))
    quads = np.zeros((len(along), QUAD_WIDTH), np.float32)
    quads[:, BOX], quads[:, COLOUR] = np.hstack(((starts + ends - sizes) / 2, sizes)), colour
    quads[:, OPACITY], quads[:, ROUNDING], quads[:, ANGLE] = opacity, width / 2, np.arctan2(*along.T[::-1])
    return quads
