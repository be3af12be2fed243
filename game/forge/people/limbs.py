"""What shows beyond a garment: hands, legs in sandals or boots, and a plain head for the far distance."""

from dataclasses import replace

import numpy as np

from game.city.body.skeleton import SCULPTED
from game.common.rig import SIDES
from game.forge.characters.anatomy import bare_foot, bare_leg, leg_space
from game.forge.characters.clothing import strap, trouser_leg
from game.forge.characters.faces import EYE, FACE_SECTIONS
from game.forge.characters.hands import KNUCKLES, PHALANGES, WRIST_END, Hand, hand_form
from game.forge.characters.heads import CRANIUM, head_form
from game.forge.people.dyes import BARE_SKIN, DARK_LEATHER, FLUSH, TAN_LEATHER, UNDYED, dust, woven
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, spot
from game.forge.sculpt.patterns import TURNS, Y, Z
from game.forge.sculpt.shapes import Shape, union, unit, vector
from game.forge.sculpt.solids import above, band, below, ellipsoid, lathe, loft, prism, slab, tube

SOLE = 0.012


def _relaxed_hand() -> Hand:
    fingers = []
    for index, (y, z, size) in enumerate(KNUCKLES):
        bends = np.radians(np.cumsum((14 + 5 * index, 30, 20)))
        steps = unit(np.column_stack((np.sin(bends), np.cos(bends), z * -1.5 * np.ones(3))))
        fingers.append(
            np.cumsum([(-0.002, y, z), *(steps * vector(PHALANGES)[:, None] * size * 0.95)], axis=0)
        )
    thumb = vector([(0.006, 0.02, 0.02), (0.018, 0.048, 0.043), (0.028, 0.078, 0.051), (0.034, 0.102, 0.049)])
    return Hand([*fingers, thumb], thickness=0.97)


def hands(bare: float = 0.0) -> list[Form]:
    """Both hands, with the length `bare` of each forearm if more than the wrist shows."""
    hand = _relaxed_hand()
    flesh, end = hand.flesh(), min(-bare - 0.03, WRIST_END)
    if bare:
        flesh = union(
            flesh, tube([(0, -0.04, 0), (0, -0.16, 0), (0, end, 0)], (0.021, 0.035, 0.035)), blend=0.01
        )
    nails = union(
        *(
            ellipsoid(digit[3] + unit(digit[3] - digit[2])[[1, 0, 2]] * (-0.007, 0.007, 0), 0.0055)
            for digit in hand.digits
        )
    )
    paint = [
        *BARE_SKIN,
        Layer(FLUSH, inside(hand.knuckles(), 0.005) * 0.5),
        Layer("#f0dede", inside(nails) * 0.8, gloss=0.5),
        hand.partings(),
    ]
    forms = [hand_form(SCULPTED, side, [Piece(flesh, paint)], (330, 56, 10)) for side in SIDES]
    return [
        replace(form, cell=0.003, anchors=[(0, end, 0)], cracks=(2, 4, 6), sharpness=1.15) for form in forms
    ]


def _sole() -> Piece:
    edge = [
        (0.028, -0.062),
        (0.04, 0.02),
        (0.05, 0.13),
        (0.02, 0.192),
        (-0.036, 0.202),
        (-0.046, 0.13),
        (-0.036, 0.02),
        (-0.028, -0.062),
    ]
    return Piece(
        prism(edge, back=-SOLE + 0.005, front=-0.005).at((0, 0, 0), turn=(90, 0, 0)).grown(0.005),
        DARK_LEATHER,
    )


def _legs(pieces: list[Piece], top: float, triangles: tuple[int, int, int]) -> list[Form]:
    bones, anchors = ("thigh", "shin", "foot", "toe"), [(0, top, 0), (0, 0, 0.19), (0, 0, -0.06)]
    return [
        Form(
            [*pieces, _sole()],
            bones,
            0.0045,
            triangles,
            leg_space(SCULPTED, side),
            sharpness=0.85,
            anchors=anchors,
        )
        for side in SIDES
    ]


def sandalled(hem: float) -> list[Form]:
    """Bare legs, up to just inside a hem."""
    top = hem + 0.13
    leg = union(bare_leg(SCULPTED, girth=1.0), bare_foot().at((0, SOLE - 0.004, 0)), blend=0.012) & below(top)
    thongs = union(
        band(0.125, 0.016),
        slab((0, 0.03, 0.125), (0, 0.3, 1), 0.022) & below(0.1),
        slab((0, 0.06, 0.02), (0, -0.6, 1), 0.018) & below(0.125),
    )
    shade = Layer("#605050", Y.ramp(hem - 0.08, hem + 0.04) * 0.7)
    pieces = [
        Piece(leg, [*BARE_SKIN, Layer("#b0a49a", Y.ramp(0.16, 0.03) * 0.7), shade]),
        strap(leg, thongs, 0.003, DARK_LEATHER),
    ]
    return _legs(pieces, top, (320, 70, 20))


def booted(hem: float, trousers: str) -> list[Form]:
    """Trousers of a colour, tucked into soft boots that are bound with thongs."""
    top = hem + 0.13
    leg = trouser_leg(SCULPTED, radius=0.078, hem=0.3, seed=3, creases=0.005) & below(top)
    shaft = lathe([(0.05, 0.042), (0.12, 0.04), (0.22, 0.052), (0.33, 0.06)]).at((0, 0, -0.006))
    foot = union(
        ellipsoid((0, 0.04, -0.018), (0.04, 0.05, 0.046)),
        tube([(0, 0.07, 0.01), (-0.003, 0.026, 0.12), (-0.01, 0.022, 0.178)], (0.04, 0.036, 0.018)),
        blend=0.02,
    )
    boot: Shape = union(shaft, foot, blend=0.02).roughened(0.002, (0.04, 0.012, 0.04)) & above(0.005)
    thongs = [
        Layer("#3c2616", (Y + TURNS * lean).waves(0.07).ramp(0.86, 0.94) * Y.ramp(0.09, 0.1), relief=0.002)
        for lean in (0.07, -0.07)
    ]
    pieces = [
        Piece(leg, woven(UNDYED, trousers)),
        Piece(boot, [*TAN_LEATHER, *thongs, dust(0.1, 0)]),
        strap(boot, band(0.31, 0.045), 0.005, DARK_LEATHER),
    ]
    return _legs(pieces, top, (320, 80, 22))


def far_head() -> Form:
    """Stands in for every face at the coarsest level."""
    head = union(CRANIUM, loft(FACE_SECTIONS), tube([(0, 0, -0.01), (0, -0.09, -0.008)], 0.05), blend=0.01)
    hair = Layer("#33251c", (Y - Z * 0.75).ramp(0.03, 0.045) * Y.ramp(-0.03, -0.01), dye=UNDYED)
    eyes = Layer("#706060", spot(EYE, 0.035).mirrored())
    form = head_form(SCULPTED, [Piece(head.grown(0.001), [*BARE_SKIN, hair, eyes])], (0, 0, 44))
    return replace(form, cell=0.008, cracks=(2, 2, 2))
