"""Flocks of doves that wheel over the roofs by day."""

import math

import numpy as np

from engine.anim.vectors import Vector, clamped, turn_of
from engine.core.arrays import Floats
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.scene.batch import Batch
from engine.sim.events import Events
from engine.sim.tick import TICK
from game.city.client import CityClient
from game.city.plan.sector import SIDE
from game.city.sounds.surroundings import DAY, wakefulness
from game.city.view.shot import Shot
from game.city.view.townscape.objects import object_model

FLOCK, MOST_FLOCKS = 14, 9
RADIUS, ABOVE_ROOFS, SEEN_WITHIN, FADES_OVER = 19.0, 4.0, 85.0, 15.0  # metres
SPEED, BEATS = 8.0, 4.5  # metres, and beats of a wing, a second
BANK = 0.55  # radians


class Doves:
    """An `Exhibit`. Each sector with houses has a flock, whose place follows from the tick alone."""

    def __init__(self, client: CityClient, detail: float) -> None:
        self._client, self._sectors_changed = client, -1
        self.models = [object_model("dove")]
        self._centres: Floats = np.empty((0, 3))
        self._transforms = np.zeros((MOST_FLOCKS * FLOCK, 3, 4), np.float32)
        self._flocks = np.zeros((MOST_FLOCKS, 5), np.float32)
        greys = np.resize((1.2, 0.3, 0.9, 0.45, 1.2, 0.25, 0.6), len(self._transforms))
        self._tints = np.outer(greys, (1, 1, 1.08, 0)).astype(np.float32)

    def observe(self, events: Events) -> None:
        """It keeps nothing of them."""

    def show(self, shot: Shot) -> None:
        """Add the flocks that are near, if any is in sight."""
        client = self._client
        if client.sectors_changed != self._sectors_changed:
            self._sectors_changed, self._centres = client.sectors_changed, self._find_centres()
        x, y, z = shot.camera.eye.tolist()
        count = _wheel(
            self._centres, (x, y, z), shot.ticks * TICK, client.hour, self._flocks, self._transforms
        )
        if (seen := shot.sight.sees(self._flocks[:count])).any():
            birds = self._transforms[: count * FLOCK][seen.repeat(FLOCK)]
            shot.batches.append(Batch(self.models[0], birds, self._tints[: len(birds)], casts_shadow=False))

    def _find_centres(self) -> Floats:
        centres = [
            (
                each.origin[0] + SIDE / 2,
                np.median(each.buildings["top"]) + ABOVE_ROOFS,
                each.origin[1] + SIDE / 2,
            )
            for each in self._client.sectors.values()
            if len(each.buildings)
        ]
        return np.array(centres, float).reshape(-1, 3)


@kernel(_nrt=False)
def _wheel(
    centres: Floats, eye: Vector, seconds: float, hour: float, flocks: Floats, transforms: Floats
) -> int:
    """Fill in the bounds of the flocks that are near, and their birds. Returns how many flocks those are."""
    count, awake = 0, wakefulness(hour, DAY[0], DAY[1])
    for index in range(len(centres)):
        x, y, z = centres[index, 0], centres[index, 1], centres[index, 2]
        key = int(x * 4099 + z * 17)
        way = 1.0 if uniform(key, 0) < 0.5 else -1.0
        around = way * seconds * SPEED / RADIUS + math.tau * uniform(key, 1)
        y += 2.0 + 2.0 * math.sin(0.6 * around)
        at_x, at_z = x + RADIUS * math.sin(around), z + RADIUS * math.cos(around)
        size = awake * clamped(
            (SEEN_WITHIN - math.hypot(at_x - eye[0], at_z - eye[2])) / FADES_OVER, 0.0, 1.0
        )
        if size > 0 and count < len(flocks):
            flock = flocks[count]
            flock[0], flock[1], flock[2], flock[3], flock[4] = at_x, y, at_z, 6.0, 2.0
            for bird in range(FLOCK):
                _fly(key + bird, (x, y, z), around, way, seconds, size, transforms[count * FLOCK + bird])
            count += 1
    return count


@kernel(_nrt=False)
def _fly(
    key: int, centre: Vector, around: float, way: float, seconds: float, size: float, transform: Floats
) -> None:
    """A bird drifts about its place in the flock, and glides between bursts of beats."""
    drift = seconds * (0.5 + 0.5 * uniform(key, 2)) + math.tau * uniform(key, 3)
    around += 0.45 * (uniform(key, 4) - 0.5) + 0.03 * math.sin(drift)
    radius = RADIUS + 5 * (uniform(key, 5) - 0.5) + 0.8 * math.cos(1.3 * drift)
    effort = clamped(0.8 + 2 * math.sin(1.7 * drift), 0.0, 1.0)
    wings = 0.3 + effort * (math.sin(math.tau * BEATS * seconds + drift) - 0.2)
    turn = turn_of(0.0, around + way * math.pi / 2, -way * BANK)
    for axis in range(3):
        transform[axis, 0], transform[axis, 2] = size * turn[0][axis], size * turn[2][axis]
        transform[axis, 1] = size * math.copysign(max(abs(wings), 0.05), wings) * turn[1][axis]
    transform[0, 3], transform[2, 3] = (
        centre[0] + radius * math.sin(around),
        centre[2] + radius * math.cos(around),
    )
    transform[1, 3] = centre[1] + 2.4 * (uniform(key, 6) - 0.5) + 0.5 * math.sin(drift)
