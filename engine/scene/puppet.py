"""The short way from a model's file to a batch. A game with hundreds of figures fills its own arrays instead."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from engine.anim.animator import Animator
from engine.assets import load_model
from engine.core.files import asset_path
from engine.core.maths import upright_transforms
from engine.scene.batch import Batch


class Puppet:
    """A model that stands on the floor, and loops its clips by name."""

    def __init__(self, file: str | Path) -> None:
        """A relative path is looked for in the current folder, and then among the engine's `models/`."""
        self.model = load_model(Path(file) if Path(file).exists() else asset_path("models", str(file)))
        self._clips = {clip.name: (index, clip.duration) for index, clip in enumerate(self.model.clips)}
        self._animator = Animator(self.model.skeleton, self.model.clips) if self.model.skeleton else None

    def batch(
        self,
        places: ArrayLike,
        heading: ArrayLike = 270.0,
        clip: str = "",
        time: ArrayLike = 0.0,
        scale: float = 1.0,
    ) -> Batch:
        """A copy at each of `places` `[n, 2]`, in metres east and north. With no `clip`, in its rest pose.

        `heading` is in degrees anticlockwise from east. It, and `time`, may be given for each copy.
        """
        east, north = np.reshape(places, (-1, 2)).T
        positions, count = np.column_stack((east, np.zeros(len(east)), -north)), len(east)
        palettes = None
        if self._animator:
            index, duration = self._clips[clip] if clip else (len(self.model.clips), 0.0)
            palettes = self._animator.play(index, np.broadcast_to(time, count) % (duration or 1))
        transforms = upright_transforms(positions, np.broadcast_to(heading, count), scale)
        return Batch(
            self.model, transforms, np.tile(np.array((1, 1, 1, 0), np.float32), (count, 1)), palettes
        )
