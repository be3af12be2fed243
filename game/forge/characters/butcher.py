"""The master: a butcher stitched together from too much flesh, with bone bursting from his back."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from game.common.rig import SIDES, Proportions
from game.forge.characters.anatomy import LEG_CRACKS, LEGS, TRUNK, arm_space, bare_arm, foot_space
from game.forge.characters.clothing import boot, buckle, ragged, strap, trouser_leg, trousers
from game.forge.characters.flesh import BONE, blood, dead_skin, dipped, spatter, suture
from game.forge.characters.hands import claw, fist, hand_form
from game.forge.characters.heads import head_form
from game.forge.characters.paints import IRON, cloth, frayed, grime, leather, mud, seam, stitches
from game.forge.characters.props import cleaver
from game.forge.characters.recipe import Recipe
from game.forge.characters.skulls import Skull
from game.forge.sculpt.folds import Fold, folded, hanging
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, spot
from game.forge.sculpt.patterns import ALL, Pattern, X, Y, along, noise, veins
from game.forge.sculpt.shapes import Shape, union, unit, vector
from game.forge.sculpt.solids import (
    FRONT,
    above,
    below,
    beyond,
    box,
    curve,
    ellipsoid,
    lathe,
    loft,
    prism,
    slab,
    tube,
)

BODY = Proportions(
    ankle_height=0.125,
    shin=0.45,
    thigh=0.46,
    torso=0.9,
    neck=0.1,
    head=0.245,
    hip_width=0.36,
    shoulder_width=0.8,
    upper_arm=0.46,
    forearm=0.44,
    hand=0.18,
    heel=0.1,
    ball=0.185,
    toes=0.1,
)
TRUNK_SECTIONS = (
    (1.15, 0.27, -0.17, 0.24),
    (1.2, 0.3, -0.19, 0.27),
    (1.36, 0.29, -0.19, 0.28),
    (1.55, 0.32, -0.23, 0.22),
    (1.75, 0.35, -0.27, 0.17),
    (1.9, 0.28, -0.24, 0.09),
    (1.98, 0.12, -0.17, 0.02),
)
APRON_SECTIONS = (
    (0.5, 0.33, -0.1, 0.255),
    (0.9, 0.335, -0.16, 0.27),
    (1.2, 0.32, -0.19, 0.288),
    (1.36, 0.3, -0.19, 0.292),
    (1.55, 0.3, -0.2, 0.255),
    (1.7, 0.3, -0.2, 0.243),
)
APRON = ((-0.01, 0.3), (0.4, 0.3), (0.4, 1.25), (0.25, 1.33), (0.185, 1.48), (0.165, 1.66), (-0.01, 1.66))
SEAT = loft([(0.88, 0.16, -0.12, 0.1), (1.02, 0.29, -0.2, 0.16), (1.22, 0.285, -0.195, 0.18)], squareness=0.3)

TONES = ("#8f7970", "#b39e8a", "#543a48", "#3c2c44")
STRAPPING = leather("#33221a", "#654630")
EMBER, THREAD = "#ff5210", "#8c7048"


class Spike(NamedTuple):
    """A spike of bone."""

    root: Floats
    heading: tuple[float, float, float]
    length: float


def sculpt() -> list[Form]:
    """Every form of the butcher."""
    torso = bare_torso()
    pieces = [*_flesh(torso), *_apron(torso), *_manacles()]
    body = Form(pieces, (*TRUNK, "upper_arm", "forearm"), cell=0.006, triangles=(2750, 670, 180), drape=0.3)
    return [body, _legs(), _head(), *_hands(), cleaver(BODY)]


def bare_torso() -> Shape:
    """His trunk, with no arms, spikes or clothes."""
    chest = ellipsoid((0.165, 1.72, 0.125), (0.18, 0.125, 0.105), turn=(-15, 12, 12))
    yoke = tube([(0.06, 2.0, -0.1), (0.33, 1.9, -0.04)], radii=(0.1, 0.085))
    collarbone = curve([(0.04, 1.85, 0.1), (0.17, 1.875, 0.075), (0.33, 1.9, 0.02)], radii=0.024)
    blade = ellipsoid((0.18, 1.76, -0.2), (0.15, 0.17, 0.11), turn=(0, -15, -20))
    flank = ellipsoid((0.25, 1.56, -0.08), (0.11, 0.23, 0.14), turn=(0, 0, -20))
    loin = tube([(0.06, 1.26, -0.15), (0.07, 1.6, -0.18)], radii=0.06)
    fat = ellipsoid((0.24, 1.25, -0.01), (0.09, 0.075, 0.16))
    muscles = union(chest, yoke, collarbone, blade, flank, loin, fat, blend=0.018).mirrored()
    hump = ellipsoid((0.06, 1.92, -0.17), (0.22, 0.17, 0.16))
    return union(loft(TRUNK_SECTIONS, squareness=0.2), muscles, hump, blend=0.028)


def _flesh(torso: Shape) -> list[Piece]:
    arms = bare_arm(BODY, girth=2.25, muscle=2.55).placed(arm_space(BODY)).mirrored()
    hide = union(torso, arms, blend=0.022).roughened(depth=0.006, size=0.07).displaced(_sinews(), limit=0.01)
    spikes = _spikes(hide)
    horns = union(*(_horn(spike) for spike in spikes))
    swellings = union(*(ellipsoid(spike.root, 0.028 + 0.1 * spike.length) for spike in spikes))
    paint = [
        *_patchwork(),
        Layer("#6b2c34", inside(swellings.grown(0.02), softness=0.03) * 0.7),
        *blood(horns.grown(0.006), spread=0.016),
        *blood(tube([(0, 1.92, 0.1), (0, 1.72, 0.2)], radii=(0.07, 0.03)), spread=0.035),
        dipped(abs(X), start=0.84, end=1.1),
    ]
    bone = [*BONE, Layer("#4a1a12", inside(swellings, softness=0.12) * 0.9), grime(cover=0.3)]
    return [Piece(union(hide, swellings, blend=0.03), paint), Piece(horns, bone).on(*TRUNK, "upper_arm")]


def _patchwork() -> list[Layer]:
    """His own skin, and the green of somebody else's sewn over the right arm."""
    graft = ellipsoid((-0.52, 1.72, 0), (0.22, 0.24, 0.4)).roughened(depth=0.03, size=0.12)
    scar = ellipsoid((0.42, 1.55, -0.2), (0.3, 0.26, 0.26)).roughened(depth=0.03, size=0.12, seed=1)
    swollen_veins = abs(X).ramp(0.35, 0.55) * veins((0.09, 0.09, 0.07), width=0.1, seed=8)
    return [
        *dead_skin(*TONES, size=1.7),
        Layer("#6f8066", inside(graft, softness=0.002) * 0.6),
        Layer("#54405c", swollen_veins * 0.6, relief=0.005),
        *suture(graft | scar, spacing=0.034),
    ]


