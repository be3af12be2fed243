"""What a tool can ask of the renderer beyond a finished frame. A scene holds at most one, and a game's holds none."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the command line reads the names here, before it loads anything
    from engine.core.arrays import Floats
    from engine.scene.scenery import Vector

Area = tuple[float, float, float, float]
"""Left, top, width and height, as shares of the picture."""

PASSES = ("shadows", "surfaces", "special", "marks", "shafts", "sprites", "ghosts", "bloom", "finish")
SHADINGS = ("flat", "gouraud", "phong", "blinn_phong")

# The colours of pixels that are drawn once, twice and so on, each brighter than the last.
OVERDRAW_COLOURS = (
    (0.1, 0.09, 0.28),
    (0.33, 0.13, 0.48),
    (0.58, 0.17, 0.48),
    (0.8, 0.26, 0.38),
    (0.95, 0.42, 0.24),
    (0.99, 0.62, 0.22),
    (0.99, 0.81, 0.38),
    (1.0, 0.98, 0.8),
)
DEPTH_RANGE = 10.0  # metres at which a depth is shown as black
FAINT_GAIN = 4  # ambient and specular light are shown this many times as bright as they are


class Reading(StrEnum):
    """What a probe shows."""

    OUTPUT = auto()  # whatever its last pass draws into
    DEPTH = auto()
    SHADOW = auto()
    NORMALS = auto()
    ALBEDO = auto()
    AMBIENT = auto()
    DIFFUSE = auto()
    SPECULAR = auto()
    OVERDRAW = auto()
    BLOOM = auto()


NOT_ON_LOW = (Reading.SHADOW, Reading.BLOOM)
TERMS = (Reading.NORMALS, Reading.ALBEDO, Reading.AMBIENT, Reading.DIFFUSE, Reading.SPECULAR)
"""What the surface shaders can write in place of their light. `shaders/lib/terms.glsl` numbers them from 1."""


@dataclass(frozen=True)
class Probe:
    """Stops the frame after one of `PASSES`, and shows a target as it then is."""

    last_pass: str = PASSES[-1]
    reading: Reading = Reading.OUTPUT
    area: Area = (0.0, 0.0, 1.0, 1.0)  # for the shadow map, which is four faces wide and three high

    @property
    def shown(self) -> Reading:
        """The reading, where `OUTPUT` is left to mean the colours."""
        own = {"shadows": Reading.SHADOW, "bloom": Reading.BLOOM}.get(self.last_pass, Reading.OUTPUT)
        return own if self.reading == Reading.OUTPUT else self.reading


@dataclass(frozen=True, eq=False)
class Anatomy:
    """What to draw over every solid model."""

    wireframe: bool = False
    normal_length: float = 0.0  # metres; 0 for none
    joint_paints: "Floats | None" = (
        None  # [palette rows, 4]: a display colour, and 1 if its weight is to be read
    )


@dataclass(frozen=True)
class Comparison:
    """Draws the scene's models once in each of `SHADINGS`, under one distant light, and nothing else."""

    tiles: tuple[Area, ...]  # each has the camera's aspect
    to_light_world: "Vector"  # a unit vector
    sun_colour: "Vector"
    surface_colour: "Vector"
    ambient: float
    diffuse: float
    specular: float
    shininess: float


Study = Probe | Anatomy | Comparison
