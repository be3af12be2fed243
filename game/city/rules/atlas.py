"""`Atlas`: what never changes of a city, and its clock."""

from engine.sectors.library import Library
from engine.sim.tick import TICKS_PER_SECOND
from game.city.plan.city import CityPlan

DEPTH = 2  # portals from a player, within which sectors are loaded and shown
SLOTS_A_PLAYER = 2 * (DEPTH + 1) * (DEPTH + 2) + 1  # on a grid, the sectors within one portal more than that
TICKS_AN_HOUR = 60 * TICKS_PER_SECOND  # so a day takes 24 minutes
FIRST_HOUR = 9.0


class Atlas:
    """A plan, and the sectors lately built from it. It is no part of the state, so those in one process share it."""

    def __init__(self, plan: CityPlan, seed: int, slot_count: int = SLOTS_A_PLAYER) -> None:
        self.plan, self.seed, self.slot_count = plan, seed, slot_count
        self.library = Library(plan.sector, 2 * slot_count)


def hours_at(tick: float, first_hour: float) -> float:
    """Since the midnight before tick 0, at which it was `first_hour`."""
    return first_hour + tick / TICKS_AN_HOUR
