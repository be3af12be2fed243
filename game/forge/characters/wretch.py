"""The random walker: a starved wretch in the rags of a shirt, with his ribs laid open and one boot gone."""

from dataclasses import replace

import numpy as np

from game.common.rig import Proportions
from game.forge.characters import anatomy
from game.forge.characters.anatomy import ARMS, LEG_CRACKS, LEGS, TRUNK, arm_space, foot_space, leg_space
from game.forge.characters.clothing import boot, ragged, sleeve, strap, trouser_leg, trousers
from game.forge.characters.flesh import BONE, GORE, HORN, blood, dead_skin, dipped, spatter
from game.forge.characters.hands import claw, hand_form
from game.forge.characters.heads import head_form, locks
from game.forge.characters.paints import ROPE, cloth, frayed, grime, hair, leather, mud, seam, stitches
from game.forge.characters.recipe import Recipe
from game.forge.characters.skulls import Skull
from game.forge.sculpt.folds import folded, hanging
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, spot, stain
from game.forge.sculpt.patterns import ALL, TURNS, X, Y, Z, along, blotches, noise
from game.forge.sculpt.shapes import Shape, union
from game.forge.sculpt.solids import (
    FRONT,
    above,
    below,
    beyond,
    box,
    curve,
    ellipsoid,
    loft,
    ring,
    slab,
    tube,
)

BODY = Proportions(
    torso=0.54,
    neck=0.11,
    head=0.195,
    hip_width=0.18,
    shoulder_width=0.36,
    upper_arm=0.31,
    forearm=0.29,
    hand=0.105,
)
TRUNK_SECTIONS = (
    (0.93, 0.135, -0.085, 0.07),
    (1.01, 0.128, -0.075, 0.062),
    (1.08, 0.1, -0.07, 0.04),
    (1.15, 0.122, -0.088, 0.085),
    (1.23, 0.14, -0.108, 0.108),
    (1.33, 0.142, -0.122, 0.098),
    (1.41, 0.135, -0.112, 0.06),
    (1.47, 0.055, -0.075, 0.025),
)
SHIRT_SECTIONS = (
    (0.78, 0.205, -0.135, 0.13),
    (1.0, 0.17, -0.118, 0.108),
    (1.2, 0.15, -0.116, 0.116),
    (1.33, 0.15, -0.135, 0.108),
    (1.42, 0.15, -0.12, 0.068),
    (1.485, 0.07, -0.082, 0.03),
)
RIB_SPACING = 0.036
RIB_TILT = (0, 1, 0.42)  # ribs fall from the spine to the breastbone
ARM = anatomy.bare_arm(BODY, girth=0.92, muscle=0.86)

TONES = ("#82936f", "#aab58f", "#5c4c5e", "#34443f")
SKIN = dead_skin(*TONES)
SHIRT = cloth("#4e607a", "#73849a", "#2c3038", seed=2)
STRIPE, THREAD = "#c2bca2", "#8c7b58"


def sculpt() -> list[Form]:
    """Every form of the wretch."""
    torso = _torso()
    pieces = [*_flesh(torso), _shirt(torso), _sleeve(), _noose()]
    body = Form(pieces, (*TRUNK, *ARMS), cell=0.004, triangles=(2250, 550, 132))
    return [body, _legs(), _head(), _hand("left", curl=1.15), _hand("right", curl=0.8)]


def _torso() -> Shape:
    trunk = loft(TRUNK_SECTIONS, squareness=0.15)
    over_belly = (Y + abs(X) * Z.ramp(0, 0.05) * 0.9).ramp(1.19, 1.22)
    cage = over_belly * Y.ramp(1.42, 1.33) * abs(X).ramp(0.008, 0.035)
    ribs = cage * (along(RIB_TILT).waves(RIB_SPACING) - 0.6) * 0.008
    hollow_belly = ellipsoid((0, 1.1, 0.125), (0.07, 0.115, 0.072))
    starved = trunk.displaced(ribs, limit=0.007).cut(hollow_belly, blend=0.02)
    spine = [ellipsoid(trunk.on_back(0, y), 0.012) for y in np.arange(1.02, 1.47, 0.033).tolist()]
    return union(starved, _shoulder_and_hip(trunk).mirrored(), *spine, blend=0.012)


