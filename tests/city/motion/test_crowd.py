import numpy as np
import pytest

from engine.anim import posed_positions
from engine.scene.scene import Camera
from engine.scene.scenery import OPEN_SPACE
from engine.scene.sight import Sight
from game.city.body.roster import roster
from game.city.motion.cadence import stride_on
from game.city.motion.person import ON_HEAD
from game.city.rules.tables import PERSON
from game.city.view.crowd.crowd import TRIANGLE_BUDGET, Crowd
from tests.city.motion.stage import land_rising

LAND = land_rising()
EAST = Camera(np.array((10.0, 1.6, 30.0)), np.array((1.0, 0.0, 0.0)), 16 / 9, far=300)


@pytest.fixture(scope="module")
def crowd():
    return Crowd(1.0)


def standing(*distances, body=0):
    """East of the camera, with an empty row after them."""
    people = np.zeros(len(distances) + 1, PERSON)
    people["id"][:-1], people["body"] = np.arange(len(distances)) + 1, body
    people["x"], people["z"] = np.add(10, (*distances, 5)), 30
    return people


def draw(crowd, people, ticks=0.0, hidden_id=0):
    return crowd.batches(people, LAND, ticks, EAST.eye, Sight(EAST, OPEN_SPACE.walls), hidden_id)


def triangles(batches):
    return sum(len(batch.transforms) * len(batch.model.parts[0].mesh.triangles) for batch in batches)


def test_only_those_in_sight_are_drawn_and_the_far_ones_coarsely(crowd):
    near, middle, far = (triangles(draw(crowd, standing(distance))) for distance in (4, 20, 70))
    assert near > 2 * middle > 4 * far > 0
    assert draw(crowd, standing(-30, 250)) == [] and draw(crowd, standing(4), hidden_id=1) == []
    assert crowd.is_posed([0, 1]).tolist() == [True, False]


@pytest.mark.parametrize("body", [0, 20, 200, 300])
def test_a_mesh_stands_on_the_ground_where_its_person_is_and_is_as_tall(crowd, body):
    batches = draw(crowd, standing(5, body=body), ticks=100.0 * body)
    points = np.concatenate(
        [
            posed_positions(each.model.parts[0].mesh, each.palettes[0]) + each.transforms[0, :, 3]
            for each in batches
        ]
    )
    height, stoop = roster().bodies[body][["height", "stoop"]]
    assert points[:, 1].min() == pytest.approx(0, abs=0.02)
    assert height - 0.03 - 0.25 * stoop < points[:, 1].max() < height + 0.25
    assert np.median(points, axis=0)[::2] == pytest.approx((15, 30), abs=0.3)
    assert all((each.dyes[0] == roster().bodies[body]["dyes"]).all(axis=(1, 2)).any() for each in batches)


def test_a_throng_keeps_to_the_low_presets_budget_with_one_batch_a_model():
    people = standing(*np.linspace(3, 60, 60))
    people["body"] = np.arange(len(people)) * 7
    batches = draw(Crowd(0.3), people)
    assert 0.4 < triangles(batches) / (TRIANGLE_BUDGET * 0.3**3) <= 1.3
    assert len({id(batch.model) for batch in batches}) == len(batches)


def test_a_walker_behind_the_camera_is_heard_a_foot_at_a_time():
    crowd, people, feet = Crowd(0.3), standing(-8), []
    people["vx"] = 1.4
    for tick in range(180):
        people["x"] += 1.4 / 60
        stride_on(people, roster().bodies)
        assert draw(crowd, people, tick) == []
        feet += crowd.footfalls["foot"].tolist()
    assert len(feet) in (5, 6) and np.abs(np.diff(feet)).min() == 1


def test_a_load_is_drawn_upright_on_its_bearer(crowd):
    people = standing(5)
    people["carry"], people["bulk"] = ON_HEAD, 0.15
    draw(crowd, people, 900.0)
    (load,) = crowd.loads([0])
    assert load[:, 1] == pytest.approx((0, 1, 0))
    assert load[:, 3] == pytest.approx((15, roster().bodies[0]["height"] + 0.15, 30), abs=0.08)
    assert np.linalg.norm(crowd.fists([0])[0, :, 3] - load[:, 3]) == pytest.approx(0.15, abs=0.02)


def test_a_walker_keeps_their_poise_when_the_table_grows(crowd):
    def hands(grows):
        people = standing(4, 6, 8)
        people["id"][0] = 77
        draw(crowd, standing(4), -99.0)  # somebody else had the row
        for tick in range(12):
            people["heading"][0] = 270 if tick < 10 else 0
            draw(crowd, people[: 2 if grows and tick < 11 else 4], float(tick))
        return crowd.fists([0])[0, :, 3]

    assert hands(grows=True) == pytest.approx(hands(grows=False), abs=0.02)
