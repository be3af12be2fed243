"""One article of the wardrobe, and writing its files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from engine.assets.model import Material, Mesh, Model, Part, Skeleton
from engine.core.arrays import Floats
from game.city.body.skeleton import SCULPTED
from game.city.view.wardrobe import map_path, model_path
from game.common.rig import skeleton_for
from game.forge.characters.anatomy import bones_for
from game.forge.collada_writer import write_collada
from game.forge.sculpt.bake import COLOUR, DYE, GLOSS, NORMAL
from game.forge.sculpt.figure import Detail, Figure, picture_of
from game.forge.sculpt.forms import Form
from game.forge.sculpt.paint import GAMMA
from game.forge.sculpt.shapes import Shape
from game.forge.sculpt.skin import Bone

WEIGHT_STEPS = 50
DYE_STEPS = 5  # a mask is stored without loss, so it is given few levels


def details(near: int, middle: int, far: int = 0) -> list[Detail]:
    """Levels of detail with atlases of these sizes. Only the nearest has a normal map."""
    return [
        Detail(level=0, atlas=near, normal_atlas=near * 3 // 4, reach=4),
        Detail(level=1, atlas=middle, normal_atlas=0, reach=6, oversampling=2),
        *([Detail(level=2, atlas=far, normal_atlas=0, reach=9, oversampling=2)] if far else []),
    ]


OUTFIT_DETAILS = details(704, 256, 96)


@dataclass(frozen=True)
class Article:
    """The function that sculpts an outfit, a face or a hat, and what it is sculpted on."""

    sculpt: Callable[[], list[Form]]
    details: Sequence[Detail]
    beside: Sequence[Shape] = ()  # what will be drawn with it, and so shades it
    skeleton: Skeleton = field(default_factory=lambda: skeleton_for(SCULPTED))
    bones: Sequence[Bone] = field(default_factory=lambda: bones_for(SCULPTED))

    def write(self, name: str) -> None:
        """Write one model, with a part for each level of detail, and the maps of each."""
        figure, parts = Figure(self.sculpt(), self.bones, self.beside), []
        for detail in self.details:
            mesh, atlas = figure.baked(detail)
            _write_maps(atlas, name, detail)
            parts.append(Part(_rounded(mesh), Material(f"{name}_{detail.level}")))
        write_collada(Model(tuple(parts), skeleton=self.skeleton), model_path(name))


def _rounded(mesh: Mesh) -> Mesh:
    """With no more digits than the eye can tell, so that its text zips small."""
    assert mesh.weights is not None
    return replace(
        mesh,
        positions=np.rint(mesh.positions * 2000) / 2000,
        normals=np.rint(mesh.normals * 25) / 25,
        uvs=np.rint(mesh.uvs * 2000) / 2000,
        weights=_in_steps(mesh.weights, WEIGHT_STEPS),
    )


def _in_steps(shares: Floats, steps: int) -> Floats:
    """Rounds the running total along the last axis, so that the shares add up to no more than they did."""
    return np.diff(np.rint(shares.cumsum(axis=-1) * steps), prepend=0) / steps


def _write_maps(atlas: Floats, name: str, detail: Detail) -> None:
    def write(kind: str, values: Floats, size: int, **options: int) -> None:
        path = map_path(name, detail.level, kind)
        path.parent.mkdir(parents=True, exist_ok=True)
        picture_of(values, size).save(path, "WEBP", **options)

    write("colour", atlas[..., COLOUR] ** (1 / GAMMA), detail.atlas, quality=68)
    dyes = np.asarray(picture_of(atlas[..., DYE], detail.atlas))[::-1] / 255
    write("dye", _in_steps(dyes, DYE_STEPS), detail.atlas, lossless=True)
    if detail.normal_atlas:
        write("normal", atlas[..., NORMAL] / 2 + 0.5, detail.normal_atlas, quality=75)
        write("gloss", atlas[..., GLOSS], detail.atlas // 3, quality=50)
