"""The cuts that outfits share: a gathered body, sleeves, a neckline, a sash, a bag, and how a skirt is skinned."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from game.city.body.skeleton import SCULPTED
from game.common.rig import JOINTS, SIDES
from game.forge.characters.anatomy import TRUNK, arm_space
from game.forge.characters.clothing import strap
from game.forge.people.dyes import (
    BARE_SKIN,
    BRONZE,
    CLOTH,
    CREAM,
    DARK_LEATHER,
    TAN_LEATHER,
    TRIM,
    UNDYED,
    between,
    dust,
    thread,
    woven,
)
from game.forge.sculpt.folds import Fold, bunched, folded
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, Paint, distance_to, inside
from game.forge.sculpt.patterns import TURNS, Pattern, X, Y, noise
from game.forge.sculpt.shapes import Shape, frame, union, vector
from game.forge.sculpt.solids import above, band, below, box, ellipsoid, loft, prism, slab, tube

WAIST = 1.06
ELBOW, WRIST = SCULPTED.upper_arm, SCULPTED.upper_arm + SCULPTED.forearm
ROLLED, FULL = ELBOW + 0.06, WRIST - 0.028  # lengths of sleeve
FOREARM = WRIST - ROLLED
KNEE, CALF, ANKLE = 0.53, 0.33, 0.15  # heights for hems
SKIRT = ((0.1, 0.228, -0.172, 0.168), (0.5, 0.212, -0.156, 0.146), (0.9, 0.184, -0.138, 0.122))
BODICE = (
    (WAIST, 0.148, -0.098, 0.11),
    (1.13, 0.16, -0.11, 0.122),
    (1.27, 0.162, -0.116, 0.124),
    (1.36, 0.168, -0.112, 0.104),
    (1.42, 0.16, -0.096, 0.074),
    (1.452, 0.108, -0.08, 0.052),
    (1.48, 0.056, -0.064, 0.03),
)
NECKLINE = union(
    tube([(0, 1.485, -0.002), (0, 1.6, 0)], 0.056), prism([(-0.03, 1.47), (0, 1.375), (0.03, 1.47)], 0, 0.2)
)


def pleats(count: int, seed: int) -> Pattern:
    """Rounded ridges and sharp valleys that wander down a skirt, from about -1 to 1."""
    phase = TURNS * count + noise((0.1, 0.55, 0.1), seed, octaves=1) * 0.75
    return Pattern(lambda points: np.abs(np.sin(np.pi * phase(points))) ** 1.3 * 2 - 1.2)


def plain_body(ease: float = 0.0) -> Shape:
    """A garment from the neck to the ankles, with no folds, and `ease` wider than the closest."""
    return loft(
        [(y, half + ease, back - ease, front + ease) for y, half, back, front in (*SKIRT, *BODICE)], 0.25
    )


def gathered(body: Shape, hem: float, seed: int) -> Shape:
    """A body drawn in at the waist, hanging in folds from there to a hem."""
    falls = Y.ramp(WAIST, 0.55) * pleats(13, seed) * 0.013
    gathers = abs(Y - WAIST).ramp(0.24, 0.03) * pleats(27, seed + 1) * 0.0045
    pulls = [
        Fold(
            (0.17, y, z * 0.07), (0.02, y - 0.24, z * 0.12), (0.4, 0, z), width=0.015, height=0.006, sag=0.012
        )
        for z in (-1, 1)
        for y in (1.3, 1.39)
    ]
    body = union(body, shoulders(-0.003), blend=0.012)
    return body.displaced(falls + gathers + folded(pulls).mirrored(), limit=0.022).clipped(above(hem), 0.004)


def underside(hem: float) -> list[Layer]:
    """Dust on a hem, and the dark inside it."""
    return [dust(hem + 0.14, hem - 0.04), Layer("#484848", Y.ramp(hem + 0.003, hem + 0.001))]


def open_neck(colour: str = CREAM) -> list[Layer]:
    """A slit neckline, bound with trim, and the skin within it."""
    gap = distance_to(NECKLINE, 0.05)
    binding = Layer(mask=gap.ramp(0.022, 0.02), dye=TRIM, relief=0.002)
    skin = Layer(BARE_SKIN[0].colour, inside(NECKLINE), gloss=0.3, dye=BARE_SKIN[0].dye, relief=-0.004)
    return [binding, thread(colour, between(gap, 0.009, 0.013)), skin]


def sleeves(paint: Paint, end: float, cuff: float, ease: float = 0.0) -> list[Piece]:
    """Both sleeves, reaching `end` down the arm, where their radius is `cuff`. `paint` is in `arm_space`."""
    path = [(0.05, -0.055, -0.008), (0.014, 0.03, -0.002), (0.002, 0.14, 0), (0, max(end, ELBOW), 0)]
    plain = tube(path, vector((0.034, 0.052, 0.054, cuff)) + ease)
    pieces = []
    for seed, side in enumerate(SIDES):
        crumples = bunched(
            (0, 0.15, 0), (0, ELBOW + 0.12, 0), 0.054 + ease, count=9, seed=seed, height=0.0045
        )
        falls = Y.ramp(0.05, 0.4) * pleats(6, seed) * 0.004
        sleeve = plain.displaced(folded(crumples) + falls, limit=0.01).clipped(below(end), blend=0.004)
        hollow = Layer("#505050", Y.ramp(end - 0.002, end - 0.0005) * 0.9)
        pieces.append(Piece(sleeve, [*paint, hollow]).placed(arm_space(SCULPTED, side)))
    return [piece.on("collar", "upper_arm", "forearm") for piece in pieces]


def sash(width: float, paint: Paint) -> Piece:
    """Wound round the waist, and knotted on the left."""
    twists = (Y + X * 0.12 + noise((0.1, 0.03, 0.1)) * 0.012).waves(0.024)
    wound = plain_body(0.008).displaced(twists * 0.005, 0.005).clipped(band(WAIST, width), blend=0.008)
    knot = ellipsoid(wound.on_front(0.075, WAIST), (0.027, 0.024, 0.019)).roughened(0.003, 0.014)
    return Piece(wound | knot, paint)


def sash_ends(over: Shape) -> Piece:
    """Both ends of a sash of trim, hanging from its knot."""
    longer = prism([(0.06, WAIST), (0.035, 0.78), (0.088, 0.77), (0.095, WAIST)], 0, 0.3)
    shorter = prism([(0.07, WAIST), (0.102, 0.83), (0.15, 0.85), (0.095, WAIST)], 0, 0.3)
    bars = thread(CREAM, between(Y - X * 0.2, 0.775, 0.785) | between(Y - X * 0.2, 0.82, 0.828))
    return Piece(over.grown(0.009).clipped(longer | shorter, blend=0.004), [*woven(TRIM), bars])


def open_front(*edge: tuple[float, float]) -> Shape:
    """The cutter for a coat's neck and opening, whose left edge runs down through some points (x, y)."""
    left = [(0.062, 1.54), *edge]
    opening = prism([*left, *((-x, y) for x, y in reversed(left))], back=-0.02, front=0.4)
    return opening | tube([(0, 1.52, -0.008), (0, 1.6, 0)], 0.064)


