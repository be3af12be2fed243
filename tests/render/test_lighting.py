from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from engine.assets.model import Material
from engine.scene.scene import Light
from engine.scene.scenery import Beam, Lamp
from tests.render.sets import (
    CHALK,
    DARK,
    OVERHEAD,
    SIDE,
    brightness,
    copies,
    displayed,
    floor,
    floor_under,
    picture,
    pixel_of,
    scene_of,
    sheet,
)

WHITE = (3.0, 3.0, 3.0)
BOUNCE = 0.07


def phong(point, light, material, ambient):
    offset, to_eye = np.subtract(light.position, point), OVERHEAD.eye - point
    distance, normal = np.linalg.norm(offset), np.array((0, 1, 0))
    to_light, to_eye = offset / distance, to_eye / np.linalg.norm(to_eye)
    arriving = np.array(light.colour) * max(1 - (distance / light.reach) ** 4, 0) ** 2 / (1 + distance**2)
    lambert = normal @ to_light
    mirrored = 2 * lambert * normal - to_light
    highlight = material.gloss**2 * max(mirrored @ to_eye, 0) ** (4 + 124 * material.gloss**2)
    return (
        np.array(material.colour) * (ambient + arriving * (lambert + BOUNCE)) + arriving * lambert * highlight
    )


def test_pixels_match_the_phong_formula(studio):
    material = Material("waxed", colour=(0.3, 0.15, 0.05), gloss=0.7)
    light, ambient = Light((5.0, 2.0, 6.5), (3.0, 2.5, 2.0), reach=8), (0.02, 0.04, 0.2)
    image = picture(
        studio, scene_of(floor(material), lights=[light], atmosphere=replace(DARK, ambient_above=ambient))
    )
    for x in np.arange(1.0, 11.5, 0.25):  # through the highlight, and out of the light's reach
        pixel = pixel_of((x, 0, 6.4))
        assert image[pixel] == pytest.approx(
            displayed(phong(floor_under(*pixel), light, material, ambient)), abs=3
        )


def test_a_lamp_lights_as_a_moving_light_does(studio):
    by_lamp = picture(studio, scene_of(floor(lamps=(Lamp((5, 2, 6), WHITE, reach=6),))))
    by_light = picture(studio, scene_of(floor(), lights=[Light((5, 2, 6), WHITE, reach=6)]))
    assert by_light.max() > 150
    assert np.abs(by_lamp - by_light).max() <= 5


def test_a_spot_light_shines_only_in_its_cone(studio):
    spot = Light((6, 2, 6), WHITE, aim=(0, -1, 0), cone=(20, 30), spill=0)
    narrow, wide = (
        picture(studio, scene_of(floor(), lights=[light])) for light in (spot, replace(spot, spill=1))
    )
    assert brightness(narrow, 6.5, 6) == pytest.approx(brightness(wide, 6.5, 6), abs=1)  # 14 degrees off
    assert brightness(narrow, 7.5, 6) < 2 < 80 < brightness(wide, 7.5, 6)  # 37 degrees off


@pytest.mark.parametrize("fixed", [False, True])
def test_light_goes_through_a_doorway_and_not_through_the_wall(studio, fixed):
    walls = np.zeros((SIDE, SIDE), bool)
    walls[:5, 7] = walls[7:, 7] = True
    where, colour = (4.0, 2.0, 6.0), (40.0, 40.0, 40.0)
    scenery = floor(walls=walls, lamps=(Lamp(where, colour, 10),) if fixed else ())
    image = picture(studio, scene_of(scenery, lights=[] if fixed else [Light(where, colour)]))
    assert brightness(image, 9, 6) > 100
    assert brightness(image, 6.5, 3) > 100
    assert max(brightness(image, 8.2, z) for z in (2, 3.5, 8.5, 10)) < 2