def _shoulder_and_hip(trunk: Shape) -> Shape:
    across_chest = [trunk.on_front(x, y) for x, y in ((0.018, 1.405), (0.06, 1.415), (0.11, 1.42))]
    collarbone = curve([*across_chest, (0.17, 1.425, 0.005)], radii=(0.009, 0.007, 0.008, 0.012))
    slope = tube([(0.02, 1.475, -0.035), (0.17, 1.41, -0.012)], radii=(0.028, 0.032))
    blade = ellipsoid((0.08, 1.345, -0.103), (0.046, 0.068, 0.017), turn=(5, -26, -14))
    armpit_front = tube([(0.1, 1.33, 0.04), (0.2, 1.375, 0.008)], radii=(0.022, 0.018))
    armpit_back = tube([(0.11, 1.29, -0.05), (0.2, 1.37, -0.012)], radii=(0.025, 0.018))
    hip_bone = curve([(0.06, 0.985, 0.05), (0.105, 1.025, 0.03), (0.1, 1.03, -0.04)], radii=0.013)
    return union(collarbone, slope, blade, armpit_front, armpit_back, hip_bone, blend=0.012)


def _flesh(torso: Shape) -> list[Piece]:
    gash = ellipsoid((0.105, 1.215, 0.09), (0.07, 0.085, 0.065)).roughened(depth=0.012, size=0.03)
    bite = ellipsoid((-0.03, 0.2, 0.02), (0.022, 0.04, 0.024)).roughened(depth=0.006, size=0.015)
    wounds = gash | bite.placed(arm_space(BODY))
    skin = union(torso, ARM.placed(arm_space(BODY)).mirrored(), blend=0.025)
    skin = skin.cut(wounds - torso.grown(-0.022), blend=0.004)
    down_belly = tube([(0.1, 1.15, 0.07), (0.08, 1.02, 0.06)], radii=0.018)
    down_chest = tube([(0, 1.46, 0.05), (0.005, 1.33, 0.1)], radii=(0.03, 0.012))
    laid_open = inside(wounds.grown(0.002), softness=0.002)
    paint = [
        *SKIN,
        *blood(union(wounds, down_belly, down_chest), spread=0.018),
        *(replace(layer, mask=laid_open * layer.mask) for layer in GORE),
        dipped(abs(X), start=0.5, end=0.72),
    ]
    rib_planes = union(*(slab((0, rib * RIB_SPACING, 0), RIB_TILT, thickness=0.016) for rib in range(32, 38)))
    ribs = torso.grown(-0.009).shell(0.014).clipped(rib_planes, blend=0.006) & gash.grown(0.006)
    smeared = Layer("#5a2418", blotches(0.02, cover=0.5, softness=0.6) * 0.8)
    return [Piece(skin, paint), Piece(ribs, [*BONE, smeared])]


def _stripes(count: int) -> Layer:
    return Layer(STRIPE, TURNS.waves(1 / count).ramp(0.6, 0.8) * 0.65)


def _shirt(torso: Shape) -> Piece:
    """What is left of it hangs from the right shoulder."""
    folds = folded(hanging((1.3, 0.15, 0.12), (0.95, 0.16, 0.11), count=14, seed=3, height=0.012))
    loose = loft(SHIRT_SECTIONS, squareness=0.25).displaced(folds, limit=0.016)
    whole = union(loose, torso.grown(0.006) & above(1.3), blend=0.01)
    front, back = beyond((-0.05, 1.3, 0), (-1, -0.06, 0)), beyond((0.02, 1.27, 0), (-1, -0.45, 0)) - FRONT
    hem, hole = beyond((0, 0.96, 0), (-0.65, 1, 0)), ellipsoid((-0.05, 1.19, -0.12), (0.05, 0.065, 0.07))
    remnant = ragged(((front | back) & hem) - hole, depth=0.03, seed=1)
    pocket = box((-0.105, 1.29, 0.1), (0.03, 0.036, 0.06), rounding=0.008)
    paint = [
        *SHIRT,
        _stripes(34),
        frayed(remnant, STRIPE),
        *seam(pocket, THREAD),
        grime(cover=0.3),
        mud(top=1.1, bottom=0.8),
        *blood(ellipsoid((-0.05, 1.36, 0.1), (0.04, 0.08, 0.06)), spread=0.025),
        spatter(ALL * 0.7),
    ]
    return Piece(whole & remnant, paint).on(*TRUNK, "thigh")


def _sleeve() -> Piece:
    remnant = ragged(below(0.27), depth=0.022, seed=2)
    whole = union(sleeve(BODY, radius=0.054, seed=3), ARM.grown(0.006), blend=0.008)
    paint = [*SHIRT, _stripes(13), frayed(remnant, STRIPE), grime(cover=0.3), spatter(ALL * 0.7)]
    return Piece(whole & remnant, paint).placed(arm_space(BODY, "right"))


def _noose() -> Piece:
    """He was cut down, but nobody untied him."""
    loop = ring(0.062, thickness=0.01).at((0, 1.462, -0.012), turn=(27, 0, 0))
    knot = tube([(0.012, 1.43, 0.066), (0.02, 1.385, 0.092)], radii=0.017)
    end = curve([(0.02, 1.385, 0.092), (0.02, 1.33, 0.106), (0.005, 1.27, 0.114), (0, 1.2, 0.112)], 0.009)
    return Piece(union(loop, knot, end), [*ROPE, grime(cover=0.5)]).on("chest")


