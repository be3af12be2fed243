"""What the lab and the viewer ask of the renderer, on scenes whose pictures can be worked out by hand."""

import ctypes
from dataclasses import replace

import numpy as np
import pytest

from engine.app.stills import open_studio
from engine.assets.model import Model, Part
from engine.scene.batch import Batch
from engine.scene.scene import Light
from engine.scene.sprites import Shape, sprites
from engine.scene.study import DEPTH_RANGE, OVERDRAW_COLOURS, Anatomy, Comparison, Probe, Reading
from tests.render.sets import (
    CHALK,
    OVERHEAD,
    SIZE,
    copies,
    floor,
    floor_under,
    picture,
    pixel_of,
    scene_of,
    sheet,
)

LAMP = Light((6, 3, 6), (6, 6, 6))
TABLE = copies(sheet(0, 0, 2, 2), [(2, 2, 2)])
ON_TABLE, ON_FLOOR = pixel_of((3, 2, 3)), pixel_of((8, 0, 8))


@pytest.fixture(scope="module", params=["low", "medium"])
def studio(request):
    with open_studio((SIZE, SIZE), request.param) as studio:
        yield studio


def probed(studio, last_pass, reading, **changes):
    scene = scene_of(floor(), **{"batches": [TABLE], "lights": [LAMP]} | changes)
    return picture(studio, replace(scene, study=Probe(last_pass, reading)))


