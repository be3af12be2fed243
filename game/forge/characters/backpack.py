"""The survivor's backpack, in the model's space: a canvas sack, a bedroll, a coil of rope and a mug."""

from game.forge.characters.clothing import buckle, strap
from game.forge.characters.paints import BRASS, ROPE, cloth, leather, metal, mud, plaid, seam, stitches
from game.forge.sculpt.folds import Fold, bunched, folded
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, line
from game.forge.sculpt.patterns import RADIUS, TURNS, Y, noise
from game.forge.sculpt.shapes import Shape, frame, union
from game.forge.sculpt.solids import above, band, below, box, ellipsoid, lathe, loft, ring, slab, tube

CANVAS = cloth("#b09a68", "#d2c090", "#5c5034", seed=4)
DARK_CANVAS = cloth("#6f7448", "#989a6a", "#3b3d24", seed=6)
HARNESS = leather("#613a20", "#9a6d42")
THREAD, HARNESS_THREAD = "#e0d2a4", "#b89868"
STRAP_X, STRAP_WIDTH = 0.078, 0.027
STRAPS = slab((STRAP_X, 0, 0), (1, 0, 0), STRAP_WIDTH).mirrored()
PINCH = inside(STRAPS, softness=0.03) * -0.008  # where they bite into the canvas
BLANKET = 0.017  # the thickness of one turn of the bedroll
SACK_SECTIONS = (
    (1.075, 0.11, -0.24, -0.12),
    (1.1, 0.142, -0.278, -0.1),
    (1.18, 0.15, -0.292, -0.1),
    (1.3, 0.14, -0.28, -0.11),
    (1.38, 0.132, -0.262, -0.11),
    (1.415, 0.11, -0.235, -0.11),
    (1.428, 0.06, -0.2, -0.13),
)


def backpack() -> Form:
    """The whole load, rigid on the chest."""
    sack, pouch = _sack(), _pouch()
    pieces = [
        *sack,
        *pouch,
        *_straps(sack[0].shape, pouch[0].shape),
        *_side_pocket(),
        *_bedroll(),
        _rope(),
        _mug(),
    ]
    return Form(pieces, ("chest",), cell=0.003, triangles=(1650, 520, 110), sharpness=1.3)


def _sack() -> list[Piece]:
    sags = bunched((0, 1.1, -0.18), (0, 1.3, -0.18), radius=0.13, count=14, seed=2, height=0.007)
    pulls = [
        Fold((STRAP_X, 1.3, -0.28), (x, 1.44, -0.24), (0, 0.4, -1), width=0.012, height=0.004)
        for x in (0.015, 0.15)
    ]
    stuffing = folded(sags) + folded(pulls).mirrored() + PINCH + noise(0.07, seed=3) * 0.009
    sack = loft(SACK_SECTIONS, squareness=0.7).displaced(stuffing, limit=0.014)
    gusset = seam(slab((0, 0, -0.12), (0, 0, 1), thickness=0.25), THREAD)
    flap = box((0, 1.4, -0.27), (0.126, 0.125, 0.2), rounding=0.05) | above(1.365)
    piping = Layer("#4d2f1a", line(flap, width=0.007).ramp(0.1, 0.4), gloss=0.4, relief=0.001)
    return [
        Piece(sack, [*CANVAS, *gusset, mud(top=1.16, bottom=1.02)]),
        strap(sack, below(1.115), 0.003, HARNESS, HARNESS_THREAD),
        strap(sack, flap, 0.007, [*DARK_CANVAS, piping, stitches(flap, THREAD, inset=0.012), *_badge()]),
    ]


def _pouch() -> list[Piece]:
    sags = folded(bunched((0, 1.13, -0.25), (0, 1.2, -0.25), radius=0.08, count=7, seed=5, height=0.003))
    pouch = box((0, 1.178, -0.29), (0.1, 0.066, 0.034), rounding=0.026).displaced(PINCH + sags, limit=0.007)
    flap = strap(pouch, box((0, 1.24, -0.3), (0.115, 0.045, 0.1), rounding=0.025), 0.004, DARK_CANVAS, THREAD)
    return [
        Piece(pouch, [*CANVAS, *seam(slab((0, 0, -0.28), (0, 0, 1), thickness=0.055), THREAD)]),
        flap,
        Piece(ellipsoid(flap.shape.on_back(0, 1.208), (0.008, 0.008, 0.005)), BRASS),
    ]


