"""Frames that draw all that an outdoor game may, since drivers finish compiling a shader only when it first draws."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine.assets.model import Model
from engine.core.arrays import Floats
from engine.scene.batch import Batch
from engine.scene.outdoors.chunk import VERTEX, Chunk
from engine.scene.outdoors.outdoors import Outdoors
from engine.scene.scene import Scene


def rehearsal_of(scene: Scene, outdoors: Outdoors, models: Sequence[Model]) -> Iterator[Scene]:
    """Every model at dusk; the night; a chunk fading in by day; then the scene itself, wholly uploaded.

    Until the last, a speck stands in for the scene's chunks, which would cost as much to draw as in play.
    """
    day = replace(outdoors.sky, lamps=0.0, to_key=outdoors.sky.heavens.sun)
    dusk = replace(day, lamps=1.0, stars=1.0)
    speck, arrival = (_speck_at(scene.camera.eye, corner) for corner in ((2**30, 0), (2**30, 1)))
    for sky, chunks, batches in (
        (dusk, (speck,), [_one_of(model) for model in models]),
        (replace(dusk, to_key=day.heavens.moon), (speck,), []),
        (day, (speck, arrival), []),
    ):
        yield replace(
            scene, outdoors=replace(outdoors, sky=sky, chunks=chunks, patient=sky is dusk), batches=batches
        )
    yield replace(scene, outdoors=replace(outdoors, patient=True))


def _speck_at(eye: Floats, corner: tuple[int, int]) -> Chunk:
    """One triangle, in a cell that is always in sight."""
    box = (eye + np.array([[[-1], [1]]])).astype(np.float32)
    runs = np.tile(np.array((0, 1), np.int32), (1, 3, 1))
    return Chunk(corner, np.zeros(3, VERTEX), np.array([[0, 1, 2]], np.uint32), box, runs)


def _one_of(model: Model) -> Batch:
    unmoved = np.eye(3, 4, dtype=np.float32)[None]
    palettes = np.tile(unmoved, (1, len(model.skeleton.palette_joints), 1, 1)) if model.skeleton else None
    return Batch(model, unmoved, np.ones((1, 4), np.float32), palettes, settled=True)
