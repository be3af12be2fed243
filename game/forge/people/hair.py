"""Hair and beards, in `head_space`. All of it stays close enough to the skull to go under any headgear."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import CubicSpline

from engine.core.arrays import Floats
from game.forge.characters.heads import SKULL_CENTRE, ears
from game.forge.people.dyes import HAIR, TRIM, woven
from game.forge.sculpt.forms import Piece
from game.forge.sculpt.paint import Layer, inside
from game.forge.sculpt.patterns import ALL, TURNS, Pattern, X, Y, Z, noise
from game.forge.sculpt.shapes import Shape, aimed, union, unit, vector
from game.forge.sculpt.solids import curve, ellipsoid

DEEPEST = 0.016
# A hairline is the height at which hair starts, at each of these bearings from the nose, in degrees.
BEARINGS = (0, 20, 36, 52, 66, 72, 80, 86, 104, 120, 150, 180)
CROPPED = (0.112, 0.113, 0.114, 0.088, 0.06, 0.02, 0.022, 0.06, 0.058, 0.01, -0.018, -0.022)
PARTED = (0.118, 0.108, 0.093, 0.072, 0.052, 0.044, 0.05, 0.058, 0.056, 0.004, -0.022, -0.026)
OFF_EARS = ~inside(ears(splay=17).grown(0.002), softness=0.002)


@dataclass(frozen=True, eq=False)
class Growth:
    """Hair that rises from the skin by `heights`, over any `bulk` beneath it, and the pieces that hang `loose`."""

    heights: Pattern
    paint: Sequence[Layer]
    bulk: Sequence[Shape] = ()
    loose: Sequence[Piece] = ()

    def on(self, head: Shape) -> Shape:
        """A head with this grown on it."""
        return (union(head, *self.bulk, blend=0.014) if self.bulk else head).displaced(self.heights, DEEPEST)


def _combed(centre: ArrayLike, axis: ArrayLike, width: float, seed: int) -> Pattern:
    """Noise that is drawn out along the meridians about an axis, in strands of a width."""
    to_local, strands = np.linalg.inv(aimed(centre, axis, (1, 0, 0))), noise(width, seed, octaves=1)

    def values(points: Floats) -> Floats:
        local = points @ to_local[:3, :3].T + to_local[:3, 3]
        return strands(unit(local * (1, 0, 1)) * 0.07 + local * (0, width * 16, 0))

    return Pattern(values)


def _paint(where: Pattern, locks: Pattern, strands: Pattern) -> list[Layer]:
    return [
        Layer("#c8c8c8", where, gloss=0.16, dye=HAIR),
        Layer("#ffffff", where * strands.ramp(0, 0.7), relief=0.0005),
        Layer("#787878", where * (locks + strands * 0.6).ramp(0, -0.9) * 0.8),
    ]


def _scalp(hairline: Sequence[float]) -> Pattern:
    """The height above a hairline."""
    return Y - Pattern(lambda points: np.interp(np.abs(TURNS(points)) * 360, BEARINGS, hairline))


def _head_of_hair(above: Pattern, depth: Pattern, locks: Pattern, strands: Pattern, *loose: Piece) -> Growth:
    ragged = above + strands * 0.003
    return Growth(
        above.ramp(-0.003, 0.018) * OFF_EARS * depth,
        _paint(ragged.ramp(-0.003, 0.002) * OFF_EARS, locks, strands),
        loose=loose,
    )


def curls() -> Growth:
    """Close curls."""
    locks = noise(0.009, octaves=1)
    return _head_of_hair(
        _scalp(CROPPED) + locks * 0.005 + 0.004, locks * 0.005 + 0.011, locks, noise(0.003, 1, 1)
    )


def tousled() -> Growth:
    """Short, wavy, and pushed back from the brow."""
    locks, strands = (_combed((0, 0.04, 0), (0.25, 1, 0.85), width, 2) for width in (0.011, 0.003))
    depth = locks * 0.005 + noise(0.02, 7, 1) * 0.005 + Y.ramp(0.03, 0.13) * 0.01 + 0.005
    return _head_of_hair(_scalp(CROPPED) + locks * 0.005 + 0.003, depth, locks, strands)


def balding() -> Growth:
    """A fringe round the back of a bare crown."""
    locks, strands = (_combed(SKULL_CENTRE, (0, 1, 0), width, 3) for width in (0.009, 0.0026))
    scalp, under_crown = _scalp(CROPPED), Y * -1 - Z * 0.25 - Z.ramp(-0.01, 0.05) * 0.035 + 0.108
    above = Pattern(lambda points: np.minimum(scalp(points), under_crown(points)))
    return _head_of_hair(above + locks * 0.008, locks * 0.003 + 0.008, locks, strands)


def _parted(*loose: Piece) -> Growth:
    """Parted in the middle, and drawn back to the nape."""
    locks, strands = (_combed((0, 0.06, 0), (0, 0.62, 1), width, 4) for width in (0.009, 0.0026))
    parting = abs(X).ramp(0.007, 0) * Y.ramp(0.09, 0.11)
    return _head_of_hair(
        _scalp(PARTED), locks * 0.0025 - parting * 0.006 + 0.011, locks - parting, strands, *loose
    )


def bun() -> Growth:
    """Wound into a knot at the nape."""
    centre = (0, 0.01, -0.094)
    coils = noise((0.03, 0.03, 0.004), octaves=1)
    knot = ellipsoid(centre, (0.04, 0.034, 0.03)).displaced(coils * 0.003, 0.003)
    return _parted(Piece(knot, _paint(ALL, coils, noise((0.02, 0.02, 0.002), 1, 1))))


def _braid(path: Sequence[ArrayLike], radius: float, links: int) -> list[Piece]:
    """Lobes that lean left and right in turn, ending in a tie and a tuft."""
    places = CubicSpline(np.linspace(0, 1, len(path)), vector(path))(np.linspace(0, 1, links))
    lobes = [
        ellipsoid(
            place + vector((0.35 * lean * size, 0, 0)),
            (0.75 * size, 1.4 * size, 0.85 * size),
            turn=(0, 0, -30 * lean),
        )
        for place, lean, size in zip(
            places, np.resize((1, -1), links), np.linspace(1, 0.7, links) * radius, strict=True
        )
    ]
    end = places[-1] - (0, radius, 0)
    tuft = curve([end, end - (0, 0.018, 0), end - (0, 0.042, 0)], vector((0.5, 0.7, 0.3)) * radius)
    strands = noise((0.003, 0.02, 0.003), octaves=1)
    tie = ellipsoid(end, vector((0.8, 0.5, 0.8)) * radius)
    return [Piece(union(*lobes, tuft, blend=0.002), _paint(ALL, strands, strands)), Piece(tie, woven(TRIM))]


def plait() -> Growth:
    """One plait down the back."""
    return _parted(
        *_braid([(0, 0.02, -0.088), (0, -0.04, -0.094), (0, -0.11, -0.108), (0, -0.2, -0.13)], 0.02, 13)
    )


def plaits() -> Growth:
    """A plait behind each ear."""
    left = _braid(
        [(0.058, 0.025, -0.045), (0.069, -0.01, -0.052), (0.072, -0.04, -0.066), (0.07, -0.07, -0.085)],
        0.016,
        8,
    )
    return _parted(*(Piece(piece.shape.mirrored(), piece.paint) for piece in left))


def _beard(depth: float, *bulk: Shape) -> Growth:
    locks, strands = noise((0.007, 0.025, 0.007), 5, 1), noise((0.002, 0.012, 0.002), 6, 1)
    under_cheeks = (Y - abs(X) * 0.62 + strands * 0.003).ramp(-0.022, -0.044)
    sideburns = (Z + Y * 0.25 + strands * 0.003).ramp(0.042, 0.034) * Y.ramp(0.045, 0.035)
    on_jaw = (under_cheeks | sideburns) * (Y + Z * 0.6).ramp(-0.052, -0.036) * Z.ramp(0.004, 0.016)
    whiskers = curve([(0.004, -0.0135, 0.1), (0.018, -0.0175, 0.094), (0.031, -0.034, 0.084)], radii=0.0056)
    moustache = inside(whiskers.mirrored(), softness=0.0025)
    mouth = inside(ellipsoid((0, -0.031, 0.1), (0.025, 0.0095, 0.03)), softness=0.003)
    hanging = [inside(shape.grown(0.008), 0.004) * Y.ramp(-0.05, -0.06) for shape in bulk]
    for mask in hanging:
        on_jaw |= mask
    heights = (
        on_jaw * Y.ramp(0.05, -0.04) * (locks * 0.45 + 1) * depth + moustache * min(depth, 0.004)
    ) * ~mouth
    return Growth(heights, _paint((on_jaw | moustache) * ~mouth, locks, strands), bulk)


def short_beard() -> Growth:
    """Trimmed close to the jaw."""
    return _beard(0.0025)


def full_beard() -> Growth:
    """Thick and rounded."""
    return _beard(0.007, ellipsoid((0, -0.068, 0.068), (0.036, 0.032, 0.03)))


def long_beard() -> Growth:
    """Down to the collar bones."""
    return _beard(
        0.006, curve([(0, -0.062, 0.066), (0, -0.095, 0.082), (0, -0.135, 0.102)], (0.034, 0.027, 0.008))
    )
