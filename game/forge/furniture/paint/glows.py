"""Paints what shines: the night outside, flames, and the way out."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.furniture.paint.oils import tree
from game.forge.surfaces.canvas import Canvas, Colour, mix, ramp


def night(canvas: Canvas) -> None:
    """Moonlit cloud behind bare branches."""
    cloud = 0.15 + 0.3 * canvas.y + 0.17 * canvas.noise(0.7, 0.3)
    canvas.fill(mix("#2c4c94", "#b0d0ff", cloud))
    for root, width, colour in (((0.95, -0.1), 0.04, "#44609a"), ((0.15, -0.2), 0.07, "#141e38")):
        canvas.paint(canvas.shapes(tree(canvas, root, lean=0.1, length=0.55, width=width)), colour)
    canvas.glow += 0.4


def light(canvas: Canvas) -> None:
    """A candle's flame or a lit pane, for tinting: brightest a little below its middle."""
    canvas.fill("#ffffff")
    canvas.glow += 0.15 + 0.85 * ramp(abs(canvas.y / canvas.size[1] - 0.4), 0.55, 0.0)


def fire(canvas: Canvas) -> None:
    """Flames, palest at the root, on a canvas 1 by 1."""
    heat = 1.0 - canvas.y * 0.95 - abs(canvas.x - 0.5) * 0.5 + 0.13 * canvas.noise(0.08, 0.6, smoothness=1.3)
    canvas.fill(_by_heat(heat, "#883400", "#d87c00", "#ffc838"))
    canvas.glow += np.clip(0.45 + heat * 0.6, 0, 1)


def way_out(canvas: Canvas) -> None:
    """A path between trees, into blinding green light, on a canvas 1 by 2.5."""
    across, up = canvas.x - 0.5, canvas.y - 1.15
    around = np.linspace(-np.pi, np.pi, 120)
    rays = np.interp(np.arctan2(across, up), around, canvas.random.normal(size=len(around)))
    blaze = np.exp(-np.hypot(across * 1.5, up * 0.7) * 1.5) * (1.25 + 0.1 * rays)
    canvas.fill(_by_heat(blaze, "#147c14", "#58e03c", "#f0ffb8"))
    canvas.glow += 0.3 + 0.7 * ramp(blaze, 0.3, 1)

    trees = tree(canvas, (0.04, 0.6), lean=0.05, length=0.75, width=0.07)
    trees += tree(canvas, (0.97, 0.6), lean=-0.05, length=0.65, width=0.06)
    off_the_path = abs(across) - (0.95 - canvas.y) * 0.55 + 0.02 * canvas.noise(0.05)
    verges = ramp(off_the_path, 0, 0.05) * ramp(canvas.y, 0.9, 0.8)
    canvas.paint(np.maximum(canvas.shapes(trees), verges) * 0.8, "#0c4c10")


def _by_heat(heat: Floats, cool: Colour, warm: Colour, hot: Colour) -> Floats:
    return mix(mix(cool, warm, heat * 2), hot, heat * 2 - 1)
