"""Fills whatever the streets have left with houses, wall to wall, and here and there a raised garden."""

from collections.abc import Callable, Iterator

import numpy as np

from game.city.plan import props
from game.city.plan.kinds import Ground, Roof, Solid, Use
from game.city.plan.quarters import CHARACTERS
from game.city.plan.rect import Rect
from game.city.plan.sector import SIDE
from game.city.plan.site import UNBUILT, Site

STOREY, PARAPET = 3.2, 0.6
NARROWEST = 4  # a lot narrower than this is a wing of its neighbour
TOWER_CHANCE, HALL_CHANCE = 0.45, 0.6  # in a sector


def build_houses(site: Site, roofline: Callable[[float, float], float], fewest_storeys: int) -> None:
    """Each stands on the highest ground beside it, so its door is never buried, and keeps under `roofline`."""
    chance, character = site.chance, CHARACTERS[site.quarter]
    walked = site.walked_heights()
    lots = sorted(_lots(site), key=lambda lot: -min(lot.length(0), lot.length(1)))
    wanted = {Use.HALL: chance.random() < HALL_CHANCE, Use.TOWER: chance.random() < TOWER_CHANCE}
    houses = np.zeros((SIDE, SIDE), int)  # their numbers, from 1
    for lot in lots:
        width, length = sorted((lot.length(0), lot.length(1)))
        corners, beside = site.heights[lot.corners], float(walked[lot.tiles].max())
        floor = beside if beside > -np.inf else float(corners[0, 0])
        base, is_low = float(corners.min()) - 0.5, site.kept_low[lot.tiles].any()
        use, roof, variant = Use.HOUSE, chance.choice(character.roofs), chance.getrandbits(8)
        room = max((roofline(*site.in_world(lot.middle, 0)[::2]) - floor) // STOREY, fewest_storeys)
        storeys = 1 if is_low else min(chance.choice(character.storeys), room)
        height = storeys * STOREY + PARAPET + chance.randrange(4) * 0.2
        if width < NARROWEST:
            roof, height = Roof.FLAT, min(height, 2 * STOREY + PARAPET)
            if (beside_it := np.bincount(houses[lot.grown(1).tiles].ravel())[1:]).any():
                *_, top, _, _, variant = site.buildings[beside_it.argmax()]
                height = max(top - floor, STOREY + PARAPET) if width < 3 else height
        elif wanted[Use.HALL] and not is_low and width >= 8 and length <= width + 2:
            use, roof, height, wanted[Use.HALL] = Use.HALL, Roof.DOME, 3 * STOREY + 1.5, False
        elif wanted[Use.TOWER] and not is_low and length <= min(width + 1, 6):
            use, height, wanted[Use.TOWER] = Use.TOWER, chance.randint(5, 7) * STOREY, False
        elif chance.random() < character.gardens and not site.busy[lot.grown(1).tiles].any():
            _garden(site, lot, base, floor + 1.6)
            continue
        elif roof == Roof.DOME and length > width + 3:
            roof = Roof.FLAT
        site.building(lot, base, floor, floor + height, use, roof, variant)
        houses[lot.tiles] = len(site.buildings) * (use == Use.HOUSE)


def _garden(site: Site, lot: Rect, base: float, top: float) -> None:
    site.solid[lot.tiles], site.tops[lot.tiles], site.ground[lot.tiles] = Solid.BED, top, Ground.GRASS
    site.wall(lot, base, top)
    inner = lot.grown(-1)
    for _ in range(1 + lot.length(0) * lot.length(1) // 36):
        point = site.chance.uniform(inner.west, inner.east), site.chance.uniform(inner.north, inner.south)
        props.grow(site, site.chance.choice(CHARACTERS[site.quarter].trees), point, top)


def _lots(site: Site) -> Iterator[Rect]:
    """Rectangles that cover the unbuilt tiles exactly, with as few slivers as a greedy choice allows."""
    least, most = CHARACTERS[site.quarter].lots
    rows = [*np.packbits(site.solid == UNBUILT, axis=1, bitorder="little").view("<u8").ravel().tolist(), 0]
    for north in range(SIDE):
        while free := rows[north]:
            west = (free & -free).bit_length() - 1
            room = (~(free >> west) & (free >> west) + 1).bit_length() - 1
            width = _share(room, site.chance.randint(least, most))
            depth = _depth(rows, north, west, width)
            if depth < NARROWEST:  # a narrower lot may run deeper, and leave less over
                narrower = [each for each in range(1, width) if _depth(rows, north, west, each) >= NARROWEST]
                width = max(narrower, default=width)
                depth = _depth(rows, north, west, width)
            depth = _share(depth, site.chance.randint(least, most))
            for row in range(north, north + depth):
                rows[row] &= ~((1 << width) - 1 << west)
            yield Rect.sized(west, north, width, depth)


def _share(room: int, wanted: int) -> int:
    """About as much as is wanted, but all of the room if little would be left."""
    if room >= wanted + NARROWEST:
        return wanted
    return room if room < 2 * NARROWEST + 3 else room // 2


def _depth(rows: list[int], north: int, west: int, width: int) -> int:
    mask, south = (1 << width) - 1 << west, north
    while rows[south] & mask == mask:
        south += 1
    return south - north
