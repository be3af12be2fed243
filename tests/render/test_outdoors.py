from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from engine.assets.model import Material
from engine.scene.outdoors.astronomy import MONTH, Almanac
from engine.scene.outdoors.sky import LAMPLIGHT, sky_at
from engine.scene.scene import Grade
from tests.render.sets import SIZE, copies, displayed, picture, sheet
from tests.render.yards import STONE, camera_at, colour_at, outdoor_scene, yard

EQUINOX = Almanac(32, season=-0.5, moon_age=0)  # and no moon at night
ABOVE = camera_at((32, 18, 32), (0, -1, -1e-3), fov=60)
PLAIN = Grade(0.6, saturation=1, bloom=0, vignette=0)
TOWER = yard([(30, 34, 4, 2, 6)])


def shadow_reach(pixels, start, way):
    """Metres along the ground from `start` to where it is first sunlit."""
    steps = np.arange(0.6, 6, 0.05)
    line = np.array([colour_at(pixels, ABOVE, np.add(start, np.multiply(way, step))).sum() for step in steps])
    assert line[-1] > line[0] + 100
    return steps[np.argmax(line > (line[0] + line[-1]) / 2)]


def test_a_shadow_is_as_long_as_the_suns_angle_says(studio):
    noon = picture(studio, outdoor_scene(ABOVE, 12, [TOWER], almanac=EQUINOX))
    assert shadow_reach(noon, (32, 0, 34), (0, 0, -1)) == pytest.approx(6 / np.tan(np.radians(58)), abs=0.25)
    # At an equinox the tip of a shadow runs due east, at h tan(hour angle) / cos(latitude).
    afternoon = picture(studio, outdoor_scene(ABOVE, 14, [TOWER], almanac=EQUINOX))
    reach = 6 * np.tan(np.radians(30)) / np.cos(np.radians(32))
    assert shadow_reach(afternoon, (34, 0, 31.2), (1, 0, 0)) == pytest.approx(reach, abs=0.3)


def test_shadows_follow_the_sun_in_frames_that_wait_for_nothing(studio):
    picture(studio, outdoor_scene(ABOVE, 9, [TOWER], almanac=EQUINOX))
    noon = outdoor_scene(ABOVE, 12, [TOWER], patient=False, almanac=EQUINOX)
    for _ in range(12):
        pixels = picture(studio, noon)
    assert shadow_reach(pixels, (32, 0, 34), (0, 0, -1)) == pytest.approx(3.75, abs=0.25)


def test_the_moon_casts_shadows_too(studio):
    full = Almanac(32, season=0, moon_age=MONTH / 2)
    slabs = [(31, z, 2, 2, 0.02) for z in (27, 31)]  # the low preset finds these shadows at the vertices
    pixels = picture(studio, outdoor_scene(ABOVE, 0, [yard([(30, 34, 4, 2, 6), *slabs])], almanac=full))
    assert colour_at(pixels, ABOVE, (32, 0, 32)).sum() < 0.7 * colour_at(pixels, ABOVE, (32, 0, 28)).sum()


def test_a_settled_model_casts_a_shadow_on_every_preset(studio):
    awning = copies(sheet(0, 0, 3, 3), [(31, 6, 36)], settled=True)
    pixels = picture(studio, outdoor_scene(ABOVE, 12, [yard()], almanac=EQUINOX, batches=[awning]))
    assert shadow_reach(pixels, (32.5, 0, 34), (0, 0, -1)) == pytest.approx(3.75 - 2, abs=0.25)


def test_a_skinned_figure_is_darker_in_a_houses_shadow(studio):
    patch = sheet(0, 0, 1, 1)
    joints, weights = np.zeros((9, 4), np.uint16), np.tile(np.float32((1, 0, 0, 0)), (9, 1))
    palettes = np.tile(np.eye(3, 4, dtype=np.float32), (2, 1, 1, 1))
    figures = copies(
        replace(patch, joints=joints, weights=weights), [(31, 0.1, 31), (31, 0.1, 27)], palettes=palettes
    )
    pixels = picture(studio, outdoor_scene(ABOVE, 12, [TOWER], almanac=EQUINOX, batches=[figures]))
    shaded, sunlit = (colour_at(pixels, ABOVE, (31.5, 0.1, z)).sum() for z in (31.5, 27.5))
    assert shaded < sunlit - 100


