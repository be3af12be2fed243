"""What hangs on walls. The origin is on the floor, in the wall's face, and +z is into the room."""

from functools import partial

import numpy as np

from game.common import shapes
from game.common.shapes import sized, symmetric
from game.forge.furniture import atlas, stains
from game.forge.furniture.atlas import (
    BONE,
    COPPER,
    DARKNESS,
    EBONY,
    GILT,
    IRON,
    MAHOGANY,
    OAK,
    STEEL,
    WALNUT,
    Finish,
)
from game.forge.furniture.workshop import ORIGIN, Recipe, Triple, Workshop, by_name
from game.forge.surfaces.canvas import Pair
from game.forge.surfaces.motifs import oval
from game.house.view.scenery.measures import (
    CEILING,
)

EYE_LEVEL = 1.9
PORTRAIT, LANDSCAPE = (0.6, 0.8), (1.26, 0.9)
_FRAME_EDGE = ((0.1, -0.01), (0.1, 0.05), (0.08, 0.07))
PICTURE_FRAME = (*_FRAME_EDGE, (0.055, 0.045), (0.03, 0.04), (0.018, 0.05), (0, 0.03))
HOOK_RAIL = (0.94, 0.08, 0.035)
CHAIN_LINK = 0.07

# Each painting's size, and how many degrees it hangs crooked.
PAINTINGS = {
    "widow": (PORTRAIT, 0),
    "colonel": (PORTRAIT, 2),
    "bride": (PORTRAIT, -6),
    "heir": (PORTRAIT, -1),
    "doctor": (PORTRAIT, 5),
    "mirror": (PORTRAIT, 0),
    "manor": (LANDSCAPE, 1),
    "shipwreck": (LANDSCAPE, -3),
    "graveyard": (LANDSCAPE, 2),
    "vanitas": (LANDSCAPE, 0),
}


def painting(shop: Workshop, subject: str) -> None:
    """One of `PAINTINGS`, in a gilt frame."""
    size, tilt = PAINTINGS[subject]
    with shop.moved((0, EYE_LEVEL, 0.025), roll=tilt):
        framed(shop, subject, size, at=(0, -size[1] / 2, 0))


def framed(shop: Workshop, subject: str, size: Pair, at: Triple) -> None:
    """A picture from the atlas in a gilt frame."""
    with shop.moved(at):
        shop.picture(Finish(subject), size, at=(0, 0, 0.03))
        shop.frame(GILT, size, PICTURE_FRAME)


def tapestry(shop: Workshop) -> None:
    """Four reflections of a rug's quarter, hung from a brass rod."""
    quarter, middle = 0.76, 1.85
    shop.tube(GILT, [(x, middle + quarter + 0.01, 0.06) for x in (-0.85, 0.85)], radius=0.018)
    for _ in shop.both_sides():
        for up in (1, -1):
            with shop.moved((0, middle, 0.055), scale=(1, up, 1)):
                shop.picture(Finish("rug_blue"), (quarter, quarter), at=(quarter / 2, 0, 0))


def wall_clock(shop: Workshop) -> None:
    """A pendulum clock in a mahogany case."""
    case = symmetric((0, 0), (0.15, 0.12), (0.15, 0.62), (0.23, 0.68), (0.23, 1.04), (0, 1.2))
    dial, bezel = (0.32, 0.32), ((0.025, -0.008), (0.015, 0.012), (0, 0))
    bob = (0.03, 0.26)
    shop.plate(MAHOGANY, case, thickness=0.1, at=(0, 1.3, 0))
    with shop.moved((0, 1.3, 0.108)):
        shop.picture(Finish("dial"), dial, at=(0, 0.7, 0))
        shop.frame(GILT, dial, bezel, at=(0, 0.7, 0))
        shop.picture(DARKNESS, (0.2, 0.46), at=(0, 0.16, 0))
        shop.tube(GILT, ((0, 0.62, 0.008), (*bob, 0.008)), radius=0.006)
        shop.plate(GILT, oval(bob, 0.055)[::3], at=(0, 0, 0.018))


def trophy(shop: Workshop) -> None:
    """A stag's skull and antlers, on a shield."""
    shield = symmetric((0, 0), (0.15, 0.14), (0.2, 0.46), (0, 0.52))
    skull = ((0, 0), (0.035, 0.02), (0.05, 0.16), (0.09, 0.26), (0.07, 0.34), (0, 0.37))
    antler = ((0.04, 2.05, 0.1), (0.22, 2.18, 0.14), (0.38, 2.4, 0.15), (0.3, 2.68, 0.18))
    shop.plate(WALNUT, shield, thickness=0.04, at=(0, 1.62, 0))
    with shop.moved((0, 1.72, 0.1), scale=(1, 1, 0.8)):
        shop.turned(BONE, skull)
    for _ in shop.both_sides():
        shop.cushion(DARKNESS, (0.045, 0.06, 0.04), at=(0.048, 1.94, 0.145), roundness=1)
        shop.tube(BONE, antler, radius=(0.022, 0.02, 0.016, 0.004))
        for fork, lean in ((antler[1], -0.09), (antler[2], -0.17), (antler[2], 0.12)):
            tine = np.add(fork, (ORIGIN, (lean * 0.7, 0.09, 0.03), (lean, 0.21, 0.04)))
            shop.tube(BONE, tine, radius=(0.014, 0.011, 0.003))


