"""Chooses the two lamps that get shadow maps, and fades their shadows in and out."""

import math

import numpy as np

from engine.core.arrays import Floats
from engine.scene.scenery import Lamp
from engine.scene.sight import Sight

NO_LAMP = -1
_FADE_SECONDS = 0.5


class KeyLamps:
    """`slots` holds two lamps' numbers, or `NO_LAMP`, and `strengths` how far each shadow shows, 0 to 1."""

    def __init__(self, lamps: tuple[Lamp, ...]) -> None:
        self._numbers = np.flatnonzero([lamp.key for lamp in lamps])
        self._bounds = np.array(
            [(*lamp.position, 1.5, 3.0) for lamp in lamps if lamp.key], np.float32
        ).reshape(-1, 5)
        self._lamps, self._time = lamps, -math.inf
        self.slots, self.strengths = [NO_LAMP, NO_LAMP], [0.0, 0.0]

    def choose(self, sight: Sight, eye: Floats, time: float) -> None:
        """Move toward the two nearest in sight. A slot changes lamp only once its old shadow has gone."""
        step, self._time = abs(time - self._time) / _FADE_SECONDS, time
        seen, place = self._numbers[sight.sees(self._bounds, or_their_shadows=True)].tolist(), eye.tolist()
        wanted = sorted(seen, key=lambda lamp: math.dist(self._lamps[lamp].position, place))[
            : len(self.slots)
        ]
        for slot, lamp in enumerate(self.slots):
            if lamp not in wanted:
                self.strengths[slot] = max(self.strengths[slot] - step, 0.0)
                if self.strengths[slot] == 0:
                    self.slots[slot] = next((other for other in wanted if other not in self.slots), NO_LAMP)
            if self.slots[slot] in wanted:
                self.strengths[slot] = min(self.strengths[slot] + step, 1.0)
