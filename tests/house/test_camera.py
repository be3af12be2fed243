import numpy as np
import pytest

from engine.scene.scenery import Scenery
from game.common.camera import ShoulderCamera
from game.house.bots import Planner
from game.house.rules import HouseSimulation


def bare(walls):
    return Scenery(walls, walls * 3.2, 3.2, ())


def test_in_the_open_it_hangs_behind_and_to_the_right():
    camera = ShoulderCamera(bare(np.zeros((20, 20), bool)), (10, 10), 90).camera((10, 10), 90, -7, 1, 16 / 9)
    assert camera.eye == pytest.approx((10.85, 1.71, 12.68), abs=0.01)


@pytest.mark.parametrize("seed", [1, 2])
def test_no_corner_of_the_picture_is_ever_in_a_wall_however_the_player_spins(seed):
    simulation, chance = HouseSimulation(seed, overrides={"zombie_spawn": 0}), np.random.default_rng(seed)
    walls, bot = ~simulation.plan.walkable, Planner(simulation)
    position = simulation.actors.position[0]
    rig, heading = ShoulderCamera(bare(walls), position, 0), 0.0
    corners = np.array([(x, y, -1, 1) for x in (-1, 1) for y in (-1, 1)])
    for _ in range(700):
        simulation.step(bot.command())
        heading += chance.choice([3, 3, 3, 170])
        rig.follow(position, heading)
        camera = rig.camera(position, heading, chance.uniform(-67, 38), chance.random(), 32 / 9)
        near_plane = corners @ np.linalg.inv(camera.world_to_clip).T
        x, height, y = (near_plane[:, :3] / near_plane[:, 3:]).T
        assert not walls[y.astype(int), x.astype(int)].any()
        assert (height > 0).all()
        assert (height < 2.7).all()


def test_backing_into_a_wall_and_walking_away_moves_it_smoothly():
    walls = np.zeros((20, 20), bool)
    walls[:, 0] = True
    xs = np.concatenate((np.arange(6, 1.3, -1 / 30), np.arange(1.3, 9, 1 / 30)))
    rig, eyes = ShoulderCamera(bare(walls), (6, 10), 0), []
    for x in xs:
        rig.follow((x, 10), 0)
        eyes.append(rig.camera((x, 10), 0, -7, 1, 16 / 9).eye)
    assert np.linalg.norm(np.diff(eyes, axis=0), axis=1).max() < 0.05
    assert max(eye[1] for eye in eyes) > 1.78  # as high as the head, when there is no room behind it
    assert eyes[-1][0] == pytest.approx(xs[-1] - 2.68, abs=0.05)


def test_in_a_crowd_it_sees_past_the_walker_the_chest_of_whoever_is_in_reach():
    def clearance(crowded):
        rig, chest = ShoulderCamera(bare(np.zeros((20, 20), bool)), (10, 10), 0), (11.1, 1.3, 10)
        for _ in range(120):
            rig.follow((10, 10), 0, crowded)
        camera = rig.camera((10, 10), 0, -9, 1, 4 / 3)
        head = np.array((10, 1.7, 10, 1)) @ camera.world_to_clip.T
        assert np.abs(head[:2] / head[3]).max() < 0.85
        return np.linalg.norm(np.linspace(camera.eye, chest, 200)[:, ::2] - 10, axis=1).min()

    assert clearance(False) < 0.3 < clearance(True)  # a body's radius


@pytest.mark.parametrize("from_wall", [0.3, 0.6, 0.9, 1.3, 2.0])
def test_a_walker_who_is_backed_against_a_wall_sees_the_faces_of_those_who_come(from_wall):
    walls, place = np.zeros((20, 20), bool), (1 + from_wall, 10)
    walls[:, 0] = True
    camera = ShoulderCamera(bare(walls), place, 0, crowded=True).camera(place, 0, -9, 1, 16 / 9)
    faces = np.array([(place[0] + ahead, 1.7, 10, 1) for ahead in (1, 3, 8)]) @ camera.world_to_clip.T
    assert np.abs(faces[:, :2] / faces[:, 3:]).max() < 0.95


def test_it_follows_through_a_doorway_without_closing_in():
    walls = np.zeros((20, 20), bool)
    walls[:9, 10] = walls[11:, 10] = True
    rig = ShoulderCamera(bare(walls), (5, 10.6), 0)
    for x in np.arange(5, 16, 1 / 30):
        rig.follow((x, 10.6), 0)
        assert x - rig.camera((x, 10.6), 0, -9, 1, 16 / 9).eye[0] > 2
