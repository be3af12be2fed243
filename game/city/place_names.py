"""What a player is told that a place is called."""

import math

from game.city.plan.city import CityPlan
from game.city.plan.kinds import Quarter
from game.city.plan.sector import SIDE, Sector
from game.city.wording import say


def place_name(plan: CityPlan, sector: Sector) -> str:
    """Beyond the wall, that is the title of the nearest gate's area, as its author wrote it."""
    if sector.quarter == Quarter.COUNTRY and (gates := [gate for gate in plan.gates if gate.title]):
        middle = [edge + SIDE / 2 for edge in sector.origin]
        return min(gates, key=lambda gate: math.dist(gate.position[::2], middle)).title
    return say("quarter.quarry" if sector.masonry else f"quarter.{sector.quarter.name.lower()}")
