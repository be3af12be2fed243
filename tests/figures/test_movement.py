"""The shipped characters, moved as in play and measured where the renderer would put them."""

import numpy as np
import pytest

from engine.anim import Animator
from engine.assets import load_model
from engine.assets.model import ROTATION
from engine.core.files import asset_path
from engine.sim.events import EVENT
from engine.sim.tick import TICK
from game.common.rig import skeleton_for
from game.forge.characters import recipe_for
from game.forge.characters.clips import clips_for
from game.house.rules.actors import LINE, MASTER, PLAYER, RANDOM
from game.house.view.figures import CHARACTERS
from game.house.view.gait import BLOW_LANDS, RUN_STRIDE, RUNS_ABOVE, SWING_SECONDS, WALK_STRIDE, Gaits

KINDS = dict(zip(CHARACTERS, (PLAYER, RANDOM, LINE, MASTER), strict=True))
TOUCHING = 0.012  # metres above the floor


def shipped(name):
    return load_model(asset_path("models", "characters", f"{name}.dae"))


def alone(stage, name):
    return stage(PLAYER) if name == "survivor" else stage(PLAYER, KINDS[name])


def footing(scene, side, ticks, move):
    """For each tick, how fast the stillest point of a foot that touches the floor slides; NaN in the air."""
    frames = []
    for _ in range(ticks):
        move()
        frames.append(scene.vertices(f"foot_{side}", f"toe_{side}"))
    frames = np.array(frames)
    assert frames[..., 1].min() > -0.02
    touching = np.maximum(frames[1:, :, 1], frames[:-1, :, 1]) < TOUCHING
    speeds = np.linalg.norm(np.diff(frames, axis=0)[..., ::2], axis=-1) / TICK
    return np.fmin.reduce(np.where(touching, speeds, np.nan), axis=1)


GAITS = [("survivor", speed, bearing) for speed in (2, 4) for bearing in range(0, 360, 45)]
GAITS += [("survivor", 1.2, 0), ("survivor", 2, 20)]
GAITS += [(name, speed, 0) for name in CHARACTERS[1:] for speed in (0.5, 0.9, 2)]


@pytest.mark.parametrize(("name", "speed", "bearing"), GAITS)
@pytest.mark.parametrize("side", ["left", "right"])
def test_planted_feet_do_not_slide(stage, name, speed, bearing, side):
    scene = alone(stage, name)
    velocity = speed * np.array((np.cos(np.radians(bearing)), -np.sin(np.radians(bearing))))
    scene.tick(30, velocity)
    stride = (RUN_STRIDE if speed > RUNS_ABOVE[KINDS[name]] else WALK_STRIDE)[KINDS[name]]
    sliding = footing(scene, side, round(stride / speed / TICK) + 1, lambda: scene.tick(1, velocity))
    still = sliding < 0.08 * speed
    assert still.mean() > (0.2 if speed >= 2 else 0.45)
    if (name, side) != ("random", "right"):  # which is dragged
        assert still.sum() > 0.7 * np.isfinite(sliding).sum()


def test_the_random_walker_never_lifts_its_dragged_foot(stage):
    scene = alone(stage, "random")
    scene.tick(30, (0.5, 0))
    assert np.isfinite(footing(scene, "right", 100, lambda: scene.tick(1, (0.5, 0)))).all()


@pytest.mark.parametrize("degrees_a_tick", [2, -2])
def test_the_player_steps_round_rather_than_swivelling(stage, degrees_a_tick):
    scene = stage(PLAYER)

    def turn():
        scene.actors.heading[0] = (scene.actors.heading[0] + degrees_a_tick) % 360
        scene.tick()

    assert np.nanmedian(footing(scene, "left", 120, turn)[20:]) < 0.03


