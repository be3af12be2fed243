"""The scent view: a glow wherever a zombie would smell a self, and a ring round each zombie that does."""

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.scene.marks import CONTOURS, POINTER, Edge, MarkSheet, add_stamp, add_strip
from engine.sim.tick import TICK
from game.common.motion import faded
from game.house.rules import HouseSimulation
from game.house.rules.actors import PAST, Actors

SCENT_LIGHT, HUNTER_LIGHT = (0.62, 0.26, 1.3), (2.4, 0.24, 0.04)
SPREADS_SECONDS, FADES_SECONDS = 0.5, 0.2
SNIFF_TICKS = 10  # between askings of the rules, which are dear
EASING = 0.15  # the share of the way to their last answer that the glow moves in a tick
POINTER_RADIUS = 0.68  # metres


class Scent:
    """Keeps how many metres the scent has left to go at each corner of the tiles: negative past its edge."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self._floor, self._shown, self._ticks = np.zeros((1, 1), np.bool_), 0.0, 0
        self._heights = np.zeros((2, 2), np.float32)
        self._sniff()

    @property
    def is_shown(self) -> bool:
        """Whether any of it is on the floor."""
        return self._shown > 0

    def observe(self, afresh: bool) -> None:
        """Follow one tick."""
        is_held, is_new = self._simulation.scenting, afresh or not self._shown
        self._shown = (
            float(is_held)
            if afresh
            else faded(self._shown, is_held, TICK / SPREADS_SECONDS, TICK / FADES_SECONDS)
        )
        if self._shown:
            self._ticks = 0 if is_new else self._ticks + 1
            if self._ticks % SNIFF_TICKS == 0:
                self._sniff()
            self._heights = (
                self._wanted if is_new else self._heights + (self._wanted - self._heights) * EASING
            )

    def mark(self, sheet: MarkSheet, positions: Floats) -> None:
        """Add the glow, which spreads from the selves as the key goes down, and the hunters' rings."""
        simulation = self._simulation
        unspread = simulation.settings.zombie_smell * (1 - self._shown) ** 2 * simulation.scenting
        _mark(sheet, self._floor, self._heights, float(unspread), self._shown, simulation.actors, positions)

    def _sniff(self) -> None:
        simulation = self._simulation
        self._floor = simulation.plan.walkable
        left = simulation.scent() * np.float32(simulation.settings.zombie_smell)
        self._wanted = _at_corners(left, self._floor)


@kernel
def _at_corners(left: Floats, floor: Bools) -> Floats:
    """The mean of the floor tiles round each corner. It passes 0 between a tile with scent and one with none."""
    heights, counts = np.zeros((2, floor.shape[0] + 1, floor.shape[1] + 1), np.float32)
    for (row, column), is_floor in np.ndenumerate(floor):
        for corner in range(4 * is_floor):
            at = row + corner // 2, column + corner % 2
            counts[at] += 1
            heights[at] += (left[row, column] + (0.5 if left[row, column] else -0.5) - heights[at]) / counts[
                at
            ]
    return heights


@kernel
def _mark(
    sheet: MarkSheet,
    floor: Bools,
    heights: Floats,
    unspread: float,
    shown: float,
    actors: Actors,
    positions: Floats,
) -> None:
    strength = min(3 * shown, 1.0)
    for row in range(floor.shape[0]):
        for column in range(floor.shape[1]):
            north, south = heights[row, column:], heights[row + 1, column:]
            corners = north[0] - unspread, north[1] - unspread, south[0] - unspread, south[1] - unspread
            if floor[row, column] and max(corners) > -0.2:
                start, end = (
                    Edge(column + 0.5, row + 0.0, 0.5, 0.0, 0.0, strength),
                    Edge(column + 0.5, row + 1.0, 0.5, 0.0, 1.0, strength),
                )
                add_strip(sheet, CONTOURS, start, end, SCENT_LIGHT, corners)
    for row, kind in enumerate(actors.kind):
        if kind > PAST and actors.hunting[row] and actors.health[row] > 0:
            pose = np.float64(positions[row, 0]), np.float64(positions[row, 1]), actors.heading[row]
            add_stamp(sheet, POINTER, pose, HUNTER_LIGHT, strength, (POINTER_RADIUS, 0.0, 0.0, 0.0))
