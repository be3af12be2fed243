"""The scene that the lab takes apart: a room with something in it for every pass to draw."""

import math
from typing import NamedTuple

import numpy as np

from engine.assets.model import Material, Model, Part
from engine.core.arrays import Array, Floats
from engine.core.maths import direction, upright_transforms
from engine.scene.batch import Batch
from engine.scene.marks import MARK, RING, MarkSheet, add_stamp
from engine.scene.scene import Camera, Light, Scene, Viewport
from engine.scene.sprites import Shape, sprites
from game.common.characters import Character
from game.common.framing import standing_back
from game.lab.orbit import Orbit
from game.lab.shader_lab import Decorator
from game.lab.specimens import sphere

SEED = 3
ROWS = [
    "#############",
    "#..o.....o.##",
    "#..........##",
    "#.........o##",
    "#..........##",
    "#..........##",
    "#o........o##",
    "#..........##",
    "#..........##",
    "#,###########",
    "#P,,,,,,,,,E#",
    "#############",
]
MIDDLE = np.array((6.0, 0.0, 4.6))  # where the survivor stands
_WITHIN = (1.5, 0.25, 1.5), (10.5, 2.6, 8.5)  # the corners of the box that the camera keeps to
_LOOKED_AT, _DISTANCE, _FIELD_OF_VIEW = MIDDLE + np.array((0, 1.05, 0)), 4.2, 50.0
_FLAME_DROP = 0.2  # metres from the lantern's grip
_GHOST_LIGHT = (0.12, 0.7, 1.15)
_GLASS = Material(
    "glass", (0.06, 0.2, 0.06), gloss=0.95, two_sided=True, emission=(0.02, 0.1, 0.02), opacity=0.35
)
_BUBBLES = np.array(
    ((-0.75, 1.75, -0.2, 0.17), (-0.4, 2.0, -0.3, 0.1), (-1.0, 2.05, -0.35, 0.07))
)  # x, y, z, radius


class _Part(NamedTuple):
    """Somebody who walks round the survivor, or with no `stride` stands still."""

    character: str
    clip: str
    radius: float  # metres
    bearing: float  # degrees anticlockwise from east, at the start
    stride: float = 0.0  # metres in one cycle of the clip; clockwise if negative
    ghost: bool = False


_CAST = (
    _Part("survivor", "idle", 0.0, 20),
    _Part("random", "walk", 1.9, 130, 0.72),
    _Part("master", "idle", 3.0, 30),
    _Part("survivor", "walk", 1.3, 345, -1.5, ghost=True),
)


class Room:
    """All of it is a function of the time, so it can be held and replayed."""

    def __init__(self, decorator: Decorator, detail: float) -> None:
        self._scenery = decorator(ROWS, SEED, detail >= 0.5)
        self.characters = {name: Character(name) for name in dict.fromkeys(part.character for part in _CAST)}
        self._level = 0 if detail == 1 else 1
        self._bubble = Model((Part(sphere(32), _GLASS),))
        self.models = [*(each.levels[self._level] for each in self.characters.values()), self._bubble]

    def scene(self, orbit: Orbit, time: float, viewport: Viewport) -> Scene:
        """The room `time` seconds in."""
        batches = [self._figure(part, time) for part in _CAST]
        flame = self._flame(batches[0])
        feet = [batch.transforms[0, :, 3] + (0, 0.03, 0) for batch in batches[:-1]]
        glows = (
            sprites(Shape.BLOT, feet, 0.55, 0, 0.6),
            sprites(Shape.HALO, flame, 0.5, (0.9, 0.5, 0.18), 0),
            sprites(Shape.FLAME, flame, 0.04, (14, 8, 2.5), 0),
        )
        return Scene(
            viewport.camera or _camera(orbit, viewport),
            self._scenery,
            [*batches, self._bubbles(time)],
            [Light(flame, (7.0, 4.4, 2.2), reach=12)],
            np.concatenate(glows),
            time=time,
            marks=_ring_under(batches[-1], time),
        )

    def _figure(self, part: _Part, time: float) -> Batch:
        character = self.characters[part.character]
        clips = character.levels[0].clips
        clip = [each.name for each in clips].index(part.clip)
        cycles = time / clips[clip].duration
        bearing = part.bearing + (math.degrees(cycles * part.stride / part.radius) if part.stride else 0)
        heading = bearing + (math.copysign(90, part.stride) if part.stride else 180)
        return Batch(
            character.levels[self._level],
            upright_transforms([MIDDLE + direction(bearing) * part.radius], [heading]),
            np.array([(*_GHOST_LIGHT, 1) if part.ghost else (1, 1, 1, 0)], np.float32),
            character.animator.play(clip, [cycles % 1 * clips[clip].duration]),
            part.ghost,
        )

    def _flame(self, survivor: Batch) -> Floats:
        row, grip = self.characters["survivor"].joint("lantern")
        assert survivor.palettes is not None
        held = survivor.palettes[0, row] @ (*(grip - (0, _FLAME_DROP, 0)), 1)
        return survivor.transforms[0] @ (*held, 1)

    def _bubbles(self, time: float) -> Batch:
        places, count = MIDDLE + _BUBBLES[:, :3], len(_BUBBLES)
        places[:, 1] += 0.06 * np.sin(time * 1.3 + 2.0 * np.arange(count))
        transforms = upright_transforms(places, np.zeros(count), _BUBBLES[:, 3])
        return Batch(
            self._bubble,
            transforms,
            np.tile(np.array((1, 1, 1, 0), np.float32), (count, 1)),
            casts_shadow=False,
        )


def _ring_under(figure: Batch, time: float) -> Array:
    sheet, (x, _, z) = MarkSheet.with_room_for(1, MARK), figure.transforms[0, :, 3].tolist()
    add_stamp(sheet, RING, (x, z, 0.0), _GHOST_LIGHT, 1.0, (0.45, time / 4 % 1, 0.0, 0.0))
    return sheet.rows


def _camera(orbit: Orbit, viewport: Viewport) -> Camera:
    """It comes closer sooner than pass through a wall."""
    point = np.clip(_LOOKED_AT + orbit.pan, *_WITHIN)
    step = standing_back(orbit.heading, orbit.pitch, viewport, _FIELD_OF_VIEW)
    to_walls = np.where(step > 0, _WITHIN[1] - point, point - _WITHIN[0]) / np.maximum(np.abs(step), 1e-9)
    eye = point + step * min(_DISTANCE / orbit.zoom, to_walls.min())
    return Camera(
        eye, direction(orbit.heading, orbit.pitch), viewport.width / viewport.height, _FIELD_OF_VIEW
    )
