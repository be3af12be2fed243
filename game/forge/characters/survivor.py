"""The survivor: a traveller in a felt hat and a fleece-collared coat, with a lantern and a fire axe."""

from dataclasses import replace

from game.common.rig import Proportions
from game.forge.characters import props
from game.forge.characters.anatomy import LEGS, TRUNK, arm_space, leg_space
from game.forge.characters.backpack import HARNESS, HARNESS_THREAD, backpack
from game.forge.characters.clothing import (
    boot,
    buckle,
    buttons,
    hat_brim,
    hat_crown,
    sleeve,
    strap,
    trouser_leg,
)
from game.forge.characters.faces import beard, complexion, living_eyes, living_face
from game.forge.characters.hands import fist, hand_form
from game.forge.characters.heads import CRANIUM, head_form, locks
from game.forge.characters.paints import BRASS, cloth, grime, hair, knit, leather, mud, seam, stitches
from game.forge.characters.recipe import DETAILS, Recipe
from game.forge.sculpt.folds import Fold, bunched, folded, hanging
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside
from game.forge.sculpt.patterns import Y, Z, blotches, noise
from game.forge.sculpt.shapes import Shape, frame, union
from game.forge.sculpt.solids import (
    FRONT,
    above,
    band,
    below,
    beyond,
    box,
    curve,
    ellipsoid,
    lathe,
    loft,
    prism,
    ribbon,
    slab,
    tube,
)

BODY = Proportions(neck=0.1, head=0.18, hand=0.098, hip_width=0.2, shoulder_width=0.39)
HEM, WAIST, YOKE = 0.745, 1.04, 1.345  # heights on the coat
COAT_SECTIONS = (
    (HEM, 0.222, -0.152, 0.15),
    (0.9, 0.203, -0.146, 0.138),
    (WAIST, 0.166, -0.112, 0.122),
    (1.13, 0.176, -0.12, 0.134),
    (1.28, 0.188, -0.13, 0.143),
    (1.39, 0.19, -0.118, 0.112),
    (1.45, 0.165, -0.095, 0.072),
    (1.495, 0.07, -0.07, 0.05),
)

SKIN, FLUSH, HAIR, THREAD = "#c79673", "#b86850", "#4d2f1c", "#e3b27a"
OILSKIN = [*cloth("#b4552a", "#d68a50", "#5e2a16"), Layer(gloss=0.27)]
UNDYED_WOOL = ("#8f8060", "#ad9f7e", "#524733")
FLEECE = [
    Layer("#b89c70", gloss=0.04),
    Layer("#dcc59a", noise(0.005, seed=3).ramp(-0.6, 0.5), relief=0.0016),
    Layer("#70593a", blotches(0.05, cover=0.25) * 0.35),
]


def sculpt() -> list[Form]:
    """Every form of the survivor."""
    limbs = [_leg("left", seed=0), _leg("right", seed=7), _glove("left"), _glove("right")]
    return [_coat(), _head(), *limbs, backpack(), props.lantern(BODY), props.axe(BODY)]


def _coat() -> Form:
    body = _coat_body()
    panels = [slab((0, 0, 0), (1, 0, 0), thickness=0.25), FRONT, above(HEM + 0.028), above(YOKE)]
    seams = [layer for panel in panels for layer in seam(panel, THREAD)]
    underside = Layer("#1d110c", Y.ramp(HEM + 0.003, HEM + 0.001))
    pieces = [
        Piece(body, [*OILSKIN, *seams, grime(cover=0.16), mud(top=0.82, bottom=0.62), underside]),
        *_fastenings(body),
        *_shoulder_straps(body),
        *_sleeve("left", seed=10),
        *_sleeve("right", seed=20),
        _collar(),
        _scarf(),
    ]
    return Form(pieces, (*TRUNK, "thigh"), cell=0.004, triangles=(2120, 660, 168), drape=0.16)


