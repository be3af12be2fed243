"""The plain fabric of the city, made to be stretched: walls, ground, steps, mouldings and the arches over lanes."""

import itertools

import numpy as np

from engine.scene.outdoors.chunk import FAR
from game.city.view.townscape.kit import SPAN, SPAN_RISE
from game.common import shapes
from game.forge.city import arches
from game.forge.city.yard import BAND, TIMBER, TRIM, WALL, Yard, named
from game.forge.furniture.atlas import Finish
from game.forge.furniture.workshop import Profile

LONG_TRIM, TRIM_RING, WALL_RING = Finish("long_trim"), Finish("trim_ring"), Finish("wall_ring")
PARAPET = 0.55  # metres from a flat roof up to the top of its walls


def wall(shop: Yard) -> None:
    """A metre square, with vertices enough for its weathering."""
    shop.upright(WALL, (-0.5, 0.5), shop.by_level((0, 0.5, 1), (0, 1)))


def facade(shop: Yard) -> None:
    """The same with windows painted on."""
    shop.picture(Finish("facade"), (1, 1))


def lit_window(shop: Yard) -> None:
    """One of those, which can glow."""
    shop.picture(Finish("curtains", "#484440"), (0.9, 1.4), (0, 0.95, 0.15))


def _level(shop: Yard, finish: Finish, half: float, y: float) -> None:
    shop.face(finish, ((-half, y, half), (half, y, half), (half, y, -half), (-half, y, -half)))


def ground(shop: Yard) -> None:
    """A square metre that lies on the ground."""
    _level(shop, Finish("ground"), 0.5, 0)


def lid(shop: Yard) -> None:
    """A level square metre."""
    _level(shop, WALL, 0.5, 0)


def step(shop: Yard) -> None:
    """A riser a metre high, and the tread that runs back a metre from it, at the height of the origin."""
    if not shop.detailed:
        shop.face(LONG_TRIM, ((-0.5, -1, 0), (0.5, -1, 0), (0.5, 0, 0), (-0.5, 0, 0)), (0.55, 0.55, 0.9, 0.9))
        shop.face(LONG_TRIM, ((-0.5, 0, 0), (0.5, 0, 0), (0.5, 0, -1), (-0.5, 0, -1)), (1, 1, 0.7, 0.7))
        return
    profile = ((-1, 0, 0.55), (-0.14, 0, 0.9), (0, -0.06, 1.05), (0, -1, 0.66))
    for (y, z, shade), (next_y, next_z, next_shade) in itertools.pairwise(profile):
        corners = ((-0.5, y, z), (0.5, y, z), (0.5, next_y, next_z), (-0.5, next_y, next_z))
        shop.face(LONG_TRIM, corners, (shade, shade, next_shade, next_shade))


def _ring(shop: Yard, finish: Finish, profile: Profile, shades: tuple[float, ...] = ()) -> None:
    """A profile of (outset, height) round a metre square, in flat faces."""
    for _ in shop.around(4):
        for index, ((first, low), (second, high)) in enumerate(itertools.pairwise(profile)):
            near, far = 0.5 + first, 0.5 + second
            corners = ((-near, low, near), (near, low, near), (far, high, far), (-far, high, far))
            shop.face(finish, corners, np.repeat(shades[index : index + 2], 2) if shades else 1)


def flat_roof(shop: Yard) -> None:
    """A coping, the parapet's inner face, and the deck."""
    if shop.level == FAR:
        _level(shop, Finish("deck_ring", "#e4e0d8"), 0.5, 0)
        return
    coping = ((0, -0.14), (0.07, -0.1), (0.07, 0.02), (0.03, 0.05), (-0.34, 0.05))
    _ring(shop, TRIM_RING, shop.by_level(coping, ((0, 0), (-0.34, 0.05))))
    _ring(shop, WALL_RING, ((-0.34, 0.05), (-0.34, -PARAPET)), (1.0, 0.7))
    _level(shop, Finish("deck_ring", "#e4e0d8"), 0.16, -PARAPET)


def string_course(shop: Yard) -> None:
    """A band between storeys."""
    _ring(
        shop,
        TRIM_RING,
        shop.by_level(((0, -0.12), (0.07, -0.05), (0.07, 0.03), (0, 0.07)), ((0, -0.1), (0.07, 0.04))),
        (0.5, 0.9, 1, 1),
    )


def stripe(shop: Yard) -> None:
    """A course of the darker stone."""
    _ring(shop, Finish("band_ring"), ((0.015, 0), (0.015, 0.3)))


def cornice(shop: Yard) -> None:
    """A deep moulding, for halls and towers."""
    profile = ((0, -0.5), (0.07, -0.46), (0.08, -0.32), (0.24, -0.16), (0.3, -0.14), (0.3, -0.02), (0, 0.06))
    _ring(shop, TRIM_RING, shop.by_level(profile, profile[::3]), (0.55, 0.9, 0.6, 0.75, 1, 1, 0.9))


def eaves(shop: Yard) -> None:
    """The boards under a tiled roof's edge."""
    _ring(shop, Finish("wood_ring", "#a08464"), ((0, -0.12), (0.42, -0.12), (0.42, 0.02)))


