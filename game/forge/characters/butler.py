"""The line walker: the house's butler, tall and stiff, still in his tailcoat, gloves and top hat."""

from game.common.rig import SIDES, Proportions
from game.forge.characters import clothing
from game.forge.characters.anatomy import LEG_CRACKS, LEGS, TRUNK, arm_space, foot_space, leg_space
from game.forge.characters.clothing import buttons, ragged, strap
from game.forge.characters.flesh import HORN, blood, dead_skin, dipped, spatter
from game.forge.characters.hands import claw, fist, hand_form
from game.forge.characters.heads import head_form, locks
from game.forge.characters.paints import BRASS, cloth, frayed, grime, hair, leather, mud, seam
from game.forge.characters.props import table_leg
from game.forge.characters.recipe import Recipe
from game.forge.characters.skulls import Skull
from game.forge.sculpt.folds import Fold, bunched, folded, hanging
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, line
from game.forge.sculpt.patterns import ALL, TURNS, X, Y, Z, blotches, noise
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
    tube,
)

BODY = Proportions(
    shin=0.46,
    thigh=0.45,
    torso=0.56,
    neck=0.11,
    hip_width=0.17,
    shoulder_width=0.4,
    upper_arm=0.32,
    forearm=0.29,
    hand=0.1,
)
TRUNK_SECTIONS = (
    (1.03, 0.152, -0.112, 0.1),
    (1.14, 0.13, -0.09, 0.095),
    (1.28, 0.155, -0.108, 0.12),
    (1.41, 0.178, -0.12, 0.122),
    (1.5, 0.195, -0.105, 0.085),
    (1.545, 0.17, -0.085, 0.055),
    (1.585, 0.06, -0.062, 0.04),
)
TAIL_SECTIONS = (
    (0.52, 0.17, -0.185, 0.06),
    (0.8, 0.186, -0.16, 0.085),
    (1.0, 0.176, -0.133, 0.095),
    (1.16, 0.128, -0.09, 0.08),
)
# The tailor's patterns: the left half of each, as seen from in front.
CUTAWAY = ((-0.1, 0.9), (0.2, 0.9), (0.2, 1.1), (0.075, 1.17), (0.05, 1.27), (0.066, 1.6), (-0.1, 1.6))
LAPEL = ((0.05, 1.25), (0.12, 1.4), (0.152, 1.5), (0.108, 1.475), (0.118, 1.52), (0.09, 1.6), (0.062, 1.6))
WAISTCOAT = (
    (-0.01, 1.08),
    (0.04, 1.035),
    (0.2, 1.11),
    (0.2, 1.45),
    (0.07, 1.45),
    (0.035, 1.34),
    (-0.01, 1.3),
)
TAIL = ((0.035, 0.53), (0.1, 0.55), (0.2, 0.8), (0.24, 1.2), (-0.01, 1.2), (-0.002, 1.0))

SKIN = dead_skin("#8c98a6", "#b6bfc4", "#5f5480", "#39456a", size=0.6)
BROADCLOTH = [*cloth("#443f6e", "#6a6892", "#1e1c38", seed=7), grime(cover=0.25)]
SATIN = [Layer("#211a36", gloss=0.55), Layer("#4a4066", blotches(0.05, cover=0.3) * 0.5, gloss=0.2)]
LINEN = [*cloth("#c4bea8", "#dcd8c8", "#7a6f54", seed=1), grime(cover=0.2)]
RED_SILK = cloth("#7c161e", "#9c3030", "#4c0c10")
DUST = Layer("#a39cab", Y.ramp(1.42, 1.6) * blotches(0.03, cover=0.55, softness=0.8) * 0.3, gloss=0.05)
THREAD = "#786c9c"


def sculpt() -> list[Form]:
    """Every form of the butler."""
    creases = folded(bunched((0, 1.09, 0), (0, 1.3, 0), radius=0.12, count=12, seed=2, height=0.004))
    trunk = loft(TRUNK_SECTIONS, squareness=0.3).displaced(creases, limit=0.007)
    sleeves = [*_sleeve("left", seed=30), *_sleeve("right", seed=40)]
    pieces = [*_shirt_front(trunk), *_coat(trunk.grown(0.011)), _tails(), *_collar(), *sleeves]
    body = Form(pieces, TRUNK, cell=0.004, triangles=(1900, 470, 130), drape=0.1)
    return [body, _legs(), _head(), *_hands(), table_leg(BODY)]


def _braid(cutter: Shape, offset: float = 0.0) -> Layer:
    return Layer("#a88846", line(cutter, width=0.004, offset=offset).ramp(0.2, 0.5), gloss=0.5, relief=0.001)