def _coat_body() -> Shape:
    pulls = [
        Fold((0.19, y, z * 0.07), (0.05, y - 0.2, z * 0.13), (0.5, 0, z), width=0.016, height=0.009, sag=0.01)
        for z in (-1, 1)
        for y in (1.22, 1.29, 1.36)
    ]
    skirt = hanging((WAIST + 0.05, 0.16, 0.12), (HEM, 0.225, 0.16), count=9, seed=1, height=0.011)
    gathers = hanging((WAIST + 0.13, 0.18, 0.135), (WAIST, 0.17, 0.125), count=24, seed=2, height=0.005)
    folds = folded(skirt + gathers) + folded(pulls).mirrored()
    vent = prism([(-0.022, HEM - 0.02), (0.022, HEM - 0.02), (0, 0.93)], back=-0.2, front=-0.13)
    return loft(COAT_SECTIONS, squareness=0.35).displaced(folds, limit=0.014).cut(vent, blend=0.004)


def _fastenings(body: Shape) -> list[Piece]:
    """The buttoned front, the belt and the pockets."""
    placket = strap(body, box((0.005, 1.08, 0.15), (0.026, 0.335, 0.1)), 0.005, OILSKIN, THREAD)
    belt = strap(body, band(WAIST, 0.044), 0.008, leather("#54361f", "#85603a"), HARNESS_THREAD)
    pockets = box((0.135, 0.875, 0.12), (0.055, 0.065, 0.09), rounding=0.02).mirrored()
    flaps = box((0.135, 0.935, 0.12), (0.06, 0.024, 0.1), rounding=0.012).mirrored()
    return [
        placket,
        belt,
        strap(body, pockets, 0.006, OILSKIN, THREAD),
        strap(body, flaps, 0.011, OILSKIN, THREAD),
        Piece(buttons(placket.shape, [(0.005, y) for y in (0.86, 0.96, 1.13, 1.22)], radius=0.011), BRASS),
        Piece(buckle(belt.shape.on_front(0, WAIST), outward=(0, 0, 1), width=0.054), BRASS),
    ]


def _shoulder_straps(body: Shape) -> list[Piece]:
    """The backpack's straps belong to the coat, so that they bend with the shoulders."""
    shoulders = tube([(0.11, 1.455, -0.01), (0.183, 1.41, 0)], radii=(0.038, 0.064)).mirrored()
    down_chest = box((0.139, 1.4, 0.14), (0.021, 0.2, 0.16))
    to_pack = slab((0.139, 1.5, -0.02), (1, 0, -0.55), 0.038) & box((0, 1.5, -0.12), (0.3, 0.13, 0.1))
    under_arm = slab((0.14, 1.22, 0), (0.7, 1, 0), 0.03) & beyond((0.125, 0, 0), (1, 0, 0))
    cutter = union(down_chest, to_pack, under_arm).mirrored()
    straps = strap(union(body, shoulders, blend=0.01), cutter, 0.009, HARNESS, HARNESS_THREAD)
    buckles = buckle(straps.shape.on_front(0.138, 1.27), outward=(0.45, 0, 1), width=0.046).mirrored()
    return [straps, Piece(buckles, BRASS)]


def _sleeve(side: str, seed: int) -> list[Piece]:
    elbow, wrist = BODY.upper_arm, BODY.upper_arm + BODY.forearm
    arm = sleeve(BODY, radius=0.064, seed=seed, creases=0.0068) & below(wrist - 0.05)
    armhole = seam(above(0.015), THREAD)
    back_seam = seam(beyond((0, 0, 0), (1, 0, 0.4)), THREAD, where=Z.ramp(0, -0.01))
    elbow_patch = ellipsoid((0, elbow, -0.06), (0.042, 0.07, 0.05))
    cuff = lathe([(wrist - 0.085, 0.057), (wrist - 0.03, 0.052)]).roughened(depth=0.002, size=0.03)
    jumper = lathe([(wrist - 0.04, 0.04), (wrist + 0.002, 0.034)])
    pieces = [
        Piece(arm, [*OILSKIN, *armhole, *back_seam]),
        strap(arm, elbow_patch, 0.003, HARNESS, HARNESS_THREAD),
        Piece(cuff, [*HARNESS, stitches(band(wrist - 0.0575, 0.055), THREAD)]),
        Piece(jumper, knit(*UNDYED_WOOL, ribs=24)),
    ]
    return [piece.placed(arm_space(BODY, side)).on("collar", "upper_arm", "forearm") for piece in pieces]


