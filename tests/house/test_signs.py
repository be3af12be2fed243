"""What the house shows and plays of past selves, the scent, the master's skills and the relic."""

import itertools

import numpy as np
import pytest

from engine.scene.marks import CONTOURS, CROSS, FAN, LANE, POINTER, TRAIL, WIRE
from engine.sim.tick import Command
from game.common.props import prop_model
from game.house.rules.buttons import SCENT
from game.house.rules.masters import STAGGERED, WINDING_UP
from game.house.view.life_colours import LIFE_COLOURS, life_colour
from tests.house.playing import SWING, WALK, hall
from tests.house.watching import FROM_ABOVE, Watcher, middles

# Machado, Oliveira and Fernandes (2009), at full severity, on linear light.
BLINDNESS = {
    "none": np.eye(3),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = np.array(((0.434, 0.376, 0.19), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)))  # over white's


def watch(marks, **settings):
    return Watcher(hall(14, 9, marks={(2, 5): "P", **marks}, **{"player_health": 1e4, **settings}))


@pytest.mark.parametrize("kind", BLINDNESS)
def test_the_lives_colours_stay_apart_with_colour_blindness(kind):
    seen = (np.array(LIFE_COLOURS) ** 2.2 @ np.transpose(BLINDNESS[kind])).clip(0, 1)
    x, y, z = np.cbrt(seen @ TO_XYZ.T).T
    lab = np.column_stack((116 * y, 500 * (x - y), 200 * (y - z)))
    assert min(np.linalg.norm(first - second) for first, second in itertools.combinations(lab, 2)) > 20


def test_a_past_self_shows_its_way_its_swing_and_its_fall_in_its_colour():
    watcher = watch({})
    watcher.run(300, WALK)  # ten metres east
    watcher.run(40, SWING)
    watcher.give_up()
    assert "surrender" in watcher.heard
    assert "death" not in watcher.heard

    watcher.run(30)
    trail = watcher.marks(TRAIL)
    assert middles(trail)[:, 1] == pytest.approx(5.5)
    assert (trail[0, 0], trail[-1, 4]) == pytest.approx((3.5, 3.5 + 4 * 2), abs=0.3)
    assert trail[1:, :4] == pytest.approx(trail[:-1, 4:8])  # one ribbon
    assert middles(watcher.marks(CROSS)) == pytest.approx(np.array([(12.5, 5.5)]), abs=0.01)
    (ghost,) = (batch for batch in watcher.scene().batches if batch.ghost)
    for light in (trail[0, 12:15], ghost.tints[0, :3]):
        assert (light / light.max()) ** (1 / 2.2) == pytest.approx(life_colour(1), abs=0.01)

    assert len(watcher.marks(FAN)) == 0
    watcher.run(240)
    ((*_, reach, half_filled, _, _),) = watcher.marks(FAN)
    assert (reach, half_filled) == pytest.approx((watcher.simulation.settings.reach, 0.5), abs=0.03)
    watcher.run(50)
    assert watcher.marks(FAN)[0, 17] == 1
    watcher.run(120)
    assert len(watcher.scene(camera=FROM_ABOVE).marks) == 0


def test_the_scent_goes_round_a_wall_and_marks_only_hunters():
    wall = {(5, y): "#" for y in range(3, 10)}
    watcher = watch({**wall, (3, 8): "L", (13, 8): "L"}, zombie_smell=7, zombie_speed=0.01)
    watcher.run(100)
    assert len(watcher.marks(CONTOURS)) == 0
    watcher.run(60, Command(buttons=SCENT))
    tiles = watcher.marks(CONTOURS)
    lit = {(int(x), int(z)) for x, z in middles(tiles[tiles[:, 16:].mean(axis=1) > 0])}
    assert {(2, 9), (4, 5), (6, 2)} <= lit
    assert not {(6, 7), (10, 2)} & lit  # the first is near, but not by path
    assert middles(watcher.marks(POINTER)) == pytest.approx(np.array([(3.5, 8.5)]), abs=0.05)
    watcher.run(30)
    assert len(watcher.marks(CONTOURS)) == 0


def test_a_charge_is_told_by_a_lane_a_crouch_and_a_roar():
    watcher = Watcher(hall(24, 9, marks={(14, 5): "P", (20, 5): "M"}, master_charge=1, player_health=1e4))
    master = watcher.simulation.masters[0]
    watcher.run_until(lambda: master["phase"] == WINDING_UP)
    upright = watcher.copies_of("master")[0].palettes.copy()
    watcher.run_until(lambda: master["progress"] > 0.85)
    (lane,) = watcher.marks(LANE)
    assert lane[4] < 14.5 < lane[0]
    assert lane[17] == pytest.approx(0.85, abs=0.03)
    assert np.abs(watcher.copies_of("master")[0].palettes - upright).max() > 0.5
    assert "roar" in watcher.heard
    assert "rush" not in watcher.heard
    watcher.run_until(lambda: master["phase"] == STAGGERED)
    assert {"rush", "crash"} <= set(watcher.heard)
    assert len(watcher.marks(LANE)) == 0


@pytest.mark.parametrize("armoured", [0, 1])
def test_armour_is_worn_and_clangs_once_a_swing(armoured):
    watcher = Watcher(
        hall(
            24,
            9,
            marks={(14, 5): "P", (15, 5): "M"},
            master_armour=armoured,
            player_health=1e4,
            master_health=1e4,
        )
    )
    watcher.run(180)
    watcher.run(108, SWING)  # three swings
    assert watcher.heard.count("clang") == 3 * armoured
    body, *armour = watcher.copies_of("master")
    assert len(armour) == armoured
    assert all(np.array_equal(worn.palettes, body.palettes) for worn in armour)


def test_a_cloud_of_spores_is_ringed_where_the_rules_have_it():
    watcher = watch({(8, 5): "M"}, master_spores=1)
    watcher.run(260)
    master = watcher.simulation.masters[0]
    offsets = watcher.marks(WIRE)[:, :2] - (master["cloud_x"], master["cloud_y"])
    assert np.linalg.norm(offsets, axis=1) == pytest.approx(master["cloud_radius"], abs=0.01)
    assert len(offsets) > 8
    assert "spores" in watcher.heard
    assert len(watcher.copies_of("master_spores")) == 1


def test_plates_sink_and_open_the_cage_and_the_relic_goes_when_taken():
    def heights(name):
        batches = watcher.scene(camera=FROM_ABOVE).batches
        return [
            y
            for batch in batches
            if batch.model is prop_model(name, False)
            for y in batch.transforms[:, 1, 3]
        ]

    watcher = watch({(4, 5): "_", (7, 5): "_", (11, 5): "*"})
    assert heights("plate") == [0, 0]
    assert {tuple(wire[4:6]) for wire in watcher.marks(WIRE)} == {(11.5, 5.5)}
    watcher.run(60, WALK)
    watcher.run(300)
    assert heights("plate") == pytest.approx([-0.04, 0])
    assert heights("relic_cage") == [0]
    watcher.give_up()
    watcher.run(150, WALK)
    watcher.run(60)
    assert (len(heights("relic_cage")), len(heights("relic"))) == (0, 1)
    watcher.run(150, WALK)
    assert heights("relic") == []
    assert [watcher.heard.count(name) for name in ("unlock", "relic")] == [1, 1]
    assert {"plate_down", "plate_up"} <= set(watcher.heard)
