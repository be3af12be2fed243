"""The sounds of places: what lives in trees, water, carts and smiths; and the wall, with the road beyond it."""

import math

import numpy as np

from engine.core.arrays import Array, Bools
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.scene.sound import UNPLACED
from engine.sim.tick import TICK
from game.city.plan.city import CityPlan
from game.city.plan.country import ROAD_OUT
from game.city.plan.kinds import Feature, Trade, Tree
from game.city.plan.sector import Sector
from game.city.rules.land import Land
from game.city.sounds.bank import BANK
from game.city.sounds.stage import EASING, Stage, muffle, play, put

HAUNT = np.dtype(
    [
        ("family", np.int64),
        *((name, np.float64) for name in ("every", "carries", "wakes", "sleeps", "x", "y", "z")),
    ]
)
"""A place that sounds about once in `every` seconds, or all the time if that is 0, between two hours of the day."""
HAUNTS_A_SECTOR = 48

_ALWAYS, DAY, _WORK, _NIGHT = (-1, 25), (4.8, 18.8), (7, 18), (19, 5)
# A family: seconds between its calls, the metres that it carries, its hours, and its height above the feature.
_HABITS = {
    "fountain": (0, 20, _ALWAYS, 0.8),
    "well": (16, 22, _WORK, 1.0),
    "axle": (9, 22, _WORK, 0.6),
    "hammer": (7, 30, _WORK, 1.0),
    "owl": (30, 70, _NIGHT, 5.0),
    "sparrow": (8, 30, DAY, 3.0),
    "bulbul": (13, 38, DAY, 3.0),
    "dove": (22, 38, DAY, 0.0),
    "crickets": (0, 20, _NIGHT, 0.3),
}
DUSK = 0.4  # hours over which a haunt wakes, or falls asleep

WALL_SOURCES = 8  # the road on each side of the city, and a cart on each
ROAD_HEARD, ROAD_SEEMS = 170.0, 9.0  # metres. A road is a line, which fades slowly: its source is kept near
CART_SPEED, CART_SPACING, CART_BELOW, CART_HEARD = 1.5, 120.0, 10.0, 60.0
WINDY_WITHIN, BREEZE = 12.0, 0.12  # metres from the edge of the city, which the wall walk is; and elsewhere
OUTWARD = np.array(((-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)))
_TRAFFIC, _CART, _WIND = (BANK.number_of[name] for name in ("traffic", "cart", "wind"))


def haunts_of(sector: Sector) -> Array:
    """Of `HAUNT`. Where there are too many, every kind keeps a share."""
    features = sector.features
    kinds, variants, places = features["kind"], features["variant"], features["position"]
    is_tree, sells = kinds == Feature.TREE, (kinds == Feature.STALL) | (kinds == Feature.SHOP)
    roofs = sector.buildings[::12]
    eaves = np.column_stack((roofs["west"], roofs["top"] + 0.5, roofs["north"]))
    found = {
        "fountain": places[kinds == Feature.FOUNTAIN][:4],
        "well": places[kinds == Feature.WELL][:3],
        "axle": places[kinds == Feature.CART][:4],
        "hammer": places[sells & (variants == Trade.COPPER)][:2],
        "owl": np.concatenate((places[is_tree & (variants == Tree.CYPRESS)], eaves))[:1],
        "sparrow": np.concatenate((_some(places[is_tree][::2], 7), _some(eaves[1::2], 3) - (0, 3, 0))),
        "bulbul": _some(places[is_tree][1::2], 6),
        "dove": _some(eaves[::2], 4),
        "crickets": _some(places[is_tree | (kinds == Feature.PLANTER)], 10),
    }
    haunts = [
        (BANK.number_of[name], every, carries, *hours, x, y + height, z)
        for name, (every, carries, hours, height) in _HABITS.items()
        for x, y, z in found[name].tolist()
    ]
    return np.array(haunts, HAUNT)


def open_roads(plan: CityPlan) -> Bools:
    """Which of the sides, as in `OUTWARD`, have carts. An added area lies across the road before its gate."""
    taken = [gate.facing for gate in plan.gates if gate.title]
    return np.array([tuple(way) not in taken for way in OUTWARD.tolist()])


def _some(places: Array, most: int) -> Array:
    return places[:: max(math.ceil(len(places) / most), 1)]


