"""A flat picture behind everything, for a scene that has no sky."""

from typing import NamedTuple

from engine.assets.model import Material


class Backdrop(NamedTuple):
    """No light falls on it. Its place in the picture is given in shares of the picture, from the bottom left."""

    material: Material  # of which only the colour map counts
    light: tuple[float, float, float] = (1.0, 1.0, 1.0)  # linear, by which that is multiplied
    middle: tuple[float, float] = (0.5, 0.5)  # of the part that fills the screen
    span: tuple[float, float] = (1.0, 1.0)  # that part's width and height
    falloff: float = 0.0  # how much darker it is toward the edges: at 1, half as bright at the middle of each
