"""The master's armour: boiler plate riveted over all his front, with nothing behind. It is worn on his rig."""

import numpy as np

from game.common.rig import SIDES
from game.forge.characters.anatomy import TRUNK, head_space, leg_space
from game.forge.characters.butcher import BODY, EMBER
from game.forge.characters.flesh import blood
from game.forge.characters.paints import BRASS, metal
from game.forge.characters.recipe import GEAR_DETAILS, Recipe
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, line
from game.forge.sculpt.patterns import veins
from game.forge.sculpt.shapes import Shape, union
from game.forge.sculpt.solids import FRONT, above, below, beyond, box, ellipsoid, loft, ring, tube

THICKNESS = 0.024
BREAST_SECTIONS = (
    (1.0, 0.33, -0.3, 0.335),
    (1.22, 0.34, -0.3, 0.34),
    (1.42, 0.35, -0.3, 0.35),
    (1.62, 0.37, -0.3, 0.33),
    (1.78, 0.37, -0.3, 0.28),
    (1.9, 0.3, -0.3, 0.185),
    (1.98, 0.2, -0.3, 0.08),
)
LAME_TOPS, LAME_HEIGHT = (1.2, 1.06, 0.92), 0.17
STEEL = [
    *metal("#8494a8", "#463c36", cover=0.14),
    Layer("#e4eaf0", veins((0.16, 0.05, 0.2), width=0.03, seed=2) * 0.6, relief=-0.0008),  # old blows
]


def sculpt() -> list[Form]:
    """Every plate."""
    return [_cuirass(), _visor(), _greaves()]


def _riveted(plate: Shape, edge: Shape, rivets: list[tuple[float, float]]) -> list[Piece]:
    """A plate with a dark border inside its `edge`, and rivets at (x, y) and their reflections."""
    heads = union(*(ellipsoid(plate.on_front(x, y), 0.015) for x, y in rivets)).mirrored()
    border = Layer("#2c3038", line(edge, width=0.026).ramp(0, 0.15) * 0.8, relief=0.003)
    return [Piece(plate, [*STEEL, border]), Piece(heads, BRASS)]


def _cuirass() -> Form:
    barrel = loft(BREAST_SECTIONS, squareness=0.3)
    arm_holes = ellipsoid((0.47, 1.74, 0), (0.17, 0.25, 0.3)).mirrored()
    outline = (beyond((0, 0, 0.02), (0, 0, 1)) & above(1.18) & below(1.93)) - arm_holes
    outline -= ellipsoid((0, 2.0, 0.12), (0.16, 0.14, 0.3))
    breast = barrel.shell(THICKNESS).roughened(depth=0.003, size=0.1).clipped(outline, blend=0.004)
    rivets = [(0.27, y) for y in np.arange(1.24, 1.6, 0.085)] + [(x, 1.79) for x in (0.05, 0.14, 0.23)]
    pieces = [*_riveted(breast, outline, rivets), *_fire_door(barrel), *_pauldrons()]
    for top in LAME_TOPS:
        flare, hem = 0.02 * (LAME_TOPS[0] - top) / LAME_HEIGHT, top - LAME_HEIGHT
        sections = [
            (hem - 0.1, 0.39 + flare, -0.3, 0.375 + flare),
            (top + 0.1, 0.32 + flare, -0.3, 0.305 + flare),
        ]
        band = beyond((0, 0, 0.06), (0, 0, 1)) & above(hem) & below(top)
        lame = loft(sections, squareness=0.3).shell(THICKNESS).clipped(band, blend=0.004)
        studs = [(x, hem + 0.05) for x in (0.08, 0.22, 0.32)]
        pieces += [piece.on("hips", "spine", "thigh") for piece in _riveted(lame, band, studs)]
    return Form(pieces, TRUNK, cell=0.006, triangles=(2000, 420), cracks=(2, 4), drape=0.3)


def _fire_door(barrel: Shape) -> list[Piece]:
    """The plate was cut from a boiler, whose door still smoulders over his heart."""
    x, y, z = barrel.on_front(0, 1.53)
    door = (
        barrel.grown(0.026)
        & tube([(x, y, z - 0.02), (x, y, z + 0.2)], 0.135)
        & beyond((0, 0, z - 0.03), (0, 0, 1))
    )
    slots = union(
        *(box((across, y, z), (0.009, 0.085 - 6 * across**2, 0.1), 0.008) for across in (0, 0.04, 0.08))
    )
    iron = [*metal("#34363c", "#4d2c1a"), Layer(EMBER, inside(slots.mirrored()), glow=0.6, relief=-0.004)]
    return [Piece(door, iron), Piece(ring(0.132, 0.016).at((x, y, z + 0.012), turn=(84, 0, 0)), BRASS)]


def _pauldrons() -> list[Piece]:
    outline = FRONT & beyond((0.46, 1.7, 0), (-0.5, 1, 0))
    cup = ellipsoid((0.45, 1.8, 0.01), (0.2, 0.185, 0.2)).shell(THICKNESS).clipped(outline, blend=0.004)
    plate, rivets = _riveted(cup.mirrored(), outline.mirrored(), [(0.4, 1.73), (0.48, 1.76), (0.56, 1.8)])
    return [piece.on("upper_arm") for piece in (plate, rivets)]


def _visor() -> Form:
    """It leaves his jaws free."""
    outline = beyond((0, 0, 0.015), (0, 0, 1)) & above(0.008)
    dome = ellipsoid((0, 0.055, 0.008), (0.094, 0.122, 0.112))
    crest = ellipsoid((0, 0.06, 0.012), (0.006, 0.135, 0.124))
    slits = box((0.038, 0.047, 0.1), (0.027, 0.0065, 0.06), turn=(0, 0, 16)).mirrored()
    mask = union(dome, crest, blend=0.008).clipped(outline, blend=0.003)
    paint = [
        *STEEL,
        *blood(ellipsoid((0, 0, 0.11), 0.025), spread=0.012),
        Layer("#14100e", inside(slits.grown(0.005)), relief=-0.003),
        Layer(EMBER, inside(slits), glow=0.9),
    ]
    return Form([Piece(mask, paint)], ("head",), 0.003, (260, 70), head_space(BODY), sharpness=1.6)


def _greaves() -> Form:
    sections = [(0.1, 0.125, -0.13, 0.135), (0.36, 0.145, -0.16, 0.175), (0.62, 0.15, -0.16, 0.18)]
    outline = beyond((0, 0, 0.04), (0, 0, 1)) & above(0.19) & below(0.54) & beyond((-0.12, 0, 0), (1, 0, 0))
    greave = loft(sections).shell(THICKNESS).clipped(outline, blend=0.004)
    pieces = _riveted(greave, outline, [(0.07, 0.25), (0.08, 0.48)])
    both = [piece.placed(leg_space(BODY, side)) for side in SIDES for piece in pieces]
    return Form(both, ("shin",), cell=0.006, triangles=(360, 80), sharpness=0.7, cracks=(2, 2))


RECIPE = Recipe(BODY, sculpt, GEAR_DETAILS)