def _collar() -> Piece:
    """A deep shawl of fleece: a roll round the neck, and the edge that falls on the shoulders."""
    roll = [(0, 1.512, -0.082), (0.062, 1.508, -0.062), (0.09, 1.505, 0.004), (0.086, 1.44, 0.078)]
    fall = [(0, 1.468, -0.108), (0.08, 1.476, -0.088), (0.118, 1.488, -0.002), (0.108, 1.432, 0.085)]
    shawl = union(
        curve([*roll, (0.055, 1.375, 0.125), (0.02, 1.32, 0.142)], (0.022, 0.022, 0.022, 0.02, 0.017, 0.009)),
        curve([*fall, (0.07, 1.36, 0.124)], (0.018, 0.018, 0.017, 0.015, 0.01)),
        blend=0.03,
    )
    return Piece(shawl.mirrored().roughened(depth=0.0022, size=0.012), FLEECE).on("chest")


def _scarf() -> Piece:
    """Wound and knotted, with one end thrown over the right shoulder, where the camera sees it."""
    wraps = folded(bunched((0, -0.035, 0), (0, 0.03, 0), radius=0.075, count=10, seed=4))
    wound = lathe([(-0.05, 0.06), (-0.02, 0.077), (0.02, 0.078), (0.042, 0.062)])
    wound = wound.displaced(wraps, limit=0.008).at((0, 1.525, 0), turn=(26, 0, 0))
    knot = ellipsoid((0.004, 1.462, 0.08), (0.036, 0.03, 0.028))
    short_end = [(-0.022, 1.452, 0.088), (-0.028, 1.38, 0.133), (-0.03, 1.3, 0.156)]
    long_end = [(-0.04, 1.54, -0.05), (-0.085, 1.52, -0.09), (-0.125, 1.46, -0.112), (-0.142, 1.38, -0.118)]
    ends = (
        ribbon(short_end, across=(0.04, 0.004, -0.004), thickness=0.018),
        ribbon([*long_end, (-0.146, 1.29, -0.116)], across=(-0.039, 0, 0.016), thickness=0.018),
    )
    stripes = Layer("#5a2a1c", Y.waves(0.03).ramp(0.6, 0.7) * Y.ramp(1.37, 1.365) * 0.8)
    wool = [*knit("#dcae34", "#f0cc5c", "#7a571a", ribs=70), stripes]
    return Piece(union(wound, knot, *ends, blend=0.005), wool).on("chest", "neck")


def _leg(side: str, seed: int) -> Form:
    denim = [
        *cloth("#414b55", "#727b7e", "#262d38", seed),
        *seam(FRONT, "#b79b68"),
        mud(top=0.48, bottom=0.2),
    ]
    leg = trouser_leg(BODY, radius=0.088, hem=0.28, seed=seed, creases=0.006) & below(0.84)
    sock = lathe([(0.255, 0.062), (0.265, 0.066), (0.3, 0.069), (0.308, 0.064)]).at((0, 0, -0.005))
    pieces = [
        Piece(leg, denim),
        Piece(sock, knit(*UNDYED_WOOL, ribs=36)),
        *boot(leather("#52341f", "#85613d"), top=0.27, width=1.08),
    ]
    place = leg_space(BODY, side)
    return Form(pieces, LEGS, cell=0.004, triangles=(540, 190, 56), placement=place, sharpness=0.85)


