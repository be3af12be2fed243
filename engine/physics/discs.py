"""A disc as the kernels hold it during a step, and the copying from and to the caller's arrays."""

import math

import numpy as np

from engine.core.arrays import Array, Bytes, Floats
from engine.core.kernels import kernel
from engine.physics.modes import FIRM, PASSES

SMALLEST_RADIUS = 0.002  # smaller discs count as this, which keeps their centres clear of walls

DISC = np.dtype(
    [
        ("x", np.float64),
        ("y", np.float64),
        ("radius", np.float64),
        ("remaining_x", np.float64),  # of this step's travel
        ("remaining_y", np.float64),
        ("heading_x", np.float64),  # the direction of its velocity, or 0
        ("heading_y", np.float64),
        ("row", np.uint32),  # in the caller's arrays
        ("cell", np.uint32),
        ("mode", np.uint8),
        ("hits", np.uint8),
        ("near_wall", np.bool_),  # or may come near one in this step
    ],
    align=True,
)


@kernel(_nrt=False)
def load_discs(
    positions: Floats, velocities: Floats, radii: Floats, modes: Bytes, dt: float, limit: float, discs: Array
) -> tuple[int, float, float]:
    """Fill `discs` with those that take part, each to travel no farther than `limit`.

    Returns how many there are, the largest radius and the longest travel.
    """
    count, largest, longest = 0, 0.0, 0.0
    for row in range(len(positions)):
        if modes[row] & PASSES:
            continue
        disc = discs[count]
        disc.row, disc.mode, disc.hits = row, modes[row], 0
        disc.x, disc.y, disc.radius = positions[row, 0], positions[row, 1], max(radii[row], SMALLEST_RADIUS)
        disc.remaining_x, disc.remaining_y = velocities[row, 0], velocities[row, 1]
        speed = math.sqrt(disc.remaining_x**2 + disc.remaining_y**2)
        if not (math.isfinite(disc.x + disc.y + speed) and 0 <= radii[row] < math.inf):
            raise ValueError("positions, velocities and radii must be finite, and radii not negative")
        disc.mode |= FIRM * (speed == 0)
        per_speed = 1 / speed if speed > 0 else 0.0
        disc.heading_x, disc.heading_y = disc.remaining_x * per_speed, disc.remaining_y * per_speed
        seconds = dt if speed * dt <= limit else limit / speed
        disc.remaining_x *= seconds
        disc.remaining_y *= seconds
        largest, longest = max(largest, disc.radius), max(longest, speed * seconds)
        count += 1
    return count, largest, longest


@kernel(_nrt=False)
def store_discs(discs: Array, positions: Floats, hits: Bytes) -> None:
    """Write back where the discs are and what they hit."""
    for row in range(len(hits)):
        hits[row] = 0
    for index in range(len(discs)):
        disc = discs[index]
        positions[disc.row, 0], positions[disc.row, 1], hits[disc.row] = disc.x, disc.y, disc.hits
