"""The meshes that people and goats are drawn with, and which of them a body wears at each level of detail."""

from pathlib import Path

import numpy as np

from engine.assets.loading import load_model
from engine.assets.model import Material, Model, Part
from engine.core.arrays import Array, Ints
from engine.core.files import asset_path
from game.city.body.row import NAMED, NOTHING, SLOTS

LEVELS = 3
MATT = 0.15  # the gloss of the coarser levels, which have no map of it


def model_path(name: str) -> Path:
    """The file of an outfit, a face or a hat. It has a part for each level of detail, and names no maps."""
    return asset_path("models", "people", f"{name}.zae")


def map_path(name: str, level: int, kind: str) -> Path:
    """The file of one of a part's maps: `colour` or `dye`, and for the finest also `normal` or `gloss`."""
    return asset_path("textures", "people", f"{name}_{level}_{kind}.webp")


class Wardrobe:
    """Every article at every level, as `models` of one part. All are posed by their wearer's one palette."""

    def __init__(self) -> None:
        self.models: list[Model] = []
        self._indices = {slot: np.full((len(NAMED[slot]), LEVELS), -1, np.int16) for slot in SLOTS}
        for slot, indices in self._indices.items():
            for article, name in enumerate(NAMED[slot]):
                for level, model in enumerate([] if name == NOTHING else _levels_of(name)):
                    indices[article, level] = len(self.models)
                    self.models.append(model)
        self.triangles = np.array([len(model.parts[0].mesh.triangles) for model in self.models])

    def worn(self, bodies: Array) -> Ints:
        """For rows of `BODY`, indices `[n, LEVELS, SLOTS]` of `models`, or -1 for nothing.

        At the coarsest level an outfit has a head of its own, and no face is worn.
        """
        return np.stack([indices[bodies[slot]] for slot, indices in self._indices.items()], axis=-1)


def _levels_of(name: str) -> list[Model]:
    model = load_model(model_path(name))
    return [
        Model((Part(part.mesh, _material(name, level)),), skeleton=model.skeleton)
        for level, part in enumerate(model.parts)
    ]


def _material(name: str, level: int) -> Material:
    finest = level == 0
    return Material(
        f"{name}_{level}",
        colour_map=map_path(name, level, "colour"),
        dye_map=map_path(name, level, "dye"),
        normal_map=map_path(name, level, "normal") if finest else None,
        normals_in_model_space=finest,
        gloss=1.0 if finest else MATT,
        gloss_map=map_path(name, level, "gloss") if finest else None,
    )
