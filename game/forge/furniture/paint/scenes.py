"""Paints landscapes and a still life, on canvases 1.4 by 1."""

import numpy as np

from game.forge.furniture.paint.oils import model, tree, varnish
from game.forge.surfaces.canvas import Canvas, Pair, mix, ramp, rgb
from game.forge.surfaces.motifs import leaf, oval, rectangle, repeated


def manor(canvas: Canvas) -> None:
    """This house, under the moon."""
    _sky(canvas, "#1b2836", "#9fb4ae", moon=(0.95, 0.72), radius=0.085)
    _hill(canvas, 0.36, "#35464a")
    gables = [
        np.array(
            ((left, 0.2), (right, 0.2), (right, eaves), ((left + right) / 2, eaves + 0.14), (left, eaves))
        )
        for left, right, eaves in ((0.3, 0.5, 0.48), (0.48, 0.6, 0.64), (0.58, 0.82, 0.44))
    ]
    lit_windows = [(0.36, 0.39), (0.43, 0.39), (0.53, 0.55), (0.66, 0.35), (0.74, 0.35)]
    canvas.paint(canvas.shapes(gables + tree(canvas, (1.2, 0.15), lean=0, length=0.2, width=0.04)), "#111416")
    canvas.paint(canvas.shapes(repeated([rectangle(0, 0, 0.022, 0.045)], lit_windows)), "#e8a840")
    _hill(canvas, 0.22, "#2a3326")
    varnish(canvas)


def shipwreck(canvas: Canvas) -> None:
    """A ship heeling over at sunset."""
    _sky(canvas, "#40291f", "#f0a850", moon=(0.4, 0.42), radius=0.06)
    hull = np.array(((0.62, 0.4), (0.72, 0.24), (1.08, 0.2), (1.14, 0.33), (0.85, 0.32)))
    canvas.paint(canvas.shapes([hull]), "#1a120d")
    for x, height in ((0.76, 0.42), (0.9, 0.52), (1.03, 0.38)):
        canvas.paint(canvas.shapes([leaf((x, 0.3), 12, height, 0.012)]), "#1a120d")
        for rise in (0.02, height * 0.45):
            sail = leaf((x + rise * 0.2, 0.34 + rise), -15, height * 0.4, 0.1 - rise / 6, curl=70)
            model(canvas, [sail], "#a58d68", roundness=0.015)
    for height, colour in ((0.29, "#4c5a4c"), (0.2, "#35504c"), (0.11, "#274040")):
        swell = 0.025 * abs(np.sin(canvas.x * 9 + height * 40)) + 0.006 * canvas.noise(0.06)
        depth = height + swell - canvas.y
        canvas.paint(ramp(depth, -0.003, 0.003), mix(colour, "#cfc8a4", np.exp(-abs(depth) * 60)))
    varnish(canvas)


def graveyard(canvas: Canvas) -> None:
    """Crosses on three ridges, fading into mist."""
    _sky(canvas, "#3a3c30", "#c9c08c", moon=(0.7, 0.6), radius=0.05)
    cross = [rectangle(-0.1, -0.5, 0.1, 1), rectangle(-0.35, 0.55, 0.35, 0.72)]
    for height, colour in ((0.45, "#72765c"), (0.33, "#4a5238"), (0.18, "#30381f")):
        places = [(x + canvas.random.uniform(-0.14, 0.14), height) for x in (0.45, 0.8, 1.15)]
        canvas.paint(canvas.shapes(repeated(cross, places, 0.3 - height / 2)), rgb(colour) * 0.6)
        _hill(canvas, height, colour)
    canvas.paint(canvas.shapes(tree(canvas, (0.2, 0.05), lean=0.1, length=0.3, width=0.07)), "#15140e")
    varnish(canvas)


def vanitas(canvas: Canvas) -> None:
    """A still life: a skull on a book, with a bottle, fruit and a candle."""
    wick = (0.3, 0.625)
    candlelight = np.exp(-np.hypot(canvas.x - wick[0], canvas.y - wick[1]) * 2.2)
    folds = canvas.y * 2.5 + 0.15 * canvas.noise(0.1, 1, smoothness=2)
    canvas.fill(mix("#15100b", "#5c4526", candlelight))
    canvas.paint(canvas.y < 0.28, mix("#2c0f0e", "#7c2820", folds))

    bottle = [oval((1.05, 0.42), 0.1, 0.2), rectangle(1.02, 0.5, 1.08, 0.84)]
    book = [rectangle(0.45, 0.2, 0.95, 0.29)]
    skull = [oval((0.7, 0.49), 0.15, 0.135), oval((0.67, 0.36), 0.085, 0.08)]
    teeth = [rectangle(x, 0.29, x + 0.004, 0.335) for x in np.arange(0.62, 0.73, 0.018)]
    hollows = [oval((0.615, 0.45), 0.036), oval((0.715, 0.45), 0.04), leaf((0.665, 0.365), 0, 0.06, 0.03)]
    candle = [rectangle(0.275, 0.25, 0.325, 0.62), oval((0.3, 0.24), 0.08, 0.03)]
    model(canvas, bottle, "#35502f")
    model(canvas, book, "#7a5c32", roundness=0.015)
    model(canvas, skull, "#d4c49a")
    canvas.paint(canvas.blur(canvas.shapes(hollows + teeth), 0.003), "#1c130b")
    model(canvas, candle, "#d8c8a0", roundness=0.012)
    canvas.paint(canvas.shapes([leaf(wick, 0, 0.1, 0.03)]), "#ffe09a")
    for x, peel in ((1.2, "#a83420"), (1.09, "#b8822a"), (0.42, "#8a2a20")):
        model(canvas, [oval((x, 0.22), 0.06)], peel, roundness=0.025)
    varnish(canvas)


def _sky(canvas: Canvas, dark: str, bright: str, moon: Pair, radius: float) -> None:
    from_moon = np.hypot(canvas.x - moon[0], canvas.y - moon[1])
    craters, clouds = 0.7 + 0.3 * canvas.noise(0.05), ramp(canvas.noise(0.7, 0.12, smoothness=1.1), 0.3, 1.6)
    canvas.fill(mix(dark, bright, np.exp(-from_moon * 2.2) + 0.07 * canvas.noise(0.5, 0.15)))
    canvas.paint(ramp(from_moon, radius, radius * 0.93), mix("#cfd4cc", "#ffffff", craters))
    canvas.paint(clouds * 0.65, dark)


def _hill(canvas: Canvas, height: float, colour: str) -> None:
    depth = height + 0.04 * canvas.noise(0.6, 50, smoothness=1.2)[0] - canvas.y
    canvas.paint(ramp(depth, -0.003, 0.003), mix(colour, "#0c0d0c", depth * 2))
