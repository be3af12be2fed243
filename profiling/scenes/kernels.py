"""The kernels alone, through the classes that the games call."""

from functools import partial

import numpy as np

from engine.anim import LAYER, Animator
from engine.assets import load_model
from engine.audio import Mixer
from engine.core.files import asset_path
from engine.nav import NavGrid
from engine.physics import DiscWorld
from engine.sim.tick import TICK
from game.house.plan import generate_plan
from game.house.settings import Settings
from harness.results import Point
from harness.scene import Bench, Scene

ROOMS, PATHS, SMELL = 300, 100, 15.0
SPACING, RADIUS, SPEED, TICKS_TO_PACK = 0.62, 0.3, 3.0, 120
VOICES, RATE = 256, 48_000


def _navigation(bench: Bench) -> None:
    walkable = generate_plan(bench.seed, 1, Settings(rooms=ROOMS)).walkable
    grid, field = NavGrid(walkable), np.empty(walkable.shape, np.float32)
    ends = np.random.default_rng(bench.seed).choice(np.argwhere(walkable)[:, ::-1], (PATHS, 2))
    pairs = ends.tolist()
    bench.time(f"{PATHS} paths across {ROOMS} rooms", lambda: [grid.path(*pair) for pair in pairs])
    bench.time(f"distance field of {ROOMS} rooms", lambda: grid.distances(pairs[0][0]))
    bench.time("smell field of 50 selves", lambda: grid.flood(ends[:50, 0], SMELL, field))
    bench.time("path tables rebuilt", lambda: grid.update(walkable))


def _discs(bench: Bench, across: int) -> None:
    count = across**2
    offsets = (np.indices((across, across)).reshape(2, -1).T - (across - 1) / 2) * SPACING
    offsets = np.random.default_rng(bench.seed).permutation(offsets)
    velocities = np.array(-SPEED * offsets / np.linalg.norm(offsets, axis=1, keepdims=True), np.float32)
    positions, radii = np.array(offsets + across, np.float32), np.full(count, RADIUS, np.float32)
    world = DiscWorld(np.ones((2 * across, 2 * across), bool))
    step = partial(world.step, positions, velocities, radii, TICK)
    for _ in range(TICKS_TO_PACK):
        step()
    bench.time(f"{count:,} packed discs", step, Point("A tick of packed discs", count, "discs"))


def _poses(bench: Bench) -> None:
    model = load_model(asset_path("models", "characters", "random.dae"))
    assert model.skeleton
    animator, layers = Animator(model.skeleton, model.clips), np.zeros((1_000, 2), LAYER)
    layers["clip"], layers["weight"] = (0, 1), (1.0, 0.5)
    layers["time"] = np.random.default_rng(bench.seed).random(layers.shape)
    palettes = np.empty((len(layers), animator.palette_rows, 3, 4), np.float32)
    bench.time("1,000 poses, each of two clips", lambda: animator.pose(layers, palettes))


def _mixing(bench: Bench) -> None:
    random, mixer = np.random.default_rng(bench.seed), Mixer(RATE, VOICES)
    clip = mixer.add_clip(random.uniform(-0.01, 0.01, RATE), RATE)
    for position in random.uniform(-10, 10, (VOICES, 3)):
        mixer.play(clip, position, pitch=random.uniform(0.8, 1.2), loop=True)
    bench.time(f"a tick of {VOICES} voices", lambda: mixer.render(round(RATE * TICK)))


def _measure(bench: Bench) -> None:
    _navigation(bench)
    for across in (10, 32, 100):
        _discs(bench, across)
    _poses(bench)
    _mixing(bench)


SCENES = [Scene("kernels", "Paths, fields, collision, posing and mixing, each alone", _measure)]