def _glove(side: str) -> Form:
    """A fist in a fingerless glove."""
    hand = fist(thickness=1.06)
    flesh = hand.flesh()
    back, thumb_root = beyond((0.019, 0, 0), (-1, 0, 0)), ellipsoid(hand.digits[4][1], 0.024)
    covered = union(back, below(0.05), thumb_root) & below(0.106)
    skin = [Layer(SKIN, gloss=0.33), Layer(FLUSH, inside(hand.knuckles(), 0.005) * 0.6), hand.partings()]
    hide = [*leather("#40301f", "#7d6242"), Layer(gloss=0.3), *seam(below(0.008), HARNESS_THREAD)]
    pieces = [Piece(flesh, skin), strap(flesh, covered, 0.0016, hide)]
    return hand_form(BODY, side, pieces, triangles=(400, 110, 20))


def _head() -> Form:
    face = Piece(living_face(), [*complexion(SKIN, FLUSH, brows="#35200f"), beard(HAIR)])
    pieces = [face, living_eyes(iris="#55705c"), _hair(), *_hat()]
    return head_form(BODY, pieces, triangles=(1450, 400, 84))


def _hair() -> Piece:
    scalp = CRANIUM.grown(0.004).clipped(beyond((0, 0.058, 0.02), (0, 0.8, -0.6)), blend=0.01)
    nape = locks((112, 248), count=17, top=0.1, end=-0.012, radius=0.011, seed=1)
    upper_layer = locks((100, 260), count=18, top=0.1, end=0.025, radius=0.014, seed=2)
    sideburns = locks((66, 82), count=3, top=0.1, end=0.026, radius=0.007, seed=3).mirrored()
    forelock = curve([(-0.016, 0.112, 0.078), (0, 0.096, 0.092), (0.02, 0.08, 0.094)], (0.009, 0.007, 0.002))
    fringe = [forelock.at((0, 0, 0), turn=(0, bearing, 0)) for bearing in (-12, 0, 11, 22)]
    under_hat = beyond((0, 0.092, 0), (0, -1, 0.12))
    return Piece(
        union(scalp, nape, upper_layer, sideburns, *fringe) & under_hat, hair(HAIR, "#8a5a32", "#22130a")
    )


def _hat() -> list[Piece]:
    crease = ellipsoid((0, 0.105, 0), (0.026, 0.03, 0.085))
    pinch = ellipsoid((0.07, 0.074, 0.066), (0.028, 0.028, 0.04)).mirrored()
    crown = hat_crown([(0, 0.085), (0.04, 0.081), (0.075, 0.072), (0.09, 0.058), (0.095, 0.03)])
    crown = crown.cut(crease | pinch, blend=0.018)
    brim, edge = hat_brim(inner=0.085, width=0.058, curl=0.018, droop=0.012)
    felt = [*cloth("#66533c", "#917c5c", "#382c1e", seed=5), stitches(edge, "#b59c70", inset=0.008)]
    pieces = [
        Piece(union(crown, brim, blend=0.006), felt),
        strap(crown, band(0.016, 0.024), 0.003, leather("#2b1c12", "#54391f"), HARNESS_THREAD),
        _feather().placed(frame((-0.087, 0.016, 0), turn=(-52, -10, 0))),
    ]
    return [piece.placed(frame((0, 0.094, 0), turn=(-7, 0, 3))) for piece in pieces]


def _feather() -> Piece:
    vane = ellipsoid((0, 0.05, 0), (0.0042, 0.068, 0.015)).roughened(depth=0.002, size=(0.02, 0.004, 0.02))
    bars = Layer("#3a2414", (Y - abs(Z) * 1.2).waves(0.02).ramp(0.4, 0.9) * 0.85)
    quill = Layer("#e6dcc4", abs(Z).ramp(0.0018, 0.0006))
    return Piece(vane, [Layer("#b9925c", gloss=0.25), bars, quill])


# He is always close to the camera, at one of the first two levels.
RECIPE = Recipe(BODY, sculpt, (replace(DETAILS[0], atlas=1536), replace(DETAILS[1], atlas=1024), DETAILS[2]))
