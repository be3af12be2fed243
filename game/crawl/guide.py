"""A bot that walks from treasure to treasure, for the launcher's backdrop, the harness and the tests."""

import math

import numpy as np

from engine.core.formulas import heading_toward, short_turn
from engine.nav import NavGrid
from engine.sim.events import Events
from engine.sim.tick import Command
from game.crawl import controls
from game.crawl.dungeon import Dungeon
from game.crawl.rules import CrawlSimulation

ARRIVED = 0.45  # cells from the middle of a corner at which it heads for the next
SWING, FASTEST_TURN = 0.07, 2.0  # the share of its error that it turns in a tick, and the most degrees
LINGERS = 360  # ticks, after the last treasure


class Guide:
    """It moves continuously, and starts again when it has all that it can reach."""

    def __init__(self, simulation: CrawlSimulation, pace: float = 1.0) -> None:
        self._simulation, self._pace = simulation, pace
        self._grid, self._corners = NavGrid(simulation.dungeon.free), list[list[float]]()

    def command(self) -> Command:
        """The next tick's."""
        state = self._simulation.state
        if state.won_at is not None and state.ticks < state.won_at + LINGERS:
            return Command(turn=0.3)
        if not (corners := self._corners or self._route()):
            return Command(buttons=controls.RESET & ~state.held)
        (x, y), self._corners = corners[0], corners
        if math.hypot(x - state.x, y - state.y) < ARRIVED:
            corners.pop(0)
        error = short_turn(heading_toward(x - state.x, y - state.y) - state.heading)
        turn = min(max(error * SWING, -FASTEST_TURN), FASTEST_TURN)
        return Command(forward=self._pace * max(1 - abs(error) / 60, 0.0), turn=turn * self._pace)

    def _route(self) -> list[list[float]]:
        state = self._simulation.state
        here = int(state.x), int(state.y)
        left = np.delete(self._simulation.dungeon.treasures, state.taken, axis=0)
        distances = self._grid.distances(here)[left[:, 1], left[:, 0]]
        path = self._grid.path(here, tuple(left[distances.argmin()])) if len(left) else None
        return [] if path is None else (path[min(len(path) - 1, 1) :] + 0.5).tolist()


class Tour(CrawlSimulation):
    """A dungeon that walks itself, slowly."""

    def __init__(self, dungeon: Dungeon) -> None:
        super().__init__(dungeon)
        self._guide = Guide(self, pace=0.5)

    def step(self, command: Command) -> Events:
        """The guide's command takes the place of the one given."""
        return super().step(self._guide.command())
