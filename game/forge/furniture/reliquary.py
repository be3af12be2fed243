"""The relic, its cage, and the floor plates that open it. The game moves these, so each part is a model."""

from game.common.shapes import hoop, lathe, symmetric, tube
from game.forge.furniture.atlas import DARK_MARBLE, GILT, IRON, Finish
from game.forge.furniture.workshop import Workshop, by_name

BRASS, ENAMEL = Finish("gilt", "#ffffff"), Finish("cloth", "#20242c")
SAND, INLAY, CLEAR = Finish("light", "#e0a040"), Finish("light", "#9c7434"), Finish("glaze")
UPPER_BULB = ((0.016, 0), (0.03, 0.03), (0.085, 0.085), (0.115, 0.15), (0.11, 0.2), (0.085, 0.235))
CAGE_BAR = ((0.44, 0), (0.44, 0.7), (0.44, 1.35), (0.32, 1.72), (0.03, 1.88))  # radius and height


def _ring(shop: Workshop, finish: Finish, profile: list[tuple[float, float]]) -> None:
    """Round even in the plain model, since a ring of light is drawn round it."""
    shop.add(finish, lathe(profile, 32 if shop.detailed else 16))


def plate_rim(shop: Workshop) -> None:
    """The ring in which a plate sinks, of radius 0.5."""
    _ring(shop, IRON, [(0.5, 0), (0.485, 0.035), (0.43, 0.035), (0.42, 0)])


def plate(shop: Workshop) -> None:
    """A brass disc that bears an hourglass, as it stands with nobody on it."""
    _ring(shop, BRASS, [(0.415, 0), (0.415, 0.055), (0.39, 0.07), (0.33, 0.07)])
    _ring(shop, ENAMEL, [(0.33, 0.07), (0, 0.07)])
    with shop.laid_flat((0, 0.075, 0)):
        for end in (0, 180):
            with shop.moved(roll=end):
                shop.plate(INLAY, symmetric((0.015, 0), (0.13, 0.17), (0.13, 0.2)))
                shop.plate(INLAY, symmetric((0.17, 0.215), (0.17, 0.245)))


def relic_dais(shop: Workshop) -> None:
    """A sundial let into the floor, low enough to walk over."""
    _ring(shop, BRASS, [(0.56, 0), (0.54, 0.045), (0.47, 0.045)])
    _ring(shop, DARK_MARBLE, [(0.47, 0.045), (0, 0.045)])
    for hour in shop.around(12):
        with shop.laid_flat((0, 0.05, 0)):
            shop.plate(INLAY, symmetric((0, 0.1), (0.028, 0.18), (0, 0.32 if hour % 3 else 0.44)))


def relic(shop: Workshop) -> None:
    """An hourglass of burning sand, about its waist. `relic_glass` goes with it."""
    cap = ((0, 0.23), (0.15, 0.23), (0.175, 0.245), (0.175, 0.265), (0.13, 0.28), (0.04, 0.3), (0, 0.34))
    spindle = ((0.012, 0), (0.02, 0.02), (0.009, 0.05), (0.011, 0.17), (0.021, 0.2), (0.012, 0.23))
    for end in (0, 180):
        with shop.moved(roll=end):
            shop.turned(BRASS, cap, flutes=8 * shop.detailed)
    for _ in shop.around(3):
        shop.turned(GILT, [*((r, -y) for r, y in spindle[:0:-1]), *spindle], at=(0.148, 0, 0))
    shop.turned(SAND, ((0.008, 0), (0.075, 0.085), (0.095, 0.125), (0, 0.11)))
    shop.turned(SAND, ((0.08, -0.23), (0.1, -0.19), (0.006, -0.115), (0.005, 0)))


def relic_glass(shop: Workshop) -> None:
    """Its two bulbs, to be drawn as a ghost is."""
    bulbs = [*((radius, -height) for radius, height in UPPER_BULB[:0:-1]), *UPPER_BULB]
    shop.add(CLEAR, lathe(bulbs, 20 if shop.detailed else 8))


def relic_cage(shop: Workshop) -> None:
    """A birdcage, to be drawn as a ghost is: it keeps hands off the relic, and stops nobody."""
    for _ in shop.around(10 if shop.detailed else 8):
        shop.tube(CLEAR, [(radius, height, 0) for radius, height in CAGE_BAR], radius=0.014)
    for height in (0.55, 1.42):
        with shop.laid_flat((0, height, 0)):
            shop.add(CLEAR, tube(hoop(0.435, 24 if shop.detailed else 8), 0.016, 5 if shop.detailed else 3))
    shop.turned(CLEAR, ((0, 1.84), (0.07, 1.89), (0.02, 1.95), (0, 2.06)))


RECIPES = by_name(plate_rim, plate, relic_dais, relic, relic_glass, relic_cage)
