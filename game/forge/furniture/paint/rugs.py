"""Paints one quarter of a Persian rug, whose middle is at the origin."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.surfaces import materials, motifs
from game.forge.surfaces.canvas import Canvas, from_middle, mix, ramp
from game.forge.surfaces.motifs import repeated, rosette

GOLD, IVORY = "#b8955a", "#b0a080"
FRINGE, BORDER = 0.05, 0.32  # metres; a narrow rug has a narrower border
FULL_WIDTH = 1.1


def rug(canvas: Canvas, field: str, border: str, petals: int) -> None:
    """Sprays on the colour `field`, a medallion of this many petals, and a flowered border."""
    scale = min(canvas.size[0] / FULL_WIDTH, 1)
    corner = np.subtract(canvas.size, (0, FRINGE))
    canvas.fill(field, gloss=0.04)
    places = motifs.half_drop((canvas.size[0] + 0.3, canvas.size[1] + 0.4), (0.3, 0.4))
    canvas.paint(canvas.shapes(repeated(motifs.palmette(), places, 0.2)) * 0.55, GOLD)
    _medallions(canvas, corner - BORDER * scale, scale, field, border, petals)
    _border(canvas, corner, scale, field, border)
    _wear(canvas)


def _medallions(canvas: Canvas, corner: Floats, scale: float, field: str, border: str, petals: int) -> None:
    """Scalloped rings and a star in the middle, and plain rings in the field's corner."""
    scallops = 1 + 0.09 * abs(np.cos(np.arctan2(canvas.y, canvas.x) * petals / 2))
    from_centre = np.hypot(canvas.x, canvas.y * 0.75) / scale / scallops
    from_corner = np.hypot(corner[0] - canvas.x, corner[1] - canvas.y) / scale + 0.14
    for radius, colour in ((0.5, GOLD), (0.48, border), (0.33, IVORY), (0.3, field), (0.1, border)):
        canvas.paint(ramp(np.minimum(from_centre, from_corner) - radius, 0.003, -0.003), colour)
    star = [petal * (1, 1.33) * 0.46 * scale for petal in rosette(petals, 0.16)]
    canvas.paint(canvas.shapes(star) * 0.85, GOLD)


def _border(canvas: Canvas, corner: Floats, scale: float, field: str, border: str) -> None:
    """Flowers between two barber's-pole guards, and then the fringe."""
    inset = np.minimum(corner[0] - canvas.x, corner[1] - canvas.y) / scale
    canvas.paint(inset < BORDER, border)
    side, end = corner - 0.17 * scale
    spacing = 0.2 * scale
    flowers = [(side, y) for y in np.linspace(0, end, round(end / spacing) + 1)]
    flowers += [(x, end) for x in np.linspace(0, side, round(side / spacing) + 1)]
    for petals, radius, colour in ((8, 0.09, GOLD), (4, 0.05, field)):
        canvas.paint(canvas.shapes(repeated(rosette(petals, 0.45), flowers, radius * scale)), colour)
    slashes = (canvas.x + canvas.y) % 0.06 < 0.036
    for guard in (0.05, BORDER - 0.03):
        canvas.paint(ramp(abs(inset - guard), 0.028, 0.022), IVORY)
        canvas.paint(ramp(abs(inset - guard), 0.017, 0.012) * slashes, field)
    canvas.paint(inset < 0, mix("#2a2018", IVORY, abs(from_middle(canvas.x, 0.016)) * 150))


def _wear(canvas: Canvas) -> None:
    threadbare, pile = ramp(canvas.noise(0.5, smoothness=0.7), -0.6, 2.6), canvas.noise(0.006)
    canvas.paint(threadbare * 0.55, "#70604e")
    canvas.shade(0.76 + 0.05 * pile)
    canvas.height += 0.0003 * pile
    materials.soil(canvas, 0.55)
