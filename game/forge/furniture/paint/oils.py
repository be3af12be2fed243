"""Strokes that all the oil paintings share."""

import numpy as np

from game.forge.surfaces.canvas import Canvas, Colour, Pair, rgb
from game.forge.surfaces.motifs import Outlines, stroke

STUDIO_LIGHT = np.array((-0.55, 0.5, 0.67))


def model(canvas: Canvas, outlines: Outlines, colour: Colour, roundness: float = 0.035) -> None:
    """Paint a shape as if it were inflated, with edges of that radius, and lit from the upper left."""
    mask = canvas.shapes(outlines)
    swelling = canvas.blur(mask, roundness) * roundness * 4.5
    up, across = np.gradient(swelling, canvas.step[1], canvas.step[0])
    normals = np.stack((-across, -up, np.ones_like(up)), -1)
    lit = np.clip(normals @ STUDIO_LIGHT / np.linalg.norm(normals, axis=-1), 0, 1)
    canvas.paint(mask, rgb(colour) * (0.3 + 0.9 * lit[..., None]).astype(np.float32))


def varnish(canvas: Canvas) -> None:
    """Brush marks, crazing and a century of smoke."""
    brush, crazing = canvas.noise(0.012, 0.04), np.exp(-abs(canvas.noise(0.06, smoothness=1.6)) * 18)
    canvas.shade(1 + 0.04 * brush - 0.18 * crazing)
    canvas.colour *= rgb("#fff2d6")
    canvas.height += 0.0001 * brush
    canvas.gloss += 0.35


def tree(canvas: Canvas, root: Pair, lean: float, length: float, width: float) -> Outlines:
    """A bare tree: a crooked bough, leaning by radians, that forks until its twigs are too fine to paint."""
    headings = lean + np.cumsum(canvas.random.normal(0, 0.18, 5))
    steps = np.stack((np.sin(headings), np.cos(headings)), 1) * length / len(headings)
    path = np.cumsum([root, *steps], 0)
    boughs = [stroke(path, np.linspace(width, width * 0.65, len(path)))]
    if width > 0.005:
        for side in (-1, 1):
            turn = side * canvas.random.uniform(0.2, 0.7)
            boughs += tree(canvas, path[-1], headings[-1] + turn, length * 0.72, width * 0.62)
    return boughs
