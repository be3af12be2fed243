"""Where the viewer's eye is."""

import math

from engine.core.formulas import smooth
from game.crawl.dungeon import Dungeon
from game.crawl.view.measures import EYE, RISE

CLIMB_FROM, CLIMBED_AT = 0.5, 0.04  # cells short of a riser


def eye_height(dungeon: Dungeon, x: float, y: float) -> float:
    """A fixed height above the floor. It rises to meet a step before reaching it, so as never to be inside one."""
    column, row, rises = int(x), int(y), []
    for its_row in (row - 1, row, row + 1):
        for its_column in (column - 1, column, column + 1):
            nearest = min(max(x, its_column), its_column + 1), min(max(y, its_row), its_row + 1)
            distance = math.dist((x, y), nearest)
            if distance < CLIMB_FROM and not dungeon.walls[its_row, its_column]:
                rise = dungeon.plane_at(its_column, its_row, *nearest) - dungeon.plane_at(
                    column, row, *nearest
                )
                rises.append((rise, (CLIMB_FROM - distance) / (CLIMB_FROM - CLIMBED_AT)))
    lift = 0.0
    for rise, share in sorted(rises):
        lift += max(rise - lift, 0.0) * smooth(share)
    return (dungeon.floor_at(x, y) + lift) * RISE + EYE
