"""Frames of real play."""

import numpy as np
import pytest

from engine.app.stills import open_studio
from engine.scene.scene import Viewport
from engine.scene.sight import Sight
from engine.sim.events import JUMP
from engine.sim.tick import Command
from game.house.bots import Planner
from game.house.launch import HouseSetup, house_game


@pytest.fixture(scope="module")
def studio():
    with open_studio((320, 180), "low") as studio:
        yield studio


class Play:
    def __init__(self, studio, setup):
        game = house_game(setup)
        self.studio, self.simulation = studio, game.start()
        self.view = game.make_view(self.simulation, studio.viewport.detail)
        self.view.observe(JUMP)

    def run(self, ticks, command=Command):
        for _ in range(ticks):
            self.view.observe(self.simulation.step(command()))

    def scene(self, blend=1.0):
        return self.view.scene(blend, self.studio.viewport)

    def picture(self):
        return np.asarray(self.studio.photograph(self.scene()), float)


def test_culling_changes_no_picture(studio, monkeypatch):
    play = Play(studio, HouseSetup(8, overrides={"zombie_spawn": 0.06, "player_health": 1e6}))
    bot = Planner(play.simulation)
    # Beams and levels of detail are shared out among what is in sight, so both are taken out of the comparison.
    monkeypatch.setattr("engine.render.beams.Beams.choose", lambda *_: None)
    monkeypatch.setattr(studio, "viewport", Viewport(320, 180, detail=1e6, shadows=False, hud=False))
    for _ in range(10):
        play.run(130, bot.command)
        culled = play.picture()
        with monkeypatch.context() as patch:
            patch.setattr(Sight, "sees", lambda _, bounds, **__: np.ones(len(bounds), bool))
            whole = play.picture()
        assert (np.abs(culled - whole).max(axis=2) > 24).mean() < 0.004


def test_frames_between_ticks_are_interpolated_and_a_still_house_does_not_flicker(studio):
    play = Play(
        studio,
        HouseSetup(
            1,
            map_rows=["#" * 14, *["#,,,,,,,,,,,,#"] * 2, "#,,,,P,,,,,,,E", *["#,,,,,,,,,,,,#"] * 2, "#" * 14],
        ),
    )
    play.run(660)
    before = play.picture()
    play.run(1)
    assert np.abs(play.picture() - before).mean() < 0.5

    play.run(5, lambda: Command(forward=1))
    eyes = np.array([play.scene(blend).camera.eye[0] for blend in (0, 0.25, 1)])
    assert eyes - eyes[0] == pytest.approx(np.array((0, 0.25, 1)) * 2 / 60, abs=1e-4)


def test_a_death_rewinds_and_leaves_a_ghost(studio):
    play = Play(
        studio, HouseSetup(1, overrides={"player_health": 1}, map_rows=["########", "#,,,PL.E", "########"])
    )
    while play.simulation.life == 1:
        rewind = play.scene().grade.rewind
        play.run(1)
    assert rewind == pytest.approx(1)
    play.run(40)
    assert play.scene().grade.rewind == 0
    assert sum(len(batch.transforms) for batch in play.scene().batches if batch.ghost) == 1
