"""`DiscWorld.step` against Box2D 3, on hordes that press toward their middle."""

from collections.abc import Iterator

import numpy as np
import pyb2d3
from scipy.spatial import KDTree

from engine.core.arrays import Floats
from engine.physics import DiscWorld
from peers.race import Result, Runner, race

HORDES = (200, 2_000, 10_000)
TARGET = 5.0
RADIUS, SPACING, SPEED = 0.3, 0.62, 3.0
TICK, TICKS_PER_LAP = 1 / 60, 30
SUBSTEPS = (2, 4)  # with one, the horde collapses into more contacts, which is slower
OUR_OVERLAP, PEER_OVERLAP = 0.02, RADIUS  # the most that touching pairs may overlap, on average
NOTE = "Box2D also handles mass, momentum and any shape; its discs are let overlap more than ours"


def races(hordes: tuple[int, ...] = HORDES) -> Iterator[Result]:
    """One race for each size of horde. A lap goes on from where the last one ended."""
    for count in hordes:
        across = int(np.ceil(np.sqrt(count)))
        random = np.random.default_rng(count)
        lattice = (np.indices((across, across)).reshape(2, -1).T[:count] - across / 2) * SPACING
        offsets = random.permutation(lattice) + random.uniform(-0.01, 0.01, (count, 2))
        velocities = (-SPEED * offsets / np.linalg.norm(offsets, axis=1, keepdims=True)).astype(np.float32)
        positions = (offsets + across).astype(np.float32)
        ours = _our_runner(positions.copy(), velocities, 2 * across)
        peers = [_box2d_runner(positions.copy(), velocities, substeps) for substeps in SUBSTEPS]
        yield race(f"Packed horde of {count:,} discs", ours, peers, TARGET, NOTE, units=TICKS_PER_LAP)


def _our_runner(positions: Floats, velocities: Floats, side: int) -> Runner:
    world = DiscWorld(np.ones((side, side), bool))
    radii = np.full(len(positions), RADIUS, np.float32)

    def run() -> Floats:
        for _ in range(TICKS_PER_LAP):
            world.step(positions, velocities, radii, TICK)
        return positions

    return Runner("DiscWorld", run, lambda moved: _is_packed(moved, OUR_OVERLAP))


def _box2d_runner(positions: Floats, velocities: Floats, substeps: int) -> Runner:
    """Box2D with all that a horde does not need turned off, driven through its whole-array calls."""
    world = pyb2d3.World(gravity=(0, 0))
    world.continuous_enabled = False
    shape = pyb2d3.shape_def(material=pyb2d3.surface_material(friction=0), enable_contact_events=False)
    bodies = pyb2d3.Bodies()
    for position in positions.tolist():
        body = world.create_dynamic_body(position=tuple(position), fixed_rotation=True, enable_sleep=False)
        body.create_shape(shape, pyb2d3.circle(radius=RADIUS))
        bodies.append(body)

    def run() -> Floats:
        for _ in range(TICKS_PER_LAP):
            bodies.set_linear_velocities(velocities)
            world.step(TICK, substeps)
            bodies.get_positions(positions)
        return positions

    return Runner(f"Box2D, {substeps} substeps", run, lambda moved: _is_packed(moved, PEER_OVERLAP))


def _is_packed(positions: Floats, most_overlap: float) -> bool:
    """Whether there are more touching pairs than discs, and they overlap little on average."""
    first, second = KDTree(positions).query_pairs(2 * RADIUS, output_type="ndarray").T
    overlaps = 2 * RADIUS - np.linalg.norm(positions[first] - positions[second], axis=1)
    return len(overlaps) > len(positions) and overlaps.mean() < most_overlap
