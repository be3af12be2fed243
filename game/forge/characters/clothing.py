"""Garments and fittings that any character may wear. Sleeves are in `arm_space`, and so on."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from game.common.rig import Proportions
from game.forge.characters.anatomy import leg_space
from game.forge.characters.paints import leather, mud, seam, stitches
from game.forge.sculpt.folds import Fold, bunched, folded
from game.forge.sculpt.forms import Piece
from game.forge.sculpt.paint import Layer, Paint, inside
from game.forge.sculpt.patterns import X, Y, Z, along, noise
from game.forge.sculpt.shapes import Shape, aimed, union, vector
from game.forge.sculpt.solids import above, below, beyond, box, ellipsoid, lathe, loft, prism, tube

HEAD_OVAL = 1.22  # how much longer a head is than it is wide


def sleeve(body: Proportions, radius: float, seed: int, creases: float = 0.005) -> Shape:
    """A sleeve from shoulder to wrist, crumpled at the armpit, the elbow and the cuff."""
    elbow, wrist = body.upper_arm, body.upper_arm + body.forearm
    path = [
        (0.035, -0.085, -0.01),
        (0.012, 0.005, 0),
        (0.004, 0.45 * elbow, 0),
        (0, elbow, -0.003),
        (0, elbow + 0.08, 0),
        (0, wrist, 0),
    ]
    plain = tube(path, vector((0.6, 1, 1, 0.88, 0.87, 0.68)) * radius)
    folds = [
        *_crumpled(0.06, elbow - 0.07, radius, count=8, seed=seed, height=creases * 1.15),
        *_crumpled(elbow - 0.07, elbow + 0.08, radius * 0.9, count=11, seed=seed + 1, height=creases),
        *_crumpled(wrist - 0.19, wrist - 0.07, radius * 0.75, count=7, seed=seed + 2, height=creases * 0.9),
    ]
    return plain.displaced(folded(folds), limit=creases * 2).clipped(below(wrist - 0.018), blend=0.004)


def _crumpled(start: float, end: float, radius: float, count: int, seed: int, height: float) -> list[Fold]:
    """Folds `bunched` round the y axis, which every limb lies along in its own space."""
    return bunched((0, start, 0), (0, end, 0), radius, count, seed, height)


def trouser_leg(body: Proportions, radius: float, hem: float, seed: int, creases: float = 0.005) -> Shape:
    """A trouser leg from the hip down to the height `hem`, where it piles up. `radius` is the thigh's."""
    knee, hip = body.ankle_height + body.shin, body.ankle_height + body.leg
    path = [
        (-0.008, hip, -0.006),
        (0, hip - 0.14, 0),
        (0, knee, 0.004),
        (0, knee - 0.12, -0.008),
        (0, body.ankle_height, 0),
    ]
    plain = tube(path, vector((1.02, 1, 0.77, 0.76, 0.58)) * radius)
    side = radius * 0.7
    pulls = [
        Fold((side, y, z * side), (-side, y - 0.2, z * side), (0, 0, z), width=0.016, height=creases)
        for z in (-1, 1)
        for y in (hip - 0.06, hip - 0.16)
    ]
    at_knee = _crumpled(knee - 0.07, knee + 0.1, radius * 0.8, count=10, seed=seed, height=creases)
    at_hem = _crumpled(hem + 0.01, hem + 0.13, radius * 0.7, count=9, seed=seed + 1, height=creases * 1.2)
    creased = plain.displaced(folded(pulls + at_knee + at_hem), limit=creases * 2)
    return creased.clipped(above(hem), blend=0.005)


def trousers(body: Proportions, seat: Shape, left: Shape, right: Shape) -> Shape:
    """A seat joined to two `trouser_leg`s, with a gap kept open between the thighs so that they can part."""
    hips = body.hip_width
    crotch = body.ankle_height + body.leg - 0.45 * hips
    legs = left.placed(leg_space(body)) | right.placed(leg_space(body, "right"))
    gap = box((0, 0, 0), (0.07 * hips, crotch, 1), rounding=0.01)
    pulls = [
        Fold((0, low, z * hips / 2), (0.9 * hips, high, z * hips / 3), (0.3, 0, z), 0.06 * hips, 0.025 * hips)
        for z in (-1, 1)
        for low, high in ((crotch + 0.02, crotch + 0.1), (crotch - 0.04, crotch + 0.03))
    ]
    return union(seat, legs, blend=0.03).displaced(folded(pulls).mirrored(), limit=0.01).cut(gap, blend=0.02)


