"""A planner that has to find the exit, as a person does on a first visit."""

import math

import numpy as np

from game.house.bots.hands import Intent
from game.house.bots.planner import Planner
from game.house.plan.plan import Point

CURIOSITY = 0.8  # tiles that it will walk to get one tile farther from the spawn; under 1, so it looks nearby
COMPANY = 3.0  # tiles


class Explorer(Planner):
    """Makes for unseen floor, the deeper in the house the better, until some life has seen the exit."""

    _unseen: Point | None = None

    def think(self) -> Intent:
        """Choose the next place to look at, once the last has been seen."""
        simulation, place = self.simulation, self._unseen
        if simulation.seen[self.routes.plan.exit[::-1]]:
            self._unseen = None
        elif place is None or simulation.life_ticks == 0 or simulation.seen[int(place[1]), int(place[0])]:
            self._unseen = self._most_promising()
        return super().think()

    def goal(self) -> Point:
        """The place to look at, or the exit once it is on the map."""
        return self._unseen or self.routes.exit

    def has_leader(self) -> bool:
        """It does not wait for a past self that has wandered off to look at what is now known."""
        place, leader, goal = self.senses.place, self.senses.place_of(-1), self.goal()
        is_ahead = self.routes.distance(leader, goal) < self.routes.distance(place, goal)
        return super().has_leader() and (is_ahead or math.dist(place, leader) < COMPANY)

    def _most_promising(self) -> Point | None:
        """Mere nooks, with seen floor or wall beside them, are not worth a look."""
        unseen = ~self.simulation.seen
        patches = np.all([np.roll(unseen, step, axis) for step in (-1, 0, 1) for axis in (0, 1)], axis=0)
        walks, depths = self.routes.field(self.senses.place), self.routes.field(self.routes.plan.spawn)
        rows, columns = np.nonzero(np.isfinite(walks) & patches)
        if not len(rows):
            return None
        best = (walks[rows, columns] - CURIOSITY * depths[rows, columns]).argmin()
        return columns.item(best) + 0.5, rows.item(best) + 0.5
