"""Skeletons in motion: from a model's clips to the palettes that the renderer skins with.

`sampling`, `blending` and `palettes` are three jobs, each a kernel over its caller's buffers. `Animator` runs
them for a whole crowd in one call. Inside them a pose is `[POSE_WIDTH, joints]`, so that one instruction
serves several joints.
"""

from engine.anim.animator import LAYER, WHOLE_BODY, Animator
from engine.anim.inspection import clip_at, model_info, posed_positions, swept_points

__all__ = ["LAYER", "WHOLE_BODY", "Animator", "clip_at", "model_info", "posed_positions", "swept_points"]
