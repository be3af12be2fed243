from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from engine.assets.meshes import joined
from engine.assets.model import Material, Model, Part
from engine.render import depth_order
from engine.scene.scene import Light
from tests.render.sets import CHALK, DARK, brightness, copies, floor, picture, pixel_of, scene_of, sheet

BLACK = Material("black", colour=(0, 0, 0), gloss=0)
RED, GREEN, BLUE = (replace(BLACK, emission=tuple(colour)) for colour in np.eye(3) * 0.3)
MIDDLE = pixel_of((6, 0, 6))


def pane(height):
    return sheet(4, 4, 4, 4, height, step=4)


def view(studio, *parts, lines=(), ground=BLACK, **changes):
    batch = replace(copies(pane(0), [(0, 0, 0)]), model=Model(parts, lines=lines))
    return picture(studio, scene_of(floor(ground), batches=[batch], **changes))


@pytest.mark.parametrize("most_runs", [128, 6])
def test_glass_blends_from_far_to_near_whatever_its_order(studio, monkeypatch, most_runs):
    monkeypatch.setattr(depth_order, "MOST_RUNS", most_runs)
    red = Part(joined([pane(5), pane(1)]), replace(RED, opacity=0.5))
    green = Part(pane(3), replace(GREEN, opacity=0.5))
    shares = np.array((1 / 2 + 1 / 8, 1 / 4, 0))
    if studio.renderer.quality.high_dynamic_range:
        expected = view(studio, Part(pane(1), replace(BLACK, emission=tuple(shares * 0.3))))[MIDDLE]
    else:  # the low preset blends display colours
        expected = shares * view(studio, Part(pane(1), RED))[MIDDLE][0]
    assert view(studio, red, green)[MIDDLE] == pytest.approx(expected, abs=4)


def test_glass_shows_what_is_behind_it_and_not_what_is_in_front(studio):
    glass = Part(pane(2), replace(RED, opacity=0.5))
    assert view(studio, glass, Part(pane(1), BLUE))[MIDDLE][::2].min() > 60
    assert view(studio, glass, Part(pane(3), BLUE))[MIDDLE][0] < 4


@pytest.mark.parametrize(
    ("fields", "solid_side"),
    [
        ({"opacity_in_alpha": True, "cutoff": 0.5}, 0),
        ({"opacity_in_alpha": True}, 0),
        ({}, 1),
        ({"opacity": 0.0, "opacity_at_black": 1.0}, 0),
    ],
)
def test_an_opacity_map_cuts_holes(studio, tmp_path, fields, solid_side):
    halves = np.uint8([[(0, 0, 0, 255), (255, 255, 255, 0)]]).repeat(32, axis=1).repeat(64, axis=0)
    Image.fromarray(halves).save(tmp_path / "halves.png")
    leaf = Part(
        replace(pane(1), uvs=pane(1).uvs / 4), replace(RED, opacity_map=tmp_path / "halves.png", **fields)
    )
    image = view(studio, leaf, Part(pane(0.5), BLUE))
    sides = [image[pixel_of((x, 1, 6))] for x in (5, 7)]
    assert (sides[solid_side] > 4).tolist() == [True, False, False]
    assert (sides[1 - solid_side] > 4).tolist() == [False, False, True]


def test_the_back_of_a_two_sided_face_is_lit_as_a_front_is(studio):
    front = pane(1)
    back = replace(front, normals=-front.normals, triangles=front.triangles[:, ::-1])
    lit = {
        "lights": [Light((6, 4, 6), (2, 0, 0)), Light((6, 4, 6), (0, 2, 0))],
        "atmosphere": replace(DARK, ambient_above=(0, 0, 0.2)),
    }
    expected = view(studio, Part(front, CHALK), **lit)[MIDDLE]
    assert view(studio, Part(back, replace(CHALK, two_sided=True)), **lit)[MIDDLE] == pytest.approx(
        expected, abs=2
    )
    assert view(studio, Part(back, CHALK), **lit)[MIDDLE].max() < 4 < expected.min()


@pytest.mark.parametrize(("wrap", "shown"), [("repeat", "RBRB"), ("mirror", "RBBR"), ("clamp", "RBBB")])
def test_maps_wrap_as_their_material_says(studio, tmp_path, wrap, shown):
    halves = np.uint8([[(255, 0, 0), (0, 0, 255)]]).repeat(32, axis=1).repeat(64, axis=0)
    Image.fromarray(halves).save(tmp_path / "halves.png")
    screen = replace(BLACK, emission=(1, 1, 1), emission_map=tmp_path / "halves.png", wrap=(wrap, "repeat"))
    image = view(studio, Part(replace(pane(1), uvs=(pane(1).uvs - 4) / 2), screen))
    assert "".join("RGB"[image[pixel_of((x, 1, 6))].argmax()] for x in (4.5, 5.5, 6.5, 7.5)) == shown


def test_a_line_shows_on_the_face_that_it_lies_on(studio):
    diagonal = Part(replace(pane(0), triangles=np.uint32([(0, 3)])), GREEN)
    image = view(studio, lines=(diagonal,))
    assert (
        min(image[row - 1 : row + 2, column].max() for row, column in map(pixel_of, [(5, 0, 5), (7, 0, 7)]))
        > 80
    )
    assert brightness(image, 5, 7) < 2
