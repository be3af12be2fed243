import numpy as np
import pytest

from engine.scene.outdoors.astronomy import MONTH, YEAR, Almanac, heavens_at
from engine.scene.outdoors.firmament import stars
from engine.scene.outdoors.sky import air_mass, sky_at

MINUTES = np.arange(0, 24, 1 / 60)


def altitude(direction):
    return np.degrees(np.arcsin(direction[1]))


def azimuth(direction):
    """Clockwise from north, as almanacs give it."""
    return np.degrees(np.arctan2(direction[0], -direction[2])) % 360


# For the centre of the sun with no refraction: noon is 90 - latitude + declination; the day is
# 2 acos(-tan latitude tan declination); and it rises at acos(sin declination / cos latitude).
@pytest.mark.parametrize(
    ("season", "noon", "daylight", "rises_at"),
    [(0, 58.0, 12.0, 90.0), (YEAR / 4, 81.44, 14.10, 62.0), (3 * YEAR / 4, 34.56, 9.90, 118.0)],
)
def test_the_sun_keeps_to_the_almanac_at_32_degrees_north(season, noon, daylight, rises_at):
    almanac = Almanac(32, season - 0.5)
    risen = [sun for hour in MINUTES if (sun := heavens_at(hour, almanac).sun)[1] > 0]
    assert altitude(heavens_at(12, almanac).sun) == pytest.approx(noon, abs=0.02)
    assert azimuth(heavens_at(12, almanac).sun) == pytest.approx(180, abs=0.01)
    assert len(risen) / 60 == pytest.approx(daylight, abs=0.03)
    assert azimuth(risen[0]) == pytest.approx(rises_at, abs=0.3)


def test_the_stars_turn_about_polaris_once_a_sidereal_day():
    polaris, sirius = stars()[:2, :3]
    turns = [heavens_at(hour, Almanac()).equatorial_to_world for hour in MINUTES[::4]]
    assert all(abs(altitude(turn @ polaris) - 32) < 0.75 and (turn @ polaris)[2] < 0 for turn in turns)
    assert max(altitude(turn @ sirius) for turn in turns) == pytest.approx(90 - 32 - 16.7, abs=0.05)
    assert heavens_at(23.9345, Almanac()).equatorial_to_world == pytest.approx(turns[0], abs=0.002)
    assert np.linalg.det(turns[0]) == pytest.approx(1)  # or the constellations would be mirrored


@pytest.mark.parametrize(("age", "fullness", "due_south"), [(0, 0, 12), (0.25, 0.5, 18), (0.75, 0.5, 6)])
def test_the_moons_phase_goes_with_its_hour(age, fullness, due_south):
    heavens = heavens_at(due_south, Almanac(32, 0, age * MONTH - due_south / 24))
    assert heavens.moon_fullness == pytest.approx(fullness, abs=0.01)
    assert azimuth(heavens.moon) == pytest.approx(180, abs=3)


def test_air_mass_is_as_tabulated():
    assert [air_mass(degrees) for degrees in (90, 30, 10, 0)] == pytest.approx(
        [1, 1.99, 5.59, 37.9], rel=0.003
    )


def test_no_light_jumps_in_a_day_and_lamps_burn_only_after_dusk():
    hours = np.arange(0, 24, 1 / 180)
    skies = [sky_at(hour) for hour in hours]
    lights = np.array(
        [(*sky.key, *sky.zenith, *sky.glow, *(sky.to_key * sky.key[0]), sky.lamps) for sky in skies]
    )
    assert abs(np.diff(lights, axis=0)).max() < 0.04
    assert {sky.lamps for sky in skies[7 * 180 : 17 * 180]} == {0}
    assert {sky.lamps for sky in skies[19 * 180 :] + skies[: 5 * 180]} == {1}
    assert all(sky.to_key[1] > -0.03 for sky in skies if sky.key.any())