def test_lamplight_follows_its_formula_stops_at_walls_and_is_out_by_day(studio):
    lamp, wall = (31.0, 3.0, 32.0), (34, 20, 1, 24, 4)
    lit, unlit = yard([wall], [(*lamp, 1, 40)]), yard([wall])

    def both(hour):
        scenes = (outdoor_scene(ABOVE, hour, [chunk], almanac=EQUINOX) for chunk in (lit, unlit))
        return [picture(studio, replace(scene, grade=PLAIN)) for scene in scenes]

    assert np.array_equal(*both(12))
    night, dark = both(0)
    for place in ((29, 0, 32), (31, 0, 29), (28, 0, 33)):
        distance = np.linalg.norm(np.subtract(place, lamp))
        arriving = LAMPLIGHT * (3 / distance + 0.22) * (1 - 3**2 / 12**2) / (5 + distance**2)
        light = np.array(STONE[0].colour) * (arriving + sky_at(0, EQUINOX).atmosphere.ambient_above)
        assert colour_at(night, ABOVE, place) == pytest.approx(displayed(light * PLAIN.exposure), abs=7)
    assert colour_at(night, ABOVE, (37, 0, 32)) == pytest.approx(colour_at(dark, ABOVE, (37, 0, 32)), abs=1)


@pytest.mark.parametrize(("age", "hour", "lit_side"), [(0.25, 21, 1), (0.75, 3, -1)])
def test_a_half_moon_is_lit_on_the_side_of_the_sun(studio, age, hour, lit_side):
    almanac = Almanac(32, 0, age * MONTH - hour / 24)
    camera = camera_at((0, 0, 0), sky_at(hour, almanac).heavens.moon, fov=4)
    scene = replace(outdoor_scene(camera, hour, [], almanac=almanac), grade=PLAIN)
    rows, columns = np.nonzero(picture(studio, scene)[..., 0] > 120)
    whole_disc = np.pi * (np.degrees(0.024) / 4 * SIZE) ** 2
    assert len(rows) / whole_disc == pytest.approx(0.45, abs=0.07)
    assert (columns.mean() - SIZE / 2) * lit_side > 5  # west is on the right
    assert rows.mean() > SIZE / 2  # and the sun is below the horizon


def test_the_sun_is_drawn_where_it_is_and_stars_only_at_night(studio):
    camera = camera_at((0, 0, 0), (0.1, 1, 0.8))
    noon = picture(studio, outdoor_scene(camera, 12, [], almanac=EQUINOX))
    sun = (0, np.sin(np.radians(58)), np.cos(np.radians(58)))
    assert colour_at(noon, camera, sun).min() > 245
    assert noon[-1, 0, 2] > noon[-1, 0, 0] + 40  # blue

    def specks(hour):
        red = picture(studio, outdoor_scene(camera_at((0, 0, 0), (0, 1, -1)), hour, [], almanac=EQUINOX))[
            ..., 0
        ]
        return np.count_nonzero(abs(np.diff(red.astype(int))) > 15)

    assert specks(12) == 0 < 30 < specks(0)


def test_each_copy_wears_its_own_dyes(studio, tmp_path):
    Image.new("RGB", (4, 4), (0, 255, 0)).save(tmp_path / "second.png")
    cloth = Material("cloth", dye_map=tmp_path / "second.png", gloss=0)
    dyes = np.float32([[(0, 1, 0), (0.6, 0, 0), (0, 1, 0)], [(0, 1, 0), (0, 0, 0.6), (0, 1, 0)]])
    dyed = copies(sheet(0, 0, 2, 2), [(28, 0.1, 31), (31, 0.1, 31)], cloth, dyes=dyes)
    plain = copies(sheet(0, 0, 2, 2), [(34, 0.1, 31)])
    pixels = picture(studio, outdoor_scene(ABOVE, 12, [], batches=[dyed, plain]))
    red, blue, grey = (colour_at(pixels, ABOVE, (x, 0.1, 32)) for x in (29, 32, 35))
    assert red[0] > 2 * red[1:].max()
    assert blue[2] > 2 * blue[:2].max()
    assert np.ptp(grey) < 12 < grey.min()


def test_glass_mirrors_more_at_a_glancing_angle(studio):
    black = copies(sheet(-40, -40, 80, 80, step=4), [(0, 0, 0)], Material("soot", colour=(0, 0, 0), gloss=0))
    pane = copies(sheet(-9, -9, 18, 18), [(0, 0.1, 0)], Material("glass", (0, 0, 0), gloss=1, opacity=0.1))
    camera = camera_at((0, 2, 0), (0, -1, -1), fov=80)
    bare, glazed = (
        picture(studio, outdoor_scene(camera, 12, [], batches=each)) for each in ([black], [black, pane])
    )
    steep, glancing = (colour_at(glazed, camera, (0, 0.1, z)).sum() for z in (-0.5, -5))
    assert colour_at(bare, camera, (0, 0.1, -5)).sum() + 40 < steep < 0.7 * glancing
