"""The outfits by which a trader, an official, a guard and a herder are known at a glance."""

import numpy as np

from game.forge.characters.clothing import ragged, strap
from game.forge.characters.paints import ROPE
from game.forge.people.article import OUTFIT_DETAILS, Article
from game.forge.people.dyes import (
    BRONZE,
    CLOTH,
    CREAM,
    DARK_LEATHER,
    GOLD,
    SOOT,
    STEEL,
    TAN_LEATHER,
    TRIM,
    UNDYED,
    between,
    border,
    dyed,
    edging,
    hem_border,
    stripes,
    thread,
    woven,
)
from game.forge.people.limbs import booted, far_head, hands, sandalled
from game.forge.people.tailoring import (
    ANKLE,
    CALF,
    FOREARM,
    FULL,
    KNEE,
    ROLLED,
    WAIST,
    bag,
    belt,
    bracered,
    garment,
    gathered,
    open_front,
    open_neck,
    plain_body,
    pleats,
    sash,
    shoulders,
    sleeves,
    underside,
)
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, distance_to
from game.forge.sculpt.patterns import TURNS, Pattern, Y, blotches, noise
from game.forge.sculpt.shapes import union
from game.forge.sculpt.solids import above, band, below, curve, ellipsoid, lathe, loft, ring, slab, tube


def _waistcoat() -> list[Form]:
    """A trader's: a boldly striped waistcoat over a robe, with sleeves pushed up and a fat purse."""
    hem = CALF - 0.08
    body = gathered(plain_body(), hem, seed=4)
    front = open_front((0.05, 1.25), (0.11, 0.7))
    over = plain_body().grown(0.012) | (shoulders(0.008) & slab((0, 0, 0), (1, 0, 0), 0.33))
    over = over.displaced(Y.ramp(1.3, 0.8) * (pleats(9, 5) * 0.005 + 0.014), 0.03)
    over = over.clipped(above(0.76), 0.004).cut(front, 0.004)
    bold = [thread(CREAM, stripes(16, 0.22)), thread(SOOT, stripes(16, 0.04))]
    gathered_neck = lathe([(-0.04, 0.016), (-0.015, 0.013), (0.01, 0.024)])
    purse = union(ellipsoid((0, -0.075, 0), (0.046, 0.05, 0.034)), gathered_neck, blend=0.012)
    purse = purse.displaced(pleats(8, 1) * 0.003, 0.003).at((-0.04, WAIST - 0.045, 0.142))
    roll = Layer("#9a9a9a", Y.waves(0.025) * (Y - ROLLED).ramp(-0.06, -0.05) * 0.5, relief=-0.006)
    pieces = [
        Piece(body, [*woven(CLOTH), *open_neck(), *underside(hem)]),
        Piece(over, [*woven(TRIM), *bold, thread(GOLD, edging(front | below(0.76), 0.018))]),
        *sleeves([*woven(CLOTH), roll], ROLLED, cuff=0.053),
        sash(0.11, woven(UNDYED, "#b58a3e")),
        Piece(purse, TAN_LEATHER),
    ]
    return [garment(pieces, hem), *hands(FOREARM), *sandalled(hem), far_head()]


def _coat() -> list[Form]:
    """An official's: a long open coat with wide sleeves and gold borders, and a chain of office."""
    body = gathered(plain_body(), ANKLE, seed=6)
    front = open_front((0.045, 1.2), (0.095, 0))
    loose = loft([(0.2, 0.246, -0.2, 0.186), (0.9, 0.2, -0.158, 0.142), (1.28, 0.168, -0.124, 0.132)], 0.25)
    over = union(plain_body().grown(0.011), shoulders(0.007), loose, blend=0.006).displaced(
        Y.ramp(1.4, 0.7) * pleats(13, 6) * 0.014, 0.02
    )
    over = over.clipped(above(0.22), 0.004).cut(front, 0.004)
    facing = border(distance_to(front, 0.1), 0.045, Y.waves(0.036), GOLD)
    chest = plain_body().grown(0.013)
    links = [chest.on_front(x, y) for x, y in ((0, 1.27), (0.06, 1.31), (0.11, 1.39), (0.12, 1.445))]
    chain = curve(links, 0.008).mirrored().displaced(Y.waves(0.018) * 0.002, 0.002)
    seal = ellipsoid(links[0] - (0, 0.03, 0), (0.034, 0.034, 0.011))
    pieces = [
        Piece(body, [*woven(CLOTH), *underside(ANKLE)]),
        Piece(over, [*woven(TRIM), *hem_border(0.235, 0.07, 32, GOLD), *facing]),
        *sleeves([*woven(TRIM), *hem_border(FULL - 0.07, 0.06, 11, GOLD)], FULL, cuff=0.068, ease=0.005),
        sash(0.09, woven(UNDYED, "#94382e")),
        Piece(chain | seal, BRONZE),
    ]
    return [garment(pieces, ANKLE), *hands(), *sandalled(ANKLE), far_head()]