def _coat(coat: Shape) -> list[Piece]:
    opening, lapels = (prism(outline, back=0, front=0.3).mirrored() for outline in (CUTAWAY, LAPEL))
    stab = ragged(ellipsoid((-0.08, 1.36, -0.13), (0.03, 0.07, 0.05)), depth=0.015, seed=4)
    side_panels = ellipsoid((0.24, 1.22, -0.05), (0.18, 0.26, 0.3)).mirrored()
    seams = [*seam(beyond((0, 0, 0), (1, 0, 0)), THREAD), *seam(side_panels, THREAD)]
    paint = [*BROADCLOTH, *seams, _braid(opening, offset=0.005), DUST, *blood(stab, spread=0.016)]
    front_buttons = buttons(coat, [(0.09, 1.2), (0.105, 1.26), (0.12, 1.32)], radius=0.011)
    back_button = ellipsoid(coat.on_back(0.05, 1.14), 0.012)
    return [
        Piece(coat.cut(opening | stab, blend=0.003), paint),
        strap(coat, lapels, 0.007, [*SATIN, _braid(lapels, offset=-0.004), DUST]),
        Piece((front_buttons | back_button).mirrored(), BRASS),
    ]


def _shirt_front(trunk: Shape) -> list[Piece]:
    pleats = Layer("#8f8468", X.waves(0.014).ramp(0.7, 1) * 0.5, relief=-0.001)
    dribble = tube([(0.01, 1.55, 0.08), (0.015, 1.4, 0.12)], radii=(0.026, 0.01))
    under_stab = ellipsoid((-0.08, 1.36, -0.12), 0.04)
    waistband = Layer("#2e2c33", Y.ramp(1.125, 1.12))
    shirt = Piece(trunk, [*LINEN, pleats, *blood(dribble | under_stab, spread=0.014), waistband])

    stripes = Layer("#2a1a12", X.waves(0.017).ramp(0.5, 0.7) * 0.85)
    livery = [*cloth("#a68230", "#c4a455", "#4c3712"), stripes, spatter(ALL * 0.8)]
    waistcoat = strap(trunk, prism(WAISTCOAT, back=0, front=0.3).mirrored(), 0.005, livery)
    links = [
        waistcoat.shape.on_front(x, y) for x, y in ((0, 1.17), (0.03, 1.125), (0.065, 1.12), (0.09, 1.14))
    ]
    studs = buttons(waistcoat.shape, [(0, y) for y in (1.11, 1.17, 1.23, 1.29)], radius=0.008)
    return [shirt, waistcoat, Piece(studs | curve(links, radii=0.004), BRASS)]


def _tails() -> Piece:
    folds = folded(hanging((1.1, 0.15, 0.12), (0.62, 0.18, 0.18), count=16, seed=4, height=0.007))
    skirt = loft(TAIL_SECTIONS, squareness=0.35).displaced(folds, limit=0.01)
    pattern = prism(TAIL, back=-0.3, front=0.02).mirrored() & beyond((0, 1.1, 0.02), (0, 0.2, -1))
    tatters = ragged(above(0.6) - ellipsoid((-0.12, 0.66, -0.15), (0.03, 0.09, 0.1)), depth=0.04, seed=2)
    lining = Layer("#5c1820", inside(skirt.grown(-0.004), softness=0.002))
    paint = [*BROADCLOTH, frayed(tatters, "#1c1a2c"), mud(top=0.8, bottom=0.45), lining]
    return Piece(skirt.shell(0.014) & pattern & tatters, paint).on("hips", "spine", "thigh")


def _collar() -> list[Piece]:
    starched = lathe([(1.55, 0.06), (1.6, 0.053), (1.635, 0.058)]).at((0, 0, -0.008))
    upturned = lathe([(1.53, 0.088), (1.58, 0.072), (1.64, 0.08)]).at((0, 0, -0.012))
    wing = prism([(0, -0.005), (0.045, -0.019), (0.045, 0.019), (0, 0.005)], back=-0.003, front=0.003)
    bow_tie = wing.grown(0.004).mirrored() | ellipsoid((0, 0, 0.004), 0.011)
    return [
        Piece(starched & beyond((0, 1.612, 0), (0, -1, -0.3)), [*LINEN, spatter(ALL)]),
        Piece((upturned & beyond((0, 1.585, 0), (0, -1, -0.6))) - FRONT.grown(-0.03), [*SATIN, DUST]),
        Piece(bow_tie.at((0, 1.555, 0.072), turn=(-20, 0, 12)), RED_SILK),
    ]


def _sleeve(side: str, seed: int) -> list[Piece]:
    wrist = BODY.upper_arm + BODY.forearm
    arm = clothing.sleeve(BODY, radius=0.054, seed=seed, creases=0.0042) & below(wrist - 0.045)
    armhole, rings = seam(above(0.02), THREAD), _braid(band(wrist - 0.085, 0.02))
    pieces = [
        Piece(arm, [*BROADCLOTH, *armhole, rings, spatter(Y.ramp(0.2, 0.6) * 0.85)]),
        Piece(lathe([(wrist - 0.06, 0.033), (wrist - 0.012, 0.035)]), [*LINEN, spatter(ALL)]),
    ]
    return [piece.placed(arm_space(BODY, side)).on("collar", "upper_arm", "forearm") for piece in pieces]