def gallery(shop: Yard) -> None:
    """A balcony that runs round a tower."""
    if shop.level == FAR:
        _ring(shop, Finish("band_ring", "#f0f0f0"), ((0, -0.5), (0.6, 0), (0.6, 0.65), (0, 0.65)))
        return
    _ring(shop, TRIM_RING, ((0, -0.7), (0.2, -0.35), (0.6, -0.12), (0.6, 0.05)), (0.5, 0.7, 0.8, 1))
    _ring(shop, Finish("band_ring"), ((0.56, 0.05), (0.56, 0.55)))
    _ring(shop, TRIM_RING, ((0.62, 0.55), (0.62, 0.68), (0.4, 0.68), (0.4, 0.05), (0, 0.05)))


def coping(shop: Yard) -> None:
    """The top of a low wall."""
    _ring(
        shop,
        TRIM_RING,
        shop.by_level(((0, -0.17), (0.035, -0.15), (0.035, -0.04), (-0.01, 0)), ()),
        (0.45, 0.85, 0.95, 1.05),
    )
    _level(shop, Finish("slab_ring", "#e8e8e8"), shop.by_level(0.49, 0.5), 0)


def bed(shop: Yard) -> None:
    """The kerb and earth of a raised bed."""
    _ring(
        shop, TRIM_RING, shop.by_level(((0, -0.14), (0.03, -0.12), (0.03, 0), (-0.22, 0), (-0.24, -0.06)), ())
    )
    _level(shop, Finish("earth_ring"), shop.by_level(0.27, 0.5), shop.by_level(-0.05, 0))


def merlon(shop: Yard) -> None:
    """A metre cube with a weathered cap. Its face is at z = 0."""
    shoulder, half = shop.by_level((0.86, 0.3), (1.0, 0.5))
    with shop.moved((0, 0, -0.5)):
        for _ in shop.around(4):
            shop.upright(WALL, (-0.5, 0.5), (0, shoulder), 0.5)
            if shop.detailed:
                shop.face(
                    TRIM, ((-0.5, shoulder, 0.5), (0.5, shoulder, 0.5), (half, 1, half), (-half, 1, half))
                )
        _level(shop, TRIM, half, 1)


def quoins(shop: Yard) -> None:
    """A storey of corner stones, on the wall to the left of the origin and round the corner from it."""
    for course in range(8 * shop.detailed):
        for turned in (0, 1):
            length, low = (0.62, 0.36)[(course + turned) % 2] + shop.random.uniform(-0.05, 0.05), course * 0.4
            with shop.moved(yaw=90 * turned, scale=(1 - 2 * turned, 1, 1)):
                corners = ((-length, low), (0.012, low), (0.012, low + 0.4), (-length, low + 0.4))
                arches.pillow(shop, TRIM, np.array(corners), 0.028)


def footing(shop: Yard) -> None:
    """A metre of the plinth that follows the ground along a wall. Its look gives its stone or its wash."""
    shop.face(
        WALL, ((-0.5, -0.5, 0.03), (0.5, -0.5, 0.03), (0.5, 1, 0.03), (-0.5, 1, 0.03)), (0.55, 0.55, 1, 1)
    )
    if shop.detailed:
        shop.face(WALL, ((-0.5, 1, 0.03), (0.5, 1, 0.03), (0.5, 1.03, 0), (-0.5, 1.03, 0)))


def span(shop: Yard) -> None:
    """One face of an arch over a lane, whose origin is level with its springing."""
    edge = arches.outline(shop, (SPAN, SPAN_RISE), SPAN_RISE, stones=8)
    arches.spandrels(shop, edge, SPAN_RISE)
    arches.surround(shop, edge * 0.985, 0.42, 0.45)
    for _ in shop.both_sides() if shop.detailed else ():
        shop.box(TRIM, (0.26, 0.16, 0.56), (SPAN / 2 - 0.03, -0.16, -0.22), bevel=0.03)
        shop.box(BAND, (0.14, 0.18, 0.46), (SPAN / 2 - 0.02, -0.34, -0.22), bevel=0.04)


def soffit(shop: Yard) -> None:
    """A metre of the vault behind it."""
    edge = arches.outline(shop, (SPAN, SPAN_RISE), SPAN_RISE, stones=8)
    for start, end in itertools.pairwise(edge):
        shop.face(WALL, ((*start, 0.5), (*end, 0.5), (*end, -0.5), (*start, -0.5)), 0.85)


def joist(shop: Yard) -> None:
    """The end of a roof beam."""
    if shop.detailed:
        with shop.moved(pitch=90):
            shop.lathe(TIMBER, ((0.08, 0), (0.075, 0.4), (0, 0.4)), 5)


def bracket(shop: Yard) -> None:
    """A corbel, of the rows under cornices."""
    if shop.detailed:
        with shop.moved((0.09, 0, 0), yaw=-90):
            shop.add(
                TRIM,
                shapes.prism(np.array(((0, -0.42), (0.1, -0.36), (0.26, -0.1), (0.26, 0), (0, 0))), 0.18),
            )


def spout(shop: Yard) -> None:
    """A stone that throws rain clear of the wall."""
    if shop.detailed:
        with shop.moved(pitch=8):
            shop.box(TRIM, (0.2, 0.14, 0.6), (0, 0, 0.25), bevel=0.03)


DISTANT = named(wall, facade, lit_window, ground, lid, flat_roof, coping, bed, gallery)
RECIPES = DISTANT | named(step, string_course, stripe, cornice, eaves, merlon, quoins, footing)
RECIPES |= named(span, soffit, joist, bracket, spout)
