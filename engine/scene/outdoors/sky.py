"""The light of an hour: of the sun or the moon, the dome, the haze and the lamps, and the exposure that suits it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.core.arrays import Floats
from engine.core.formulas import pitch_toward, smooth
from engine.scene.outdoors.astronomy import Almanac, Heavens, heavens_at
from engine.scene.scene import Atmosphere, Grade

SUNLIGHT = 2.45  # above the air
AIR_DEPTH = np.array((0.04, 0.115, 0.25))  # optical, straight up: blue is scattered out of the beam first
MOONLIGHT = np.array((0.115, 0.175, 0.3))  # of a high full moon, to an eye that has grown used to the dark
STONE = np.array((0.15, 0.118, 0.075))  # the share of the sun that the ground and walls pass on into shade
LAMPLIGHT = np.array((5.2, 2.65, 0.85))  # of a lamp of strength 1
HAZE = 0.00065  # the share of light that a metre of air scatters
LAMPS_FROM, LAMPS_BY = 2.0, -2.5  # degrees of the sun's altitude between which lamps come up
ADAPTATION = 1.1  # the share by which exposure grows in the most enclosed place
HANDOVER = -1.5  # degrees: below this the moon casts the shadows

# By the sun's altitude in degrees. Light that has been scattered many times makes most of a twilight, and no short
# formula gives that, so these are set by eye.
# fmt: off
_ALTITUDES = (-16, -9, -4, 0, 5, 14, 35)
_LOOKS = np.array([
    # zenith              horizon              glow round the sun   sky light           cloud             exposure
    (.006, .012, .034,    .022, .034, .066,    .00, .00, .00,       .044, .070, .135,   .03, .04, .065,   1.30),
    (.008, .022, .064,    .034, .054, .105,    .10, .042, .015,      .052, .078, .155,   .04, .04, .08,    1.25),
    (.018, .054, .150,    .100, .115, .190,    .62, .20, .030,      .088, .118, .215,   .26, .10, .13,    1.12),
    (.036, .098, .250,    .220, .220, .270,    1.3, .45, .05,       .165, .190, .300,   .85, .32, .18,    0.98),
    (.062, .155, .400,    .480, .420, .410,    1.5, .66, .13,       .250, .290, .420,   1.2, .72, .40,    0.86),
    (.085, .225, .620,    .580, .640, .740,    1.0, .68, .28,       .300, .375, .540,   1.5, 1.25, .98,   0.68),
    (.100, .300, .920,    .640, .860, 1.18,    .60, .55, .42,       .320, .430, .650,   2.0, 1.95, 1.85,  0.47),
])
# fmt: on


@dataclass(frozen=True, eq=False)
class Sky:
    """Colours are linear light. Give `atmosphere` and `grade` to the scene too."""

    heavens: Heavens
    to_key: Floats  # toward the light that casts shadows: the sun, or at night the moon
    key: Floats  # its colour
    zenith: Floats
    horizon: Floats
    glow: Floats  # added round the sun, even after it has set
    cloud: Floats
    bounce: Floats  # on walls that face away from the key light, from the lit ones across the way
    lamps: float  # 0 by day, 1 by night
    stars: float  # the same
    atmosphere: Atmosphere
    grade: Grade

    def grade_within(self, enclosure: float) -> Grade:
        """For an eye that has opened up among walls, as `Relief.enclosure` measures them. By lamplight it need not."""
        return replace(
            self.grade, exposure=self.grade.exposure * (1 + ADAPTATION * enclosure * (1 - self.lamps))
        )

    @property
    def on_dust(self) -> Floats:
        """The light of a white cloud of dust in the open. Sprites are not lit: multiply their colour by this."""
        return 0.3 * self.key + self.atmosphere.ambient_above


def sky_at(hours: float, almanac: Almanac = Almanac()) -> Sky:  # noqa: B008 (it is frozen)
    """The sky at a time that `astronomy` describes."""
    heavens = heavens_at(hours, almanac)
    altitude = pitch_toward(*heavens.sun)
    row = float(np.interp(altitude, _ALTITUDES, range(len(_ALTITUDES))))
    below, above = _LOOKS[math.floor(row)], _LOOKS[math.ceil(row)]
    look = below + (above - below) * (row % 1)
    zenith, horizon, glow, sky_light, cloud = look[:15].reshape(5, 3)
    to_key, key = _key_light(heavens, altitude)
    bounce = key * STONE * (0.3 + 0.7 * _ramp(to_key[1], 0, 0.5))  # a low sun reaches little of a street
    from_below = sky_light * 0.4 + bounce * (0.3 + 0.9 * max(to_key[1], 0.0))
    lamps = _ramp(altitude, LAMPS_FROM, LAMPS_BY)
    air = Atmosphere(
        ambient_below=tuple(from_below.tolist()),
        ambient_above=tuple(sky_light.tolist()),
        rim=tuple((sky_light * (0.35 + 0.9 * lamps)).tolist()),
        fog=tuple(horizon.tolist()),
        fog_density=HAZE,
        dust=False,
    )
    grade = Grade(float(look[15]), saturation=0.95, bloom=0.04 + 0.05 * lamps, vignette=0.3 + 0.2 * lamps)
    stars = _ramp(altitude, -4, -13)
    return Sky(heavens, to_key, key, zenith, horizon, glow, cloud, bounce, lamps, stars, air, grade)


def air_mass(altitude: float) -> float:
    """How much air lies toward an altitude in degrees, where straight up is 1 (Kasten and Young, 1989)."""
    altitude = max(altitude, 0.0)
    return 1 / (math.sin(math.radians(altitude)) + 0.50572 * math.pow(altitude + 6.07995, -1.6364))


def _key_light(heavens: Heavens, sun_altitude: float) -> tuple[Floats, Floats]:
    """Both lights are out at the handover, so shadows never jump."""
    if sun_altitude > HANDOVER:
        through_air = np.exp(-AIR_DEPTH * air_mass(sun_altitude))
        return heavens.sun, through_air * (SUNLIGHT * _ramp(sun_altitude, HANDOVER, 3))
    risen = _ramp(pitch_toward(*heavens.moon), 0, 12) * _ramp(sun_altitude, HANDOVER - 0.5, -8)
    return heavens.moon, MOONLIGHT * (risen * math.sqrt(max(heavens.moon_fullness, 0.0)))


def _ramp(value: float, zero_at: float, one_at: float) -> float:
    return smooth((value - zero_at) / (one_at - zero_at))