def _legs() -> Form:
    shins = anatomy.bare_leg(BODY, girth=0.92).placed(leg_space(BODY)).mirrored()
    bare = union(shins, anatomy.bare_foot().placed(foot_space(BODY)), blend=0.01)
    grazes = ellipsoid((0.09, 0.36, 0.03), 0.015) | ellipsoid((-0.09, 0.5, 0.05), 0.015)
    pieces = [
        *_trousers(),
        Piece(bare, [*SKIN, *blood(grazes, spread=0.014), mud(top=0.25, bottom=-0.05)]),
        *(piece.placed(foot_space(BODY, "right")) for piece in boot(leather("#35271c", "#66513a"), top=0.15)),
    ]
    return Form(pieces, LEGS, cell=0.004, triangles=(1200, 310, 100), sharpness=0.85, cracks=LEG_CRACKS)


def _trousers() -> list[Piece]:
    seat = loft([(0.84, 0.1, -0.06, 0.05), (0.91, 0.15, -0.098, 0.074), (0.99, 0.14, -0.088, 0.078)], 0.3)
    left, right = (trouser_leg(BODY, radius=0.078, hem=0.12, seed=seed, creases=0.006) for seed in (0, 1))
    right_shin = box((-0.2, 0.4, 0), (0.2, 0.22, 0.3))
    knee_hole = ellipsoid((-0.09, 0.5, 0.07), (0.045, 0.06, 0.05))
    remnant = ragged((above(0.4) | right_shin) - knee_hole, depth=0.03, seed=0)
    fly = box((0, 0.95, 0.1), (0.014, 0.09, 0.06), rounding=0.012)
    patch = box((-0.1, 0.72, 0.07), (0.035, 0.045, 0.05), rounding=0.006, turn=(0, 0, 12))
    paint = [
        *cloth("#544634", "#7d6e50", "#282016", seed=5),
        *seam(FRONT, THREAD),
        *seam(fly, THREAD),
        Layer("#4f5a52", inside(patch), relief=0.0012),
        stitches(patch, "#b3a27a", inset=0.003),
        frayed(remnant, THREAD),
        grime(cover=0.3),
        mud(top=0.45, bottom=0.1),
        *blood(tube([(0.085, 0.98, 0.07), (0.1, 0.8, 0.08)], radii=(0.025, 0.008)), spread=0.02),
    ]
    belt = strap(seat, slab((0, 0.975, 0), (0.08, 1, 0), 0.026), 0.009, leather("#2c1e14", "#5a4228"))
    return [Piece(trousers(BODY, seat, left, right) & remnant, paint), belt]


def _head() -> Form:
    skull = Skull(gape=21, twist=5, jowl=0.94, neck=0.034, seed=1)
    scalped = ellipsoid((0.045, 0.135, 0.04), (0.032, 0.035, 0.042)).roughened(depth=0.008, size=0.016)
    stubble = (spot((-0.03, 0.1, -0.08), radius=0.13) + noise((0.002, 0.03, 0.002)) * 0.5).ramp(0.2, 0.8)
    skin = [
        *dead_skin(*TONES, size=0.6),
        *blood(scalped, spread=0.008, size=(0.006, 0.05, 0.006)),
        Layer("#cfc19a", stain(scalped.grown(-0.006), spread=0.003, size=0.01), gloss=0.45, relief=-0.001),
        Layer("#2b2a26", stubble * Z.ramp(0.04, 0) * 0.8),
    ]
    lank = union(
        locks((140, 225), count=8, top=0.1, end=-0.03, radius=0.0055, seed=5),
        locks((200, 285), count=9, top=0.135, end=-0.01, radius=0.005, seed=6),
        locks((300, 325), count=3, top=0.15, end=0.065, radius=0.004, seed=8),
    )
    pieces = [*skull.pieces(skin, glow="#d2e83c"), Piece(lank, hair("#2b2a26", "#66645a", "#121110"))]
    return head_form(BODY, pieces, triangles=(1610, 320, 66), jaw=skull.jaw_mask())


def _hand(side: str, curl: float) -> Form:
    hand = claw(thickness=0.8, length=1.15, curl=curl)
    knuckles = Layer(TONES[1], inside(hand.knuckles(), softness=0.004) * 0.5)
    paint = [*SKIN, knuckles, dipped(Y, start=-0.06, end=0.17)]
    pieces = [Piece(hand.flesh(), paint), Piece(hand.talons(length=0.022), HORN)]
    return hand_form(BODY, side, pieces, triangles=(470, 110, 26))


RECIPE = Recipe(BODY, sculpt)
