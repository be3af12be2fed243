"""Paints the sprays of leaves and flowers that plants are made of: in grey, with the opacity that cuts them out.

A sprig fills a triangle whose point is at the middle of the picture's foot. A frond and a crown fill their pictures.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.core.arrays import Floats
from game.forge.surfaces import motifs
from game.forge.surfaces.canvas import Canvas, Pair, mix, ramp
from game.forge.surfaces.motifs import Outlines

ACROSS, UP, SIDE = 3, 2, 576  # pictures, and pixels
DEPTHS = ("#8c8c88", "#acaca2", "#ccccbc", "#f0f0d8")  # from the back of a sprig to its front
# The opacity of each. All are under 1 and no two alike, so that they give way to the camera in turn.
DENSITIES = (0.95, 0.7, 0.86, 0.78)


def _lay(canvas: Canvas, depth: int, leaves: Outlines) -> None:
    """Over what is there, on which they cast a shadow."""
    mask = canvas.shapes(leaves)
    canvas.shade(1 - 0.4 * np.roll(canvas.blur(mask, 0.012), -3, 0) * (canvas.opacity > 0))
    canvas.paint(mask, DEPTHS[depth])
    canvas.opacity += (DENSITIES[depth] - canvas.opacity) * mask


def _shoots(canvas: Canvas, count: int, margin: float) -> list[tuple[Pair, float]]:
    """Places in the triangle, that far within it, each with the degrees from upright in which it lies from the root."""
    up = 2 * margin + np.sqrt(canvas.random.random(count)) * (1 - 3 * margin)
    aside = canvas.random.uniform(-1, 1, count) * (up / 2 - margin)
    up -= 0.9 * aside**2  # which rounds the top
    return list(zip(zip(0.5 + aside, up, strict=True), np.degrees(np.arctan2(aside, up)), strict=True))


def _leaf_about(middle: Pair, angle: float, length: float, width: float) -> Floats:
    outline = motifs.leaf((0, 0), angle, length, width)
    return outline - outline.mean(0) + middle


def leafy(canvas: Canvas, count: int, length: float, width: float, splay: float) -> None:
    """So many leaves on a few twigs, from which they turn by about `splay` degrees."""
    twigs = [
        motifs.stroke(((0.5, 0.04), (0.5 + aside / 3, 0.35), (0.5 + aside, 0.8)), 0.009)
        for aside in (-0.2, 0, 0.2)
    ]
    _lay(canvas, 0, twigs)
    for depth in range(len(DEPTHS)):
        random = canvas.random
        leaves = [
            _leaf_about(place, angle + random.normal(0, splay), length * random.uniform(0.75, 1.15), width)
            for place, angle in _shoots(canvas, count // len(DEPTHS), length / 2)
        ]
        _lay(canvas, depth, leaves)


def flowers(canvas: Canvas) -> None:
    """Trusses of them."""
    trusses = [place for place, _ in _shoots(canvas, 20, 0.1)]
    for depth in range(1, len(DEPTHS)):
        places = np.repeat(trusses, 2, 0) + canvas.random.uniform(-0.06, 0.06, (2 * len(trusses), 2))
        _lay(canvas, depth, motifs.repeated(motifs.rosette(2 + depth, 0.55), places, 0.056))
        canvas.paint(canvas.shapes(motifs.oval(place, 0.009) for place in places), "#585040")


def frond(canvas: Canvas) -> None:
    """A palm's, with its rib up the middle."""
    for depth in (1, 2):
        leaflets = [
            motifs.stroke(
                ((0.5, y), (0.5 + side * reach / 2, y + 0.04), (0.5 + side * reach, y + 0.1)),
                (0.02, 0.024, 0.002),
            )
            for y in np.linspace(0.1, 0.86, 15) + 0.027 * (depth - 1)
            for side, reach in zip((-1, 1), canvas.random.uniform(0.38, 0.48, 2), strict=True)
        ]
        _lay(canvas, depth, leaflets)
    _lay(canvas, 3, [motifs.stroke(((0.5, 0), (0.5, 0.98)), (0.09, 0.015))])


def crown(canvas: Canvas) -> None:
    """A whole tree's, from afar: masses of small leaves, each pale on top."""
    random = canvas.random
    for turn in range(26):
        reach = np.sqrt(1 - turn / 26)
        up = 0.3 * reach * np.sin(turn * 2.4)
        middle = np.array((0.5 + reach * (0.28 - 0.3 * up) * np.cos(turn * 2.4), 0.48 + up))
        places = middle + np.clip(random.normal(0, 0.06, (60, 2)), -0.12, 0.12)
        mask = canvas.shapes(_leaf_about(place, random.uniform(0, 360), 0.055, 0.026) for place in places)
        canvas.paint(mask, mix("#707070", DEPTHS[-1], ramp(canvas.y - middle[1], -0.13, 0.16)))
        canvas.opacity += (DENSITIES[0] - canvas.opacity) * mask


PICTURES: dict[str, Callable[[Canvas], None]] = {
    "narrow": partial(leafy, count=120, length=0.14, width=0.034, splay=35),
    "broad": partial(leafy, count=64, length=0.15, width=0.068, splay=45),
    "scaly": partial(leafy, count=240, length=0.11, width=0.026, splay=14),
    "flowers": flowers,
    "frond": frond,
    "crown": crown,
}


def locate(name: str, uvs: Floats) -> Floats:
    """The layer's coordinates of points given from 0 to 1 across one picture."""
    row, column = divmod(list(PICTURES).index(name), ACROSS)
    return np.add(uvs, (column, row)) / (ACROSS, UP)


def atlas(canvas: Canvas) -> None:
    """Every picture, each in its cell."""
    width, height = SIDE // ACROSS, SIDE // UP
    for index, (name, recipe) in enumerate(PICTURES.items()):
        picture = Canvas(name, (1, 1), (width, height))
        picture.fill(DEPTHS[1])  # which filtering mixes into the edges of leaves
        picture.opacity[:] = 0
        recipe(picture)
        row, column = divmod(index, ACROSS)
        cell = np.s_[row * height : (row + 1) * height, column * width : (column + 1) * width]
        canvas.colour[cell], canvas.opacity[cell] = picture.colour, picture.opacity
