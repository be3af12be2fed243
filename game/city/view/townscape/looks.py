"""The colours of the four quarters, and the look that each building draws from them."""

import random
from functools import cache
from typing import NamedTuple

from engine.assets.colours import from_display
from game.city.plan.kinds import Ground, Quarter
from game.city.view.townscape.layers import Layer

Colour = tuple[float, float, float]  # linear; it multiplies a map
WHITE = (1.0, 1.0, 1.0)


def colour(code: str) -> Colour:
    """From a display colour such as `#80ff00`. Maps are not quite white, so this is a little brighter."""
    red, green, blue = (1.25 * from_display([each / 255 for each in bytes.fromhex(code[1:])])).tolist()
    return red, green, blue


def _colours(codes: str) -> tuple[Colour, ...]:
    return tuple(map(colour, codes.split()))


class Look(NamedTuple):
    """What a stamp is made of: a colour for each `Dye`, and where its maps begin."""

    layer: int = Layer.ASHLAR
    wall: Colour = WHITE
    trim: Colour = (1.1, 1.08, 1.02)
    band: Colour = (0.9, 0.84, 0.76)
    paint: Colour = colour("#987458")
    colourway: int = 0
    shift: tuple[float, float] = (0.0, 0.0)


class Style(NamedTuple):
    """A quarter's habits. What is listed twice is twice as likely."""

    walls: tuple[tuple[Layer, Colour], ...]
    bands: tuple[Colour, ...]
    paints: tuple[Colour, ...]
    colourways: tuple[int, ...]
    domes: tuple[Colour, ...]  # the glaze of great ones
    blooms: tuple[Colour, ...]
    windows: tuple[str, ...]  # a house keeps to one
    bays: tuple[str, ...]  # what it may have instead, here and there
    doors: tuple[str, ...]
    overhead: tuple[str, ...]  # strung across lanes
    hung: tuple[str, ...]  # on walls, at the height of a raised hand
    on_roofs: tuple[str, ...]
    greenery: float  # the chance of a climber on a wall
    dado: Colour | None = None  # washed along the foot of plastered walls