def _sinews() -> Pattern:
    """Fibres that fan over the chest, back and shoulders, and the rolls under the ribs."""
    fans = [
        Fold((0, y, z * 0.23), (0.44, 1.227 + y / 3, z * 0.15), (0.2, 0, z), width=0.014, height=-0.003)
        for z in (-1, 1)
        for y in (1.64, 1.73, 1.82)
    ]
    shoulder = [
        Fold((0.4, 1.98, z), (0.66, 1.72, z / 2), (0.6, 0.6, z * 8), width=0.015, height=-0.006)
        for z in (-0.12, -0.05, 0.05, 0.12)
    ]
    rolls = [
        Fold((0.32, y, 0.16), (0.32, y + 0.06, -0.2), (1, 0, 0), width=0.02, height=-0.009)
        for y in (1.27, 1.36, 1.45)
    ]
    return folded([*fans, *shoulder, *rolls]).mirrored()


def _spikes(hide: Shape) -> list[Spike]:
    def on_top(x: float, z: float) -> Floats:
        return hide.landing((x, 2.4, z), (0, -1, 0))

    return [
        Spike(on_top(0.29, -0.1), heading=(0.3, 1, -0.3), length=0.38),
        Spike(on_top(0.42, -0.02), heading=(0.6, 1, -0.1), length=0.3),
        Spike(on_top(0.53, 0), heading=(1, 0.8, 0), length=0.17),
        Spike(on_top(-0.25, -0.12), heading=(-0.35, 1, -0.4), length=0.3),
        Spike(on_top(-0.4, -0.04), heading=(-0.55, 1, -0.2), length=0.24),
        Spike(hide.on_back(0.02, 1.98), heading=(0, 0.9, -1), length=0.26),
        Spike(hide.on_back(-0.01, 1.84), heading=(0, 0.45, -1), length=0.22),
        Spike(hide.on_back(0.01, 1.7), heading=(0, 0.2, -1), length=0.16),
        Spike(hide.on_back(0, 1.57), heading=(0, 0, -1), length=0.1),
    ]