@kernel
def wakefulness(hour: float, wakes: float, sleeps: float) -> float:
    """1 between two hours, which may span midnight, and 0 outside them."""
    since, until = hour - wakes, sleeps - hour
    return min(max((min(since, until) if wakes < sleeps else max(since, until)) / DUSK, 0.0), 1.0)


@kernel(_nrt=False)
def hear_haunts(stage: Stage, land: Land, haunts: Array, first_source: int, hour: float, tick: int) -> None:
    """Those that are near, and awake. A row that carries no distance is empty."""
    for number in range(len(haunts)):
        haunt, source = haunts[number], first_source + number
        if abs(haunt.x - stage.ears[0]) >= haunt.carries or abs(haunt.z - stage.ears[2]) >= haunt.carries:
            continue
        distance, key = put(stage, source, haunt.x, haunt.y, haunt.z), int(haunt.x * 4099 + haunt.z * 17)
        awake = wakefulness(hour, haunt.wakes, haunt.sleeps)
        if distance >= haunt.carries or awake == 0:
            continue
        pitch = 0.93 + 0.14 * uniform(key, 0)
        if haunt.every == 0:
            muffle(stage, land, source, EASING)
            play(stage, haunt.family, 0.0, source, awake * min(3 - 3 * distance / haunt.carries, 1.0), pitch)
        elif uniform(key, tick) * haunt.every < TICK * awake:
            muffle(stage, land, source, 1.0)
            play(stage, haunt.family, uniform(key, -tick), source, 1 + distance / 12, pitch)


@kernel(_nrt=False)
def hear_wall(stage: Stage, side: float, roads: Bools, first_source: int, hour: float, tick: int) -> None:
    """The road and the carts round a city that is `side` metres across, and the wind on its wall."""
    busy, nearest_edge = 0.3 + 0.7 * wakefulness(hour, 5.0, 21.0), side
    for edge in range(len(OUTWARD)):
        east, south, source = OUTWARD[edge, 0], OUTWARD[edge, 1], first_source + 2 * edge
        inside = side / 2 - (stage.ears[0] - side / 2) * east - (stage.ears[2] - side / 2) * south
        nearest_edge = min(nearest_edge, abs(inside))
        _hear_road(stage, source, east, south, inside, busy)
        if roads[edge]:
            _hear_cart(stage, source + 1, east, south, inside, busy, tick)
    exposure = min(max(2 - 2 * nearest_edge / WINDY_WITHIN, 0.0), 1.0)
    play(stage, _WIND, 0.0, UNPLACED, BREEZE + (1 - BREEZE) * exposure, 0.85 + 0.15 * exposure)


@kernel(_nrt=False)
def _hear_road(stage: Stage, source: int, east: float, south: float, inside: float, busy: float) -> None:
    """Beyond the wall that faces that way, which the listener is `inside` by so many metres."""
    nearness = 1 - abs(inside + ROAD_OUT) / ROAD_HEARD
    if nearness > 0:
        out, ears = min(max(inside + ROAD_OUT, -ROAD_SEEMS), ROAD_SEEMS), stage.ears
        put(stage, source, ears[0] + out * east, ears[1], ears[2] + out * south)
        stage.muffling[source] = min(max(inside / 50, 0.0), 0.6)
        gain = nearness**2 * busy * (0.2 + 0.8 * abs(out) / ROAD_SEEMS)
        play(stage, _TRAFFIC, 0.0, source, gain, 1 + 0.03 * east + 0.06 * south)


@kernel(_nrt=False)
def _hear_cart(
    stage: Stage, source: int, east: float, south: float, inside: float, busy: float, tick: int
) -> None:
    """The nearest of those that roll along that road."""
    x, y, z = stage.ears[0], stage.ears[1], stage.ears[2]
    ahead = (CART_SPEED * TICK * tick - (z * east - x * south)) % CART_SPACING - CART_SPACING / 2
    out = inside + ROAD_OUT
    distance = put(
        stage, source, x + out * east - ahead * south, y - CART_BELOW, z + out * south + ahead * east
    )
    if distance < CART_HEARD:
        stage.muffling[source] = min(max(inside / 30, 0.0), 0.6)
        play(stage, _CART, 0.0, source, 2 * busy * min(3 - 3 * distance / CART_HEARD, 1.0), 1.0)
