"""The master's spores: glowing puffballs that swell from his shoulders and back. They are worn on his rig."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.characters.anatomy import TRUNK
from game.forge.characters.butcher import BODY, bare_torso
from game.forge.characters.recipe import GEAR_DETAILS, Recipe
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, spot
from game.forge.sculpt.patterns import blotches, veins
from game.forge.sculpt.shapes import union, unit, vector
from game.forge.sculpt.solids import ellipsoid, tube

GLOW = "#b8e830"
# Each cluster's root (x, y) on the back, the way that it grows, and the radius of its largest pod.
ON_THE_BACK = (
    ((0.2, 1.94), (0.35, 1, -0.5), 0.15),
    ((-0.19, 1.93), (-0.4, 1, -0.35), 0.125),
    ((-0.17, 1.68), (-0.4, 0.3, -1), 0.13),
    ((0.18, 1.5), (0.5, 0.1, -1), 0.1),
)
ON_THE_ARMS = (((0.6, 1.77, -0.02), (1, 0.8, -0.1), 0.09), ((-0.53, 1.84, -0.03), (-0.8, 1, -0.1), 0.115))
LESSER_PODS = (0.62, 0.5, 0.4)  # beside the largest


def sculpt() -> list[Form]:
    """Every cluster."""
    torso, random = bare_torso(), np.random.default_rng(3)
    pieces = [
        *(_cluster(random, torso.on_back(*root), unit(way), size) for root, way, size in ON_THE_BACK),
        *(_cluster(random, vector(root), unit(way), size).on("upper_arm") for root, way, size in ON_THE_ARMS),
    ]
    return [Form(pieces, TRUNK, cell=0.006, triangles=(2000, 420), cracks=(2, 4))]


def _cluster(random: np.random.Generator, root: Floats, way: Floats, size: float) -> Piece:
    aside = unit(np.cross(way, random.normal(size=3)))
    sideways = [aside * np.cos(turn) + np.cross(way, aside) * np.sin(turn) for turn in (0, 2.2, 4.1)]
    pods = [(root + way * size * 1.25, way, size)] + [
        (root + (side * 1.25 + way * 0.35) * size, unit(side + way), share * size)
        for side, share in zip(sideways, LESSER_PODS, strict=True)
    ]
    bulbs = [tube([root - way * 0.04, centre], (radius * 0.45, radius)) for centre, _, radius in pods]
    mouths = union(*(ellipsoid(centre + out * radius * 1.05, radius * 0.3) for centre, out, radius in pods))
    paint = [
        Layer("#4a3a3c", gloss=0.6),
        *(
            Layer("#6c7430", spot(centre + out * radius, 2.3 * radius), glow=0.07)
            for centre, out, radius in pods
        ),
        Layer(
            GLOW, blotches(0.022, cover=0.14, softness=0.1) * ~spot(root, 2 * size), glow=0.3, relief=0.003
        ),
        Layer("#2c2418", veins(0.06, width=0.12) * 0.85, glow=0.0, relief=0.003),
        Layer(GLOW, inside(mouths.grown(0.008), softness=0.008), glow=0.9),
    ]
    return Piece(union(*bulbs, blend=0.012).roughened(depth=0.008, size=0.06).cut(mouths, blend=0.012), paint)


RECIPE = Recipe(BODY, sculpt, GEAR_DETAILS)