def _horn(spike: Spike) -> Shape:
    """A spike's shape: ringed like a horn, and curving in toward the head."""
    root, length, onward = spike.root, spike.length, unit(spike.heading) * spike.length
    bend = vector((-0.5 * onward[0], 0.15 * length, 0.2 * length))
    radii = (0.022 + 0.08 * length, 0.012 + 0.055 * length, 0.006)
    rings = (along(unit(spike.heading)) + noise(0.03) * 0.02).waves(0.035) * 0.0025
    horn = curve([root, root + onward * 0.55, root + onward + bend], radii)
    return horn.displaced(rings + noise(0.02) * 0.002, limit=0.004)


def _apron(torso: Shape) -> list[Piece]:
    falls = hanging((1.25, 0.3, 0.28), (0.6, 0.33, 0.26), count=17, seed=6, height=0.015)
    sags = [
        Fold((-0.26, y, 0.25), (0.26, y + 0.03, 0.25), (0, 0, 1), width=0.02, height=0.007, sag=0.05)
        for y in (1.32, 1.45, 1.56)
    ]
    drape = loft(APRON_SECTIONS, squareness=0.35).displaced(folded(falls + sags), limit=0.02)
    outline, hem = prism(APRON, back=0.04, front=0.5).mirrored(), ragged(above(0.62), depth=0.04, seed=3)
    # Solid where it lies on the belly, and a free sheet below.
    sheet = (drape.shell(0.02) | (drape & above(1.15))).clipped(outline & hem, blend=0.004)
    paint = [
        *cloth("#b5a684", "#d3c8a8", "#665434", seed=9),
        stitches(outline, "#3c2c1c", inset=0.016),
        frayed(hem),
        mud(top=0.95, bottom=0.45),
        grime(cover=0.26),
        *_slaughter(),
    ]
    dressed = union(torso, drape.grown(0.006) & outline & above(1.1), blend=0.02)
    return [Piece(sheet, paint).on("hips", "spine", "chest", "thigh"), *_harness(dressed)]


def _slaughter() -> list[Layer]:
    """The blood on the apron, with the print of somebody else's hand."""
    soaked = union(
        ellipsoid((0.02, 1.58, 0.25), (0.1, 0.11, 0.1)),
        ellipsoid((0.07, 1.36, 0.28), (0.06, 0.13, 0.1)),
        ellipsoid((0.17, 0.9, 0.25), (0.06, 0.16, 0.1)),
    )
    fingers = [
        box((x, y, 0.25), (0.006, 0.04, 0.15), turn=(0, 0, -x * 500))
        for x, y in ((-0.075, 0.02), (-0.045, 0.085), (-0.012, 0.1), (0.018, 0.097), (0.05, 0.08))
    ]
    handprint = union(box((0, 0, 0.25), (0.038, 0.038, 0.15), rounding=0.015), *fingers)
    return [
        *blood(soaked.roughened(depth=0.05, size=0.09), spread=0.04, size=(0.02, 0.16, 0.02)),
        *blood(handprint.at((-0.15, 0.98, 0), turn=(0, 0, 160)), spread=0.006, size=(0.008, 0.06, 0.008)),
        spatter(ALL * 0.9),
    ]


