"""What characters hold. Each is sculpted with its origin at the grip, and its handle along z."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from game.common.rig import Proportions, joint_positions
from game.forge.characters.flesh import blood, spatter
from game.forge.characters.hands import HANDLE_RADIUS
from game.forge.characters.paints import BRASS, IRON, leather, metal, wood
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, line, spot
from game.forge.sculpt.patterns import TURNS, Y, Z, along, blotches
from game.forge.sculpt.shapes import Shape, frame, union
from game.forge.sculpt.solids import beyond, box, curve, ellipsoid, lathe, prism, ring, tube

FLAME = (0, -0.2, 0)
X_ALONG_HANDLE, Y_ALONG_HANDLE = frame(turn=(0, -90, 0)), frame(turn=(90, 0, 0))

# The lantern's profiles, as (y, radius).
TANK = ((-0.325, 0.064), (-0.318, 0.064), (-0.315, 0.059), (-0.29, 0.059), (-0.276, 0.04), (-0.258, 0.036))
GLOBE = ((-0.262, 0.031), (-0.235, 0.047), (-0.205, 0.051), (-0.17, 0.043), (-0.144, 0.033))
CAP = ((-0.148, 0.044), (-0.138, 0.042), (-0.128, 0.028), (-0.102, 0.026), (-0.098, 0.035), (-0.082, 0.012))


def lantern(body: Proportions) -> Form:
    """A storm lantern: a tank, a glowing globe in a wire guard, a cap, two air tubes and a bail."""
    up_side = [
        (0, -0.29, 0.048),
        (0, -0.262, 0.069),
        (0, -0.145, 0.069),
        (0, -0.118, 0.055),
        (0, -0.112, 0.02),
    ]
    air_tubes = _both_ends(tube(up_side, radii=0.007))
    bail = _both_ends(tube([(0, -0.135, 0.064), (0, -0.06, 0.072), (0, -0.006, 0.06), (0, 0, 0.04)], 0.0042))
    burner, filler = ring(0.035, thickness=0.005).at((0, -0.26, 0)), ellipsoid((0.044, -0.279, 0), 0.011)
    vents = inside(box((0, -0.114, 0), (0.031, 0.005, 0.031))) * TURNS.waves(0.1).ramp(0.6, 0.8)
    # The light itself is inside the globe, so the glow that it would throw on the tin is painted.
    lit_by_flame = Layer("#c87830", spot(FLAME, radius=0.125).ramp(0, 0.6) * 0.5, glow=0.25)
    tin = [*metal("#39504c", "#5a3820"), lit_by_flame, Layer("#ffb050", vents, glow=0.5)]
    pieces = [
        Piece(union(lathe(TANK), lathe(CAP), air_tubes, blend=0.004), tin),
        _globe(),
        Piece(union(bail, burner, filler), BRASS),
        Piece(tube([(0, 0, -0.042), (0, 0, 0.042)], HANDLE_RADIUS), wood("#5e3d22", "#2e1c0f")),
    ]
    return _held(body, "lantern", pieces, cell=0.002, triangles=(620, 220, 56))


def _both_ends(shape: Shape) -> Shape:
    return shape | shape.at((0, 0, 0), turn=(0, 180, 0))


def _globe() -> Piece:
    guard = [line(beyond(FLAME, (slant, 1, 0)), width=0.0042).ramp(0.2, 0.6) for slant in (-0.75, 0.75)]
    soot = Layer("#40260f", Y.ramp(-0.172, -0.14) * 0.7, glow=0.1)
    glass = [
        Layer("#f08a2c", gloss=0.85, glow=0.4),
        Layer("#ffc468", spot(FLAME, radius=0.12).ramp(0.3, 0.66), glow=0.85),
        soot,
        *(Layer("#1c1610", wire, glow=0.0, relief=0.002) for wire in guard),
    ]
    return Piece(lathe(GLOBE), glass)


def axe(body: Proportions) -> Form:
    """A fire axe, with chipped red paint, a bright edge and a spike."""
    sweep = [(0, -0.012, -0.115), (0, -0.002, -0.07), (0, 0, 0.04), (0, 0.01, 0.28), (0, 0.002, 0.6)]
    haft = curve(sweep, radii=(0.021, 0.015, 0.015, 0.0165, 0.017))
    bit = [(0.515, -0.03), (0.5, -0.07), (0.455, -0.118), (0.5, -0.137), (0.555, -0.14), (0.605, -0.128)]
    spike = [(0.585, -0.05), (0.582, 0.025), (0.565, 0.07), (0.53, 0.115), (0.535, 0.06), (0.515, 0.025)]
    eye = box((0, 0.002, 0.549), (0.021, 0.03, 0.036), rounding=0.012)
    head = union(_blade(bit + spike, thickness=0.024, edge=-0.14, bevel=0.12), eye, blend=0.012)
    painted = Y.ramp(-0.092, -0.088) * blotches(0.02, cover=0.82, softness=0.05)
    steel = [
        *metal("#a9aeb4", "#5c4030", cover=0.2),
        Layer("#a3261c", painted, gloss=0.5, relief=0.0003),
        *blood(ellipsoid((0, -0.14, 0.56), 0.028), spread=0.014, size=(0.03, 0.03, 0.008)),
    ]
    binding = haft.grown(0.0015) & box((0, 0, 0.012), (0.1, 0.1, 0.098))
    turns = Layer("#17100b", along((0, 0.35, 1)).waves(0.016).ramp(0.75, 1), relief=-0.001)
    pieces = [
        Piece(haft, [*wood("#b58a52", "#74502a"), spatter(Z.ramp(0.25, 0.6))]),
        Piece(binding, [*leather("#4a3222", "#7a5c3e"), turns]),
        Piece(head, steel),
    ]
    return _held(body, "weapon", pieces, cell=0.0025, triangles=(280, 100, 30))


def table_leg(body: Proportions) -> Form:
    """A club: the turned leg of a table, with its nails still in it."""
    taper = [(-0.12, 0.014), (-0.1, 0.023), (-0.08, 0.015), (0.08, 0.017), (0.26, 0.026), (0.28, 0.036)]
    bulb = [(0.3, 0.023), (0.33, 0.034), (0.39, 0.046), (0.44, 0.026), (0.46, 0.04), (0.48, 0.028)]
    leg = lathe(taper + bulb).placed(Y_ALONG_HANDLE) | box((0, 0, 0.56), (0.04, 0.04, 0.085), rounding=0.007)
    nails = [
        tube([(0, 0, z), (0.095 * np.cos(angle), 0.095 * np.sin(angle), 1.4 * z - 0.22)], (0.007, 0.0035))
        for z, angle in ((0.52, 0.2), (0.6, 1.6), (0.56, 3.3), (0.61, 4.6), (0.53, 4.9))
    ]
    gore = blood(ellipsoid((0, -0.03, 0.62), 0.06), spread=0.02, size=(0.01, 0.01, 0.06))
    pieces = [Piece(leg, [*wood("#7c5434", "#402818"), *gore]), Piece(union(*nails), IRON)]
    return _held(body, "weapon", pieces, cell=0.003, triangles=(340, 80, 20))


def cleaver(body: Proportions) -> Form:
    """A notched cleaver as long as a man's arm, for a giant's fist."""
    heel = [(0.13, 0.03), (0.13, -0.03), (0.17, -0.06), (0.18, -0.17)]
    notches = [
        (0.36, -0.185),
        (0.375, -0.16),
        (0.395, -0.187),
        (0.54, -0.185),
        (0.555, -0.168),
        (0.57, -0.182),
    ]
    tip = [(0.66, -0.17), (0.68, 0.0), (0.64, 0.045)]
    hanging_hole = inside(tube([(-0.1, -0.005, 0.615), (0.1, -0.005, 0.615)], radii=0.017))
    steel = [
        *metal("#868a90", "#4d2c1a", cover=0.45),
        Layer("#c3c7cc", Y.ramp(-0.135, -0.142) * 0.85, gloss=0.8),
        Layer("#0c0908", hanging_hole, gloss=0.0, relief=-0.002),
        *blood(ellipsoid((0, -0.19, 0.48), (0.1, 0.06, 0.17)), spread=0.03, size=(0.03, 0.07, 0.014)),
    ]
    blade = _blade(heel + notches + tip, thickness=0.018, edge=-0.19, bevel=0.08)
    handle = tube([(0, -0.008, -0.14), (0, 0, -0.09), (0, 0, 0.12)], radii=(0.036, 0.027, 0.03))
    pieces = [Piece(blade, steel), Piece(handle, wood("#57381f", "#24150b"))]
    return _held(body, "weapon", pieces, cell=0.0035, triangles=(200, 60, 20))


def _blade(outline: ArrayLike, thickness: float, edge: float, bevel: float) -> Shape:
    """A plate drawn as points (z, y), ground to an edge at the height `edge` over the width `bevel`."""
    plate = prism(outline, -thickness / 2, thickness / 2).grown(0.002).placed(X_ALONG_HANDLE)
    wedge = beyond((0.0028, edge, 0), (-1, thickness / 2 / bevel, 0)).mirrored()
    return plate.clipped(wedge, blend=0.002)


def _held(
    body: Proportions, joint: str, pieces: Sequence[Piece], cell: float, triangles: Sequence[int]
) -> Form:
    return Form(pieces, (joint,), cell, triangles, placement=frame(joint_positions(body)[joint]))
