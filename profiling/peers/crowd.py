"""Whole frames against Panda3D's: the viewer's crowd of 1,000, and Zombie House with 1,000 zombies.

Mesa's driver that draws nothing leaves each engine's own processor time.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from engine.anim import Animator, posed_positions
from engine.assets import load_model
from engine.assets.model import Model
from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.files import asset_path
from engine.scene.scene import Viewport
from engine.sim.tick import TICK
from game.house.bots import Planner
from game.lab.stage import Stage
from game.lab.viewer import Viewer, ViewerSetup, viewer_game
from harness.hordes import LastStand, crowded_house_game, hall_game
from harness.play import Bystander, Performance, Staging
from harness.scene import UNDRAWN
from peers.laps import LapByLap
from peers.panda_crowd import LEAST_KEY_RATE, MOST_PALETTE_ROWS, PandaCrowd
from peers.race import Result, Runner, WrongAnswerError, race

COUNT = 1_000
CROWD_TARGET, HOUSE_TARGET = 20.0, 10.0
OUR_FRAMES, PANDAS_FRAMES = 120, 6  # in a lap; 120 ticks always hold one of the zombies' decisions
STAGING = Staging(quality="high")
GOLDEN = (5**0.5 - 1) / 2  # the viewer's copies are out of phase by multiples of it
COPIES_CHECKED = 16
TOLERANCE = 0.05  # of the farthest that a vertex moves: Panda3D blends matrices, where we turn joints
LEAST_AGREEMENT = 0.85
NOTE = (
    "Panda3D keeps a general scene graph, and draws each copy by itself. "
    "It has no textures, shadows, bloom or game here, while ours is on the high preset"
)


def load_animated(path: Path) -> Model:
    """A model that there is a race to run on."""
    model = load_model(path)
    if not (model.skeleton and model.clips and model.clips[0].duration):
        raise UserError("has no animation", "Give a model with a skeleton and a clip", path)
    if len(model.skeleton.palette_joints) > MOST_PALETTE_ROWS:
        raise UserError(
            "has too many joints for Panda3D", f"Give a model with at most {MOST_PALETTE_ROWS}", path
        )
    return model


def races(path: Path | None, count: int = COUNT) -> Iterator[Result]:
    """The three races, against the same crowd in Panda3D. With no `path` it is of one of the game's zombies."""
    path = path or asset_path("models", "characters", "random.dae")
    setup = ViewerSetup(str(path), count)
    crowd = Crowd(setup, STAGING.size)
    with closing(crowd.in_panda()) as panda:
        peer = Runner("Panda3D", lambda: panda.draw_frames(PANDAS_FRAMES), crowd.is_posed_in_panda)
        viewer = Performance(viewer_game(setup), Bystander, STAGING)
        yield _race(
            f"{count:,} animated copies of {path.name}", viewer, crowd.is_posed_in_viewer, peer, CROWD_TARGET
        )
        house = Performance(crowded_house_game(count, seed=1), Planner, STAGING)
        name = f"A house with about {count:,} zombies, beside that crowd"
        yield _race(name, house, partial(_is_about_that_many, count), peer, HOUSE_TARGET)
        hall = Performance(hall_game(count, seed=1), LastStand, STAGING)
        name = f"One hall with {count:,} zombies, all hunting, beside that crowd"
        yield _race(name, hall, _is_a_horde_in_view, peer, HOUSE_TARGET)
    if (agreement := drawn_agreement(path)) < LEAST_AGREEMENT:
        raise WrongAnswerError(f"Really drawn, the two crowds share only {agreement:.0%} of their pixels")


def drawn_agreement(path: Path) -> float:
    """That of `peers.silhouettes`, from a process in which Mesa does draw."""
    drawing = {name: value for name, value in os.environ.items() if name not in UNDRAWN}
    return float(
        subprocess.check_output([sys.executable, "-P", "-m", "peers.silhouettes", path], env=drawing)
    )


def _race(name: str, ours: Performance, check: Callable[[Any], bool], peer: Runner, target: float) -> Result:
    with closing(LapByLap(ours, OUR_FRAMES)) as laps:
        laps.run_lap()  # zombies stand still until their first decision
        result = race(name, Runner("Afterimage", laps.run_lap, check), [peer], target, NOTE, laps=8)
    return replace(
        result, our_seconds=result.our_seconds / OUR_FRAMES, peer_seconds=result.peer_seconds / PANDAS_FRAMES
    )


def _is_about_that_many(count: int, house: Any) -> bool:
    """Whether the zombies that still stand are within a tenth of `count`, and some are hunting."""
    actors = house.run.simulation.actors
    return bool(abs(np.count_nonzero(actors.health > 0) - count) < count / 10 and actors.hunting.any())


def _is_a_horde_in_view(house: Any) -> bool:
    """Whether everybody stands, every zombie hunts, and most of them are being posed."""
    actors, view = house.run.simulation.actors, house.view
    return (
        (actors.health > 0).all()
        and actors.hunting[1:].all()
        and view.figures_drawn > view.frames * len(actors.kind) / 2
    )


class Crowd:
    """The viewer's crowd: where its copies stand, and how each should be posed at any time."""

    def __init__(self, setup: ViewerSetup, size: tuple[int, int]) -> None:
        self._viewer = viewer = Viewer(setup)
        self._size, self.first_scene = size, Stage(viewer).scene(1.0, Viewport(*size))
        assert viewer.model.skeleton
        self._model, self._clip = viewer.model, viewer.model.clips[viewer.state.clip]
        self._animator = Animator(viewer.model.skeleton, [self._clip])
        self._phases = np.arange(setup.count) * GOLDEN % 1
        swept = [self._vertices(palette) for palette in self._animator.play(0, self._clip.times)]
        self._tolerance = TOLERANCE * np.ptp(swept, axis=0).max()

    def in_panda(self) -> PandaCrowd:
        """The same copies, seen through the same camera."""
        transforms, camera = self.first_scene.batches[0].transforms, self.first_scene.camera
        return PandaCrowd(self._model, self._clip, transforms, self._phases, camera, self._size)

    def is_posed_in_panda(self, panda: PandaCrowd) -> bool:
        """Whether the palettes that Panda3D last drew with put the vertices where they belong."""
        return self._is_posed(panda.palette, panda.seconds)

    def is_posed_in_viewer(self, viewer: Performance) -> bool:
        """The same of the viewer's last frame."""
        (batch,) = viewer.view.last_scene.batches
        assert batch.palettes is not None
        return self._is_posed(batch.palettes.__getitem__, self._viewer.state.time + viewer.run.ticks * TICK)

    def _is_posed(self, palette_of: Callable[[int], Floats], seconds: float) -> bool:
        duration = self._clip.duration
        times = (seconds + self._phases * duration) % duration
        # After its last key Panda3D blends back to the first, whether or not the clip loops.
        copies = np.flatnonzero((times > TICK) & (times < duration - 1 / LEAST_KEY_RATE))
        copies = copies[:: max(len(copies) // COPIES_CHECKED, 1)]
        return all(
            np.abs(self._vertices(palette_of(copy)) - self._vertices(expected)).max() <= self._tolerance
            for copy, expected in zip(copies.tolist(), self._animator.play(0, times[copies]), strict=True)
        )

    def _vertices(self, palette: Floats) -> Floats:
        return np.concatenate([posed_positions(part.mesh, palette) for part in self._model.parts])
