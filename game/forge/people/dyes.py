"""Paints that take a person's own colours. They are pale greys, which a dye multiplies."""

from game.forge.characters.paints import leather, metal
from game.forge.sculpt.paint import Layer, distance_to
from game.forge.sculpt.patterns import ALL, TURNS, Pattern, Y, blotches, noise
from game.forge.sculpt.shapes import Shape

Dye = tuple[float, float, float]

# The channels of the mask, by what `game.city.body.row.DYES` puts in them.
SKIN = HEADCLOTH = (1.0, 0.0, 0.0)
CLOTH = HAIR = (0.0, 1.0, 0.0)
TRIM = (0.0, 0.0, 1.0)
UNDYED = (0.0, 0.0, 0.0)

PALE = "#e4e4e4"  # leaves room for ridges to be baked lighter
FLUSH = "#e4aeaa"
CREAM, GOLD, SOOT = "#d9cbab", "#bf9a50", "#3a2c26"

BARE_SKIN = [Layer(PALE, gloss=0.3, dye=SKIN), Layer(FLUSH, blotches(0.02, cover=0.3, softness=0.7) * 0.2)]
TAN_LEATHER = leather("#77512f", "#9c7850")
DARK_LEATHER = leather("#54361f", "#85603a")
BRONZE = metal("#a87f45", "#665230", cover=0.35)
STEEL = metal("#8d9196", "#5c5a56", cover=0.25)


def woven(dye: Dye, colour: str = PALE) -> list[Layer]:
    """Homespun, with slubs in its weft and an uneven dye."""
    return [
        Layer(colour, gloss=0.1, dye=dye),
        Layer("#a9a49a", blotches((0.07, 0.18, 0.07), cover=0.3, softness=0.7) * 0.32),
        Layer("#b0aca4", noise((0.03, 0.005, 0.03), octaves=1).ramp(0, 0.9) * 0.3, relief=0.0008),
    ]


def dyed(dye: Dye, where: Pattern) -> Layer:
    """Another dye, woven into the same stuff."""
    return Layer(mask=where, dye=dye)


def thread(colour: str, where: Pattern) -> Layer:
    """Embroidery, which is the same colour on everyone."""
    return Layer(colour, where, dye=UNDYED, gloss=0.25, relief=0.0006)


def between(pattern: Pattern, low: float, high: float, softness: float = 0.001) -> Pattern:
    """A mask of where a pattern lies between two values."""
    half = (high - low) / 2
    return abs(pattern - (low + half)).ramp(half + softness, half - softness)


def stripes(count: int, width: float) -> Pattern:
    """A mask of upright stripes round the y axis, which cover about the share `width`."""
    return TURNS.waves(1 / count).ramp(0.92 - width, 1.08 - width)


def lozenges(first: Pattern, second: Pattern) -> Pattern:
    """A mask of diamonds, from two sets of waves that cross."""
    return (first + second).ramp(1.12, 1.28)


def border(across: Pattern, width: float, repeats: Pattern, colour: str = CREAM) -> list[Layer]:
    """A band of trim from where `across` is 0 to where it is `width`, with a diamond on each of the `repeats`."""
    motif = lozenges((across - width / 2).waves(width * 0.75), repeats)
    rules = between(abs(across - width / 2), width * 0.36, width * 0.44)
    return [
        dyed(TRIM, between(across, 0, width)),
        thread(colour, between(across, width * 0.2, width * 0.8) * motif | rules),
    ]


def hem_border(height: float, width: float, repeats: int, colour: str = CREAM) -> list[Layer]:
    """A `border` round the y axis, from a height upward."""
    return border(Y - height, width, TURNS.waves(1 / repeats), colour)


def edging(cutter: Shape, width: float, where: Pattern = ALL) -> Pattern:
    """A mask of the strip of a surface that lies within `width` of a cutter."""
    return distance_to(cutter, width * 2).ramp(width + 0.001, width - 0.001) * where


def dust(top: float, bottom: float) -> Layer:
    """The dirt of the streets, thickening from one height down to another."""
    return Layer("#b8a88c", (Y + noise(0.05, seed=4) * 0.06).ramp(top, bottom) * 0.45)
