from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from engine.assets.model import Material, Model, Part
from engine.core.errors import UserError
from engine.core.maths import direction
from engine.scene.scene import Camera, Grade, Light
from engine.scene.scenery import Props
from engine.ui.canvas import Canvas, TextStyle
from tests.render.sets import DARK, SIDE, SIZE, brightness, copies, floor, picture, pixel_of, scene_of, sheet

GLOWING = Material("glowing", glow=1.0)
BOARD = sheet(-0.5, -0.5, 1, 1)


def moved(x, z):
    return np.column_stack((np.eye(3), (x, 0, z)))


@pytest.mark.parametrize("weights", [(0.75, 0.25, 0, 0), (0.25, 0.25, 0, 0, 0.25, 0, 0.25, 0)])
def test_each_copy_is_skinned_by_its_own_joints(studio, weights):
    vertices = len(BOARD.positions)
    joints = np.tile(np.uint16((0, 1, 0, 0, 0, 0, 0, 0)[: len(weights)]), (vertices, 1))
    skinned = replace(BOARD, joints=joints, weights=np.tile(np.float32(weights), (vertices, 1)))
    palettes = np.float32([[moved(4, 0), moved(0, 8)], [moved(0, -4), moved(-8, 0)]])
    batch = copies(skinned, [(3, 1, 3), (9, 1, 10)], GLOWING, palettes=palettes)
    image = picture(studio, scene_of(floor(), batches=[batch]))
    assert min(brightness(image, 6, 5, 1), brightness(image, 7, 7, 1)) > 200
    assert (image[..., 0] > 128).sum() == pytest.approx(
        2 * (SIZE / (18 * np.tan(np.radians(30)))) ** 2, rel=0.2
    )


def test_a_texture_lies_the_right_way_up(studio, tmp_path):
    quarters = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]])
    Image.fromarray(quarters).resize((64, 64), Image.Resampling.NEAREST).save(tmp_path / "quarters.png")
    image = picture(studio, scene_of(floor(replace(GLOWING, colour_map=tmp_path / "quarters.png"))))
    places = [(6.25, 0, 6.25), (6.75, 0, 6.25), (6.25, 0, 6.75)]  # top left, top right, bottom left
    assert [image[pixel_of(place)].argmax() for place in places] == [0, 1, 2]


def test_a_fine_pattern_far_away_averages_out(studio, tmp_path):
    Image.fromarray(np.uint8(np.indices((256, 256)).sum(axis=0) // 4 % 2 * 255)).save(tmp_path / "fine.png")
    image = picture(studio, scene_of(floor(replace(GLOWING, colour_map=tmp_path / "fine.png"))))
    assert image[20:-20, 20:-20].std() < 4 < image.mean()


def test_a_room_behind_a_wall_is_not_drawn(studio):
    walls = np.zeros((SIDE, SIDE), bool)
    props = (Props(Model((Part(sheet(0, 0, 1, 1, 1, step=0.05), GLOWING),)), np.float32([moved(10, 6)])),)
    camera = Camera(np.array((1.5, 1.6, 6.0)), direction(0), 1.0)
    in_the_open = studio.renderer.draw(scene_of(floor(props=props), camera=camera), studio.target).triangles
    walls[:, 3] = True
    walled_in = studio.renderer.draw(
        scene_of(floor(walls=walls, props=props), camera=camera), studio.target
    ).triangles
    assert walled_in < in_the_open / 5


def test_a_ghost_glows_and_lets_the_floor_show_through(studio):
    scene = scene_of(floor(Material("red", (1, 0, 0), glow=0.3)))
    ghost = copies(BOARD, [(6, 1, 6)], ghost=True)
    ghost.tints[:] = (0, 0, 1, 1)
    red, green, blue = picture(studio, replace(scene, batches=[ghost]))[pixel_of((6, 1, 6))]
    assert min(red, blue) > 80 > green


def test_fog_thickens_with_distance(studio):
    foggy = replace(DARK, fog=(0, 0, 0), fog_density=0.3)
    image = picture(studio, scene_of(floor(GLOWING), atmosphere=foggy))
    assert brightness(image, 6, 6) > brightness(image, 1, 1) + 15 > 20


def test_bloom_spreads_and_edges_are_smoothed(studio):
    if not studio.renderer.quality.high_dynamic_range:
        pytest.skip("this preset has neither")
    dim, bright = (copies(BOARD, [(6.03, 1, 6)], replace(GLOWING, glow=glow)) for glow in (0.2, 20))
    assert len(np.unique(picture(studio, scene_of(floor(), batches=[dim]))[64, :, 0] // 16)) > 2
    plain, bloomed = (
        brightness(picture(studio, scene_of(floor(), batches=[bright], grade=Grade(bloom=share))), 7, 6)
        for share in (0, 0.1)
    )
    assert plain < 2 < 30 < bloomed


def test_a_rewind_twists_the_picture_and_turns_it_blue(studio):
    scene = scene_of(floor(), batches=[copies(BOARD, [(8, 1, 6)], replace(GLOWING, colour=(0.1, 0.05, 0)))])
    image = picture(studio, replace(scene, grade=replace(scene.grade, rewind=1.0)))
    rows, _ = np.nonzero(image[..., 2] > 100)
    assert abs(rows.mean() - SIZE / 2) > 10
    assert image[..., 2].mean() > 2 * image[..., 0].mean()


def test_text_is_as_sharp_at_half_scale(studio):
    canvas = Canvas((SIZE, SIZE))
    canvas.box((0, 0, canvas.width, canvas.height / 2), (0, 0, 0))
    canvas.text("Life 2", 50, 300, TextStyle(200, 500, (1, 1, 1)))
    scene = scene_of(floor(), lights=[Light((6, 2, 8), (3, 3, 3))], overlay=canvas.overlay())
    full = picture(studio, scene)
    studio.renderer.draw(scene, studio.target, scale=0.5)
    half = studio.target.read().astype(float)
    assert full[5:60, 5:-5].max() == 255
    assert (half[5:60, 5:-5] == full[5:60, 5:-5]).all()
    assert 0 < np.abs(half[70:] - full[70:]).mean() < 3


def test_a_damaged_image_is_named(studio, tmp_path):
    (tmp_path / "torn.png").write_bytes(b"not a picture")
    with pytest.raises(UserError, match=r"torn\.png: cannot be read as an image"):
        picture(studio, scene_of(floor(replace(GLOWING, colour_map=tmp_path / "torn.png"))))