def boot(hide: Paint, top: float, width: float = 1.0) -> tuple[Piece, Piece]:
    """The laced upper, which reaches the height `top`, and the sole of a boot in `foot_space`."""
    heel = ellipsoid((0, 0.045, -0.018), (0.043 * width, 0.055, 0.05))
    toe = ellipsoid((-0.003, 0.034, 0.125), (0.048 * width, 0.036, 0.074))
    instep = tube([(0, 0.085, 0.012), (-0.002, 0.04, 0.1)], radii=vector((0.04, 0.035)) * width)
    shaft = lathe([(0.06, 0.042 * width), (0.11, 0.043 * width), (0.2, 0.052), (0.33, 0.061)])
    last = union(heel, toe, instep, shaft.at((0, 0, -0.004)), blend=0.025)
    creases = [
        *_crumpled(0.09, 0.17, radius=0.048, count=7, seed=3, height=0.003),
        *(Fold((-0.05, 0.06, z), (0.05, 0.06, z), (0, 1, 0.3), 0.006, height=-0.002) for z in (0.095, 0.115)),
    ]
    upper = last.displaced(folded(creases), limit=0.005).clipped(above(0.02) & below(top), blend=0.004)
    return Piece(upper, [*hide, *_cobbling(top), mud(top=0.1, bottom=-0.02)]), _sole(width)


def _cobbling(top: float) -> list[Layer]:
    thread = "#9c8460"
    toe_cap, heel_cap = beyond((0, 0, 0.138), (0, 0, 1)), ellipsoid((0, 0.02, -0.07), (0.08, 0.085, 0.075))
    tongue = inside(box((0, 0.23, 0.06), (0.017, 0.16, 0.04)))
    laces = [along((slant, 1, -0.6)).waves(0.024).ramp(0.7, 0.9) for slant in (-0.6, 0.6)]
    return [
        *seam(toe_cap | heel_cap, thread),
        stitches(below(top), thread, inset=0.012),
        Layer("#1c120b", tongue * 0.8, relief=-0.002),
        *(Layer("#b09a70", tongue * lace, relief=0.0015) for lace in laces),
    ]


def _sole(width: float) -> Piece:
    outer_edge = [(0.03, -0.062), (0.036, 0.02), (0.047, 0.12), (0.032, 0.175), (-0.005, 0.194)]
    inner_edge = [(-0.04, 0.175), (-0.049, 0.12), (-0.034, 0.02), (-0.03, -0.062)]
    footprint = prism(vector(outer_edge + inner_edge) * (width, 1), back=-0.02, front=-0.007)
    arch = box((0, 0, 0.04), (0.1, 0.012, 0.028), rounding=0.004)
    welt = Layer("#5e4a33", Y.ramp(0.017, 0.022))
    sole = footprint.at((0, 0, 0), turn=(90, 0, 0)).grown(0.007) - arch
    return Piece(sole, [*leather("#221c18", "#40362c"), welt])


def strap(over: Shape, cutter: Shape, thickness: float, paint: Paint, thread: str | None = None) -> Piece:
    """The part of a shape's surface that lies within `cutter`, raised: a strap, pocket, lapel or patch."""
    raised = over.grown(thickness).clipped(cutter, min(thickness / 2, 0.003))
    return Piece(raised, [*paint, stitches(cutter, thread, inset=0.0045)] if thread else paint)


def buckle(centre: ArrayLike, outward: ArrayLike, width: float) -> Shape:
    """A frame and its prong, for an upright strap."""
    half, bar = width / 2, 0.006
    plate = box((0, 0, 0), (half, half * 1.1, 0.005), rounding=0.004)
    window = box((0, 0, 0), (half - bar, half * 1.1 - bar, 0.02))
    prong = tube([(0, half, 0.003), (0, -half / 3, 0.003)], radii=0.0026)
    return ((plate - window) | prong).placed(aimed(centre, (0, 1, 0), outward))


def buttons(garment: Shape, places: Sequence[tuple[float, float]], radius: float) -> Shape:
    """Domed buttons at places (x, y) on the front of a garment."""
    return union(*(ellipsoid(garment.on_front(x, y), (radius, radius, radius * 0.6)) for x, y in places))


def ragged(cutter: Shape, depth: float, seed: int) -> Shape:
    """A cutter with its edge torn into hanging tongues."""
    tongues = noise(vector((0.7, 2.5, 0.7)) * depth, seed, octaves=3)
    return cutter.displaced(tongues * (depth * 1.3), limit=depth * 1.5)


def hat_crown(profile: Sequence[tuple[float, float]]) -> Shape:
    """The crown of a hat, from pairs (y, half width) that start at y = 0."""
    return loft([(y, half, -half * HEAD_OVAL, half * HEAD_OVAL) for y, half in profile])


def hat_brim(inner: float, width: float, curl: float, droop: float) -> tuple[Shape, Shape]:
    """A brim round a crown of half width `inner`, and the cutter of its edge.

    Its sides curl up by `curl`, and its front and back sink by `droop`.
    """
    side, front = inner + width, inner * HEAD_OVAL + width
    bend = (X * X * curl - Z * Z * droop) * (1 / side**2) + noise(0.07) * 0.005
    edge = loft([(y, side, -front, front) for y in (-0.2, 0.2)])
    return below(0).displaced(bend, limit=0.06).shell(0.007).clipped(edge, blend=0.004), edge
