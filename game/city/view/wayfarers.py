"""The donkey carts on the roads round the city, shown where `sounds.surroundings` has them heard."""

import numpy as np

from engine.scene.batch import Batch
from engine.scene.sprites import Shape, sprites
from engine.sim.events import Events
from engine.sim.tick import TICK
from game.city.client import CityClient
from game.city.plan.country import ROAD_OUT
from game.city.plan.sector import SIDE
from game.city.plan.survey import Survey
from game.city.sounds.surroundings import CART_SPACING, CART_SPEED, OUTWARD, open_roads
from game.city.view.shot import Shot
from game.city.view.townscape.kit import CART_POSES
from game.city.view.townscape.objects import object_model

SEEN_FROM_WITHIN = 12.0  # metres inside the edge of the city: farther in, the wall hides the road
STRIDE, LENGTH = 1.2, 4.0  # metres


class Wayfarers:
    """An `Exhibit`. Where a cart is follows from the tick alone, so every player sees the same ones."""

    def __init__(self, client: CityClient, detail: float) -> None:
        plan = client.plan
        self._survey, self._half = Survey(plan.seed, plan.size), plan.size * SIDE / 2
        self._outward = np.repeat(OUTWARD[open_roads(plan)], 3, axis=0)  # the nearest three on each road
        self._places_in_line = np.resize((-1, 0, 1), len(self._outward))
        self.models = [object_model(f"donkey_cart_{pose}") for pose in range(CART_POSES)]

    def observe(self, events: Events) -> None:
        """It keeps nothing."""

    def show(self, shot: Shot) -> None:
        """Add those that are in sight."""
        x, _, z = shot.camera.eye.tolist()
        if max(abs(x - self._half), abs(z - self._half)) < self._half - SEEN_FROM_WITHIN:
            return
        rolled, outward = CART_SPEED * TICK * shot.ticks, self._outward
        onward = outward[:, ::-1] * (-1, 1)
        ahead = (rolled - onward @ (x, z)) % CART_SPACING + CART_SPACING * (self._places_in_line - 0.5)
        along = onward @ (x - self._half, z - self._half) + ahead
        places = self._half + outward * (self._half + ROAD_OUT) + onward * along[:, None]
        back, front = (self._survey.land(*(places + onward * LENGTH / 2 * end).T) for end in (-1, 1))
        transforms = np.zeros((len(places), 3, 4), np.float32)
        transforms[:, ::2, 0], transforms[:, ::2, 2], transforms[:, ::2, 3] = outward, onward, places
        transforms[:, 1, 1], transforms[:, 1, 2], transforms[:, 1, 3] = (
            1,
            (front - back) / LENGTH,
            (front + back) / 2,
        )
        cylinders = np.pad(transforms[:, :, 3], ((0, 0), (0, 2)), constant_values=LENGTH / 2)
        if len(seen := transforms[shot.sight.sees(cylinders)]):
            model = self.models[int(rolled / STRIDE * CART_POSES) % CART_POSES]
            shot.batches.append(
                Batch(model, seen, np.tile(np.array((1, 1, 1, 0), np.float32), (len(seen), 1)))
            )
            shot.sprites.append(sprites(Shape.BLOT, seen @ (0, 0.15, 0.3, 1), LENGTH / 2, 0, 0.5))