def _harness(dressed: Shape) -> list[Piece]:
    from_bib_to_belt = above(1.6) | (above(1.2) - FRONT.grown(0.05))
    cutter = slab((0.14, 1.65, 0), (1, -0.1, 0), thickness=0.055).mirrored() & from_bib_to_belt
    braces = strap(dressed, cutter, 0.014, STRAPPING, THREAD)
    belt = strap(
        dressed | SEAT.grown(0.006), slab((0, 1.19, 0), (0.06, 1, 0.12), 0.085), 0.014, STRAPPING, THREAD
    )
    buckles = union(
        buckle(braces.shape.on_front(0.14, 1.65), outward=(0.14, 0.1, 1), width=0.072).mirrored(),
        buckle(belt.shape.on_front(0.02, 1.155), outward=(0, 0, 1), width=0.11),
    )
    return [piece.on(*TRUNK) for piece in (braces, belt, Piece(buckles.grown(0.003), IRON))]


def _manacles() -> list[Piece]:
    profile = [
        (-0.052, 0.086),
        (-0.037, 0.086),
        (-0.032, 0.078),
        (0.033, 0.074),
        (0.038, 0.081),
        (0.053, 0.081),
    ]
    studs = [
        ellipsoid(0.076 * vector((np.cos(turn), 0, np.sin(turn))), 0.013)
        for turn in np.radians(range(0, 360, 45))
    ]
    manacle = union(lathe(profile), *studs).at((0, BODY.upper_arm + BODY.forearm - 0.078, 0))
    return [Piece(manacle, IRON).placed(arm_space(BODY, side)).on("forearm") for side in SIDES]


def _legs() -> Form:
    left, right = (trouser_leg(BODY, radius=0.158, hem=0.26, seed=seed, creases=0.01) for seed in (5, 6))
    hem = ragged(above(0.3), depth=0.03, seed=1)
    wear = [frayed(hem), grime(cover=0.3), mud(top=0.6, bottom=0.2)]
    sacking = [*cloth("#4d4740", "#736a5c", "#262120", seed=11), *seam(FRONT, THREAD), *wear]
    one_boot = boot(leather("#382a20", "#66503c"), top=0.27, width=1.38)
    pieces = [
        Piece(trousers(BODY, SEAT, left & below(1.15), right & below(1.15)) & hem, sacking),
        *(piece.placed(foot_space(BODY, side)) for side in SIDES for piece in one_boot),
    ]
    return Form(pieces, LEGS, cell=0.006, triangles=(700, 200, 64), sharpness=0.7, cracks=LEG_CRACKS)


def _head() -> Form:
    skull = Skull(gape=19, jowl=1.32, brow=1.4, neck=0.064, tusks=2.1, seed=2)
    sawn = beyond((0.02, 0.1, 0), (1, -0.25, 0.1)).roughened(depth=0.005, size=0.03)
    cracks = spot((0.036, 0.04, 0.08), radius=0.055).mirrored() * veins(0.022, width=0.12, seed=4)
    skin = [
        *dead_skin(*TONES),
        *suture(sawn, spacing=0.014, where=Y.ramp(0.065, 0.075)),
        Layer(EMBER, cracks, glow=0.4),
    ]
    return head_form(BODY, skull.pieces(skin, glow=EMBER), triangles=(1400, 270, 48), jaw=skull.jaw_mask())


def _hands() -> list[Form]:
    paint = [*dead_skin(*TONES), dipped(Y, start=-0.08, end=0.15)]
    closed, reaching = fist(thickness=1.2), claw(thickness=1.25, length=0.95)
    right = [Piece(reaching.flesh(), paint), Piece(reaching.talons(length=0.032), BONE)]
    return [
        hand_form(
            BODY, "left", [Piece(closed.flesh(), [*paint, closed.partings()])], triangles=(400, 80, 16)
        ),
        hand_form(BODY, "right", right, triangles=(550, 120, 22)),
    ]


RECIPE = Recipe(BODY, sculpt)