def test_each_of_hundreds_of_lamps_lights_its_own_tile(studio):
    places = [(x, z) for x in range(-4, 17) for z in range(-4, 17)]
    lamps = tuple(Lamp((x, 0.3, z), (2, 0, 0) if (x + z) % 2 else (0, 0, 2), reach=0.8) for x, z in places)
    image = picture(studio, scene_of(floor(lamps=lamps)))
    for x, z in [(x, z) for x, z in places if 1 <= x <= 11 and 1 <= z <= 11]:
        red, _, blue = image[pixel_of((x, 0, z))]
        assert (red - blue if (x + z) % 2 else blue - red) > 100


def test_a_normal_map_tilts_the_surface_toward_its_u_and_v(studio, tmp_path):
    if not studio.renderer.quality.high_dynamic_range:
        pytest.skip("this preset has no normal maps")
    for name, colour, toward, away in [
        ("u", (218, 128, 218), (9, 6), (3, 6)),
        ("v", (128, 218, 218), (6, 3), (6, 9)),
    ]:
        Image.new("RGB", (4, 4), colour).save(path := tmp_path / f"{name}.png")
        scenery = floor(replace(CHALK, normal_map=path))
        facing, turned = (
            brightness(picture(studio, scene_of(scenery, lights=[Light((x, 2, z), WHITE)])), 6, 6)
            for x, z in (toward, away)
        )
        assert facing > turned + 60


BOARD = sheet(-0.5, -0.5, 1, 1)
SLANTED_BEAM = Beam((3, 2, 6), (0, 0, 1), (0.6, 0.6, 0), (4.5, -3, 0), (0.6, 0.6, 0.6), panes=(1, 1))


@pytest.mark.parametrize(
    ("scenery", "lights", "needs"),
    [
        (floor(), [Light((3, 2, 6), (12, 12, 12))], "light_shadows"),
        (floor(lamps=(Lamp((3, 2, 6), (12, 12, 12), key=True),)), [], "key_shadows"),
        (floor(replace(CHALK, glow=0.05), beams=(SLANTED_BEAM,)), [], "key_shadows"),
    ],
    ids=["light", "lamp", "beam"],
)
def test_a_board_halfway_to_the_light_shades_the_floor(studio, scenery, lights, needs):
    bare, shaded = (
        picture(studio, scene_of(scenery, lights=lights, batches=batches))
        for batches in ([], [copies(BOARD, [(4.5, 1, 6)])])
    )
    assert brightness(bare, 6, 6) > 25
    if getattr(studio.renderer.quality, needs):
        assert brightness(shaded, 6, 6) < 0.45 * brightness(bare, 6, 6)
    assert brightness(shaded, 6, 7.4) == pytest.approx(brightness(bare, 6, 7.4), abs=2)
    assert brightness(shaded, 7.4, 6) == pytest.approx(brightness(bare, 7.4, 6), abs=4)


def test_a_shadows_edge_is_soft(studio):
    if not studio.renderer.quality.light_shadows:
        pytest.skip("this preset has no shadow maps")
    scene = scene_of(floor(), lights=[Light((3, 2, 6), (12, 12, 12))], batches=[copies(BOARD, [(4.5, 1, 6)])])
    close = replace(OVERHEAD, eye=np.array((6.0, 0.6, 7.0)))
    across = picture(studio, replace(scene, camera=close))[:, 64, 0]
    assert ((across > across[0] + 15) & (across < across[-1] - 15)).sum() > 4


def test_a_beam_lands_where_its_window_points(studio):
    dim = replace(DARK, ambient_above=(0.1, 0.1, 0.1))
    image = picture(studio, scene_of(floor(beams=(SLANTED_BEAM,)), atmosphere=dim))
    inside = [brightness(image, x, z) for x, z in [(6, 6), (7, 6), (6, 5.4), (6, 6.6)]]
    outside = [brightness(image, x, z) for x, z in [(8.2, 6), (6, 4.6), (6, 7.4)]]
    assert min(inside) > 1.25 * max(outside)
