"""The light that each kind of prop gives. Positions and directions are as the prop sees them."""

from typing import NamedTuple

from engine.scene.scenery import Vector
from game.house.view.scenery.measures import CEILING, LINTEL, SILL, SKYLIGHT, WINDOW_GLASS

GOLD, CANDLE, FIRE, RED = (1.0, 0.7, 0.25), (1.0, 0.6, 0.3), (1.0, 0.4, 0.12), (1.0, 0.11, 0.05)
MOON, VIOLET, EXIT_GREEN = (0.4, 0.62, 1.0), (0.45, 0.45, 1.0), (0.2, 1.0, 0.2)


class Shaft(NamedTuple):
    """A beam to be."""

    colour: Vector
    centre: Vector
    half_width: Vector
    half_height: Vector
    panes: tuple[int, int]
    slants: tuple[tuple[float, float], ...]  # how far it goes right and ahead while it falls; best first


class Source(NamedTuple):
    """A lamp to be. It floats a little way out from its prop, so as not to scorch the wall or ceiling."""

    colour: Vector
    reach: float  # metres
    offset: Vector
    key: bool = False  # it may cast shadows
    flame: float = 0.0  # metres high
    shaft: Shaft | None = None


def _times(colour: Vector, strength: float) -> Vector:
    return colour[0] * strength, colour[1] * strength, colour[2] * strength


WINDOW_SHAFT = Shaft(
    _times(MOON, 3.4),
    centre=(0, (SILL + LINTEL) / 2, 0.02),
    half_width=(WINDOW_GLASS[0] / 2, 0, 0),
    half_height=(0, WINDOW_GLASS[1] / 2, 0),
    panes=(3, 3),
    slants=((0.9, 3.8), (-0.9, 3.8), (0, 2.8), (0, 1.8)),
)
STAINED_SHAFT = WINDOW_SHAFT._replace(
    colour=_times(VIOLET, 3.4), half_width=(0.4, 0, 0), panes=(2, 4), slants=((0, 4.4), (0, 3.0))
)
SKY_SHAFT = Shaft(
    _times(MOON, 2.4),
    centre=(0, CEILING - 0.05, 0),
    half_width=(SKYLIGHT / 2, 0, 0),
    half_height=(0, 0, SKYLIGHT / 2),
    panes=(3, 3),
    slants=((0.7, 1.3), (-0.7, -1.3), (0.7, -1.3), (-0.7, 1.3), (0.5, 0), (0, 0)),
)
EXIT_SHAFT = Shaft(
    _times(EXIT_GREEN, 1.1),
    centre=(0, LINTEL / 2, 0.05),
    half_width=(0.43, 0, 0),
    half_height=(0, LINTEL / 2 - 0.07, 0),
    panes=(1, 1),
    slants=((0, 4.5), (0, 2.8)),
)

WINDOW = Source(_times(MOON, 4.4), reach=5.0, offset=(0, 1.8, 1.0), shaft=WINDOW_SHAFT)
STAINED_GLASS = Source(_times(VIOLET, 4.0), reach=4.5, offset=(0, 1.8, 0.9), shaft=STAINED_SHAFT)
SKY = Source(_times(MOON, 4.4), reach=5.5, offset=(0, 1.9, 0), shaft=SKY_SHAFT)
HEARTH = Source(_times(FIRE, 9.0), reach=7.0, offset=(0, 0.7, 0.75), key=True)
STOVE = Source(_times(FIRE, 5.0), reach=5.0, offset=(0, 0, 0))
CHANDELIER = Source(_times(CANDLE, 8.0), reach=7.0, offset=(0, 2.15, 0), key=True)
SCONCE = Source(_times(CANDLE, 4.2), reach=4.2, offset=(0, 2.1, 0.6))
RED_SCONCE = Source(_times(RED, 7.5), reach=4.6, offset=(0, 2.1, 0.65))
EXIT = Source(_times(EXIT_GREEN, 8.0), reach=8.0, offset=(0, 1.6, 0.7), key=True, shaft=EXIT_SHAFT)
RELIC = Source(_times(GOLD, 4.5), reach=4.5, offset=(0, 1.9, 0))
HALL_LANTERNS = {
    "hanging_lantern": Source(_times(CANDLE, 5.0), reach=5.5, offset=(0, 2.3, 0), key=True),
    "red_hanging_lantern": Source(_times(RED, 8.0), reach=5.5, offset=(0, 2.3, 0), key=True),
}
TABLE_LAMPS = {
    "candlestick": Source(_times(CANDLE, 3.0), reach=3.6, offset=(0, 0.4, 0), flame=0.08),
    "oil_lamp": Source(_times(CANDLE, 3.6), reach=4.0, offset=(0, 0.5, 0)),
}
