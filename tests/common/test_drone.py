"""The film camera, behind a hero who runs through a generated house."""

import itertools

import numpy as np
import pytest

from engine.nav import NavGrid
from engine.scene.scenery import Scenery
from game.common.drone import Drone, Subjects
from game.house.plan import generate_plan
from game.house.settings import level_settings


def there_and_back(plan, speed):
    corners = NavGrid(plan.walkable).path(map(int, plan.spawn), plan.exit) + 0.5
    steps = [
        np.linspace(start, end, int(np.linalg.norm(end - start) * 60 / speed), endpoint=False)
        for start, end in itertools.pairwise(corners)
    ]
    return np.concatenate([*steps, np.concatenate(steps)[::-1]]).astype(np.float32)


@pytest.mark.parametrize(("seed", "speed"), [(1, 2), (2, 4), (3, 4)])
def test_it_keeps_the_hero_in_sight_and_itself_out_of_walls_and_never_jerks(seed, speed):
    plan = generate_plan(seed, 2, level_settings(2, {}))
    walls, way = ~plan.walkable, there_and_back(plan, speed)
    drone, cameras = Drone(Scenery(walls, walls * 3.2, 3.2, ())), []
    for tick, place in enumerate(way):
        drone.follow(Subjects(place[None], np.zeros(1), np.ones(1, np.float32)), cut=tick == 0)
        cameras.append(drone.camera(1.0, 32 / 9, 0.0))

    corners = np.array([(x, y, -1, 1) for x in (-1, 1) for y in (-1, 1)])
    near = corners @ np.linalg.inv([camera.world_to_clip for camera in cameras]).transpose(0, 2, 1)
    x, z = (near[..., :3:2] / near[..., 3:]).astype(int).T
    assert not walls[z, x].any()

    eyes = np.array([camera.eye[::2] for camera in cameras])
    assert np.linalg.norm(np.diff(eyes, 2, axis=0), axis=1).max() * 60**2 < 40  # metres a second squared
    assert np.linalg.norm(np.diff([camera.forward for camera in cameras], axis=0), axis=1).max() < np.radians(
        2.5
    )
    x, z = np.linspace(eyes, way, 40).astype(int).T
    assert 1 - walls[z, x].any(axis=1).mean() > (0.9 if speed == 2 else 0.75)  # a runner slips round corners


def test_it_finds_a_place_that_shows_the_company_too():
    walls = np.pad(np.zeros((18, 18), bool), 1, constant_values=True)
    drone, places = Drone(Scenery(walls, walls * 3.2, 3.2, ())), np.float32([(10, 10), (13, 10), (12, 12)])
    for tick in range(600):
        drone.follow(Subjects(places, np.zeros(3), np.ones(3, np.float32)), cut=tick == 0)
    clip = (
        np.column_stack((places[:, 0], np.ones(3), places[:, 1], np.ones(3)))
        @ drone.camera(1.0, 16 / 9, 0.4).world_to_clip.T
    )
    across = clip[:, 0] / clip[:, 3]
    assert (clip[:, 3] > 1).all()
    assert -0.2 < across.min() < across.max() < 1