@pytest.mark.parametrize("name", CHARACTERS)
def test_footsteps_are_reported_as_a_foot_comes_down(stage, name):
    scene, gaits, steps = alone(stage, name), Gaits(), 0
    velocity, nothing = (2 if name == "survivor" else 0.5, 0), np.zeros(0, EVENT)
    gaits.advance(scene.actors, nothing)
    for tick in range(200):
        scene.tick(1, velocity)
        gaits.advance(scene.actors, nothing)
        if gaits.stepped[-1] and tick > 30:
            landing, other = ("left", "right") if gaits.phase[-1] < 0.5 else ("right", "left")
            foot = scene.vertices(f"foot_{landing}", f"toe_{landing}")
            assert foot[:, 1].min() < TOUCHING
            assert foot[:, 0].mean() > scene.vertices(f"foot_{other}", f"toe_{other}")[:, 0].mean()
            steps += 1
    assert steps >= 2


@pytest.mark.parametrize(
    ("name", "seconds"), [("survivor", 0.6), ("random", 1), ("line", 1.1), ("master", 1.7)]
)
def test_a_fall_ends_lying_on_the_floor(stage, name, seconds):
    scene = alone(stage, name)
    height = scene.vertices()[:, 1].max()
    scene.actors.health[-1] = 0
    for _ in range(round(seconds / TICK / 3)):
        scene.tick(3)
        assert scene.vertices()[:, 1].min() > -0.05
    assert scene.vertices("hips", "spine", "chest")[:, 1].min() < 0.08
    scene.tick(120)
    body = scene.vertices()
    assert -0.02 < body[:, 1].min() < 0.005
    assert body[:, 1].max() < 0.45 * height
    for side, held in (("left", "weapon"), ("right", "lantern")):
        assert scene.vertices(f"hand_{side}", f"forearm_{side}", held)[:, 1].min() < 0.03
        assert scene.vertices(f"foot_{side}", f"toe_{side}", f"shin_{side}")[:, 1].min() < 0.03


@pytest.mark.parametrize("velocity", [(0, 0), (2, 0), (0, 2), (0, -2), (-2, 0), (0, -4)])
def test_the_blow_goes_ahead_whichever_way_the_legs_go(stage, velocity):
    attacker, walker = stage(PLAYER), stage(PLAYER)
    for scene in (attacker, walker):
        scene.tick(30, velocity)
        scene.actors.attacking[0] = scene is attacker
        scene.tick(1 + round(BLOW_LANDS * SWING_SECONDS[PLAYER] / TICK), velocity)
    ahead, aside = (attacker.vertices("weapon")[:, ::2] - attacker.actors.position[0]).mean(axis=0)
    assert ahead > 0.8
    assert abs(aside) < 0.5 * ahead
    if any(velocity):
        assert attacker.vertices("foot_left") == pytest.approx(walker.vertices("foot_left"), abs=1e-4)


@pytest.mark.parametrize("name", CHARACTERS)
def test_no_joint_flips_between_keys_and_cycles_close(name):
    model = shipped(name)
    fleshed = model.skeleton.palette_joints[np.unique(model.parts[0].mesh.joints[:, 0])]
    for clip in model.clips:
        rotations = clip.poses[:, fleshed, ROTATION]
        turns = 2 * np.degrees(np.arccos(np.abs(np.sum(rotations[1:] * rotations[:-1], axis=-1)).clip(0, 1)))
        assert (turns / np.maximum(np.diff(clip.times), 0.005)[:, None]).max() < 2400, clip.name
        if clip.name not in ("fall", "idle_cramped"):
            assert np.abs(np.sum(rotations[0] * rotations[-1], axis=-1)).min() > 0.999, clip.name


def test_the_shipped_clips_are_what_their_recipe_makes():
    model = shipped("line")
    made = clips_for("line", recipe_for("line").body, model.parts[0].mesh)
    played = Animator(model.skeleton, model.clips), Animator(skeleton_for(recipe_for("line").body), made)
    assert [clip.name for clip in made] == [clip.name for clip in model.clips]
    for index, clip in enumerate(made):
        assert played[0].play(index, clip.times) == pytest.approx(played[1].play(index, clip.times), abs=0.02)
