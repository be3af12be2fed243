import numpy as np
import pytest

from engine.core.maths import direction
from engine.scene.particles import Particles, Spray
from engine.scene.scene import Camera
from engine.scene.sight import Sight
from engine.scene.sprites import Shape


@pytest.mark.parametrize("seed", range(5))
def test_all_that_shows_is_kept_and_most_of_the_rest_is_culled(seed):
    chance = np.random.default_rng(seed)
    walls = chance.random((30, 30)) < 0.12
    walls[14:17, 14:17] = False
    camera = Camera(np.array((15.3, 1.6, 15.6)), direction(chance.uniform(0, 360), -10), 16 / 9)
    points = chance.uniform((0, 0, 0), (30, 3, 30), (3000, 3))

    clip = np.column_stack((points, np.ones(len(points)))) @ camera.world_to_clip.T
    in_view = (np.abs(clip[:, :2]) < clip[:, 3:]).all(axis=1)
    on_the_way = camera.eye + (points - camera.eye) * np.linspace(0, 1, 1500)[:, None, None]
    shows = in_view & ~walls[on_the_way[..., 2].astype(int), on_the_way[..., 0].astype(int)].any(axis=0)

    seen = Sight(camera, walls).sees(
        np.column_stack((points, np.full((len(points), 2), 0.1))).astype(np.float32)
    )
    assert shows.sum() > 20
    assert seen[shows].mean() > 0.98  # a slit narrower than a third of a degree can fall between two rays
    assert seen[~shows].mean() < 0.05


def test_what_is_just_behind_the_camera_is_kept_only_for_its_shadow():
    sight = Sight(Camera(np.array((5.0, 1.6, 5.0)), direction(0), 1.0), np.zeros((10, 10), bool))
    behind = np.array([(2, 1, 5, 0.5, 1)], np.float32)
    assert not sight.sees(behind)[0]
    assert sight.sees(behind, or_their_shadows=True)[0]


def test_particles_fall_settle_on_the_floor_and_die():
    particles = Particles()
    particles.burst(
        Spray(Shape.SPECK, 10, 0.1, (1, 0, 0), 1, speed=0, gravity=10, life=4), [(3, 2, 4)], time=7
    )
    assert particles.sprites_at(7.5)[:, :3] == pytest.approx(np.tile((3, 2 - 10 * 0.5**2 / 2, 4), (10, 1)))
    assert particles.sprites_at(8.5)[:, 1] == pytest.approx([0.02] * 10)
    assert len(particles.sprites_at(13.1)) == 0
