"""The setting: the board's floor and frame, the backdrop behind them, and the light that falls on it all."""

import functools
import math
from dataclasses import replace

import numpy as np

from engine.assets.colours import as_colour, from_display
from engine.assets.meshes import transformed
from engine.assets.model import Material, Model, Part
from engine.rules.vocabulary.stage import Stage
from engine.scene.backdrop import Backdrop
from engine.scene.batch import Batch
from engine.scene.scene import Atmosphere, Grade, Light
from game.arcade.assets import found
from game.arcade.view.forms import LIE_DOWN
from game.arcade.view.space import Space
from game.common import shapes

GRADE = Grade(exposure=0.8, saturation=0.95, bloom=0.06, vignette=0.3)
SLATE = (0.2, 0.22, 0.3)
SUNLIGHT = 1.9
_MOST_CELLS = 24  # along a side of the floor, whose corners are where the low preset works out most lights
_BACKDROP_LIGHT, _BACKDROP_SHAPE = 1.1, 16 / 9
_SHOWN = 0.95  # of the backdrop, which leaves it room to drift
# The frame's moulding, as (outset, height) in tiles, from beneath the board round to its floor.
_MOULDING = (
    (0.05, -0.9),
    (0.3, -0.7),
    (0.3, -0.3),
    (0.45, -0.2),
    (0.45, 0.2),
    (0.36, 0.33),
    (0.2, 0.33),
    (0.14, 0.22),
    (0, 0.18),
    (0, 0),
)
_UNMOVED, _WHITE = np.eye(3, 4, dtype=np.float32)[None], np.array([(1, 1, 1, 0)], np.float32)


class Board:
    """A stage's scenery, for a level of any size."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        picture = found(stage.floor_picture)
        colour = from_display(stage.floor or ((1, 1, 1) if picture else SLATE))
        self._floor = Material("floor", as_colour(colour), picture, gloss=0.15)
        self._frame = Material("frame", as_colour(from_display(stage.frame)), gloss=0.6)
        self._backdrop = Material("backdrop", colour_map=found(stage.backdrop), wrap=("clamp", "clamp"))
        self.model = functools.lru_cache(64)(self._model)
        shade = from_display(stage.shade)
        below, above = as_colour(0.8 * shade), as_colour(1.1 * shade)
        self.atmosphere = Atmosphere(below, above, as_colour(0.8 * shade), (0, 0, 0), 0, dust=False)

    def batches(self, space: Space) -> list[Batch]:
        """To be drawn last, since the rest hides much of the floor."""
        if self._stage.board == "open":
            return []
        return [Batch(self.model(space), _UNMOVED, _WHITE, casts_shadow=False)]

    def backdrop(self, aspect: float, level: int, time: float) -> Backdrop:
        """It fills a picture of that shape, and drifts a little. With no picture, it is a pool of the stage's shade."""
        light = _BACKDROP_LIGHT * from_display(self._stage.moods[(level - 1) % len(self._stage.moods)])
        is_pool, wideness = self._backdrop.colour_map is None, aspect / _BACKDROP_SHAPE
        return Backdrop(
            self._backdrop,
            as_colour(light * (0.4 * from_display(self._stage.shade) if is_pool else 1)),
            (0.5 - 0.4 * (1 - _SHOWN) * math.sin(time / 9), 0.5),
            (_SHOWN * min(wideness, 1), _SHOWN / max(wideness, 1)),
            falloff=1.5 * is_pool,
        )

    def sun(self, space: Space) -> Light:
        """High on the left, and near enough to cast shadows over the whole board."""
        place = (-2.5, space.height + 3.5, 7.0) if space.upright else (-4.0, 6.5, 2.0)
        return Light(place, as_colour(SUNLIGHT * from_display(self._stage.sun)), reach=60, throw=10)

    def _model(self, space: Space) -> Model:
        across, down = (
            np.linspace(-side / 2, side / 2, min(int(side), _MOST_CELLS) + 1) for side in space[:2]
        )
        x, z = np.meshgrid(across, down[::-1])
        floor = shapes.surface(np.stack((x, 0 * x, z), -1))
        inset = np.minimum(space.columns / 2 - abs(x), space.rows / 2 - abs(z)).reshape(-1, 1)
        shade = np.tile(np.minimum(0.55 + 0.45 * inset, 1), 3)
        floor = replace(floor, uvs=floor.uvs / self._stage.floor_repeat, colours=shade)
        frame = shapes.mitred(space.columns / 2, space.rows / 2, _MOULDING)
        frame = replace(frame, colours=np.tile(np.clip(0.75 + 0.75 * frame.positions[:, 1:2], 0.2, 1), 3))
        to_world = np.diag((space.unit, space.unit, space.unit, 1)) @ (
            LIE_DOWN.T if space.upright else np.eye(4)
        )
        to_world[:3, 3] = (0, space.height, -0.5 * space.unit * space.upright)
        return Model(
            (Part(transformed(frame, to_world), self._frame), Part(transformed(floor, to_world), self._floor))
        )
