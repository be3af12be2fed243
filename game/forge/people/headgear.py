"""What townspeople wear on their heads, in `head_space`. Each is solid, and large enough to hide any hair."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from engine.core.arrays import Floats
from game.city.body.skeleton import SCULPTED
from game.forge.characters.anatomy import head_space
from game.forge.characters.clothing import hat_crown, strap
from game.forge.characters.heads import CRANIUM, head_form
from game.forge.people.article import Article, details
from game.forge.people.dyes import (
    BRONZE,
    CLOTH,
    CREAM,
    DARK_LEATHER,
    GOLD,
    HEADCLOTH,
    STEEL,
    TRIM,
    between,
    dyed,
    hem_border,
    thread,
    woven,
)
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, distance_to, line
from game.forge.sculpt.patterns import TURNS, X, Y, Z, noise
from game.forge.sculpt.shapes import frame, union
from game.forge.sculpt.solids import band, beyond, box, curve, ellipsoid, loft, slab, tube

OVER_HAIR = 0.019
BROW = frame((0, 0.082, 0), turn=(-10, 0, 0))  # a hat's own space: level with its rim, and tipped back


def _on_brow(*pieces: Piece) -> list[Piece]:
    return [piece.placed(BROW) for piece in pieces]


def _oval(height: float, half_width: float, tilt: float) -> Floats:
    """Points right round the head, higher on the left by `tilt`."""
    turns = np.linspace(np.pi, 3 * np.pi, 13)
    return np.column_stack(
        (half_width * np.sin(turns), height + tilt * np.sin(turns), half_width * 1.22 * np.cos(turns))
    )


def _cap() -> list[Piece]:
    """Soft felt that slouches to one side, with a woven band."""
    crown = hat_crown([(0, 0.091), (0.035, 0.09), (0.07, 0.074), (0.1, 0.04)])
    slouch = ellipsoid((0.014, 0.074, -0.022), (0.096, 0.04, 0.11), turn=(-10, 0, -12))
    felt = union(crown, slouch, blend=0.015).roughened(0.004, (0.03, 0.06, 0.03))
    zigzag = between(Y - TURNS.waves(1 / 18) * 0.01, 0.006, 0.012)
    rim = strap(crown, band(0.012, 0.03), 0.004, [*woven(HEADCLOTH, "#c4bcac"), dyed(TRIM, zigzag)])
    return _on_brow(Piece(felt, woven(TRIM, "#c8c8c8")), rim)


def _wrap() -> list[Piece]:
    """A long cloth wound crosswise round a coloured cap, with its end hanging behind one ear."""
    crown = hat_crown([(0, 0.086), (0.05, 0.084), (0.085, 0.064), (0.108, 0.02)])
    pieces = [Piece(crown, woven(TRIM))]
    for height, width, tilt in (
        (0.012, 0.079, -0.012),
        (0.024, 0.086, 0.024),
        (0.046, 0.083, -0.022),
        (0.064, 0.068, 0.014),
    ):
        rise = Y - X * (tilt / width) - height
        creases = (rise + noise(0.05, seed=int(height * 1000)) * 0.007).waves(0.013)
        turn = curve(_oval(height, width, tilt), 0.021).displaced(creases * 0.003, 0.003)
        pieces.append(Piece(turn, [*woven(HEADCLOTH), dyed(TRIM, between(rise, 0.002, 0.007))]))
    tail = loft([(-0.11, 0.032, -0.128, -0.112), (-0.04, 0.028, -0.128, -0.1), (0.03, 0.016, -0.12, -0.09)])
    tail = tail.displaced(X.waves(0.02) * 0.003, 0.003).at((-0.012, 0, 0.012), turn=(0, -42, 0))
    return _on_brow(*pieces, Piece(tail, [*woven(HEADCLOTH), dyed(TRIM, between(Y, -0.1, -0.085))]))


def _headcloth() -> list[Piece]:
    """A cloth against the sun, falling to the shoulders from a woven band."""
    fall = loft(
        [
            (-0.125, 0.115, -0.128, 0.03),
            (-0.06, 0.108, -0.136, 0.055),
            (0.02, 0.102, -0.143, 0.09),
            (0.09, 0.09, -0.11, 0.108),
        ]
    )
    cloth = union(CRANIUM.grown(OVER_HAIR), fall, blend=0.008)
    pleats = abs((TURNS + noise(0.09) * 0.025).waves(1 / 9) - 0.5) * Y.ramp(0.1, -0.06) * -0.022
    cloth = cloth.displaced(pleats + noise((0.015, 0.05, 0.05)) * 0.002, limit=0.012)
    opening = box((0, -0.07, 0.12), (0.076, 0.162, 0.13), rounding=0.035)
    hem = beyond((0, -0.1, 0), (0, -1, 0.2))
    cloth = cloth.cut(opening, blend=0.006).cut(hem, blend=0.005)
    selvedge = dyed(
        TRIM, between(distance_to(hem, 0.05), 0.012, 0.024) | between(distance_to(hem, 0.05), 0.03, 0.034)
    )
    round_brow = slab((0, 0.108, 0), (0, 1, -0.18), 0.026)
    paint = [*woven(TRIM), thread(CREAM, line(round_brow, 0.002, offset=-0.006))]
    return [Piece(cloth, [*woven(HEADCLOTH), selvedge]), strap(cloth, round_brow, 0.004, paint)]


def _scarf() -> list[Piece]:
    """A kerchief, knotted under the hair at the nape, with a stitched edge."""
    behind = beyond((0, 0.112, 0.085), (0, 0.72, -0.69))
    knot_of_hair = ellipsoid((0, 0.016, -0.092), (0.058, 0.054, 0.05))
    cloth = union(CRANIUM.grown(OVER_HAIR - 0.003), knot_of_hair, blend=0.03)
    depth = distance_to(behind, 0.2) * -1
    gathers = (depth + noise(0.06) * 0.014).waves(0.026) * depth.ramp(0.02, 0.05) * 0.0035
    cloth = cloth.displaced(gathers, 0.004).clipped(behind, blend=0.004)
    point = loft(
        [
            (-0.17, 0.008, -0.145, -0.128),
            (-0.1, 0.05, -0.138, -0.108),
            (-0.04, 0.062, -0.132, -0.07),
            (0.02, 0.06, -0.13, -0.05),
        ]
    )
    point = point.displaced(X.waves(0.034) * 0.005, 0.005)
    sprigs = (X.waves(0.03) * Y.waves(0.03) * Z.waves(0.03)).ramp(0.45, 0.6)
    paint = [*woven(HEADCLOTH), dyed(TRIM, between(depth, 0.004, 0.02) | (sprigs * depth.ramp(0.03, 0.035)))]
    paint.append(thread(GOLD, between(depth, 0.009, 0.015) * X.waves(0.013).ramp(0.3, 0.5)))
    return [
        Piece(cloth, paint),
        Piece(point, [*woven(HEADCLOTH), dyed(TRIM, between(Y - abs(X) * 1.4, -0.17, -0.15))]),
    ]


def _hat() -> list[Piece]:
    """An official's: tall, fluted and flaring, with a badge."""
    crown = hat_crown([(0, 0.09), (0.05, 0.089), (0.14, 0.098), (0.152, 0.09), (0.158, 0.03)])
    crown = crown.displaced(TURNS.waves(1 / 20) * Y.ramp(0.03, 0.06) * Y.ramp(0.155, 0.14) * 0.004, 0.004)
    rim = strap(
        crown, band(0.016, 0.04), 0.005, [*woven(TRIM), *hem_border(-0.004, 0.04, repeats=20, colour=GOLD)]
    )
    badge = ellipsoid((0, 0.062, 0.113), (0.02, 0.024, 0.008))
    return _on_brow(
        Piece(crown, [*woven(TRIM), thread(GOLD, between(Y, 0.128, 0.135))]), rim, Piece(badge, BRONZE)
    )


