import numpy as np
import pytest

from engine.core.maths import direction
from engine.scene.outdoors.relief import ABYSS, relief_around
from engine.scene.outdoors.sky import sky_at
from engine.scene.outdoors.skyline import OutdoorSight
from tests.render.yards import camera_at, yard


@pytest.mark.parametrize("seed", range(6))
def test_nobody_in_plain_view_is_culled_and_most_who_are_hidden_are(seed):
    chance = np.random.default_rng(seed)
    lots = [(x, z) for x in range(2, 60, 9) for z in range(2, 60, 9)]
    town = yard([(x, z, *chance.integers(3, 7, 2), chance.uniform(1, 9)) for x, z in lots], corner=(-64, 128))
    corner, eye = np.array((-64, 0, 128)), np.array((27.5, chance.choice((1.7, 7)), 27.5))
    camera = camera_at(eye + corner, direction(chance.uniform(0, 360), -5), fov=80)
    heads = chance.uniform((0, 1.8, 0), (64, 1.8, 64), (1500, 3))
    cylinders = np.float32(
        np.column_stack((heads + corner - (0, 0.9, 0), np.tile((0.4, 0.9), (len(heads), 1))))
    )
    seen = OutdoorSight(camera, (town,)).sees(cylinders)

    rays = eye + (heads - eye) * np.linspace(0, 1, 400)[:, None, None]
    is_clear = (town.tops[rays[..., 2].astype(int), rays[..., 0].astype(int)] < rays[..., 1]).all(axis=0)
    clip = np.column_stack((heads + corner, np.ones(len(heads)))) @ camera.world_to_clip.T
    is_framed = (abs(clip[:, :2]) < clip[:, 3:]).all(axis=1)
    assert (is_clear & is_framed).any()
    assert seen[is_clear & is_framed].all()
    assert seen[~is_clear & is_framed].mean() < 0.5


def test_the_relief_holds_each_chunk_in_its_place_and_cuts_those_at_its_edge():
    chunks = tuple(yard([(40, 3, 1, 1, 5 + column)], corner=(64 * column, -64)) for column in range(-4, 4))
    relief = relief_around(chunks, np.array((30.0, 0, -10.0)))
    rows, columns = np.nonzero(relief.tops > 0)
    assert (columns + relief.x).tolist() == [-88, -24, 40, 104]
    assert set(rows + relief.z) == {-61}
    assert relief.tops[rows, columns].tolist() == [3, 4, 5, 6]
    assert relief.tops[-1, -1] == ABYSS


def test_the_eye_opens_up_in_a_lane_by_day_only():
    lane = yard([(10, 0, 20, 64, 8), (33, 0, 10, 64, 8)])
    street, square, roof = (np.array(point) for point in ((31.5, 2, 32), (55, 2, 32), (31.5, 9, 32)))
    relief = relief_around((lane,), street)
    assert [relief.enclosure(point) for point in (street, square, roof)] == pytest.approx([10 / 13, 0, 0])
    noon, midnight = sky_at(12), sky_at(0)
    assert noon.grade_within(0.7).exposure > 1.5 * noon.grade.exposure
    assert midnight.grade_within(0.7) == midnight.grade
