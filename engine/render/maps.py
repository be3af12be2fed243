"""Packs a material's image files into the RGBA pictures that the shaders read. It makes no GL call."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from engine.assets.model import Material, Wrap
from engine.core.arrays import Bytes
from engine.core.errors import UserError

WHITE, FLAT = (255, 255, 255), (128, 128, 255)
SMALLEST_SIDE, LARGEST_SIDE = 4, 4096  # texels


class MapRecipe(NamedTuple):
    """One picture: a file for its colour channels or a plain colour instead, and a file for its alpha."""

    rgb: Path | None
    plain: tuple[int, int, int]
    alpha: Path | None
    wrap: tuple[Wrap, Wrap]
    alpha_from: str = "L"  # that file's brightness, or "A" for its own alpha

    def mipmaps(self, shrink: int, side: int | None = None) -> list[Bytes]:
        """`[y, x, 4]` pictures, bottom row first: about 1 / `shrink` of the files' size, then halved to a texel.

        Given a `side`, the first is a square of that many texels.
        """
        rgb = _decode(self.rgb, "RGB", shrink) if self.rgb else None
        alpha = _decode(self.alpha, self.alpha_from, shrink) if self.alpha else None
        size = max((image.size for image in (rgb, alpha) if image), default=(SMALLEST_SIDE, SMALLEST_SIDE))
        size = (side, side) if side else size
        picture = rgb.resize(size, Image.Resampling.BILINEAR) if rgb else Image.new("RGB", size, self.plain)
        alpha = alpha.resize(size, Image.Resampling.BILINEAR) if alpha else Image.new("L", size, 255)
        # Pillow would weigh RGBA's colours by its alpha as it shrinks them. CMYK is four plain channels.
        levels = [Image.merge("CMYK", (*picture.split(), alpha)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)]
        while (size := levels[-1].size) != (1, 1):
            across, down = (min(side, 2) for side in size)
            levels.append(
                levels[-1].reduce((across, down), (0, 0, size[0] // across * across, size[1] // down * down))
            )
        return [np.asarray(level) for level in levels]


def colour_recipe(material: Material) -> MapRecipe:
    """Colour, with glow in alpha."""
    return MapRecipe(material.colour_map, WHITE, material.glow_map, material.wrap)


def surface_recipe(material: Material) -> MapRecipe:
    """Normals, with gloss in alpha."""
    return MapRecipe(material.normal_map, FLAT, material.gloss_map, material.wrap)


def dye_recipe(material: Material) -> MapRecipe:
    """Where each of three dyes is."""
    return MapRecipe(material.dye_map, WHITE, None, material.wrap)


def special_recipe(material: Material) -> MapRecipe:
    """Emission, with opacity in alpha."""
    alpha_from = "A" if material.opacity_in_alpha else "L"
    return MapRecipe(material.emission_map, WHITE, material.opacity_map, material.wrap, alpha_from)


def _stored_size(size: tuple[int, int], shrink: int) -> tuple[int, int]:
    if shrink > 1:  # a software rasteriser compiles its shaders again for sides that are not powers of two
        width, height = (2 ** round(math.log2(max(side / shrink, SMALLEST_SIDE))) for side in size)
    else:
        width, height = size
    return min(width, LARGEST_SIDE), min(height, LARGEST_SIDE)


def _channels(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I;16"):  # Pillow would clip 16-bit greys, not scale them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if mode == "A" or "transparency" in image.info:
        image = image.convert("RGBA")
    return image.getchannel("A") if mode == "A" else image.convert(mode)


def _decode(path: Path, mode: str, shrink: int) -> Image.Image:
    try:
        with Image.open(path) as image:
            size = _stored_size(image.size, shrink)
            image.draft(mode, size)  # a JPEG then decodes straight to about that size
            return _channels(image, mode).resize(size, Image.Resampling.BILINEAR)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise UserError(
            f"cannot be read as an image ({error})", "Save it again as PNG or JPEG", path
        ) from None