def _scales() -> list[Layer]:
    """Rows of plates, each row lapping the one below and set off from it by half a plate."""
    row = Y * (-1 / 0.042)
    column = Pattern(lambda points: TURNS(points) * 34 + np.floor(row(points)) / 2)
    down = Pattern(lambda points: row(points) % 1)
    across = Pattern(lambda points: np.abs(column(points) % 1 - 0.5) * 2)
    gaps = (across * across * across * 0.6 + down).ramp(0.85, 1.0) | across.ramp(0.8, 1)
    return [*STEEL, Layer("#45464a", ~down * 0.55), Layer("#2a2420", gaps * 0.9, gloss=0.1, relief=-0.0015)]


def _armour() -> list[Form]:
    """A guard's: steel scales over the town's red, with a skirt of straps and a baton."""
    body = gathered(plain_body(), KNEE, seed=8)
    shirt = (plain_body().grown(0.012) | shoulders(0.006)).clipped(above(0.94), 0.004)
    flaps = TURNS.waves(1 / 20).ramp(0.02, 0.2)
    kilt = plain_body(0.012).displaced(flaps * 0.008, 0.008).clipped(band(0.85, 0.24), 0.004)
    studs = Layer(GOLD, between(Y, 0.745, 0.77) * flaps, gloss=0.7, relief=0.002)
    scarf = ring(0.066, 0.02).roughened(0.004, (0.04, 0.008, 0.04)).at((0, 1.476, 0), turn=(20, 0, 0))
    bands = Layer(GOLD, Y.waves(0.05).ramp(0.88, 0.96), gloss=0.7, relief=0.003)
    pieces = [
        Piece(body, [*woven(CLOTH), *hem_border(KNEE + 0.015, 0.05, 34), *underside(KNEE)]),
        Piece(shirt, _scales()),
        Piece(kilt, [*TAN_LEATHER, Layer("#241810", ~flaps), studs]),
        Piece(scarf, woven(TRIM)).on("chest"),
        Piece(ellipsoid(shirt.on_front(0, 1.29), (0.048, 0.048, 0.012)), BRONZE),
        Piece(tube([(0.185, WAIST + 0.04, -0.05), (0.215, 0.74, -0.12)], (0.015, 0.02)), DARK_LEATHER),
        *belt(shirt),
        *sleeves([*DARK_LEATHER, bands], end=0.125, cuff=0.056, ease=0.011),
        *bracered(),
    ]
    return [garment(pieces, KNEE), *hands(), *booted(KNEE, "#5a5048"), far_head()]


def _fleece() -> list[Form]:
    """A herder's: a shaggy sheepskin over a tunic, with a rope belt and a scrip."""
    body = gathered(plain_body(), CALF, seed=9)
    tufts = noise((0.016, 0.034, 0.016), seed=2)
    loose = loft([(0.7, 0.218, -0.17, 0.155), (1.25, 0.172, -0.132, 0.138)], 0.25)
    skin = union(plain_body().grown(0.018), shoulders(0.011), loose, blend=0.01)
    skin = skin.clipped(ragged(above(0.8), 0.04, seed=1), 0.01)
    skin = skin.cut(open_front((0.04, 1.25), (0.1, 0.6)), 0.015).displaced(tufts * 0.008, 0.008)
    wool = [
        Layer("#bfae8c", gloss=0.04),
        Layer("#7a5c3e", blotches(0.2, cover=0.2, softness=0.4) * 0.7),
        Layer("#5c4830", tufts.ramp(0, -0.8) * 0.45),
        Layer("#dccfb2", noise((0.006, 0.02, 0.006), 3, 1).ramp(0, 0.8) * 0.4, relief=0.003),
    ]
    stripe = dyed(TRIM, between(Y - CALF, 0.04, 0.075))
    pieces = [
        Piece(body, [*woven(CLOTH), stripe, *open_neck(), *underside(CALF)]),
        Piece(skin, wool),
        strap(plain_body(), band(WAIST, 0.026), 0.013, ROPE),
        *sleeves(woven(CLOTH), FULL - 0.03, cuff=0.048),
        *bag((-0.13, 0.92, 0.145), turn=-30, size=0.8),
    ]
    return [garment(pieces, CALF), *hands(), *sandalled(CALF), far_head()]


ARTICLES = {
    "waistcoat": Article(_waistcoat, OUTFIT_DETAILS),
    "coat": Article(_coat, OUTFIT_DETAILS),
    "armour": Article(_armour, OUTFIT_DETAILS),
    "fleece": Article(_fleece, OUTFIT_DETAILS),
}