def arms(shop: Workshop) -> None:
    """A shield over crossed swords."""
    blade, guard = symmetric((0.025, -0.42), (0.022, 0.58), (0, 0.68)), (0.22, 0.03, 0.03)
    grip = ((0, -0.62, 0.004), (0, -0.44, 0.004))
    shield = symmetric((0, -0.34), (0.15, -0.22), (0.23, 0), (0.24, 0.24), (0, 0.28))
    for side in shop.both_sides():
        with shop.moved((0, EYE_LEVEL, 0.035 + 0.007 * side), roll=38):
            shop.plate(STEEL, blade, thickness=0.008)
            shop.box(GILT, guard, at=(0, -0.45, 0.004))
            shop.tube(EBONY, grip, radius=0.016)
    shop.plate(GILT, shield, thickness=0.02, at=(0, EYE_LEVEL, 0.06))
    shop.plate(atlas.BLUE_SILK, shield * 0.88, at=(0, EYE_LEVEL, 0.088))


def pan_rack(shop: Workshop) -> None:
    """Copper pans on a rail."""
    pan, handle = ((1, 0), (0.95, 0.8), (0.8, 1), (0, 1)), (0.034, 0.3, 0.012)
    shop.box(OAK, HOOK_RAIL, at=(0, 2.2, 0.03))
    for x, radius in ((-0.3, 0.15), (0.02, 0.12), (0.31, 0.1)):
        shop.box(IRON, handle, at=(x, 1.94, 0.058), bevel=0)
        with shop.moved((x, 1.95 - radius, 0.03), pitch=90):
            shop.turned(COPPER, sized(pan, radius, height=0.075))


def smoked_meat(shop: Workshop) -> None:
    """Hams and a string of onions, on hooks."""
    ham = ((0, 0), (0.55, 0.04), (0.9, 0.14), (1, 0.3), (0.8, 0.5), (0.25, 0.78), (0.2, 0.92), (0.3, 1))
    bulb = sized(((0, 0), (0.7, 0.1), (1, 0.35), (0.7, 0.62), (0.15, 0.8), (0.1, 1)), 0.05, 0.13)
    shop.box(OAK, HOOK_RAIL, at=(0, 2.36, 0.03))
    for x, length in ((-0.3, 0.62), (0, 0.5)):
        shop.tube(IRON, ((x, 2.4, 0.05), (x, 2.24, 0.11)), radius=0.007)
        with shop.moved((x, 2.27 - length, 0.1), scale=(1, 1, 0.6)):
            shop.turned(Finish("stone", "#8c5c48"), sized(ham, 0.13, length))
    if shop.detailed:
        for onion in range(8):
            x, y = 0.3 + 0.035 * (-1) ** onion, 2.24 - 0.07 * onion
            shop.turned(Finish("wood", "#c09c60"), bulb, at=(x, y, 0.08))


def shackles(shop: Workshop) -> None:
    """Two chains with cuffs."""
    for x, links in ((-0.25, 6), (0.25, 10)):
        with shop.moved((x, 2.22, 0.05)):
            shop.box(IRON, (0.13, 0.13, 0.03), at=(0, -0.02, -0.035))
            shop.tube(IRON, shapes.hoop(0.06, points=6) - (0, links * CHAIN_LINK, 0), radius=0.009)
            if not shop.detailed:
                shop.tube(IRON, (ORIGIN, (0, 0.05 - links * CHAIN_LINK, 0)), radius=0.016)
                continue
            for link in range(links):
                with shop.moved((0, -link * CHAIN_LINK, 0), yaw=link % 2 * 75):
                    shop.add(IRON, shapes.tube(shapes.hoop(1, points=6) * (0.024, 0.05, 1), 0.008, sides=3))


def pipes(shop: Workshop) -> None:
    """A flanged main from floor to ceiling with a red valve, and a thinner branch."""
    flange = ((0.05, 0), (0.085, 0), (0.085, 0.06), (0.05, 0.06))
    branch = ((0, 1.25, 0), (0.27, 1.25, 0), (0.37, 1.5, 0), (0.37, 2.3, 0), (0.37, CEILING, 0))
    wheel, red = shapes.hoop(0.12, points=8), Finish("iron", "#a03028")
    with shop.moved((-0.15, 0, 0.11)):
        shop.tube(Finish("iron", "#686460"), (ORIGIN, (0, CEILING, 0)), radius=0.06)
        shop.tube(COPPER, branch, radius=0.026)
        for height in (0.5, 1.45, 2.5):
            shop.turned(IRON, flange, at=(0, height, 0))
        with shop.moved((0, 1.7, 0.07)):
            for path in (wheel, wheel[[0, 4]], wheel[[2, 6]]):
                shop.tube(red, path, radius=0.012)


RECIPES: dict[str, Recipe] = {
    **{subject: partial(painting, subject=subject) for subject in PAINTINGS},
    **by_name(tapestry, wall_clock, trophy, arms, pan_rack, smoked_meat, shackles, pipes),
    **by_name(stains.handprints, stains.tally),
}
