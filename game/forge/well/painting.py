"""Brushes for the games' backdrops, which are 16 by 9 units with y up, and are painted from far to near."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from engine.core.arrays import Floats
from game.forge.surfaces.canvas import Canvas, mix, ramp, rgb

QUALITY = 82


class Painting(Canvas):
    """A backdrop, begun as a wash of `colours` from the bottom to the top."""

    def __init__(self, name: str, colours: Sequence[str]) -> None:
        super().__init__(name, (16, 9), (1280, 720))
        stops, table = np.linspace(0, 9, len(colours)), np.array([rgb(colour) for colour in colours])
        wash = np.stack([np.interp(self.y[:, 0], stops, channel) for channel in table.T], -1)
        self.colour[:] = wash[:, None]

    def shine(self, amount: Floats, colour: str) -> None:
        """Add light."""
        self.colour += (1 - self.colour) * rgb(colour) * np.clip(amount, 0, 1)[..., None]

    def halo(self, x: float, y: float, radius: float, colour: str, strength: float = 1.0) -> None:
        """Light that spreads from a point."""
        self.shine(strength / (1 + (np.hypot(self.x - x, self.y - y) / radius) ** 2) ** 1.5, colour)

    def lights(self, mask: Floats, colour: str, spread: float = 0.1) -> None:
        """Small bright things, with a glow round them."""
        self.shine(mask + 2.5 * self.blur(mask, spread), colour)

    def discs(self, centres: ArrayLike, radii: ArrayLike) -> Floats:
        """The mask of some circles."""
        angles = np.linspace(0, 2 * np.pi, 40)
        circle = np.stack((np.cos(angles), np.sin(angles)), 1)
        return self.shapes(np.reshape(centres, (-1, 1, 2)) + circle * np.reshape(radii, (-1, 1, 1)))

    def scattered(self, count: int, bottom: float, top: float) -> Floats:
        """Random places between two heights."""
        return self.random.uniform((0, bottom), (16, top), (count, 2))

    def stars(self, count: int, bottom: float) -> None:
        """They fade toward the height `bottom`."""
        mask = self.discs(self.scattered(count, bottom, 9), 0.006 + 0.02 * self.random.random(count) ** 4)
        self.lights(mask * ramp(self.y, bottom, bottom + 2.5) * 0.8, "#e6eeff", 0.05)

    def moon(self, x: float, y: float, radius: float, colour: str) -> None:
        """A full one, with its seas."""
        self.halo(x, y, radius * 2.6, colour, 0.5)
        self.paint(
            self.discs((x, y), radius), mix(colour, "#b9b4c4", 0.35 * ramp(self.noise(0.5, None, 2), 0, 1))
        )

    def skyline(self, height: float, roughness: float, span: float, smoothness: float = 1.6) -> Floats:
        """A wandering height for each column."""
        line = self.noise(span, 1000, smoothness)[0]
        return height + roughness * (line - line.mean()) / line.std()

    def land(self, mask: Floats, colour: str, haze: str, top: float, rim: str = "") -> None:
        """A silhouette that sinks into `haze` below the height `top`, with light along its upper edges."""
        self.paint(mask, mix(colour, haze, 0.7 * ramp(self.y, top, top - 2.5)))
        if rim:
            self.shine(0.5 * mask * (1 - np.roll(self.blur(mask, 0.03), -3, 0)) * (self.y < 8.8), rim)

    def below(self, line: Floats) -> Floats:
        """The mask of all under a `skyline`."""
        return ramp(line - self.y, -0.01, 0.01)

    def fronds(self, roots: Floats, height: float, width: float, wave: float) -> Floats:
        """The mask of tapering, wavy blades that grow from `roots`."""
        along, outlines = np.linspace(0, 1, 24), []
        for x, y in roots:
            tall, lean, phase = self.random.uniform((0.5, -0.25, 0), (1, 0.25, 6))
            middle = x + lean * height * along**2 + wave * along * np.sin(9 * along + phase)
            half, up = width * np.sqrt(1 - along) * (0.6 + along), y + along * height * tall
            outlines.append(
                [*zip(middle + half, up, strict=True), *[*zip(middle - half, up, strict=True)][::-1]]
            )
        return self.shapes(outlines)


def boxes(rows: ArrayLike) -> Floats:
    """Outlines for `Canvas.shapes`, from rows of middle x, bottom, width and height."""
    table = np.reshape(rows, (-1, 1, 4))
    return table[..., :2] + table[..., 2:] * np.array(((-0.5, 0), (0.5, 0), (0.5, 1), (-0.5, 1)))


def save_picture(picture: Floats, path: Path) -> None:
    """Write RGB or RGBA, whose first row is its bottom, as WebP."""
    image = Image.fromarray((np.clip(picture[::-1], 0, 1) * 255 + 0.5).astype(np.uint8))
    image.save(path, quality=QUALITY, method=6, exact=True)
