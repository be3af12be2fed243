"""The paints that characters share: cloth, leather, metal, wood and hair, and what time does to them."""

from game.forge.sculpt.paint import Layer, dashes, line
from game.forge.sculpt.patterns import ALL, TURNS, Pattern, Y, along, blotches, noise, veins
from game.forge.sculpt.shapes import Shape

STITCH_SPACING = 0.009


def cloth(colour: str, faded: str, soiled: str, seed: int = 0) -> list[Layer]:
    """Woven stuff, rubbed pale in some places and dirty in others."""
    warp, weft = (noise(size, seed, octaves=1) for size in ((0.002, 0.012, 0.002), (0.01, 0.002, 0.01)))
    return [
        Layer(colour, gloss=0.14),
        Layer(faded, blotches(0.11, cover=0.4, seed=seed, softness=0.6) * 0.6),
        Layer(soiled, blotches((0.06, 0.16, 0.06), cover=0.25, seed=seed + 1, softness=0.5) * 0.55),
        Layer(soiled, warp.ramp(-0.2, 0.9) * 0.22),
        Layer(faded, weft.ramp(-0.2, 0.9) * 0.25, relief=0.0006),
    ]


def knit(colour: str, faded: str, soiled: str, ribs: int) -> list[Layer]:
    """Wool, with a number of ribs round the y axis."""
    return [*cloth(colour, faded, soiled), Layer(soiled, TURNS.waves(1 / ribs) * 0.45, relief=-0.002)]


def plaid(broad: str, fine: str, *waves: Pattern) -> list[Layer]:
    """For each of some crossing waves, broad bands on its crests and a fine line in its troughs."""
    return [
        *(Layer(broad, wave.ramp(0.5, 0.6) * 0.6) for wave in waves),
        *(Layer(fine, wave.ramp(0.05, 0.01) * 0.6) for wave in waves),
    ]


def leather(colour: str, scuffed: str) -> list[Layer]:
    """Hide with a dull shine, cracked and scuffed."""
    return [
        Layer(colour, gloss=0.45),
        Layer(scuffed, blotches(0.04, cover=0.3, softness=0.5) * 0.6, gloss=0.2),
        Layer(scuffed, veins((0.035, 0.014, 0.035), width=0.09) * 0.45, relief=-0.0005),
    ]


def metal(colour: str, tarnish: str, cover: float = 0.35) -> list[Layer]:
    """Pitted metal, with a share of it dulled by rust or tarnish."""
    return [
        Layer(colour, gloss=0.75),
        Layer(tarnish, blotches(0.07, cover, softness=0.5) * 0.85, gloss=0.25),
        Layer(tarnish, blotches(0.008, cover / 2, seed=1) * 0.6, relief=-0.0003),
    ]


def wood(colour: str, grain: str) -> list[Layer]:
    """Wood whose grain runs along z."""
    streaks = blotches((0.004, 0.004, 0.09), cover=0.4)
    return [Layer(colour, gloss=0.38), Layer(grain, streaks * 0.8, relief=-0.0003)]


def hair(colour: str, light: str, dark: str) -> list[Layer]:
    """Strands that run up and down."""
    return [
        Layer(colour, gloss=0.33),
        Layer(light, noise((0.003, 0.05, 0.003), seed=1).ramp(0, 0.8) * 0.8, relief=0.0006),
        Layer(dark, noise((0.002, 0.04, 0.002), seed=2).ramp(0, 0.7) * 0.7),
    ]


def seam(cutter: Shape, thread: str, where: Pattern = ALL) -> list[Layer]:
    """A sunken line where `cutter` crosses the surface, with stitches just inside it."""
    groove = Layer("#1c120d", line(cutter, width=0.003) * where * 0.75, relief=-0.0016)
    return [groove, stitches(cutter, thread, where)]


def stitches(cutter: Shape, thread: str, where: Pattern = ALL, inset: float = 0.007) -> Layer:
    """A running stitch, `inset` inside the line where `cutter` crosses the surface."""
    passes = line(cutter, width=0.0019, offset=-inset) * dashes(cutter, STITCH_SPACING).ramp(0.1, 0.4)
    return Layer(thread, passes * where * 0.7, relief=0.0004)


def frayed(cutter: Shape, colour: str = "#4a3d2a") -> Layer:
    """Loose threads along an edge that `cutter` has torn."""
    return Layer(colour, line(cutter, width=0.016) * noise((0.003, 0.012, 0.003)).ramp(-0.8, 0.4) * 0.85)


def grime(cover: float) -> Layer:
    """Broad, streaked stains of damp and earth, over roughly the share `cover`."""
    return Layer("#2b2418", blotches((0.08, 0.2, 0.08), cover, seed=20, softness=0.45) * 0.78, gloss=0.1)


def mud(top: float, bottom: float) -> Layer:
    """Splashes that start at the height `top`, and thicken down to `bottom`."""
    splashes = Y + noise((0.025, 0.05, 0.025), seed=4, octaves=4) * (0.6 * (top - bottom))
    return Layer("#453627", splashes.ramp(top, bottom) * 0.75, gloss=0.1)


BRASS = metal("#d9b25f", "#6b5526")
IRON = metal("#6c7078", "#5c3420", cover=0.45)
ROPE = [
    Layer("#b89a62", gloss=0.1),
    Layer("#54401f", along((1, 0.8, 0.5)).waves(0.011).ramp(0.5, 1) * 0.8, relief=-0.0012),
]
