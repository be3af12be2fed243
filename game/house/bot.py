"""A player for tests, demos and screenshots. It knows the house, but acts only through commands."""

import math
from typing import NamedTuple

import numpy as np

from engine.nav import NavGrid
from engine.nav.sight import clear_line, clear_sweep
from engine.nav.steering import steer
from engine.sim.tick import TICK, Command
from game.house.plan import Plan
from game.house.rules import HouseSimulation
from game.house.rules.actors import BODY_RADIUS, MASTER, PAST, PLAYER, PLAYER_ROW
from game.house.rules.buttons import ATTACK, RUN
from game.house.rules.combat import ARC
from game.house.rules.headings import direction_of, heading_of

FASTEST_TURN = 200 * TICK  # degrees a tick
TURN_EASING = 0.1  # the share of the angle left that a tick takes
TURN_RESPONSE = 0.25  # the share of a change in turning speed that a tick makes
WIDEST_STRAFE = math.radians(75)  # for a way farther round than this, it stops to turn
WALL_BERTH = 0.48  # the radius that it steers for, which keeps it off corners
WARY_RANGE = 2.5  # tiles
BLOCKING_ANGLE = 50  # degrees from the way ahead
MASTER_BERTH = 1.5  # tiles
DODGES = (0, 20, -20, 40, -40, 60, -60, 80, -80)  # degrees
DODGE_LENGTH = 0.8  # tiles that must be free of walls
FOLLOWING_GAP = 1.6  # tiles behind a past self


class Sighting(NamedTuple):
    """Somebody close by, with nothing solid between."""

    row: int
    bearing: float
    distance: float


class Bot:
    """Walks the shortest way out. It fights the walkers that block or maul it, and runs round the master.

    After a death it follows its past selves, who take the first blows, and goes on from where they fall.
    """

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self._turn = 0.0
        self._learn(simulation.plan)
        self._compile_kernels()

    def command(self) -> Command:
        """What to do on the next tick."""
        simulation, actors = self._simulation, self._simulation.actors
        if simulation.plan is not self._plan:
            self._learn(simulation.plan)
        if simulation.ending:
            return Command()
        x, y = actors.position[PLAYER_ROW].tolist()
        way = self._way_out(x, y)
        nearby = self._sightings(x, y)
        zombies = [other for other in nearby if actors.kind[other.row] != PAST]
        swing = ATTACK if any(map(self._can_hit, zombies)) else 0
        is_following = any(
            actors.kind[other.row] == PAST and self._must_follow(other, way) for other in nearby
        )

        for zombie in zombies:
            if actors.kind[zombie.row] == MASTER and not is_following:
                return self._walk(self._way_round(zombie, x, y, way), RUN | swing)
            is_trouble = actors.attacking[zombie.row] or _angle_between(zombie.bearing, way) < BLOCKING_ANGLE
            if is_trouble and zombie.distance <= simulation.settings.reach:
                return Command(turn=self._turn_to(zombie.bearing), buttons=swing)
        return Command(turn=self._turn_to(way), buttons=swing) if is_following else self._walk(way, swing)

    def _learn(self, plan: Plan) -> None:
        self._plan = plan
        self._grid = NavGrid(plan.walkable)
        self._to_exit = self._grid.distances(plan.exit)

    def _compile_kernels(self) -> None:
        """Call each one now, so that none is compiled in the middle of a fight."""
        x, y = self._plan.spawn
        direction_of(self._way_out(x, y))
        clear_line(self._grid.walkable, x, y, x, y)
        clear_sweep(self._grid.walkable, x, y, x, y, BODY_RADIUS)

    def _way_out(self, x: float, y: float) -> float:
        exit_x, exit_y = self._plan.exit
        dx, dy = steer(self._grid.walkable, self._to_exit, x, y, exit_x + 0.5, exit_y + 0.5, WALL_BERTH, 1.0)
        return heading_of(dx, dy)

    def _sightings(self, x: float, y: float) -> list[Sighting]:
        """The zombies and past selves that stand close by, nearest first."""
        actors = self._simulation.actors
        offsets = actors.position - np.array((x, y))
        distances = np.hypot(*offsets.T)
        rows = np.flatnonzero((distances < WARY_RANGE) & (actors.kind != PLAYER) & (actors.health > 0))
        return [
            Sighting(row, heading_of(*offsets[row]), distances[row])
            for row in sorted(rows.tolist(), key=distances.__getitem__)
            if clear_line(self._grid.walkable, x, y, *actors.position[row].tolist())
        ]

    def _way_round(self, master: Sighting, x: float, y: float, way: float) -> float:
        """The heading nearest to `way` that misses the master as widely as walls allow; or else `way`."""
        for berth in (MASTER_BERTH, 2 * BODY_RADIUS):
            blocked = math.degrees(math.asin(min(berth / master.distance, 1)))
            for dodge in DODGES:
                dx, dy = direction_of(way + dodge)
                ahead = x + dx * DODGE_LENGTH, y + dy * DODGE_LENGTH
                has_room = dodge == 0 or clear_sweep(self._grid.walkable, x, y, *ahead, BODY_RADIUS)
                if has_room and _angle_between(way + dodge, master.bearing) >= blocked:
                    return way + dodge
        return way

    def _walk(self, way: float, buttons: int) -> Command:
        """Turn toward a heading, stepping sideways to keep to it meanwhile."""
        turn = self._turn_to(way)
        off = math.radians(_signed(way - self._heading() - turn))
        if abs(off) > WIDEST_STRAFE:
            return Command(turn=turn, buttons=buttons)
        return Command(forward=math.cos(off), right=-math.sin(off), turn=turn, buttons=buttons)

    def _turn_to(self, bearing: float) -> float:
        """This tick's turn, which starts and ends gently, as a hand on a mouse does."""
        wanted = min(max(_signed(bearing - self._heading()) * TURN_EASING, -FASTEST_TURN), FASTEST_TURN)
        self._turn += (wanted - self._turn) * TURN_RESPONSE
        return self._turn

    def _must_follow(self, past_self: Sighting, way: float) -> bool:
        """Whether going on would overtake a past self that is on its way or fighting, and meet its swings."""
        actors, row = self._simulation.actors, past_self.row
        leads = (actors.moving[row] or actors.attacking[row]) and _angle_between(
            actors.heading[row], way
        ) < 90
        is_ahead = past_self.distance == 0 or _angle_between(past_self.bearing, way) < 90
        return leads and is_ahead and past_self.distance < FOLLOWING_GAP

    def _can_hit(self, zombie: Sighting) -> bool:
        is_ahead = _angle_between(zombie.bearing, self._heading()) < ARC / 2
        return is_ahead and zombie.distance <= self._simulation.settings.reach

    def _heading(self) -> float:
        return float(self._simulation.actors.heading[PLAYER_ROW])


def _signed(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def _angle_between(first: float, second: float) -> float:
    return abs(_signed(first - second))