def _legs() -> Form:
    upper, sole = clothing.boot([*leather("#17151a", "#3c3840"), Layer(gloss=0.65)], top=0.16, width=0.84)
    instep = beyond((0, 0.04, 0.03), (0, 1, -0.45)) & above(0.04)
    spat = strap(upper.shape, instep, 0.003, [*LINEN, mud(top=0.16, bottom=0)], thread="#6f6650")
    shoes = [piece.placed(foot_space(BODY, side)) for side in SIDES for piece in (upper, sole, spat)]
    pieces = [_trousers(), *shoes]
    return Form(pieces, LEGS, cell=0.004, triangles=(1000, 260, 86), sharpness=0.85, cracks=LEG_CRACKS)


def _trousers() -> Piece:
    seat = loft([(0.92, 0.1, -0.06, 0.05), (0.99, 0.14, -0.098, 0.08), (1.07, 0.135, -0.095, 0.088)], 0.3)
    pressed = folded([Fold((0, 0, 0.06), (0, 1.1, 0.06), (0, 0, 1), width=0.007, height=0.004)])
    legs = (clothing.trouser_leg(BODY, radius=0.073, hem=0.1, seed=seed, creases=0.0042) for seed in (3, 4))
    left, right = (leg.displaced(pressed, limit=0.005) for leg in legs)
    hem = ragged(above(0.135), depth=0.016, seed=1)
    pinstripes = Layer("#96949b", TURNS.waves(1 / 20).placed(leg_space(BODY)).mirrored().ramp(0.8, 1) * 0.5)
    wear = [frayed(hem), grime(cover=0.3), mud(top=0.4, bottom=0.05)]
    paint = [*cloth("#47464e", "#686770", "#222127", seed=3), pinstripes, *wear]
    return Piece(clothing.trousers(BODY, seat, left, right) & hem, paint)


def _head() -> Form:
    skull = Skull(gape=12, twist=-3, jowl=0.86, brow=0.9, neck=0.034, nose=0.024, seed=4)
    down_cheek = [(0.067, 0.07, 0.022), (0.066, 0.025, 0.028), (0.056, -0.015, 0.04), (0.052, -0.045, 0.045)]
    chop = curve(down_cheek, radii=(0.006, 0.009, 0.014, 0.004))
    brow = curve([(0.014, 0.059, 0.093), (0.036, 0.069, 0.087), (0.062, 0.076, 0.063)], (0.002, 0.004, 0.002))
    whiskers = (chop | brow).roughened(depth=0.003, size=(0.003, 0.02, 0.003)).mirrored()
    fringe = locks((105, 255), count=24, top=0.11, end=-0.025, radius=0.007, seed=7) & below(0.1)
    grey_hair = Piece(fringe | whiskers, hair("#8e8d88", "#cfcdc4", "#3e3c3c"))
    pieces = [*skull.pieces(SKIN, glow="#3cb4ff"), grey_hair, *_top_hat()]
    return head_form(BODY, pieces, triangles=(1900, 400, 76), jaw=skull.jaw_mask())


def _top_hat() -> list[Piece]:
    crumples = folded(bunched((0, 0.07, 0), (0, 0.16, 0), radius=0.08, count=6, seed=3))
    dent = ellipsoid((0.085, 0.2, 0.04), 0.04).roughened(depth=0.01, size=0.02)
    crown = clothing.hat_crown([(0, 0.078), (0.06, 0.072), (0.13, 0.076), (0.19, 0.087)])
    crown = crown.displaced(crumples, limit=0.008).cut(dent, blend=0.008)
    brim, _ = clothing.hat_brim(inner=0.078, width=0.04, curl=0.024, droop=0.008)
    rubbed = Layer("#77707e", blotches((0.05, 0.02, 0.05), cover=0.3, softness=0.5) * 0.4, gloss=0.1)
    dusty = Layer("#8c8592", Y.ramp(0.178, 0.192) * blotches(0.02, cover=0.6) * 0.6, gloss=0.05)
    pieces = (
        Piece(union(crown, brim, blend=0.004), [Layer("#2e2937", gloss=0.5), rubbed, dusty]),
        strap(crown, band(0.024, 0.036), 0.003, RED_SILK),
    )
    return [piece.placed(frame((0, 0.104, 0), turn=(-3, 0, -6))) for piece in pieces]


def _hands() -> list[Form]:
    """White gloves. The right one has worn through at the fingers."""
    back = inside(box((-0.02, 0.052, 0), (0.015, 0.022, 0.02)))
    ribs = Layer("#7c735c", back * Z.waves(0.014).ramp(0.8, 1), relief=0.001)
    glove = [*LINEN, ribs, dipped(Y, start=0.08, end=0.14), spatter(ALL)]
    fingertips = Layer("#77819a", (Y + noise(0.01) * 0.02).ramp(0.148, 0.151))
    closed, reaching = fist(thickness=0.92), claw(thickness=0.88, length=1.1, curl=0.75)
    right = [Piece(reaching.flesh(), [*glove, fingertips]), Piece(reaching.talons(length=0.016), HORN)]
    return [
        hand_form(
            BODY, "left", [Piece(closed.flesh(), [*glove, closed.partings()])], triangles=(360, 80, 16)
        ),
        hand_form(BODY, "right", right, triangles=(500, 110, 22)),
    ]


RECIPE = Recipe(BODY, sculpt)
