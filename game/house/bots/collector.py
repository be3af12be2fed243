"""A planner that takes the relic on its way."""

import math

from engine.sim.tick import TICKS_PER_SECOND
from game.house.bots.hands import Intent
from game.house.bots.planner import Planner
from game.house.plan.plan import Point
from game.house.rules.relic import PLATE_RADIUS

PLATE_TICKS = 8 * TICKS_PER_SECOND  # that a self waits on its plate, for each self still to come


class Collector(Planner):
    """Leaves a self waiting on each plate but the last, steps on that one, and takes the relic."""

    def goal(self) -> Point:
        """The first plate that no past self will hold; then the open case; then the exit."""
        relic = self.simulation.relic
        if relic.place is None or relic.is_taken:
            return self.routes.exit
        return relic.place if relic.is_open else self._free_plates()[0]

    def lead(self) -> Intent:
        """Stop on a plate, and wait there if other plates are still free."""
        goal, plates = self.goal(), self.routes.plan.plates
        if goal in plates and math.dist(self.senses.place, goal) < PLATE_RADIUS / 2:
            return self.take_post(goal, 0.0, PLATE_TICKS * len(self._free_plates()))
        return super().lead()

    def _free_plates(self) -> list[Point]:
        plates, held = self.routes.plan.plates, {post.place for post in self.standing_posts().values()}
        return [plate for plate in plates if plate not in held] or list(plates)
