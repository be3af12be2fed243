"""The whole method: forms in, and out a skinned mesh with one atlas at each level of detail."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

from engine.assets.meshes import joined, transformed
from engine.assets.model import Material, Mesh, Part
from engine.core.arrays import Floats
from game.forge.sculpt.atlas import padded, texels, unwrap
from game.forge.sculpt.bake import CHANNELS, COLOUR, GLOSS, GLOW, NORMAL, bake
from game.forge.sculpt.decimation import decimate
from game.forge.sculpt.forms import Form
from game.forge.sculpt.meshing import Grid, Surface, closed, contour, in_batches, sample
from game.forge.sculpt.paint import GAMMA
from game.forge.sculpt.shapes import Shape, scale_of, union
from game.forge.sculpt.skin import Bone, strongest, weigh

CREASE_BLUR = 1.6  # cells
OCCLUSION_CELLS = (0.01, 0.025)  # the grids for near and far ambient occlusion
FULL_GLOW = 6.0  # the material's glow where a layer's is 1


@dataclass(frozen=True)
class Detail:
    """One level of detail."""

    level: int  # which of each form's triangle counts to use
    atlas: int  # texels along a side
    normal_atlas: int  # the same for the normal map, which costs the most bytes
    reach: int  # in cells: how far the light mesh may stray from the detailed surface
    oversampling: int = 1  # bake this many times larger and shrink, or fine patterns would alias


class Figure:
    """Forms on bones. Making one does the work that all levels of detail share."""

    def __init__(self, forms: Sequence[Form], bones: Sequence[Bone], beside: Sequence[Shape] = ()) -> None:
        """Shapes `beside` it shade it, and are no part of it."""
        self._casts = [_Cast(form, bones) for form in forms]
        whole = union(*(form.shape.placed(form.placement) for form in forms), *beside)
        self._crowds = [sample(whole, cell).crowding(2 * cell) for cell in OCCLUSION_CELLS]

    def part(self, detail: Detail, stem: Path) -> Part:
        """The mesh and material at one level of detail. Writes the maps, as `stem` + `_colour.jpg` etc."""
        mesh, image = self.baked(detail)
        return Part(mesh, _write_maps(image, detail, stem))

    def baked(self, detail: Detail) -> tuple[Mesh, Floats]:
        """The mesh at one level of detail, and its atlas `[y, x, CHANNELS]`, bottom row first."""
        casts = [cast for cast in self._casts if cast.form.triangles[detail.level]]
        surfaces = [cast.surface(detail.level) for cast in casts]
        scales = [cast.form.sharpness * scale_of(cast.form.placement) for cast in casts]
        size = detail.atlas * detail.oversampling
        image, covered = np.zeros((size, size, CHANNELS), np.float32), np.zeros((size, size), bool)
        meshes = []
        for cast, charts in zip(casts, unwrap(surfaces, scales, detail.atlas), strict=True):
            places, points, normals = texels(charts, size)
            image.reshape(-1, CHANNELS)[places] = cast.baked(points, normals, self._crowds, detail.reach)
            covered.flat[places] = True
            meshes.append(cast.skinned(charts))
        return joined(meshes), padded(image, covered)


class _Cast:
    """A form sampled on its grid, with the skin weights of its finest surface."""

    def __init__(self, form: Form, bones: Sequence[Bone]) -> None:
        self.form, self._bones = form, bones
        self._grid = sample(form.shape, form.cell)
        self._creases = self._grid.crowding(CREASE_BLUR * form.cell)
        finest = contour(self._grid)
        self._pulls, self._nearest = weigh(form, finest, bones), KDTree(finest.positions)

    def surface(self, level: int) -> Surface:
        """The light surface for a level of detail, in the form's own space."""
        fine = contour(closed(self._grid, self.form.cracks[level]))
        return decimate(fine, self.form.triangles[level], self.form.anchors)

    def baked(self, points: Floats, normals: Floats, crowds: Sequence[Grid], cells: int) -> Floats:
        """The channels for points of a light surface that lies within `cells` of the detailed one."""
        batches = zip(in_batches(points), in_batches(normals), strict=True)
        reach = cells * self.form.cell
        return np.concatenate([bake(self.form, self._creases, crowds, *batch, reach) for batch in batches])

    def skinned(self, charts: Mesh) -> Mesh:
        """An unwrapped light surface with its weights, in the model's space."""
        joints, weights = strongest(self._pulls[self._nearest.query(charts.positions)[1]], self._bones)
        return transformed(replace(charts, joints=joints, weights=weights), self.form.placement)


def picture_of(values: Floats, size: int) -> Image.Image:
    """One or three channels of an atlas, from 0 to 1, as a picture with `size` texels along a side."""
    picture = Image.fromarray(np.rint(values[::-1].clip(0, 1) * 255).astype(np.uint8))
    return picture.resize((size, size), Image.Resampling.BOX)


def _write_maps(image: Floats, detail: Detail, stem: Path) -> Material:
    def write(suffix: str, values: Floats, size: int, quality: int) -> Path:
        path = stem.with_name(f"{stem.name}_{suffix}.jpg")
        draft = path.with_suffix(".part")  # a running game never reads half a file
        picture_of(values, size).save(draft, "JPEG", quality=quality, subsampling="4:4:4", optimize=True)
        return draft.replace(path)

    return Material(
        name=stem.name,
        colour_map=write("colour", image[..., COLOUR] ** (1 / GAMMA), detail.atlas, quality=80),
        normal_map=write("normal", image[..., NORMAL] / 2 + 0.5, detail.normal_atlas, quality=78),
        normals_in_model_space=True,
        gloss=1.0,
        gloss_map=write("gloss", image[..., GLOSS], detail.atlas // 3, quality=70),
        glow=FULL_GLOW,
        glow_map=write("glow", image[..., GLOW], detail.atlas // 2, quality=95),
    )
