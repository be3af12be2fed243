"""Where the sun, the moon and the stars are, by spherical astronomy with circular orbits.

Time is in hours from midnight before the first day, by the sundial: the sun is due south at 12, 36 and so on.
Equatorial space has x toward the spring equinox and z toward the north celestial pole.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats

AXIAL_TILT, MOON_TILT = math.radians(23.44), math.radians(5.14)
YEAR, MONTH, NODE_MONTH = 365.2422, 29.5306, 27.2122  # days; the last is between crossings of the ecliptic


@dataclass(frozen=True)
class Almanac:
    """Where on Earth the sky is seen from, and its state as the first day begins."""

    latitude: float = 32.0  # degrees north
    season: float = 14.0  # days since the spring equinox
    moon_age: float = 10.5  # days since the new moon


class Heavens(NamedTuple):
    """Directions are unit vectors in the world."""

    sun: Floats
    moon: Floats
    equatorial_to_world: Floats  # [3, 3]

    @property
    def moon_fullness(self) -> float:
        """The share of the moon's disc that is lit."""
        return (1 - float(self.sun @ self.moon)) / 2


def heavens_at(hours: float, almanac: Almanac) -> Heavens:
    """The sky at that time."""
    days = hours / 24
    sun_longitude = math.tau * (almanac.season + days) / YEAR
    moon_longitude = sun_longitude + math.tau * (almanac.moon_age + days) / MONTH
    sun = _from_ecliptic(sun_longitude, 0.0)
    moon = _from_ecliptic(moon_longitude, MOON_TILT * math.sin(math.tau * days / NODE_MONTH))
    sidereal_angle = math.tau * (days - 0.5) + math.atan2(sun[1], sun[0])  # the right ascension due south
    to_world = _equatorial_to_world(sidereal_angle, math.radians(almanac.latitude))
    return Heavens(to_world @ sun, to_world @ moon, to_world)


def _from_ecliptic(longitude: float, latitude: float) -> tuple[float, float, float]:
    x, y = math.cos(latitude) * math.cos(longitude), math.cos(latitude) * math.sin(longitude)
    z, sine, cosine = math.sin(latitude), math.sin(AXIAL_TILT), math.cos(AXIAL_TILT)
    return x, y * cosine - z * sine, y * sine + z * cosine


def _equatorial_to_world(sidereal_angle: float, latitude: float) -> Floats:
    """Its rows are east, up and south."""
    x, y = math.cos(sidereal_angle), math.sin(sidereal_angle)
    sine, cosine = math.sin(latitude), math.cos(latitude)
    return np.array(((-y, x, 0.0), (x * cosine, y * cosine, sine), (x * sine, y * sine, -cosine)))
