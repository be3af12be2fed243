"""Everything below the neck, for townsfolk and the traveller. The town and its dress are invented."""

import numpy as np

from game.forge.characters.clothing import strap
from game.forge.people.article import OUTFIT_DETAILS, Article, details
from game.forge.people.dyes import (
    BRONZE,
    CLOTH,
    CREAM,
    GOLD,
    TRIM,
    UNDYED,
    between,
    border,
    dust,
    dyed,
    hem_border,
    stripes,
    thread,
    woven,
)
from game.forge.people.limbs import booted, far_head, hands, sandalled
from game.forge.people.tailoring import (
    ANKLE,
    FOREARM,
    FULL,
    KNEE,
    ROLLED,
    WAIST,
    bag,
    baldric,
    belt,
    bracered,
    garment,
    gathered,
    open_front,
    open_neck,
    plain_body,
    pleats,
    sash,
    sash_ends,
    shoulders,
    sleeves,
    underside,
)
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import distance_to
from game.forge.sculpt.patterns import TURNS, Pattern, X, Y, Z, noise
from game.forge.sculpt.shapes import Shape, union
from game.forge.sculpt.solids import above, beyond, curve, ellipsoid, loft, prism


def _tunic() -> list[Form]:
    """A worker's or a child's: to the knee, with two woven stripes and short sleeves."""
    body = gathered(plain_body(), KNEE, seed=1)
    round_hem = between(Y - KNEE, 0.03, 0.05) | between(Y - KNEE, 0.062, 0.07)
    lines = dyed(TRIM, between(abs(X), 0.092, 0.106) | round_hem)
    pieces = [
        Piece(body, [*woven(CLOTH), lines, *open_neck(), *underside(KNEE)]),
        *sleeves([*woven(CLOTH), dyed(TRIM, between(Y - ROLLED, -0.04, -0.02))], ROLLED, cuff=0.05),
        sash(0.055, woven(TRIM)),
        sash_ends(body),
    ]
    return [garment(pieces, KNEE), *hands(FOREARM), *sandalled(KNEE), far_head()]


def _robe() -> list[Form]:
    """Long and striped, with a broad sash."""
    body = gathered(plain_body(), ANKLE, seed=2)
    ticking = dyed(TRIM, stripes(22, width=0.16) * 0.8)
    pieces = [
        Piece(body, [*woven(CLOTH), ticking, *open_neck(), *underside(ANKLE)]),
        *sleeves([*woven(CLOTH), dyed(TRIM, stripes(8, width=0.16) * 0.8)], FULL, cuff=0.055),
        sash(0.1, woven(TRIM)),
        sash_ends(body),
    ]
    return [garment(pieces, ANKLE), *hands(), *sandalled(ANKLE), far_head()]


def _womans_body() -> Shape:
    bosom = ellipsoid((0.042, 1.272, 0.074), (0.088, 0.068, 0.064)).mirrored()
    return union(plain_body(-0.005), bosom, blend=0.04)


def _gown() -> list[Form]:
    """A townswoman's: embroidered at the yoke, cuffs and hem, with an apron."""
    body = gathered(_womans_body(), ANKLE, seed=3)
    from_neck = Pattern(lambda points: np.linalg.norm((points - (0, 1.49, 0)) * (1, 1, 0.8), axis=1))
    yoke = border(from_neck - 0.11, 0.045, TURNS.waves(1 / 22))
    hem = hem_border(ANKLE + 0.03, 0.07, repeats=30)
    apron = prism([(-0.1, WAIST), (-0.15, 0.46), (0.15, 0.46), (0.1, WAIST)], back=0, front=0.4)
    linen = [*woven(UNDYED, CREAM), *hem_border(0.49, 0.06, repeats=34), dyed(TRIM, between(Y, 0.57, 0.58))]
    pieces = [
        Piece(body, [*woven(CLOTH), *yoke, *hem, *open_neck(), *underside(ANKLE)]),
        strap(body, apron, 0.006, linen),
        *sleeves([*woven(CLOTH), *hem_border(FULL - 0.055, 0.045, repeats=9)], FULL, 0.052, ease=-0.004),
        sash(0.07, woven(TRIM)),
    ]
    return [garment(pieces, ANKLE), *hands(), *sandalled(ANKLE), far_head()]