def shoulders(ease: float) -> Shape:
    """What a cape must cover: the tops of both arms."""
    return tube([(0.08, 1.425, -0.01), (0.176, 1.396, -0.003)], vector((0.04, 0.052)) + ease).mirrored()


def bracered() -> list[Piece]:
    """Close sleeves that end in leather cuffs."""
    leather = Layer("#5e3e24", Y.ramp(0.395, 0.4), gloss=0.4, dye=UNDYED, relief=0.003)
    laces = Layer("#2c1c10", Y.ramp(0.4, 0.41) * Y.waves(0.035).ramp(0.85, 0.95), relief=0.002)
    return sleeves([*woven(CLOTH), leather, laces], FULL, cuff=0.04)


def belt(over: Shape) -> list[Piece]:
    """Leather, with a round bronze clasp."""
    leather = strap(over, band(WAIST, 0.05), 0.008, DARK_LEATHER, "#b59c70")
    return [leather, Piece(ellipsoid(leather.shape.on_front(0, WAIST), (0.03, 0.03, 0.009)), BRONZE)]


def bag(centre: ArrayLike, turn: float, size: float = 1.0) -> list[Piece]:
    """A leather bag with a flap, which faces `turn` degrees from the front and rides on the hips."""
    pouch = box((0, 0, 0), (0.095, 0.085, 0.032), rounding=0.03).roughened(0.003, 0.04)
    flap = ellipsoid((0, 0.07, 0.02), (0.13, 0.095, 0.2))
    pieces = [
        Piece(pouch, TAN_LEATHER),
        strap(pouch, flap, 0.005, DARK_LEATHER, "#c8ac7c"),
        Piece(ellipsoid((0, -0.005, 0.038), (0.013, 0.013, 0.007)), BRONZE),
    ]
    return [piece.placed(frame(centre, (-6, turn, 0), size)) for piece in pieces]


def baldric(over: Shape) -> Piece:
    """A strap from the left shoulder to the right hip."""
    cutter = slab((0.105, 1.46, 0), (0.86, -0.5, 0), 0.036) & above(0.95)
    return strap(over, cutter, 0.007, DARK_LEATHER, "#b59c70")


def garment(pieces: Sequence[Piece], hem: float) -> Form:
    """An outfit's body. Its skirt passes smoothly from one leg to the other, so that a stride cannot tear it."""
    skirt = Y.ramp(1.0, 0.7) * abs(X).ramp(0.36, 0.33)
    low, left = Y.ramp(0.62, 0.3), X.ramp(-0.125, 0.125)
    shares = {
        JOINTS.index(f"{bone}_{side}"): skirt * height * half
        for bone, height in (("thigh", ~low), ("shin", low))
        for side, half in (("left", left), ("right", ~left))
    }
    over_shoulder = Y.ramp(1.385, 1.43)  # stays with the collar bone, or a lowered arm would push up a peak
    for side, sign in SIDES.items():
        outward = X * sign
        shares[JOINTS.index(f"collar_{side}")] = (
            over_shoulder * outward.ramp(0.08, 0.13) * outward.ramp(0.25, 0.17)
        )
    corners = [(x * 0.16, hem, z * 0.12) for x in (-1, 1) for z in (-1, 1)]
    return Form(
        pieces,
        TRUNK,
        cell=0.0065,
        triangles=(2000, 520, 124),
        cracks=(2, 2, 4),
        anchors=corners,
        shares=shares,
    )
