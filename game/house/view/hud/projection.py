"""From the house to the canvas, for what is drawn over things in the world."""

from engine.core.arrays import Floats
from engine.core.kernels import kernel

NEAREST = 0.3  # metres in front of the camera


@kernel
def to_clip(world_to_clip: Floats, x: float, height: float, y: float) -> tuple[float, float, float]:
    """How far right, up and ahead the point `height` over tile (x, y) is. Divided by the last, -1 to 1 is in view."""
    return (
        _row(world_to_clip, 0, x, height, y),
        _row(world_to_clip, 1, x, height, y),
        _row(world_to_clip, 3, x, height, y),
    )


@kernel
def to_canvas(clip: tuple[float, float, float], size: tuple[float, float]) -> tuple[float, float]:
    """Where a point that is ahead shows on an unmirrored canvas."""
    right, up, depth = clip
    return (1 + right / depth) * size[0] / 2, (1 - up / depth) * size[1] / 2


@kernel
def _row(matrix: Floats, row: int, x: float, y: float, z: float) -> float:
    return matrix[row, 0] * x + matrix[row, 1] * y + matrix[row, 2] * z + matrix[row, 3]