def _helmet() -> list[Piece]:
    """A ribbed cone with a tuft, and a quilted curtain over the neck and ears."""
    bowl = hat_crown([(-0.004, 0.092), (0.035, 0.088), (0.075, 0.068), (0.11, 0.034), (0.135, 0.009)])
    ribs = strap(bowl, slab((0, 0, 0), (1, 0, 0), 0.018) | slab((0, 0, 0), (0, 0, 1), 0.02), 0.002, BRONZE)
    rivets = Layer("#d8bc78", between(Y, 0.005, 0.013) * TURNS.waves(1 / 24).ramp(0.7, 0.9), relief=0.002)
    rim = strap(bowl, band(0.009, 0.028), 0.004, [*BRONZE, rivets])
    tuft = curve(
        [(0, 0.135, 0), (0, 0.175, -0.012), (0, 0.172, -0.06), (0, 0.11, -0.1)], (0.008, 0.017, 0.019, 0.006)
    )
    tuft = tuft.roughened(0.003, (0.004, 0.03, 0.03), octaves=1)
    curtain = loft([(-0.115, 0.108, -0.156, 0.09), (-0.06, 0.1, -0.146, 0.1), (0, 0.091, -0.111, 0.105)])
    curtain = curtain.displaced(TURNS.waves(1 / 26) * 0.003, 0.003).cut(
        box((0, -0.1, 0.12), (0.2, 0.2, 0.095)), 0.008
    )
    curtain = curtain.cut(tube([(0, -0.2, 0.04), (0, -0.01, 0.04)], 0.062), 0.004)
    return _on_brow(Piece(bowl, STEEL), ribs, rim, Piece(tuft, woven(CLOTH)), Piece(curtain, DARK_LEATHER))


def _sculpt(pieces: Callable[[], list[Piece]], triangles: Sequence[int]) -> list[Form]:
    form = head_form(SCULPTED, pieces(), triangles)
    return [replace(form, cell=0.0035, pins={"chest": Y.ramp(-0.02, -0.05), "head": Y.ramp(-0.13, -0.01)})]


_HEADGEAR = {
    "cap": (_cap, (320, 100, 28)),
    "wrap": (_wrap, (560, 140, 32)),
    "headcloth": (_headcloth, (560, 150, 40)),
    "scarf": (_scarf, (460, 130, 36)),
    "hat": (_hat, (320, 90, 24)),
    "helmet": (_helmet, (560, 150, 40)),
}
_HEAD = CRANIUM.placed(head_space(SCULPTED))
ARTICLES = {
    name: Article(partial(_sculpt, *hat), details(288, 112, 32), [_HEAD]) for name, hat in _HEADGEAR.items()
}
