"""Fits things into the part of the picture that panels leave free."""

import math

import numpy as np

from engine.core.maths import direction
from engine.scene.scene import Camera, Viewport
from engine.scene.study import Area
from engine.ui.canvas import Box
from game.common.framing import standing_back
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
    eye = np.array(orbit.pan) + standing_back(orbit.heading, orbit.pitch, viewport, FIELD_OF_VIEW) * distance
    forward, far = direction(orbit.heading, orbit.pitch), math.hypot(*eye) + 2
    return Camera(eye, forward, viewport.width / viewport.height, FIELD_OF_VIEW, distance / 50, far)
