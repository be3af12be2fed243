"""What a bot notices around it: zombies, and the warnings that the game draws on the floor."""

import math
from typing import NamedTuple

import numpy as np

from game.house.bots.footwork import Hazard
from game.house.bots.routes import Routes, along, bearing
from game.house.plan.plan import Point
from game.house.rules import HouseSimulation
from game.house.rules.actors import FIRST_ZOMBIE_ROW, MASTER, PLAYER_ROW
from game.house.rules.combat import ARC
from game.house.rules.masters import RUSHING, STALKING, WINDING_UP
from game.house.rules.skills import LANE_HALF_WIDTH

SIGHT = 4.0  # tiles within which zombies matter
REACH_MARGIN, ARC_MARGIN = 0.15, 20  # tiles, and degrees in all
SWING_SAMPLES, SWING_STRIDE = 4, 12  # of each past self's future, in ticks
LANE_STEP = 0.7  # tiles between the discs that stand for a charge's lane
WALKER_HARM, MASTER_HARM, SWING_HARM, LANE_HARM = 11.0, 22.0, 40.0, 200.0  # about the points a second


class Sighting(NamedTuple):
    """A standing zombie close by, with nothing solid between."""

    row: int
    place: Point
    distance: float
    bearing: float
    is_master: bool


class Senses:
    """One look around."""

    def __init__(self, simulation: HouseSimulation, routes: Routes) -> None:
        self._simulation, self._routes = simulation, routes
        actors = simulation.actors
        self.place = self.place_of(PLAYER_ROW)
        self.heading = float(actors.heading[PLAYER_ROW])
        self.health = float(actors.health[PLAYER_ROW] / actors.full_health[PLAYER_ROW])  # 0 to 1
        self.zombies = self._zombies()  # nearest first

    def place_of(self, row: int) -> Point:
        """Where an actor stands."""
        x, y = self._simulation.actors.position[row].tolist()
        return x, y

    def hazards(self) -> list[Hazard]:
        """All the ground close by that hurts now, or is about to."""
        return [*map(self._claws, self.zombies), *self._swings(), *self._lanes()]

    def _zombies(self) -> list[Sighting]:
        actors, rows = self._simulation.actors, slice(FIRST_ZOMBIE_ROW, self._simulation.first_past)
        distances = np.hypot(*(actors.position[rows] - actors.position[PLAYER_ROW]).T)
        sightings = []
        for row in (np.flatnonzero((distances < SIGHT) & (actors.health[rows] > 0)) + rows.start).tolist():
            place = self.place_of(row)
            if self._routes.in_sight(self.place, place):
                where = place, math.dist(self.place, place), bearing(self.place, place)
                sightings.append(Sighting(row, *where, actors.kind[row] == MASTER))
        return sorted(sightings, key=lambda zombie: zombie.distance)

    def _claws(self, zombie: Sighting) -> Hazard:
        simulation, actors = self._simulation, self._simulation.actors
        harm = WALKER_HARM
        if zombie.is_master:
            harm = MASTER_HARM * (simulation.masters["phase"] == STALKING).any()
        return self._wedge(zombie.place, actors.heading[zombie.row], harm, is_solid=True)

    def _swings(self) -> list[Hazard]:
        simulation = self._simulation
        if simulation.life == 1:
            return []
        coming = simulation.past_selves.ahead(simulation.life_ticks, SWING_SAMPLES, SWING_STRIDE)
        stands = simulation.past_selves.falls_at > simulation.life_ticks
        swings = coming[coming["attacking"] & stands[:, None]][["x", "y", "heading"]].tolist()
        return [self._wedge((x, y), heading, SWING_HARM, is_solid=False) for x, y, heading in swings]

    def _lanes(self) -> list[Hazard]:
        return [
            Hazard(*place, 0.0, LANE_HALF_WIDTH + 2 * REACH_MARGIN, 360.0, LANE_HARM, 0.0)
            for master in self._simulation.masters
            if master["phase"] in (WINDING_UP, RUSHING)
            for step in np.arange(LANE_STEP, master["lane_length"] + LANE_STEP, LANE_STEP)
            for place in [along((master["lane_x"], master["lane_y"]), master["facing"], step)]
        ]

    def _wedge(self, place: Point, heading: float, harm: float, is_solid: bool) -> Hazard:
        reach = self._simulation.settings.reach + REACH_MARGIN
        return Hazard(*place, heading, reach, ARC + ARC_MARGIN, harm, float(is_solid))
