"""Fits things into the part of the picture that panels leave free."""

import math

import numpy as np

from engine.core.arrays import Floats
from engine.core.maths import direction
from engine.scene.scene import Camera, Viewport
from engine.scene.study import Area
from engine.ui.canvas import Box
from game.lab.orbit import Orbit

FIELD_OF_VIEW = 35.0
_AIR = 1.04  # round what is framed


def free_box(viewport: Viewport) -> Box:
    """In pixels, from the top left."""
    left, right, bottom = viewport.covered
    return left, 0, max(viewport.width - left - right, 1), max(viewport.height - bottom, 1)


def as_area(box: Box, viewport: Viewport) -> Area:
    """From pixels to shares of the picture."""
    x, y, width, height = box
    return x / viewport.width, y / viewport.height, width / viewport.width, height / viewport.height


def framing_camera(orbit: Orbit, viewport: Viewport) -> Camera:
    """At a zoom of 1, a sphere of radius 1 about the origin just fits the free part of the picture."""
    _, _, width, height = free_box(viewport)
    half_view = math.atan(math.tan(math.radians(FIELD_OF_VIEW / 2)) * min(width, height) / viewport.height)
    distance = _AIR / math.sin(half_view) / orbit.zoom
    eye = np.array(orbit.pan) + standing_back(orbit, viewport, FIELD_OF_VIEW) * distance
    forward, far = direction(orbit.heading, orbit.pitch), math.hypot(*eye) + 2
    return Camera(eye, forward, viewport.width / viewport.height, FIELD_OF_VIEW, distance / 50, far)


def standing_back(orbit: Orbit, viewport: Viewport, field_of_view: float) -> Floats:
    """Where to stand, for each metre from a point, to have it in the middle of the free part of the picture."""
    left, right, bottom = viewport.covered
    step = -direction(orbit.heading, orbit.pitch)
    if left or right or bottom:
        aside = (
            direction(orbit.heading - 90) * (right - left)
            - direction(orbit.heading, orbit.pitch + 90) * bottom
        )
        step += aside * math.tan(math.radians(field_of_view / 2)) / viewport.height
    return step