def _shawl() -> list[Form]:
    """A plain gown under a fringed shawl, which falls to a point before and behind."""
    body = gathered(_womans_body(), ANKLE, seed=12)
    rise = Y - abs(X) * 1.1 - Z * 0.3 - 1.125  # above the shawl's edge
    swags = (rise + noise(0.09) * 0.018).waves(0.05) * 0.008
    shawl = union(_womans_body().grown(0.012), shoulders(0.01), blend=0.02).displaced(swags, 0.008)
    edge = beyond((0, 1.125, 0), (-1.1, 1, -0.3)).mirrored()
    shawl = shawl.clipped(edge, 0.004).cut(open_front((0.05, 1.44), (0.002, 1.31)), 0.008)
    fringe = thread(CREAM, rise.ramp(0.035, 0.03) * X.waves(0.012).ramp(0.3, 0.6))
    bands = dyed(TRIM, between(Y - ANKLE, 0.04, 0.09) | between(Y - ANKLE, 0.11, 0.125))
    pieces = [
        Piece(body, [*woven(CLOTH), bands, *open_neck(), *underside(ANKLE)]),
        Piece(shawl, [*woven(TRIM), fringe, thread(CREAM, between(rise, 0.055, 0.066))]),
        Piece(ellipsoid(shawl.on_front(0, 1.29), (0.018, 0.018, 0.009)), BRONZE),
        *sleeves(woven(CLOTH), FULL, cuff=0.044, ease=-0.004),
        sash(0.05, woven(UNDYED, "#a8946f")),
    ]
    return [garment(pieces, ANKLE), *hands(), *sandalled(ANKLE), far_head()]


def _cloak() -> list[Form]:
    """The traveller's: a hooded cloak, a satchel and boots. It is mostly seen from behind."""
    hem = KNEE + 0.07
    body = gathered(plain_body(), hem, seed=10)
    fall = loft([(0.62, 0.235, -0.22, 0), (1, 0.205, -0.18, 0.02), (1.41, 0.165, -0.118, 0.05)], 0.45)
    fall = fall.displaced(Y.ramp(1.42, 0.9) * pleats(15, 11) * 0.016, 0.02).clipped(above(0.68), 0.004)
    fall = fall.clipped(beyond((0, 1.3, -0.05), (0, 0.06, -1)), 0.01)
    swags = (Y - X * X * 3.2 + noise(0.08) * 0.016).waves(0.046) * 0.007
    cowl = union(plain_body().grown(0.012) & above(1.25), shoulders(0.012), blend=0.02)
    cowl = cowl.displaced(swags, 0.007).clipped(ellipsoid((0, 1.54, -0.04), (0.33, 0.24, 0.3)), 0.005)
    pieces = [
        Piece(body, [*woven(CLOTH), dyed(TRIM, between(Y - hem, 0.02, 0.035)), *underside(hem)]),
        Piece(fall, [*woven(TRIM), *hem_border(0.7, 0.07, repeats=34, colour=GOLD), dust(0.9, 0.6)]),
        Piece(cowl, woven(TRIM)),
        _hood(),
        Piece(ellipsoid((0, 1.415, 0.108), (0.021, 0.021, 0.01)), BRONZE),
        baldric(body),
        *belt(body),
        *bag((-0.165, 0.93, 0.1), turn=-48, size=0.9),
        *bracered(),
    ]
    return [garment(pieces, hem), *hands(), *booted(hem, "#6a6253"), far_head()]


def _hood() -> Piece:
    """Thrown back, with its lining turned out round the neck."""
    round_neck = [(0, 1.425, 0.088), (0.066, 1.465, 0.048), (0.084, 1.487, -0.03), (0.05, 1.478, -0.1)]
    rim = curve([*round_neck, (0, 1.455, -0.128)], (0.014, 0.018, 0.02, 0.023, 0.024)).mirrored()
    sack = loft([(1.22, 0.012, -0.178, -0.14), (1.32, 0.078, -0.19, -0.1), (1.44, 0.1, -0.148, -0.06)])
    creases = (Y - abs(X) * 0.9 + noise(0.06) * 0.014).waves(0.05) * 0.006
    lining = dyed(CLOTH, distance_to(rim, 0.02).ramp(0.009, 0.007))
    hood = union(rim, sack, blend=0.02).displaced(creases, 0.006)
    return Piece(hood, [*woven(TRIM), lining]).on("chest")


ARTICLES = {
    "tunic": Article(_tunic, OUTFIT_DETAILS),
    "robe": Article(_robe, OUTFIT_DETAILS),
    "gown": Article(_gown, OUTFIT_DETAILS),
    "shawl": Article(_shawl, OUTFIT_DETAILS),
    "cloak": Article(_cloak, details(1024, 288, 96)),  # always close to the camera
}