def _straps(sack: Shape, pouch: Shape) -> list[Piece]:
    load = union(sack.grown(0.006), pouch.grown(0.003), blend=0.03)
    straps = strap(load, STRAPS & above(1.09), 0.005, HARNESS, HARNESS_THREAD)
    buckles = [buckle(straps.shape.on_back(x, 1.3), (0, 0.2, -1), width=0.038) for x in (-STRAP_X, STRAP_X)]
    return [straps, Piece(union(*buckles), BRASS)]


def _badge() -> list[Layer]:
    """A sewn-on badge: a crescent moon on a night sky."""

    def disc(x: float, y: float, radius: float) -> Shape:
        return tube([(x, y, -0.35), (x, y, -0.24)], radius)

    return [
        Layer("#d8c48c", inside(disc(0, 1.335, 0.034)), relief=0.0012),
        Layer("#24384f", inside(disc(0, 1.335, 0.029)), relief=-0.0005),
        Layer("#f0dfa6", inside(disc(0.002, 1.335, 0.02) - disc(-0.008, 1.34, 0.017)), relief=0.0005),
    ]


def _side_pocket() -> list[Piece]:
    pocket = box((-0.152, 1.19, -0.19), (0.034, 0.075, 0.052), 0.027).roughened(0.004, 0.035)
    return [
        Piece(pocket, [*CANVAS, mud(top=1.16, bottom=1.05)]),
        strap(pocket, box((-0.16, 1.27, -0.19), (0.08, 0.05, 0.07), 0.03), 0.004, DARK_CANVAS, THREAD),
        Piece(ellipsoid((-0.19, 1.233, -0.19), (0.005, 0.008, 0.008)), BRASS),
    ]


def _bedroll() -> list[Piece]:
    """A blanket rolled about y, then laid across under the sack."""
    ties = band(-0.093, STRAP_WIDTH) | band(0.093, STRAP_WIDTH)
    pinched, loose_edge = inside(ties, softness=0.035) * -0.018, TURNS * 0.008
    roll = lathe([(-0.212, 0.055), (-0.2, 0.069), (0.2, 0.069), (0.212, 0.055)])
    roll = roll.displaced(pinched + loose_edge, limit=0.016).roughened(0.004, size=(0.025, 0.08, 0.025))
    ends = abs(Y).ramp(0.19, 0.2) * RADIUS.ramp(0.064, 0.056)
    spiral = (RADIUS * (1 / BLANKET) + TURNS).waves(1).ramp(0.6, 1)
    wool = [
        *cloth("#4a7a6c", "#74a08c", "#24484c", seed=8),
        *plaid("#1d3247", "#d6bc78", TURNS.waves(1 / 6), Y.waves(0.068)),
        Layer("#101a1e", ends * spiral * 0.9, relief=-0.003),
    ]
    pieces = [Piece(roll, wool), strap(roll, ties, 0.005, HARNESS, HARNESS_THREAD)]
    return [piece.placed(frame((0, 1.022, -0.218), turn=(0, 0, 88))) for piece in pieces]


def _rope() -> Piece:
    loops = (
        ring(0.074, thickness=0.0085).at((0.158, 1.225, -0.195), turn=(0, 0, 84)),
        ring(0.06, thickness=0.0085).at((0.162, 1.237, -0.195), turn=(0, 6, 84)),
        ring(0.08, thickness=0.0085).at((0.172, 1.217, -0.195), turn=(0, -5, 84)),
        ring(0.066, thickness=0.0085).at((0.178, 1.231, -0.195), turn=(0, 3, 84)),
    )
    lashing = ellipsoid((0.16, 1.295, -0.195), (0.028, 0.024, 0.016))
    core = ellipsoid((0.145, 1.225, -0.195), (0.012, 0.07, 0.07))
    hollow = Layer("#3a3220", inside(core.grown(0.001)))
    return Piece(union(*loops, lashing, core), [*ROPE, hollow])


def _mug() -> Piece:
    cup = lathe([(-0.038, 0.028), (-0.033, 0.033), (0.032, 0.035), (0.038, 0.038)])
    hollow = lathe([(0.012, 0.027), (0.05, 0.031)])
    handle = ring(0.019, 0.005).at((0.042, 0, 0), (90, 0, 0))
    tin = [*metal("#a9a9a0", "#6a5a44", 0.25), Layer("#241d1a", inside(hollow.grown(0.002)) * 0.8)]
    return Piece((cup - hollow) | handle, tin).placed(frame((-0.135, 1.135, -0.3), (-28, 0, 38)))
