"""Where on the canvas things in the world show, and which parts of it are already taken."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel
from engine.scene.scene import Camera
from engine.ui.canvas import Box, Canvas

NEAREST = 0.3  # metres in front of the camera
MOST_TAKEN = 64


class Stage(NamedTuple):
    """That of one frame, measured from the left for every reader."""

    world_to_clip: Floats
    size: tuple[float, float]  # of the canvas
    bounds: Box  # the part of it in which the world can be seen
    taken: Floats  # [MOST_TAKEN, 4] boxes: the panels, and then what is put over the world
    used: Ints  # how many those are, as one number that kernels can change
    panels: int


def set_stage(canvas: Canvas, camera: Camera, bounds: Box, panels: list[Box]) -> Stage:
    """From the boxes of a layout that may be mirrored."""
    taken = np.empty((MOST_TAKEN, 4))
    taken[: len(panels)] = [canvas.flipped(panel) for panel in panels]
    size, used = (canvas.width, canvas.size[1] / canvas.scale), np.array([len(panels)])
    return Stage(camera.world_to_clip, size, canvas.flipped(bounds), taken, used, len(panels))


@kernel
def to_clip(stage: Stage, x: float, height: float, y: float) -> tuple[float, float, float]:
    """How far right, up and ahead the point `height` over tile (x, y) is. Divided by the last, -1 to 1 is in view."""
    matrix = stage.world_to_clip
    return _row(matrix, 0, x, height, y), _row(matrix, 1, x, height, y), _row(matrix, 3, x, height, y)


@kernel
def to_canvas(stage: Stage, clip: tuple[float, float, float]) -> tuple[float, float]:
    """Where a point that is ahead shows."""
    right, up, depth = clip
    return (1 + right / depth) * stage.size[0] / 2, (1 - up / depth) * stage.size[1] / 2


@kernel
def in_the_way(taken: Floats, count: int, place: Box) -> int:
    """The first of `count` boxes that overlaps `place`, or -1."""
    x, y, width, height = place
    for row in range(count):
        left, top, wide, tall = taken[row, 0], taken[row, 1], taken[row, 2], taken[row, 3]
        if tall and left - width < x < left + wide and top - height < y < top + tall:
            return row
    return -1


@kernel
def clear_of_panels(stage: Stage, place: Box) -> float:
    """The top of a box once it has moved off the panels, toward the middle of the screen."""
    x, y, width, height = place
    for _ in range(stage.panels):
        panel = in_the_way(stage.taken, stage.panels, (x, y, width, height))
        if panel >= 0:
            top, tall = stage.taken[panel, 1], stage.taken[panel, 3]
            y = top + tall + 1 if top < stage.size[1] / 2 else top - height - 1
    return y


@kernel
def take(stage: Stage, place: Box) -> None:
    """Keep a box for what is drawn there."""
    if stage.used[0] < MOST_TAKEN:
        for side in range(4):
            stage.taken[stage.used[0], side] = place[side]
        stage.used[0] += 1


@kernel
def _row(matrix: Floats, row: int, x: float, y: float, z: float) -> float:
    return matrix[row, 0] * x + matrix[row, 1] * y + matrix[row, 2] * z + matrix[row, 3]
