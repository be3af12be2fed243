"""The hands of the Tower of Hours, which tell the city's time."""

import math

import numpy as np

from engine.core.arrays import Floats
from engine.scene.batch import Batch
from engine.sim.events import Events
from game.city.client import CityClient
from game.city.plan.kinds import Use
from game.city.plan.survey import Survey
from game.city.view.shot import Shot
from game.city.view.townscape.houses import House
from game.city.view.townscape.objects import object_model
from game.city.view.townscape.roofs import DIAL_OUT, dial_of

HANDS = ((12, 0.66, 0.0), (1, 0.92, 0.04))  # hours a turn; length, and distance before the dial, in its radii
FACINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # east and south


class ClockHands:
    """An `Exhibit`. They move on once a minute, and show while the tower's sector is near."""

    def __init__(self, client: CityClient, detail: float) -> None:
        self._client, self._key = client, Survey(client.plan.seed, client.plan.size).plaza
        self.models = [object_model("clock_hand")]
        self._minute = -1
        self._transforms = np.zeros((len(FACINGS) * len(HANDS), 3, 4), np.float32)
        self._tints = np.tile(np.array((1, 1, 1, 0), np.float32), (len(self._transforms), 1))
        self._bound = np.zeros((1, 5), np.float32)

    def observe(self, events: Events) -> None:
        """It keeps nothing of them."""

    def show(self, shot: Shot) -> None:
        """Add them, if the dials are in sight."""
        if (plaza := self._client.sectors.get(self._key)) is None:
            return
        if (minute := int(self._client.hour * 60)) != self._minute:
            tower = House._make(plaza.buildings[plaza.buildings["use"] == Use.LANDMARK][0].tolist())
            self._minute, self._transforms[:] = minute, hands_on(tower, minute / 60)
            self._bound[0] = *self._transforms[:, :, 3].mean(0), (tower.east - tower.west) / 2 + 1, 2
        if shot.sight.sees(self._bound)[0]:
            shot.batches.append(Batch(self.models[0], self._transforms, self._tints, casts_shadow=False))


def hands_on(tower: House, hour: float) -> Floats:
    """The transforms of the hour hand and then the minute hand, on each of a square tower's sides."""
    half, transforms = (tower.east - tower.west) / 2, []
    y, radius = dial_of(tower, 2 * half)
    for east, south in FACINGS:
        right, up, out = np.array(((south, 0, -east), (0, 1, 0), (east, 0, south))) * radius
        middle = (
            tower.west + half + east * (half + DIAL_OUT),
            y,
            tower.north + half + south * (half + DIAL_OUT),
        )
        for hours, length, before in HANDS:
            sine, cosine = math.sin(math.tau * hour / hours), math.cos(math.tau * hour / hours)
            axes = right * cosine - up * sine, (right * sine + up * cosine) * length, out
            transforms.append(np.column_stack((*axes, middle + out * before)))
    return np.array(transforms)
