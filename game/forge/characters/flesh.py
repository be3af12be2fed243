"""The paints of the dead: skin, bone, blood and wounds."""

from numpy.typing import ArrayLike

from game.forge.sculpt.paint import Layer, dashes, line, stain
from game.forge.sculpt.patterns import ALL, Pattern, blotches, noise, veins
from game.forge.sculpt.shapes import Shape

DRIPS = (0.012, 0.09, 0.012)  # the size of a stain's tongues where it has run downward

BONE = [
    Layer("#e0d3ac", gloss=0.4),
    Layer("#8a6f42", blotches((0.008, 0.03, 0.008), cover=0.35) * 0.6, relief=-0.0004),
]
GORE = [Layer("#3d0809", gloss=0.75), Layer("#8f2a26", blotches((0.02, 0.006, 0.02), cover=0.35) * 0.8)]
HORN = [Layer("#2e241c", gloss=0.55), Layer("#756340", blotches(0.006, cover=0.3) * 0.6)]


def dead_skin(colour: str, pale: str, bruise: str, vein: str, size: float = 1.0) -> list[Layer]:
    """Mottled, bruised and veined skin with open sores. `size` scales the markings."""
    threads = veins((0.03 * size, 0.055 * size, 0.03 * size), width=0.085, seed=3)
    pores, sores = noise(0.004 * size, seed=5).ramp(0.1, 0.9), noise(0.07 * size, seed=12, octaves=4)
    return [
        Layer(colour, gloss=0.34),
        Layer(pale, blotches(0.06 * size, cover=0.4, seed=1, softness=0.5) * 0.75),
        Layer(bruise, blotches(0.08 * size, cover=0.24, seed=2, softness=0.45) * 0.7),
        Layer(vein, threads * 0.6, relief=0.001 * size),
        Layer(vein, pores * 0.25, relief=-0.001 * size),
        Layer("#6e6236", sores.ramp(0.25, 0.6) * 0.35),
        Layer(bruise, sores.ramp(0.45, 0.8) * 0.9, relief=0.001 * size),
        Layer("#381614", sores.ramp(0.8, 0.95) * 0.9, gloss=0.6, relief=-0.0016 * size),
    ]


def suture(cutter: Shape, spacing: float, where: Pattern = ALL) -> list[Layer]:
    """An angry cut where `cutter` crosses the skin, sewn shut with stitches `spacing` apart."""
    threads = line(cutter, spacing * 0.7).ramp(0.1, 0.3) * dashes(cutter, spacing).ramp(0.72, 0.9)
    return [
        Layer("#7a2f34", where * line(cutter, spacing * 0.9) * 0.7, relief=spacing / 10),
        Layer("#26090a", where * line(cutter, spacing / 5), relief=-spacing / 10),
        Layer("#17120f", where * threads, relief=spacing / 20),
    ]


def blood(pool: Shape, spread: float, size: ArrayLike = DRIPS) -> list[Layer]:
    """Blood that has dried brown round a shape, and is still wet within it. See `stain` for the sizes."""
    return [
        Layer("#3f2014", stain(pool.grown(spread * 0.7), spread * 1.4, size, seed=1) * 0.65),
        Layer("#4c0b09", stain(pool, spread, size) * 0.95, gloss=0.62),
        Layer("#2b0606", stain(pool.grown(-spread * 0.7), spread, size, seed=2) * 0.65),
    ]


def dipped(depth: Pattern, start: float, end: float) -> Layer:
    """Blood on a limb, which thickens unevenly as `depth` goes from `start` to `end`."""
    uneven = depth + noise(0.02, octaves=4) * (0.5 * (end - start))
    return Layer("#42100d", uneven.ramp(start, end) * 0.88, gloss=0.5)


def spatter(where: Pattern) -> Layer:
    """Clusters of flecks of blood, thickest where a mask is 1."""
    flecks = noise((0.009, 0.013, 0.009)) + noise(0.11, seed=1) * 0.8 + where * 0.35
    return Layer("#42100c", where.ramp(0, 0.2) * flecks.ramp(1.02, 1.12) * 0.9, gloss=0.55)
