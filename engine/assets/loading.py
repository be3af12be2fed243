"""The way from a model file's path to a `Model`."""

import os
from pathlib import Path

from engine.assets.model import Model
from engine.assets.model_cache import cached_model, keep_model


def load_model(path: str | os.PathLike[str]) -> Model:
    """The model in a file with one of `formats.MODEL_SUFFIXES`, from the disk cache if it has been read before.

    What cannot be shown as its author meant is named in its `warnings`. Raises `UserError` for a file that is
    damaged or too large, or that has nothing to show.
    """
    if (model := cached_model(path)) is None:
        from engine.assets.reading import read_model  # slow to import, and seldom needed

        model = keep_model(path, *read_model(Path(path)))
    return model
