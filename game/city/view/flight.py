"""A slow flight over the roofs: up from the market, round the Tower of Hours and back. For backdrops and films."""

import numpy as np

from engine.core.arrays import Floats
from engine.core.formulas import heading_toward, pitch_toward
from engine.core.maths import direction
from engine.scene.scene import Camera
from game.city.plan.city import CityPlan
from game.city.plan.kinds import Use
from game.city.plan.sector import SIDE, Outline

LAP_SECONDS, SAMPLES = 130.0, 256
# Metres east and south of the tower, and above the roofs. The flight is the smoothest loop through them.
WAYPOINTS = (
    *((0, 92, 2), (3, 62, 2), (38, 46, 3), (64, 0, 6), (42, -54, 9)),
    *((-20, -72, 12), (-74, -26, 13), (-80, 44, 11), (-48, 100, 7), (-16, 116, 3)),
)
BERTH = 7.0  # metres to either side within which it clears everything
ROOF_RISE = 4.0  # of a dome or gable over its walls
LOOKS_AT = 0.5  # this share of the way up the tower
ASIDE = 13.0  # degrees from the middle of the picture to the tower, which leaves room for a menu
FIELD_OF_VIEW, NEAR = 46.0, 0.5


class Flight:
    """One closed lap, worked out once."""

    def __init__(self, plan: CityPlan) -> None:
        buildings = plan.outline((plan.start_key[0], plan.start_key[1] - 1)).buildings
        tower = buildings[buildings["use"] == Use.LANDMARK][0]
        x, z = (tower["west"] + tower["east"]) / 2, (tower["north"] + tower["south"]) / 2
        self._subject = np.array((x, tower["floor"] + LOOKS_AT * (tower["top"] - tower["floor"]), z))
        east, south, above = (
            np.fft.irfft(np.fft.rfft(np.transpose(WAYPOINTS)), SAMPLES) * SAMPLES / len(WAYPOINTS)
        )
        xs, zs = x + east, z + south
        keys = {
            (int((at_x + aside) // SIDE), int((at_z + along) // SIDE))
            for at_x, at_z in zip(xs, zs, strict=True)
            for aside in (-BERTH, BERTH)
            for along in (-BERTH, BERTH)
        }
        roofs = np.max([_highest_near(plan.outline(key), xs, zs) for key in keys], axis=0)
        self._path = np.column_stack((xs, _rounded_over(roofs) + above, zs))

    def camera(self, seconds: float, aspect: float, far: float, mirrored: bool = False) -> Camera:
        """That far into the flight. The tower is right of the middle, or left if `mirrored`."""
        index, share = divmod(seconds / LAP_SECONDS * SAMPLES, 1)
        before, after = self._path[int(index) % SAMPLES], self._path[int(index + 1) % SAMPLES]
        eye = before + (after - before) * share
        east, up, south = (self._subject - eye).tolist()
        heading = heading_toward(east, south) + (-ASIDE if mirrored else ASIDE)
        pitch = pitch_toward(east, up, south)
        return Camera(eye, direction(heading, pitch), aspect, FIELD_OF_VIEW, NEAR, far)


def _highest_near(outline: Outline, xs: Floats, zs: Floats) -> Floats:
    boxes, x, z = outline.buildings, xs[:, None], zs[:, None]
    is_near = (x > boxes["west"] - BERTH) & (x < boxes["east"] + BERTH)
    is_near &= (z > boxes["north"] - BERTH) & (z < boxes["south"] + BERTH)
    return np.where(is_near, boxes["top"] + ROOF_RISE, 0).max(axis=1, initial=0)


def _rounded_over(heights: Floats, reach: int = 14) -> Floats:
    """A smooth loop that is nowhere below them: each is first spread as far as the blur then reaches."""
    shifts, weights = range(-reach, reach + 1), np.hanning(2 * reach + 1)
    spread = np.max([np.roll(heights, shift) for shift in shifts], axis=0)
    return np.average([np.roll(spread, shift) for shift in shifts], axis=0, weights=weights)
