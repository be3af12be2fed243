"""A dungeon's lights: what they shed, and the crystals that they are seen as."""

import math

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.kernels import kernel
from engine.core.maths import upright_transforms
from engine.nav.sight import clear_line
from engine.scene.batch import Batch
from engine.scene.scenery import Lamp
from engine.scene.sight import Sight
from engine.scene.sprites import Shape, sprites
from game.common.props import prop_model
from game.crawl.dungeon import Dungeon
from game.crawl.view.measures import LAMP_HEIGHT
from game.crawl.view.things import middles

# Red, amber, green, blue, violet and rose. Green is scarce in them, so that together they make magenta.
COLOURS = np.array(
    [
        (1, 0.035, 0.02),
        (0.75, 0.2, 0.015),
        (0.015, 0.25, 0.05),
        (0.02, 0.1, 0.9),
        (0.27, 0.025, 0.9),
        (0.66, 0.03, 0.25),
    ],
    np.float32,
)
HUES = COLOURS / COLOURS.max(axis=1, keepdims=True)
STRENGTH = 3.3
LONGEST_REACH, SHORTEST_REACH = 6.5, 1.5
RIVALS = 4  # a lamp reaches no further than this many others in its sight, since a tile lists only a few
DARK_CRYSTAL = 0.002  # of its glow
HALO_RADIUS, HALO_LIGHT = 0.42, 0.55


class Lamps:
    """`levels` is how far each is lit, from 0 to 1."""

    def __init__(self, dungeon: Dungeon, detailed: bool) -> None:
        self.places, self._hues = middles(dungeon, dungeon.lights, LAMP_HEIGHT), HUES[dungeon.light_colours]
        self.models = [prop_model(name, detailed) for name in ("crystal", "crystal_rings")]
        self.levels = np.ones(len(self.places), np.float32)
        self._dark: list[int] = []
        self._bounds = np.column_stack((self.places, np.full((len(self.places), 2), HALO_RADIUS, np.float32)))

        is_light, reaches = np.zeros_like(dungeon.walls), np.empty(len(self.places))
        is_light[dungeon.lights[:, 1], dungeon.lights[:, 0]] = True
        _find_reaches(~dungeon.walls, is_light, dungeon.lights, reaches)
        colours = COLOURS[dungeon.light_colours] * STRENGTH * np.sqrt(reaches[:, None] / LONGEST_REACH)
        self.fixed = tuple(
            Lamp(tuple(place), tuple(colour), reach, key=True)
            for place, colour, reach in zip(
                self.places.tolist(), colours.tolist(), reaches.tolist(), strict=True
            )
        )

    def darken(self, dark: list[int]) -> None:
        """Have just those off."""
        if dark != self._dark:
            self._dark, self.levels = dark, np.ones_like(self.levels)
            self.levels[dark] = 0

    def in_sight(self, sight: Sight, time: float) -> tuple[list[Batch], Floats]:
        """The crystals, turning in their rings, and the halos of those that are lit."""
        seen = np.flatnonzero(sight.sees(self._bounds))
        places, glows = self.places[seen], self._hues[seen] * self.levels[seen, None]
        tints = np.zeros((2, len(seen), 4), np.float32)
        tints[0, :, :3], tints[1, :, :3] = glows + DARK_CRYSTAL, 1 + 0.3 * glows
        batches = [
            Batch(model, upright_transforms(places, seen * 47 + time * spin), tint, casts_shadow=False)
            for model, spin, tint in zip(self.models, (35, -20), tints, strict=True)
        ]
        return batches, sprites(Shape.HALO, places, HALO_RADIUS, glows * HALO_LIGHT, 0)


@kernel
def _find_reaches(is_open: Bools, is_light: Bools, lights: Ints, reaches: Floats) -> None:
    span, nearest = int(LONGEST_REACH), np.empty(RIVALS + 1)  # the first is the lamp itself
    for number, (x, y) in enumerate(lights):
        nearest[:] = LONGEST_REACH
        for row in range(max(y - span, 0), min(y + span + 1, is_open.shape[0])):
            for column in range(max(x - span, 0), min(x + span + 1, is_open.shape[1])):
                if is_light[row, column] and clear_line(is_open, x + 0.5, y + 0.5, column + 0.5, row + 0.5):
                    distance = math.hypot(column - x, row - y)
                    for slot in range(len(nearest)):
                        nearest[slot], distance = min(nearest[slot], distance), max(nearest[slot], distance)
        reaches[number] = max(nearest[-1], SHORTEST_REACH)
