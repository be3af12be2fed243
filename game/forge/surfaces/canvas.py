"""A small painting toolkit. Everything is measured in metres, with y up, and wraps at the edges."""

import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor, ImageDraw
from scipy import fft, ndimage

from engine.core.arrays import Array, Floats

Colour = str | Floats
Pair = tuple[float, float]
SUPERSAMPLING = 2


def rgb(colour: Colour) -> Floats:
    """A colour such as `#80ff00` as sRGB from 0 to 1. Arrays pass through."""
    return np.array(ImageColor.getrgb(colour), np.float32) / 255 if isinstance(colour, str) else colour


def ramp(values: Floats, start: float, end: float) -> Floats:
    """0 at `start`, easing to 1 at `end`, which may be the lower of the two."""
    progress = np.clip((values - start) / (end - start), 0, 1).astype(np.float32)
    return progress * progress * (3 - 2 * progress)


def mix(first: Colour, second: Colour, amount: Array) -> Floats:
    """A picture that goes from one colour to the other as `amount` goes from 0 to 1."""
    return rgb(first) + (rgb(second) - rgb(first)) * np.clip(amount, 0, 1)[..., None].astype(np.float32)


def from_middle(values: Floats, pitch: float) -> Floats:
    """The signed distance from the middle of the nearest cell, in a row of cells `pitch` wide."""
    return values % pitch - pitch / 2


class Canvas:
    """The colour, height, gloss, glow and opacity of a surface. Its name seeds its random numbers."""

    def __init__(self, name: str, size: Pair, pixels: tuple[int, int]) -> None:
        self.size, self.pixels = size, pixels
        self.random = np.random.default_rng(zlib.crc32(name.encode()))
        self.step = (size[0] / pixels[0], size[1] / pixels[1])
        self.x, self.y = np.meshgrid(
            *(
                (np.arange(count, dtype=np.float32) + 0.5) * step
                for count, step in zip(pixels, self.step, strict=True)
            )
        )
        self.colour = np.zeros((*self.x.shape, 3), np.float32)
        self.height, self.gloss, self.glow = np.zeros((3, *self.x.shape), np.float32)
        self.opacity = np.ones_like(self.x)

    def noise(self, across: float, up: float | None = None, smoothness: float = 1.0) -> Floats:
        """Fractal noise of unit deviation whose largest features are about `across` by `up`."""
        waves_x = fft.rfftfreq(self.pixels[0], self.step[0])[None, :] * across
        waves_y = fft.fftfreq(self.pixels[1], self.step[1])[:, None] * (up or across)
        falloff = (1 + 4 * (waves_x**2 + waves_y**2)).astype(np.float32) ** -smoothness
        falloff[0, 0] = 0
        white = self.random.standard_normal(self.x.shape, np.float32)
        field = fft.irfft2(fft.rfft2(white) * falloff, self.x.shape)
        return field / field.std()

    def blur(self, field: Floats, radius: float) -> Floats:
        """`field` under a Gaussian blur."""
        return ndimage.gaussian_filter(field, (radius / self.step[1], radius / self.step[0]), mode="wrap")

    def band(self, bottom: float, top: float) -> Floats:
        """The mask of everything between two heights."""
        return ((self.y >= bottom) & (self.y < top)).astype(np.float32)

    def shapes(self, outlines: Iterable[ArrayLike]) -> Floats:
        """The anti-aliased mask of some polygons, each `[n, 2]`."""
        image = Image.new("L", (self.pixels[0] * SUPERSAMPLING, self.pixels[1] * SUPERSAMPLING))
        pen = ImageDraw.Draw(image)
        for outline in outlines:
            pen.polygon((np.asarray(outline) / self.step * SUPERSAMPLING).ravel().tolist(), fill=255)
        return np.asarray(image.reduce(SUPERSAMPLING), np.float32) / 255

    def paint(
        self,
        mask: Array | float,
        colour: Colour,
        height: Floats | float | None = None,
        gloss: Floats | float | None = None,
    ) -> None:
        """Cover the surface as far as `mask`, 0 to 1, says. A height or gloss left out stays as it is."""
        cover = np.clip(mask, 0, 1).astype(np.float32)
        self.colour += (rgb(colour) - self.colour) * cover[..., None]
        if height is not None:
            self.height += (height - self.height) * cover
        if gloss is not None:
            self.gloss += (gloss - self.gloss) * cover

    def fill(self, colour: Colour, height: Floats | float = 0.0, gloss: Floats | float = 0.0) -> None:
        """Cover the whole surface."""
        self.paint(1, colour, height, gloss)

    def stain(self, mask: Floats, colour: Colour) -> None:
        """Multiply by a colour as far as `mask` says, so that the pattern beneath still shows."""
        self.colour *= mix("#ffffff", colour, mask)

    def shade(self, brightness: Floats) -> None:
        """Multiply the colour by a field."""
        self.colour *= brightness[..., None]

    def normals(self) -> Floats:
        """Unit normals of the height field, with x across and y up."""
        slope_x = (np.roll(self.height, -1, 1) - np.roll(self.height, 1, 1)) / (2 * self.step[0])
        slope_y = (np.roll(self.height, -1, 0) - np.roll(self.height, 1, 0)) / (2 * self.step[1])
        normals = np.stack((-slope_x, -slope_y, np.ones_like(slope_x)), -1)
        return normals / np.linalg.norm(normals, axis=-1, keepdims=True)

    def bake_relief(self) -> None:
        """Darken hollows and lighten upper edges, so that relief shows without a normal map too."""
        hollow = self.blur(self.height, 0.012) - self.height
        self.shade(np.clip(1 - 70 * hollow + 0.22 * self.normals()[..., 1], 0.45, 1.2))


def save_map(picture: Floats, path: Path, shrink: int = 1) -> None:
    """Write a picture, whose first row is its bottom, as a JPEG. Readers never see half a file."""
    image = Image.fromarray((np.clip(picture[::-1], 0, 1) * 255 + 0.5).astype(np.uint8)).reduce(shrink)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    image.save(draft, "JPEG", quality=88, subsampling="4:4:4" if shrink > 1 else "4:2:0", optimize=True)
    draft.replace(path)
