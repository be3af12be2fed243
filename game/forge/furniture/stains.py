"""Blood and chalk. Nothing is transparent, so each mark is painted, traced, and cut out as a flat mesh."""

import numpy as np
from skimage.measure import find_contours

from engine.core.arrays import Floats
from game.common import shapes
from game.forge.furniture.atlas import Finish
from game.forge.furniture.workshop import Workshop
from game.forge.surfaces import motifs
from game.forge.surfaces.canvas import Canvas, ramp

DRIED, WET = Finish("cloth", "#46140f"), Finish("glaze", "#300607")
CHALK = Finish("cloth", "#c8c4b4")
OFF_THE_FLOOR = 0.005
CLEAR_OF_PANELS = 0.022  # metres out from a wall


def _square(name: str) -> Canvas:
    return Canvas(name, (1, 1), (200, 200))


def _cut_out(shop: Workshop, finish: Finish, field: Floats, z: float) -> None:
    """Where a field over one square metre is above zero, upright and about the origin."""
    for contour in find_contours(np.pad(field, 1, constant_values=-1), 0, positive_orientation="low"):
        outline = shapes.simplified(contour[:, ::-1] / len(field) - 0.5, 2e-5 if shop.detailed else 4e-4)[:-1]
        if len(outline) >= 4:
            mesh = shapes.polygon(outline, z)
            if shapes.face_areas(mesh)[:, 2].sum() > 0:  # a hole runs the other way round
                shop.add(finish, mesh)


def pool(shop: Workshop, scale: float = 1) -> None:
    """A pool that is drying from its edge, with spatter around it. It lies within one tile."""
    canvas = _square("pool")
    radius = np.hypot(canvas.x - 0.5, (canvas.y - 0.5) * 1.25)
    depth = 2.6 - 10 * radius + 0.6 * canvas.noise(0.3, smoothness=1.5)
    spatter = canvas.noise(0.035, smoothness=2.2) - 1.3 - 3 * radius - 3 * ramp(radius, 0.4, 0.48)
    with shop.moved(scale=(scale, 1, scale)), shop.laid_flat((0, OFF_THE_FLOOR, 0)):
        _cut_out(shop, DRIED, np.maximum(depth, spatter), 0)
        _cut_out(shop, WET, depth - 0.45, 0.003)


def drag_marks(shop: Workshop) -> None:
    """Where something was pulled along the floor, within one tile."""
    canvas = _square("drag_marks")
    from_path = abs(canvas.y - 0.5 - 0.1 * np.sin(canvas.x * 5))
    streaks = canvas.noise(1.5, 0.025, 1.8) + 2.2 - 11 * from_path - 2.4 * canvas.x
    with shop.laid_flat((0, OFF_THE_FLOOR, 0)):
        _cut_out(shop, DRIED, streaks - 4 * ramp(abs(canvas.x - 0.5), 0.33, 0.5), 0)


def handprints(shop: Workshop) -> None:
    """Three, the last of them dragged down the wall."""
    canvas = _square("handprints")
    fingers = [
        motifs.leaf((x, 0.035), x * 500, 0.11 - abs(x) * 0.7, 0.024) for x in (-0.036, -0.012, 0.012, 0.036)
    ]
    hand = [motifs.oval((0, 0), 0.047, 0.055), motifs.leaf((0.03, -0.02), 55, 0.095, 0.028), *fingers]
    marks = motifs.repeated(hand, [(0.25, 0.8), (0.45, 0.55)]) + motifs.repeated(
        [part * (-1, 1) for part in hand], [(0.72, 0.72)]
    )
    marks += [
        motifs.leaf((x, 0.74), 180, canvas.random.uniform(0.35, 0.62), 0.017, 8)
        for x in np.linspace(0.68, 0.76, 4)
    ]
    marks += [motifs.leaf((x, y), 180, 0.3, 0.009) for x, y in ((0.24, 0.78), (0.46, 0.52))]
    with shop.moved((0, 1.52, 0)):
        _cut_out(shop, Finish("cloth", "#601410"), canvas.shapes(marks) - 0.5, CLEAR_OF_PANELS)


def tally(shop: Workshop) -> None:
    """Somebody counted their lives here."""
    for number in range(23 if shop.detailed else 13):
        group, place = divmod(number, 5)
        left, bottom = group % 3 * 0.28 - 0.38, 1.85 - group // 3 * 0.26 + shop.random.normal(0, 0.012)
        if place < 4:
            mark = motifs.leaf((left + place * 0.05, bottom), shop.random.normal(3, 4), 0.19, 0.016)
        else:
            mark = motifs.leaf((left - 0.04, bottom + 0.04), 66, 0.27, 0.016)
        shop.add(CHALK, shapes.polygon(mark[[0, 11, 19, 28]], CLEAR_OF_PANELS + 0.003 * (place == 4)))
