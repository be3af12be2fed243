"""Pictures are compared with one another: with a light and without it, from here and from there."""

from dataclasses import replace

import numpy as np
import pytest

from engine.app.stills import open_studio
from engine.core.files import asset_path
from engine.core.kernels import kernel_progress
from engine.scene.scene import Grade
from engine.sim.events import JUMP
from engine.ui.audience import audience
from game.crawl.guide import Guide
from game.crawl.launch import CrawlSetup, crawl_game
from game.crawl.view.lamps import COLOURS
from game.crawl.view.measures import EYE
from game.crawl.view.things import CRATE_ROOM, fitted_model
from tests.crawl.walking import HILLS, drawn

WIDTH, HEIGHT = 192, 108


@pytest.fixture(scope="module", params=["low", "high"])
def studio(request):
    with open_studio((WIDTH, HEIGHT), request.param) as studio:
        yield studio


class Visit:
    def __init__(self, studio, rows):
        game = crawl_game(CrawlSetup(rows))
        self.studio, self.simulation = studio, game.start()
        self.view = game.make_view(self.simulation, studio.viewport.detail)

    def scene(self, **state):
        for name, value in state.items():
            setattr(self.simulation.state, name, value)
        self.view.observe(JUMP)
        scene = self.view.scene(1.0, replace(self.studio.viewport, hud=False))
        return replace(scene, grade=Grade(scene.grade.exposure, bloom=0))

    def draw(self, scene):
        return np.asarray(self.studio.photograph(scene), float)

    def look(self, **state):
        return self.draw(self.scene(**state))


def test_a_light_colours_its_room_and_is_dark_when_off(studio):
    visit = Visit(studio, drawn(".../..1/.../..."))
    lit, dark = visit.look(headlight=False), visit.look(dark=[0])
    red, green, blue = (lit - dark).mean(axis=(0, 1))
    assert red > 30 and red > 1.8 * max(green, blue)
    crystal = np.s_[34:39, WIDTH // 2 - 1 : WIDTH // 2 + 1]
    assert lit[crystal][..., 0].min() > 200 and dark[crystal].max() < 70


def test_the_six_colours_do_not_make_white():
    assert np.ptp(COLOURS.sum(axis=0).clip(0, 1)) > 0.3
    assert len(np.unique((COLOURS / COLOURS.max(axis=1, keepdims=True)).round(1), axis=0)) == 6


@pytest.mark.parametrize("things", ["1234/****/..../....", "12*./34*./**../...."], ids=["wall", "corner"])
def test_no_light_passes_a_wall(studio, things):
    visit = Visit(studio, drawn(things))
    assert abs(visit.look(heading=128.0, pitch=-15.0) - visit.look(dark=[0, 1, 2, 3])).max() <= 2


def test_the_headlight_is_a_white_spot_of_under_half_brightness(studio):
    visit = Visit(studio, drawn("...../....."))
    scene = visit.scene(x=4.5, y=1.9)
    gain = visit.draw(scene) - visit.look(headlight=False)
    middle = gain[44:64, 86:106].mean(axis=(0, 1))
    assert 30 < middle.min() <= middle.max() < 128 and np.ptp(middle) < 0.4 * middle.max()
    assert abs(gain[:, :25]).max() <= 1
    assert max(scene.lights[0].colour) <= 0.5


@pytest.mark.parametrize("x", [2.5, 3.5, 4.5])
def test_the_floor_mirrors_a_lamp_where_geometry_says(studio, x):
    visit = Visit(studio, drawn("..2../...../...../...../....."))
    scene = visit.scene(x=x, y=5.5, pitch=-20.0, headlight=False)
    lamp, eye = np.array(scene.scenery.lamps[0].position), scene.camera.eye
    spot = eye + (lamp * (1, -1, 1) - eye) * EYE / (EYE + lamp[1])
    clip = scene.camera.world_to_clip @ np.append(spot, 1)
    expected = (1 - clip[1] / clip[3]) * HEIGHT / 2, (1 + clip[0] / clip[3]) * WIDTH / 2
    floor = visit.draw(scene)[40:].sum(axis=2)
    assert np.argwhere(floor >= np.percentile(floor, 99.7)).mean(axis=0) + np.array((40, 0)) == pytest.approx(
        expected, abs=7
    )


def test_a_far_light_does_not_pop_in(studio):
    visit = Visit(studio, drawn("/".join(["1"] + ["."] * 70)))
    gains = [abs(visit.look(y=y, dark=[]) - visit.look(dark=[0])).max() for y in (60.0, 57.0, 54.0, 20.0)]
    assert max(gains[:3]) < 25 < gains[3]


def test_the_sky_is_overhead_and_no_wall_is_low_enough_to_see_over(studio):
    visit = Visit(studio, drawn(".../...", "009/009"))
    scene = visit.scene(pitch=45.0)
    bare = replace(scene, scenery=replace(scene.scenery, sky=None))
    assert (visit.draw(scene) - visit.draw(bare))[:40].mean() > 10
    assert scene.scenery.ceiling > scene.camera.eye[1] + 0.5


def test_walls_differ_by_direction_and_steps_have_risers(studio):
    textures, risers = {}, 0
    for part in Visit(studio, drawn("../..", "03/03")).scene().scenery.surfaces:
        for axis in (0, 2):
            if (abs(part.mesh.normals[:, axis]) > 0.99).any():
                textures.setdefault(axis, set()).add(part.material.colour_map)
        risers += np.count_nonzero((part.mesh.normals[:, 0] == -1) & (part.mesh.positions[:, 0] == 2))
    assert len(textures[0]) == len(textures[2]) == 1 and textures[0] != textures[2]
    assert risers == 2 * 4


@pytest.mark.parametrize("path", [None, "furniture/four_poster.dae", "characters/random_2.dae"])
def test_any_crate_fits_its_cell_under_the_eye(path):
    model = fitted_model(path and str(asset_path("models", path)), "cargo", True, CRATE_ROOM)
    points = np.concatenate([part.mesh.positions for part in model.parts])
    assert abs(points[:, ::2]).max() < 0.5 and points[:, 1].min() == 0 and points[:, 1].max() < 0.75 * EYE
    assert (np.ptp(points, axis=0) / CRATE_ROOM).max() == pytest.approx(1)


def test_nothing_compiles_in_play(studio):
    visit = Visit(studio, HILLS)
    guide = Guide(visit.simulation)

    def play(ticks):
        for tick in range(ticks):
            visit.view.observe(visit.simulation.step(guide.command()))
            if tick % 260 == 0:
                visit.draw(visit.view.scene(0.5, studio.viewport))

    visit.view.observe(JUMP)
    play(1)
    ready, visit.simulation.state.map_open, audience.captions = kernel_progress(), True, True
    play(1300)
    assert visit.simulation.state.won_at is not None
    assert kernel_progress() == ready
