"""One frame, as a view describes it and the renderer draws it."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Array, Floats
from engine.core.maths import perspective
from engine.scene.backdrop import Backdrop
from engine.scene.batch import Batch
from engine.scene.marks import NO_MARKS
from engine.scene.overlay import Overlay
from engine.scene.scenery import OPEN_SPACE, Scenery, Vector
from engine.scene.sprites import no_sprites
from engine.scene.study import Study

if TYPE_CHECKING:  # a game with none never imports it
    from engine.scene.outdoors.outdoors import Outdoors


@dataclass(frozen=True)
class Viewport:
    """What a view needs to know of the picture it is filling."""

    width: int  # pixels
    height: int
    detail: float = 1.0  # 0 to 1: how much geometry the machine can afford
    shadows: bool = True  # whether things out of view can still cast shadows into it
    camera: "Camera | None" = None  # to be used in place of the view's own
    cinematic: bool = False  # the picture is a backdrop to a menu, and nobody steers by it
    hud: bool = True
    covered: tuple[float, float, float] = (0, 0, 0)  # pixels that panels hide: at the left, right and bottom
    patient: bool = False  # it is a photograph, which may wait for whatever is still being built


@dataclass(frozen=True, eq=False)
class Camera:
    """A perspective camera with y up."""

    eye: Floats
    forward: Floats  # a unit vector, not straight up or down
    aspect: float  # width over height
    vertical_fov: float = 50.0  # degrees
    near: float = 0.08  # metres
    far: float = 60.0

    @cached_property
    def world_to_view(self) -> Floats:
        """Its rows are the camera's right, up and backward directions."""
        # Written out, since pyrr's look-at would be a twentieth of a frame's work.
        (x, y, z), eye = self.forward.tolist(), self.eye.tolist()
        level = math.hypot(x, z)
        axes = ((-z / level, 0, x / level), (-x * y / level, level, -z * y / level), (-x, -y, -z))
        rows = [(*axis, -sum(map(operator.mul, axis, eye))) for axis in axes]
        return np.array([*rows, (0, 0, 0, 1)], np.float32)

    @cached_property
    def world_to_clip(self) -> Floats:
        """View, then projection."""
        return perspective(self.vertical_fov, self.aspect, self.near, self.far) @ self.world_to_view


@dataclass(frozen=True, eq=False)
class Light:
    """A moving point or spot light. It falls off, and stops at walls, as a `Lamp` does."""

    position: Floats | Vector
    colour: Vector  # linear, times its strength
    reach: float = 10.0  # metres
    aim: Floats | Vector = (0.0, -1.0, 0.0)  # a unit vector along the cone
    cone: tuple[float, float] = (20.0, 35.0)  # degrees from `aim` at which the light starts and ends fading
    spill: float = 1.0  # the share that shines outside the cone: 1 is a point light, 0 a pure spot
    throw: float = 1.0  # metres at which it has fallen to half; more makes a more even beam


@dataclass(frozen=True)
class Atmosphere:
    """The light that is everywhere. Colours are linear."""

    ambient_below: Vector = (0.045, 0.065, 0.1)
    ambient_above: Vector = (0.08, 0.15, 0.26)
    rim: Vector = (0.1, 0.22, 0.42)  # on the edges of skinned models, to lift them off the dark
    fog: Vector = (0.022, 0.036, 0.06)
    fog_density: float = 0.05  # a metre
    dust: bool = True


@dataclass(frozen=True)
class Grade:
    """How light becomes the picture."""

    exposure: float = 0.66
    saturation: float = 0.82  # the tone curve deepens colours; this takes that back
    bloom: float = 0.07  # the share of light that spreads
    vignette: float = 0.6  # 0 to 1; the low preset has none, and no bloom
    wash: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # a display colour, and how far it covers
    rewind: float = 0.0  # 0 to 1: how hard time is being wound back


@dataclass(frozen=True, eq=False)
class Scene:
    """Everything on screen. The first of `lights` casts shadows. A model is in at most one solid batch
    and one ghost batch.
    """

    camera: Camera
    scenery: Scenery = OPEN_SPACE
    batches: Sequence[Batch] = ()
    lights: Sequence[Light] = ()
    sprites: Floats = field(default_factory=no_sprites)
    overlay: Overlay | None = None
    atmosphere: Atmosphere = Atmosphere()
    grade: Grade = Grade()
    upcoming: Scenery | None = None  # likely to be shown soon, and so worth getting ready
    time: float = 0.0  # seconds of game time, for what drifts
    marks: Array = field(default_factory=NO_MARKS.copy)  # rows of `MARK`
    backdrop: Backdrop | None = None
    study: Study | None = None
    outdoors: "Outdoors | None" = None
    lamp_levels: Floats | None = (
        None  # a dimmer for each of the scenery's lamps; give a new array to change them
    )
