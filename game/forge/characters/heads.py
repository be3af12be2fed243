"""What all heads share, in `head_space`: the cranium, neck, ears and hair.

That space is life size, with the chin at y = -0.07, the eyes at 0.045 and the crown at 0.16.
"""

from collections.abc import Sequence

import numpy as np

from game.common.rig import Proportions
from game.forge.characters.anatomy import head_space
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.patterns import Pattern, Y, Z
from game.forge.sculpt.shapes import Shape, union, vector
from game.forge.sculpt.solids import curve, ellipsoid, tube

SKULL_CENTRE, SKULL_RADII = (0, 0.074, 0.001), (0.074, 0.086, 0.096)
CRANIUM = ellipsoid(SKULL_CENTRE, SKULL_RADII)


def head_form(
    body: Proportions, pieces: Sequence[Piece], triangles: Sequence[int], jaw: Pattern | None = None
) -> Form:
    """Pieces made in `head_space`, on a neck. `jaw` masks the part that swings open."""
    above_neck = (Y + Z * 0.75).ramp(-0.045, -0.01)
    pins = {"head": above_neck, "jaw": jaw} if jaw else {"head": above_neck}
    bones, place = ("chest", "neck", "head"), head_space(body)
    return Form(pieces, bones, cell=0.002, triangles=triangles, placement=place, sharpness=1.7, pins=pins)


def neck(radius: float) -> Shape:
    """A neck with its two long tendons and Adam's apple, reaching well down inside the collar."""
    return union(
        tube([(0, 0.01, -0.014), (0, -0.105, -0.008)], radius),
        tube([(0.85 * radius, 0, -0.016), (0.014, -0.115, 0.72 * radius)], 0.011).mirrored(),
        ellipsoid((0, -0.066, radius - 0.014), (0.011, 0.016, 0.012)),
        blend=0.012,
    )


def ears(splay: float) -> Shape:
    """Both ears, standing out from the skull by `splay` degrees."""
    over_top = [(0.002, 0.008, 0.009), (0.003, 0.024, 0.005), (0.005, 0.026, -0.008)]
    to_lobe = [(0.006, 0.01, -0.016), (0.005, -0.01, -0.011), (0.003, -0.022, 0)]
    rim = curve([*over_top, *to_lobe], radii=(0.0025, 0.003, 0.0033, 0.0033, 0.003, 0.005))
    hollow = ellipsoid((0.007, -0.002, 0.002), (0.006, 0.011, 0.007))
    shell = ellipsoid((0, 0.002, -0.001), (0.006, 0.027, 0.015)).cut(hollow, blend=0.003)
    return union(shell, rim, blend=0.002).at((0.073, 0.028, -0.004), turn=(-12, -splay, -6)).mirrored()


def locks(around: tuple[float, float], count: int, top: float, end: float, radius: float, seed: int) -> Shape:
    """Tapering locks that fall from the height `top` to about `end`, between two bearings (0 is the face)."""
    chance = np.random.default_rng(seed)
    width, height, depth = SKULL_RADII
    strands = []
    for bearing in np.radians(np.linspace(*around, count)):
        heights = np.linspace(top, end + (top - end) * chance.uniform(-0.1, 0.25), 4)
        bearings = bearing + np.linspace(0, 1, 4) ** 2 * chance.uniform(-0.22, 0.22)
        on_skull = np.sqrt(1 - ((heights - SKULL_CENTRE[1]) / height).clip(-0.55, 0.95) ** 2)
        spread = on_skull + vector((-0.06, 0.03, 0.05, chance.uniform(0.02, 0.18)))  # root in, tip out
        path = np.column_stack(
            (width * spread * np.sin(bearings), heights, depth * spread * np.cos(bearings))
        )
        strands.append(curve(path, vector((0.6, 1, 0.8, 0.25)) * radius * chance.uniform(0.8, 1.15)))
    return union(*strands, blend=0.004).roughened(0.0016, size=(0.004, 0.06, 0.004), seed=seed, octaves=1)
