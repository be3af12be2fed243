from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation, Slerp

from engine.anim import LAYER, WHOLE_BODY, Animator
from engine.assets.model import ROTATION, SCALE, TRANSLATION, UNMOVED, Clip, Skeleton
from engine.assets.transforms import compose, decompose

CHAIN = Skeleton(
    ("root", "tip"), np.array([-1, 0]), np.array([UNMOVED] * 2), np.arange(2), np.array([np.eye(3, 4)] * 2), 2
)
TIP_ONLY = 1


def turning(*degrees):
    """A clip of one key a second, in which both joints of the chain turn about z."""
    poses = np.tile(CHAIN.rest, (len(degrees), 1, 1))
    poses[..., ROTATION] = Rotation.from_rotvec(np.outer(degrees, (0, 0, 1)), degrees=True).as_quat()[:, None]
    return Clip("turn", np.arange(len(degrees)), poses)


def angles(clips, *layers):
    """The root's and the tip's angle in the model, under layers of (clip, time, weight, mask, adds)."""
    palettes = np.empty((1, 2, 3, 4), np.float32)
    Animator(CHAIN, clips, masks=[(0, 1)]).pose(np.array([list(layers)], LAYER), palettes)
    return np.degrees(np.arctan2(palettes[0, :, 1, 0], palettes[0, :, 0, 0])).tolist()


def matrix(translation, rotation, scale):
    return np.vstack((np.column_stack((rotation.as_matrix() * scale, translation)), (0, 0, 0, 1)))


@pytest.mark.parametrize("seed", range(3))
def test_palettes_match_a_plain_walk_down_a_random_tree(seed):
    chance, joints, times = np.random.default_rng(seed), 12, np.array([0, 0.2, 0.9, 1.0])
    parents = np.array([chance.integers(-1, joint) for joint in range(joints)])
    poses = np.empty((len(times), joints, 10))
    poses[..., TRANSLATION] = chance.normal(size=(len(times), joints, 3))
    poses[..., SCALE] = chance.uniform(0.8, 1.2, (len(times), joints, 3))
    poses[..., ROTATION] = chance.normal(size=(joints, 4)) + chance.normal(0, 0.03, (len(times), joints, 4))
    poses[..., ROTATION] /= np.linalg.norm(poses[..., ROTATION], axis=-1, keepdims=True)
    poses[..., ROTATION] *= chance.choice((-1, 1), (len(times), joints, 1))
    rows, binds = chance.integers(joints, size=7), chance.normal(size=(7, 3, 4))
    skeleton = Skeleton(tuple("abcdefghijkl"), parents, poses[0], rows, binds, 7)

    moments = chance.random(5)
    palettes = Animator(skeleton, [Clip("any", times, poses)]).play(0, moments)

    for moment, palette in zip(moments, palettes, strict=True):
        world = {-1: np.eye(4)}
        for joint, keys in enumerate(poses.swapaxes(0, 1)):
            mixed = np.array([np.interp(moment, times, column) for column in keys.T])
            rotation = Slerp(times, Rotation.from_quat(keys[:, ROTATION]))(moment)
            world[joint] = world[parents[joint]] @ matrix(mixed[TRANSLATION], rotation, mixed[SCALE])
        expected = [
            world[joint][:3] @ np.vstack((bind, (0, 0, 0, 1)))
            for joint, bind in zip(rows, binds, strict=True)
        ]
        assert_allclose(palette, expected, atol=2e-3)


@pytest.mark.parametrize(
    ("time", "root"), [(-5, 10), (np.nan, 10), (0.5, 15), (1, 20), (2, 40), (np.inf, 40)]
)
def test_a_clip_holds_at_its_ends(time, root):
    assert angles([turning(10, 20, 40)], (0, time, 1, WHOLE_BODY, False))[0] == pytest.approx(root, abs=1e-3)


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        ((1, 0, 0, WHOLE_BODY, False), (10, 20)),
        ((1, 0, 0.5, WHOLE_BODY, False), (20, 40)),
        ((1, 0, 7, WHOLE_BODY, False), (30, 60)),
        ((1, 0, 1, TIP_ONLY, False), (10, 40)),
        ((1, 0, 1, WHOLE_BODY, True), (10, 20)),
        ((1, 1, 1, WHOLE_BODY, True), (50, 100)),
        ((1, 1, 0.5, TIP_ONLY, True), (10, 40)),
    ],
    ids=["off", "cross-fade", "covering", "masked", "adding nothing", "adding", "adding by halves"],
)
def test_a_layer_over_another(layer, expected):
    below = (0, 0, 1, WHOLE_BODY, False)
    assert angles([turning(10), turning(30, 70)], below, layer) == pytest.approx(expected, abs=1e-3)


def test_a_cross_fade_turns_the_short_way():
    layers = (0, 0, 1, WHOLE_BODY, False), (2, 0, 0.5, WHOLE_BODY, False)
    assert angles([turning(160), turning(0), turning(-170)], *layers)[0] == pytest.approx(175, abs=1e-3)


def test_layers_start_from_the_rest_pose():
    assert angles([turning(40)], (0, 0, 0.5, WHOLE_BODY, False))[0] == pytest.approx(20, abs=1e-3)


@pytest.mark.parametrize("layer", [(2, 0, 1, 0, False), (-1, 0, 1, 0, False), (0, 0, 1, 2, False)])
def test_a_layer_out_of_range_is_refused(layer):
    with pytest.raises(ValueError, match="does not exist"):
        angles([turning(0)], layer)


@pytest.mark.parametrize(
    "palettes", [np.empty((2, 2, 3, 4), "f4"), np.empty((3, 2, 3, 4)), np.empty((3, 2, 3, 8), "f4")[..., ::2]]
)
def test_a_wrong_buffer_is_refused(palettes):
    with pytest.raises(ValueError, match="palettes must"):
        Animator(CHAIN, []).pose(np.zeros((3, 1), LAYER), palettes)


@pytest.mark.parametrize(
    "fault",
    [{"parents": np.array([1, -1])}, {"palette_joints": np.array([0, 2])}, {"rest": np.zeros((3, 10))}],
)
def test_a_broken_skeleton_is_refused(fault):
    with pytest.raises(ValueError, match="needs"):
        Animator(replace(CHAIN, **fault), [])


@pytest.mark.parametrize("scale", [(1, 1, 1), (2, 0.5, 3), (1, -2, 1), (0, 1, 1), (0, 0, 0)])
def test_a_matrix_survives_being_taken_apart(scale):
    rotations = [*Rotation.random(20, rng=1), Rotation.from_rotvec((0, np.pi, 0))]
    matrices = np.array([matrix((1, 2, 3), rotation, scale) for rotation in rotations])
    assert_allclose(compose(decompose(matrices)), matrices, atol=1e-9)
