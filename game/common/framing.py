"""Aims a camera past the panels that cover part of its picture."""

import math
from dataclasses import replace

from engine.core.arrays import Floats
from engine.core.maths import direction
from engine.scene.scene import Viewport
from engine.ui.audience import audience

MENU_SHARE = 0.36  # of the picture, which the launcher's column covers


def standing_back(heading: float, pitch: float, viewport: Viewport, field_of_view: float) -> Floats:
    """Where to stand, for each metre from a point, to have it in the middle of the free part of the picture."""
    left, right, bottom = viewport.covered
    step = -direction(heading, pitch)
    if left or right or bottom:
        aside = direction(heading - 90) * (right - left) - direction(heading, pitch + 90) * bottom
        step += aside * math.tan(math.radians(field_of_view / 2)) / viewport.height
    return step


def beside_menu(viewport: Viewport) -> Viewport:
    """With the side covered on which a menu's column stands."""
    width = MENU_SHARE * viewport.width
    return replace(viewport, covered=(0, width, 0) if audience.right_to_left else (width, 0, 0))