def test_depth_is_metres_ahead(studio):
    image = probed(studio, "finish", Reading.DEPTH, camera=replace(OVERHEAD, eye=np.array((3.0, 6.0, 3.0))))
    assert image[SIZE // 2, SIZE // 2] == pytest.approx([255 * (1 - 4 / DEPTH_RANGE)] * 3, abs=1.5)
    assert image[-4, -4] == pytest.approx([255 * (1 - 6 / DEPTH_RANGE)] * 3, abs=1.5)


def test_overdraw_counts_up_to_the_last_pass(studio):
    halos = sprites(Shape.HALO, [(8, 0.5, 8)] * 2, 1.0, 1, 0)
    for last_pass, count in (("shafts", 1), ("sprites", 3)):
        image = probed(studio, last_pass, Reading.OVERDRAW, sprites=halos)
        assert image[ON_FLOOR] / 255 == pytest.approx(OVERDRAW_COLOURS[count - 1], abs=0.01)
        assert image[ON_TABLE] / 255 == pytest.approx(
            OVERDRAW_COLOURS[0], abs=0.01
        )  # it hid the floor in time


def test_a_pass_shows_only_once_it_has_run_and_the_game_is_left_as_it_was(studio):
    halo = sprites(Shape.HALO, [(8, 0.5, 8)], 1.0, (3, 0, 0), 0)
    whole = picture(studio, scene_of(floor(), batches=[TABLE], lights=[LAMP], sprites=halo))
    before, after = (
        probed(studio, name, Reading.OUTPUT, sprites=halo)[ON_FLOOR] for name in ("shafts", "sprites")
    )
    assert before[0] == before[1]
    assert after[0] > after[1] + 30
    for reading in (Reading.SHADOW, Reading.OVERDRAW, Reading.BLOOM):
        probed(studio, "finish", reading)
    assert np.array_equal(probed(studio, "finish", Reading.OUTPUT, sprites=halo), whole)


def test_the_shadow_map_holds_what_is_under_the_light(studio):
    if not studio.viewport.shadows:
        pytest.skip("this preset has no shadow maps")
    image = probed(studio, "shadows", Reading.OUTPUT, lights=[Light((3, 5, 3), (1, 1, 1))])
    up, down = (image[SIZE * row // 6, SIZE * 3 // 8, 0] for row in (1, 5))
    assert (up, down) == pytest.approx((0, 255 * (1 - 3 / DEPTH_RANGE)), abs=2)


def test_the_four_shadings_follow_their_formulas(studio):
    """One square, lit from straight above: the highlight falls between its vertices."""
    square = copies(sheet(2, 2, 8, 8, step=8), [(0, 0, 0)])
    row, column = pixel_of((7.5, 0, 6))
    up, offset = np.array((0, 1, 0)), OVERHEAD.eye - floor_under(row, column)
    to_eye = offset / np.linalg.norm(offset)
    half = (up + to_eye) / np.linalg.norm(up + to_eye)
    flat, gouraud = 10 / np.linalg.norm((4 / 3, 10, 4 / 3)), 10 / np.linalg.norm((4, 10, 4))
    for place, alignment in enumerate((flat, gouraud, to_eye @ up, half @ up)):
        tiles = tuple((0, 0, 1, 1) if each == place else (0, 0, 0, 0) for each in range(4))
        study = Comparison(tiles, (0, 1, 0), (1, 1, 1), (0.2, 0.2, 0.2), 0.1, 0.5, 0.6, 40)
        light = 0.2 * (0.1 + 0.5) + 0.6 * alignment**40
        seen = picture(studio, scene_of(floor(), batches=[square], study=study))[row, column, 0]
        assert seen == pytest.approx(255 * (1.055 * light ** (1 / 2.4) - 0.055), abs=1.5), place


def test_a_wireframe_lies_on_edges_and_weights_follow_their_joints(studio):
    mesh = sheet(2, 2, 8, 8, step=8)
    joints = np.zeros((4, 4), np.uint16)
    joints[mesh.positions[:, 0] > 6, 0] = 1
    mesh = replace(mesh, joints=joints, weights=np.tile(np.float32((1, 0, 0, 0)), (4, 1)))
    unmoved = np.eye(3, 4, dtype=np.float32)
    batch = Batch(
        Model((Part(mesh, CHALK),)), unmoved[None], np.float32([(1, 1, 1, 0)]), np.array([[unmoved] * 2])
    )
    scene = scene_of(floor(), batches=[replace(batch, transforms=unmoved[None] + np.float32((0, 0, 0, 0.1)))])
    wires = picture(studio, replace(scene, study=Anatomy(wireframe=True)))[..., 2]
    row, column = pixel_of((6.1, 0.1, 6.1))
    assert wires[row - 1 : row + 2, column - 1 : column + 2].max() > 100
    assert wires[pixel_of((8, 0, 4))] < 3
    painted = picture(
        studio, replace(scene, study=Anatomy(joint_paints=np.float32([(1, 0, 0, 0), (0, 0, 1, 0)])))
    )
    west, east = (painted[pixel_of((x, 0, 6))] for x in (2.6, 9.6))
    assert west[0] > 3 * west[2] and east[2] > 3 * east[0]


def test_passes_are_debug_groups_and_programs_have_labels(studio):
    from OpenGL import GL
    from OpenGL.raw.GL.KHR import debug

    from engine.render import labels

    if not labels.are_offered():
        pytest.skip("this driver has no KHR_debug")
    GL.glEnable(debug.GL_DEBUG_OUTPUT)
    picture(studio, scene_of(floor()))
    GL.glDisable(debug.GL_DEBUG_OUTPUT)
    text, kind, opened = ctypes.create_string_buffer(4096), ctypes.c_uint(), []
    while debug.glGetDebugMessageLog(1, len(text), None, ctypes.byref(kind), None, None, None, text):
        opened += [text.value.decode()] * (kind.value == debug.GL_DEBUG_TYPE_PUSH_GROUP)
    assert opened[studio.viewport.shadows :][:3] == ["surfaces", "marks", "shafts"]
    assert GL.glGetIntegerv(debug.GL_DEBUG_GROUP_STACK_DEPTH) == 1
    debug.glGetObjectLabel(debug.GL_PROGRAM, GL.glGetIntegerv(GL.GL_CURRENT_PROGRAM), len(text), None, text)
    assert text.value.decode() in ("screen.vert + finish.frag", "dust.vert + sprite.frag")
