"""The relic in its cage of light, the plates that open that, and the lines on the floor that join them."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel
from engine.nav import NavGrid
from engine.scene.batch import Batch
from engine.scene.marks import RING, MarkSheet, add_line, add_stamp
from engine.scene.sight import Sight
from engine.sim.tick import TICK
from game.common.motion import faded
from game.common.props import prop_model
from game.house.plan import Plan
from game.house.rules import HouseSimulation

GOLD, CAGE_LIGHT = (2.2, 1.25, 0.22), (0.3, 0.6, 1.0)
PLATE_TRAVEL, CAGE_HEIGHT, RELIC_HEIGHT, RING_RADIUS = 0.04, 2.1, 1.1, 0.64  # metres
SINKS_SECONDS, OPENS_SECONDS, VANISHES_SECONDS = 0.14, 0.8, 0.5
UNLIT = 0.6  # the strength of a plate's marks while nobody is on it
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
MODELS = ("relic", "relic_glass", "relic_cage", "plate")
_RELIC, _GLASS, _CAGE, _PLATES = range(4)  # rows of the transforms; each plate has one
_TAKEN, _OPEN, _SUNK = range(3)  # entries of the progress, likewise


class Reliquary:
    """The parts that move. The scenery has the dais, the plates' rims and the light."""

    def __init__(self, simulation: HouseSimulation, detailed: bool) -> None:
        self._simulation = simulation
        self.models = [prop_model(name, detailed) for name in MODELS]
        self._enter(simulation.plan)
        self._ease(afresh=True)

    def observe(self, afresh: bool) -> None:
        """Follow one tick."""
        if self._simulation.plan is not self._plan:
            self._enter(self._simulation.plan)
        if self._plan.relic:
            self._ease(afresh)

    def show(self, sheet: MarkSheet, sight: Sight, time: float) -> list[Batch]:
        """Add its marks to the sheet, and return the batches of what is in sight."""
        _show(sheet, self._bounds, self._wires, self._progress, time, self._transforms, self._tints)
        sees_relic, *sees_plates = (sight.sees(self._bounds) & bool(self._plan.relic)).tolist()
        is_there, is_shut = (sees_relic and self._progress[part] < 1 for part in (_TAKEN, _OPEN))
        batches = []
        for part, is_drawn in enumerate((is_there, is_there, is_there and is_shut, any(sees_plates))):
            if is_drawn:
                rows, is_light = slice(part, None if part == _PLATES else part + 1), part in (_GLASS, _CAGE)
                arrays = self._transforms[rows], self._tints[rows]
                batches.append(Batch(self.models[part], *arrays, ghost=is_light, casts_shadow=False))
        return batches

    def _enter(self, plan: Plan) -> None:
        self._plan, places = plan, [plan.relic or (0.0, 0.0), *plan.plates]
        self._bounds = np.array([(x, 1, z, RING_RADIUS, 1.1) for x, z in places], np.float32)
        self._wires = _wires(plan)
        self._progress = np.zeros(_SUNK + len(plan.plates))
        self._transforms = np.zeros((_PLATES + len(plan.plates), 3, 4), np.float32)
        self._tints = np.zeros((len(self._transforms), 4), np.float32)

    def _ease(self, afresh: bool) -> None:
        relic = self._simulation.relic
        _ease(
            self._progress,
            bool(relic.is_taken),
            bool(relic.is_open),
            relic.pressed_by,
            math.inf if afresh else TICK,
        )


def _wires(plan: Plan) -> Floats:
    """The straight runs from each plate to the relic: rows of the plate's index, and x and z of both ends."""
    runs = []
    if plan.relic:
        distances = np.pad(
            NavGrid(plan.walkable).distances(np.array(plan.relic, int)), (0, 1), constant_values=np.inf
        )
        for index, plate in enumerate(plan.plates):
            runs += [(index, *start, *end) for start, end in pairwise(_corners(distances, *map(int, plate)))]
    return np.array(runs, np.float64).reshape(-1, 5)


def _corners(distances: Floats, x: int, y: int) -> Iterator[tuple[float, float]]:
    """Where a way downhill from a tile turns. It keeps to the floor's grid, and goes straight while that gains."""
    yield x + 0.5, y + 0.5
    while 0 < distances[y, x] < math.inf:
        _, east, south = min((distances[y + down, x + across], across, down) for across, down in STEPS)
        while distances[y + south, x + east] < distances[y, x]:
            x, y = x + east, y + south
        yield x + 0.5, y + 0.5


@kernel
def _ease(progress: Floats, is_taken: bool, is_open: bool, pressed_by: Ints, seconds: float) -> None:
    progress[_TAKEN] = faded(progress[_TAKEN], is_taken, seconds / VANISHES_SECONDS, 1.0)
    progress[_OPEN] = faded(progress[_OPEN], is_open, seconds / OPENS_SECONDS, 1.0)
    for plate, row in enumerate(pressed_by):
        progress[_SUNK + plate] = faded(
            progress[_SUNK + plate], row >= 0, seconds / SINKS_SECONDS, seconds / SINKS_SECONDS
        )


@kernel
def _show(
    sheet: MarkSheet,
    bounds: Floats,
    wires: Floats,
    progress: Floats,
    time: float,
    transforms: Floats,
    tints: Floats,
) -> None:
    """A ring round the cage fills by a share for each plate that is held down."""
    taken, opened, sunk = progress[_TAKEN], progress[_OPEN], progress[_SUNK:]
    x, z, height = (
        np.float64(bounds[0, 0]),
        np.float64(bounds[0, 2]),
        RELIC_HEIGHT + 0.05 * math.sin(1.5 * time) + taken,
    )
    for part in (_RELIC, _GLASS):
        _place(transforms[part], x, height, z, 0.7 * time + 9 * taken, 1.15 * (1 - taken * taken))
    _place(transforms[_CAGE], x, -CAGE_HEIGHT * opened * opened, z, -0.15 * time, 1.0)
    tints[_RELIC], tints[_GLASS], tints[_CAGE] = (
        (1.6, 1.5, 1.3, 0.0),
        (0.7, 0.6, 0.4, 0.7),
        (*CAGE_LIGHT, 0.75),
    )
    for plate, depth in enumerate(sunk):
        pose = np.float64(bounds[1 + plate, 0]), np.float64(bounds[1 + plate, 2]), 0.0
        _place(transforms[_PLATES + plate], pose[0], -PLATE_TRAVEL * depth, pose[1], 0.0, 1.0)
        tints[_PLATES + plate, :3] = 0.8 + 2.2 * depth
        strength = (UNLIT + (1 - UNLIT) * depth) * (1 - taken)
        add_stamp(sheet, RING, pose, GOLD, strength, (RING_RADIUS, depth, 0.0, 0.0))
        for wire in wires:
            if wire[0] == plate:
                add_line(sheet, (wire[1], wire[2]), (wire[3], wire[4]), GOLD, strength, 1.2 * (depth > 0.5))
    if len(sunk):
        add_stamp(
            sheet, RING, (x, z, 90.0), GOLD, 1 - taken, (RING_RADIUS, max(sunk.mean(), opened), 0.0, 0.0)
        )


@kernel
def _place(transform: Floats, x: float, y: float, z: float, angle: float, size: float) -> None:
    sine, cosine = math.sin(angle) * size, math.cos(angle) * size
    transform[0, 0], transform[0, 2], transform[2, 0], transform[2, 2] = cosine, sine, -sine, cosine
    transform[0, 3], transform[1, 3], transform[2, 3], transform[1, 1] = x, y, z, size
