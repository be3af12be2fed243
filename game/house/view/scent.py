"""The scent view: a glow wherever a zombie would smell a self, and a ring round each zombie that does."""

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.scene.marks import CONTOURS, MARGIN, POINTER, Edge, MarkSheet, Values, add_stamp, add_strip
from engine.scene.sprites import SPRITE_WIDTH, set_halo
from engine.sim.tick import TICK
from game.house.rules import HouseSimulation
from game.house.rules.actors import MASTER, PAST, Actors

SCENT_LIGHT, HUNTER_LIGHT = (0.8, 0.36, 1.6), (2.4, 0.24, 0.04)
SPREADS_SECONDS, FADES_SECONDS = 0.5, 0.2
SNIFF_TICKS = 10  # between askings of the rules, which are dear
EASING = 0.15  # the share of the way to their last answer that the glow moves in a tick
POINTER_RADIUS = 0.68  # metres
SPARKS_A_TILE, MOST_SPRITES, RISE_SECONDS = 80, 4096, 1.6
CURTAIN_DEPTH, CURTAIN_HEIGHT, OVER_HEADS = 0.25, 1.1, (2.15, 2.7)  # metres; a walker's head, and a master's


class Scent:
    """Keeps how many metres the scent has left to go at each corner of the tiles: negative past its edge."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self._shown, self._ticks = 0.0, 0
        self._sprites = np.empty((MOST_SPRITES, SPRITE_WIDTH), np.float32)
        self._sniff()
        self._heights = self._wanted

    @property
    def is_shown(self) -> bool:
        """Whether any of it is on the floor."""
        return self._shown > 0

    def observe(self, afresh: bool) -> None:
        """Follow one tick."""
        is_held, is_new = self._simulation.scenting, afresh or not self._shown
        step = TICK / SPREADS_SECONDS if is_held else -TICK / FADES_SECONDS
        self._shown = float(is_held) if afresh else min(max(self._shown + step, 0.0), 1.0)
        if self._shown:
            self._ticks = 0 if is_new else self._ticks + 1
            if self._ticks % SNIFF_TICKS == 0:
                self._sniff()
            self._heights = (
                self._wanted if is_new else self._heights + (self._wanted - self._heights) * EASING
            )

    def show(self, sheet: MarkSheet, positions: Floats, time: float) -> Floats:
        """Add the glow, which spreads from the selves as the key goes down, and the hunters' rings.

        Returns sprites: a curtain of sparks along the edge, and a spark over each hunter.
        """
        simulation, strength = self._simulation, min(3 * self._shown, 1.0)
        unspread = simulation.settings.zombie_smell * (1 - self._shown) ** 2 * simulation.scenting
        heights = self._heights - np.float32(unspread)
        count = _show(
            sheet, self._sprites, self._floor, heights, simulation.actors, positions, strength, time
        )
        return self._sprites[:count]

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
def _show(
    sheet: MarkSheet,
    sprites: Floats,
    floor: Bools,
    heights: Floats,
    actors: Actors,
    positions: Floats,
    strength: float,
    time: float,
) -> int:
    count = 0
    if strength == 0:
        return count
    for (row, column), is_floor in np.ndenumerate(floor):
        north, south = heights[row, column:], heights[row + 1, column:]
        corners = np.float64(north[0]), np.float64(north[1]), np.float64(south[0]), np.float64(south[1])
        if is_floor and max(corners) > -MARGIN:
            start = Edge(column + 0.5, row + 0.0, 0.5, 0.0, 0.0, strength)
            end = Edge(column + 0.5, row + 1.0, 0.5, 0.0, 1.0, strength)
            add_strip(sheet, CONTOURS, start, end, SCENT_LIGHT, corners)
            if min(corners) < CURTAIN_DEPTH:
                count += _curtain(sprites[count:], column, row, corners, strength, time)
    for row, kind in enumerate(actors.kind):
        if kind > PAST and actors.hunting[row] and actors.health[row] > 0 and count < len(sprites):
            x, z = np.float64(positions[row, 0]), np.float64(positions[row, 1])
            add_stamp(
                sheet,
                POINTER,
                (x, z, actors.heading[row]),
                HUNTER_LIGHT,
                strength,
                (POINTER_RADIUS, 0.0, 0.0, 0.0),
            )
            set_halo(
                sprites[count], (x, OVER_HEADS[int(kind == MASTER)], z), 0.13, HUNTER_LIGHT, 0.3, 2 * strength
            )
            count += 1
    return count


@kernel
def _curtain(sprites: Floats, column: int, row: int, corners: Values, strength: float, time: float) -> int:
    """Sparks rise from the points of a tile that are near the edge. From eye level a far line would be lost."""
    count, key = 0, 1024 * row + column
    for spark in range(min(SPARKS_A_TILE, len(sprites))):
        across, down = uniform(key, 3 * spark), uniform(key, 3 * spark + 1)
        north, south = (
            corners[0] + (corners[1] - corners[0]) * across,
            corners[2] + (corners[3] - corners[2]) * across,
        )
        nearness = 1 - abs(north + (south - north) * down) / CURTAIN_DEPTH
        if nearness > 0:
            risen = (uniform(key, 3 * spark + 2) + time / RISE_SECONDS) % 1
            place, presence = (
                (column + across, risen * CURTAIN_HEIGHT, row + down),
                5 * nearness * (1 - risen),
            )
            set_halo(sprites[count], place, 0.06, SCENT_LIGHT, 0.0, presence * strength)
            count += 1
    return count