_ASHLAR, _RUBBLE, _PLASTER = Layer.ASHLAR, Layer.RUBBLE, Layer.PLASTER
STYLES = {
    Quarter.MERCHANTS: Style(
        walls=(
            (_ASHLAR, (1.1, 0.97, 0.78)),
            (_ASHLAR, (1.12, 1.04, 0.9)),
            (_ASHLAR, (1.02, 0.86, 0.66)),
            (_RUBBLE, (1.08, 0.97, 0.8)),
            (_PLASTER, (1.0, 0.82, 0.56)),
        ),
        bands=((0.74, 0.42, 0.32), (0.74, 0.42, 0.32), (0.36, 0.34, 0.34)),
        paints=_colours("#a8805c #b88858 #987458 #b06850 #68a098"),
        colourways=(0, 0, 1, 2, 4, 7),
        domes=_colours("#b86c50 #68a088"),
        blooms=_colours("#e03c78 #f07830"),
        windows=("window_pointed", "window_arched", "window_shuttered"),
        bays=("oriel", "oriel", "oriel", "window_twin", "window_caged", "window_shut"),
        doors=("door_pointed", "door_planked"),
        overhead=("sail", "sail", "festoon", "festoon", "bunting", "washing"),
        hung=("rug_0", "rug_1", "rug_2"),
        on_roofs=("sunshade", "sunshade", "stair_head", "cistern", "pergola"),
        greenery=0.14,
    ),
    Quarter.SCHOLARS: Style(
        walls=(
            (_PLASTER, (1.14, 1.18, 1.28)),
            (_PLASTER, (1.1, 1.13, 1.18)),
            (_PLASTER, (0.86, 1.02, 1.3)),
            (_ASHLAR, (1.2, 1.28, 1.42)),
            (_RUBBLE, (1.18, 1.25, 1.36)),
        ),
        bands=((0.62, 0.68, 0.8),),
        paints=_colours("#6098d0 #5080c0 #70b4cc #60a8b4"),
        colourways=(3, 3, 4),
        domes=_colours("#38a8b8 #3870c0"),
        blooms=_colours("#d838a0 #a050d0 #e84888"),
        windows=("window_arched", "window_caged", "window_shuttered"),
        bays=("window_twin", "balcony", "window_flowers", "window_pointed"),
        doors=("door_pointed", "door_planked"),
        overhead=("festoon", "washing"),
        hung=("wall_pot", "dishes"),
        on_roofs=("stair_head", "pergola", "chimney"),
        greenery=0.24,
        dado=(0.34, 0.62, 1.05),
    ),
    Quarter.POTTERS: Style(
        walls=(
            (_PLASTER, (1.0, 0.72, 0.42)),
            (_PLASTER, (0.96, 0.62, 0.42)),
            (_PLASTER, (1.04, 0.84, 0.56)),
            (_RUBBLE, (1.0, 0.8, 0.58)),
            (_RUBBLE, (0.92, 0.78, 0.62)),
        ),
        bands=((0.9, 0.7, 0.5),),
        paints=_colours("#a48c6c #80a49c #b08c68 #7094ac"),
        colourways=(6, 7, 1),
        domes=_colours("#c87848"),
        blooms=_colours("#f08830 #e8c040"),
        windows=("window_small", "window_small", "window_shut"),
        bays=("window_shuttered", "window_small", "window_caged"),
        doors=("door_planked",),
        overhead=("washing", "washing", "washing", "sail"),
        hung=("dishes", "dishes", "drying"),
        on_roofs=("cistern", "chimney", "chimney", "sunshade"),
        greenery=0.1,
        dado=(0.6, 0.33, 0.22),
    ),
    Quarter.GARDENS: Style(
        walls=(
            (_ASHLAR, (1.16, 1.04, 1.0)),
            (_RUBBLE, (1.1, 1.04, 0.96)),
            (_RUBBLE, (1.08, 0.96, 0.9)),
            (_PLASTER, (1.04, 0.76, 0.68)),
            (_PLASTER, (1.1, 1.04, 0.86)),
        ),
        bands=((1.0, 0.72, 0.62),),
        paints=_colours("#78a480 #68a094 #98b080 #688c70"),
        colourways=(5, 5, 7, 1),
        domes=_colours("#58a080"),
        blooms=_colours("#e03890 #f0e8e0 #9870e0 #e83848"),
        windows=("window_shuttered",),
        bays=("window_flowers", "window_flowers", "balcony", "balcony", "window_shut"),
        doors=("door_hooded", "door_planked"),
        overhead=("washing", "bunting"),
        hung=("wall_pot", "drying"),
        on_roofs=("pergola", "pergola", "chimney"),
        greenery=0.3,
    ),
}
STYLES[Quarter.COUNTRY] = STYLES[Quarter.GARDENS]

GROUNDS: dict[int, Look] = {
    Ground.PAVING: Look(Layer.PAVING, (1.0, 0.9, 0.76)),
    Ground.COBBLES: Look(Layer.COBBLES, (1.08, 0.96, 0.8)),
    Ground.FLAGS: Look(Layer.FLAGS, (0.98, 0.88, 0.74)),
    Ground.EARTH: Look(Layer.EARTH),
    Ground.GRASS: Look(Layer.GRASS),
    Ground.BEDROCK: Look(Layer.EARTH, (1.12, 1.16, 1.22)),
}
HILLS = Look(Layer.HILLS)
RAMPART = Look(Layer.RAMPART, (1.06, 0.98, 0.84), band=(0.72, 0.42, 0.3), paint=colour("#a82c28"))
ROCK = Look(Layer.ROCK, (0.98, 0.86, 0.68))
LANDMARK = Look(Layer.ASHLAR, (1.16, 1.02, 0.8), band=(0.72, 0.4, 0.3), paint=colour("#4878b8"))


@cache
def look_of(quarter: Quarter, variant: int, in_stone: bool = False) -> Look:
    """The look of a building, or of anything else with a random number from 0 to 255."""
    style, chance = STYLES[quarter], random.Random(variant)
    layer, wall = chance.choice([each for each in style.walls if not in_stone or each[0] != _PLASTER])
    brightness = chance.uniform(0.9, 1.05)
    red, green, blue = (each * brightness for each in wall)
    trim = (1.08, 1.05, 1.0) if layer == _PLASTER else (0.72 + red / 2, 0.72 + green / 2, 0.72 + blue / 2)
    choices = chance.choice(style.bands), chance.choice(style.paints), chance.choice(style.colourways)
    return Look(layer, (red, green, blue), trim, *choices, (chance.random(), chance.random()))
