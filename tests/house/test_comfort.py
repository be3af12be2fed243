"""The view honours the audience and the viewport, and copes with jumps."""

import numpy as np
import pytest

from engine.sim.events import JUMP
from engine.sim.tick import Command
from engine.ui.audience import audience
from game.house.rules import HouseSimulation
from game.house.rules.buttons import NEXT_LEVEL
from tests.house.playing import SWING, WALK, drawn, hall
from tests.house.watching import FROM_ABOVE, Watcher


@pytest.mark.parametrize("allowed", [True, False])
def test_shake_can_be_turned_off(monkeypatch, allowed):
    monkeypatch.setattr(audience, "shake", allowed)
    watcher = Watcher(hall(12, 9, marks={(6, 5): "P", (7, 5): "M"}, player_health=1e4))
    watcher.run(600)  # until the camera has settled over the fight
    aims = []
    for _ in range(300):
        watcher.run(1)
        aims.append(watcher.scene().camera.forward)
    assert watcher.simulation.actors.health[0] < 1e4
    swing = np.degrees(np.ptp(aims, axis=0).max())
    assert 0.3 < swing < 3 if allowed else swing < 0.001


@pytest.mark.parametrize("allowed", [True, False])
def test_flashes_can_be_turned_off(monkeypatch, allowed):
    def grades_until(condition, command):
        while not condition():
            watcher.run(1, command)
            grades.append(watcher.scene().grade)

    monkeypatch.setattr(audience, "flashes", allowed)
    watcher, grades = Watcher(drawn("####### #,P.L.# #,,,,,E #######", player_health=30)), []
    simulation = watcher.simulation
    grades_until(lambda: simulation.life == 2, Command())
    grades_until(lambda: simulation.actors.position[0, 1] > 2.5, Command(right=1))
    grades_until(lambda: simulation.playback_progress > 0.5, WALK)
    colours = {grade.wash[:3] for grade in grades if grade.wash[3]}
    assert (len(colours), any(grade.rewind for grade in grades)) == ((2, True) if allowed else (0, False))
    exposures = np.array([grade.exposure for grade in grades])
    assert np.abs(np.diff(exposures)).max() < 0.06
    assert (exposures.min() < 0.01) != allowed


def test_the_field_of_view_the_free_camera_and_the_hud_switch(monkeypatch):
    monkeypatch.setattr(audience, "field_of_view", 70.0)
    watcher = Watcher(hall(9, 9, marks={(6, 5): "P"}))  # a wall close behind would widen it
    assert watcher.scene().camera.vertical_fov == 70
    assert watcher.scene(camera=FROM_ABOVE).camera is FROM_ABOVE
    assert watcher.scene().overlay is None
    assert len(watcher.scene(hud=True).overlay.quads) > 0


def test_a_camera_above_the_ceiling_sees_into_every_room():
    watcher = Watcher(drawn("############ #.L#,,,P,,,E ############"))
    assert watcher.copies_of("line")
    assert not [
        batch for batch in watcher.scene().batches if batch.model.parts[0].material.name.startswith("line")
    ]


def test_a_jump_to_the_middle_of_another_house_shows_it_as_it_stands():
    played = Watcher(hall(9, 9, marks={(2, 5): "P", (3, 5): "L"}, player_health=1e4))
    played.run(200, SWING)
    played.give_up()
    played.run(170)
    assert played.simulation.actors.health[1] == 0

    jumped = Watcher(drawn("####### #,P,,,E #######"))
    jumped.run(20, WALK)
    jumped.scene(), jumped.scene()  # near the exit, so that the next house is on its way
    jumped.simulation.restore(played.simulation.snapshot())
    jumped.heard.clear()
    jumped.take(JUMP)
    scene, expected = jumped.scene(), played.scene()
    assert np.array_equal(scene.scenery.walls, expected.scenery.walls)
    assert scene.camera.eye == pytest.approx(expected.camera.eye, abs=0.1)
    assert (scene.grade.rewind, scene.grade.wash[3]) == (0, 0)
    assert scene.marks["numbers"] == pytest.approx(expected.marks["numbers"])
    (corpse,), (seen_to_fall,) = (watcher.copies_of("line") for watcher in (jumped, played))
    assert corpse.palettes == pytest.approx(seen_to_fall.palettes, abs=0.02)
    assert not {"fall", "perish_line", "rewind"} & set(jumped.heard)


@pytest.mark.parametrize(("language", "side"), [("en", 1), ("he", -1)])
def test_a_playback_is_filmed_beside_the_panel_and_the_next_level_is_not(monkeypatch, language, side):
    monkeypatch.setattr(audience, "language", language)
    watcher = Watcher(hall(12, 9, marks={(2, 5): "P", (0, 0): "#", (13, 5): "E"}))
    simulation = watcher.simulation
    watcher.run_until(lambda: simulation.playing_back, WALK)
    for _ in range(8):
        watcher.run(30)
        x, z = simulation.actors.position[0]
        across, _, _, depth = watcher.scene().camera.world_to_clip @ (x, 1, z, 1)
        assert side * across / depth == pytest.approx(0.4, abs=0.25)
    watcher.run(1, Command(buttons=NEXT_LEVEL))
    scene = watcher.scene()
    assert scene.scenery.walls.shape == HouseSimulation(1, 2).plan.tiles.shape
    assert scene.camera.vertical_fov == audience.field_of_view
