"""Frames that draw all that an outdoor game may, since drivers finish compiling a shader only when it first draws."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine.assets.model import Model
from engine.scene.batch import Batch
from engine.scene.outdoors.chunk import VERTEX, Chunk
from engine.scene.outdoors.outdoors import Outdoors
from engine.scene.scene import Scene


def rehearsal_of(scene: Scene, outdoors: Outdoors, models: Sequence[Model]) -> Iterator[Scene]:
    """Every model at dusk; the night; a chunk fading in by day; then the scene itself, wholly uploaded."""
    day = replace(outdoors.sky, lamps=0.0, to_key=outdoors.sky.heavens.sun)
    dusk = replace(outdoors, sky=replace(day, lamps=1.0, stars=1.0), patient=True)
    yield replace(scene, outdoors=dusk, batches=[_one_of(model) for model in models])
    night = replace(outdoors, sky=replace(dusk.sky, to_key=day.heavens.moon), patient=False)
    yield replace(scene, outdoors=night, batches=[])
    round_the_eye = (scene.camera.eye + np.array([[[-1], [1]]])).astype(np.float32)
    one_triangle = np.tile(np.array((0, 1), np.int32), (1, 3, 1))
    arrival = Chunk(
        (2**30, 0), np.zeros(3, VERTEX), np.array([[0, 1, 2]], np.uint32), round_the_eye, one_triangle
    )
    yield replace(
        scene,
        outdoors=replace(outdoors, sky=day, chunks=(arrival, *outdoors.chunks), patient=False),
    )
    yield replace(scene, outdoors=replace(outdoors, patient=True))


def _one_of(model: Model) -> Batch:
    unmoved = np.eye(3, 4, dtype=np.float32)[None]
    palettes = np.tile(unmoved, (1, len(model.skeleton.palette_joints), 1, 1)) if model.skeleton else None
    return Batch(model, unmoved, np.ones((1, 4), np.float32), palettes, settled=True)
