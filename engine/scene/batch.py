"""Copies of one model that move, and are handed to the renderer anew each frame."""

from dataclasses import dataclass

from engine.assets.model import Model
from engine.core.arrays import Floats


@dataclass(slots=True, eq=False)  # a frame makes dozens, and a frozen one takes five times as long
class Batch:
    """`n` copies of a model, drawn in one instanced call for each part. Arrays are contiguous float32."""

    model: Model
    transforms: Floats  # [n, 3, 4], model to world
    tints: Floats  # [n, 4]: rgb multiplies the colour; a is a flash, 0 to 1, or a ghost's opacity
    palettes: Floats | None = None  # [n, joints, 3, 4], bind pose to posed model space
    ghost: bool = False  # drawn as a glowing outline in its tint, casting no shadow
    casts_shadow: bool = True
    settled: bool = False  # outdoors: it seldom moves, so shadow maps that are kept for a second may hold it
    dyes: Floats | None = None  # outdoors: [n, 3, 3], three linear colours for materials with a `dye_map`
