"""What blocks the player's sight, for the map."""

from engine.core.arrays import Bools
from game.house.plan import WALL, Plan


def see_through(plan: Plan) -> Bools:
    """The tiles that do not block sight: the floor, and the furniture and columns that one sees past."""
    clear = plan.tiles != WALL
    for obstacle in plan.obstacles:
        clear[obstacle.rect.slices] = obstacle.kind != "partition"
    return clear
