"""People as the discs of one `DiscWorld`, whose tiles are a mosaic of the loaded sectors.

Sectors that are neighbours in the world need not be so in the mosaic: each slot has its own patch, inside an apron
of its neighbours' tiles. Somebody near a border also stands, as a ghost, in the apron on the other side of it.
So the mosaic is as large as the slots, however wide the world is and however far apart its players are.
"""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.city.motion.person import Person
from game.city.plan.sector import SIDE
from game.city.rules.land import NO_SLOT, Land, slope_height, slot_at

APRON = 2  # tiles
PATCH = SIDE + 2 * APRON
PATCHES_ACROSS = 8
GHOST_WITHIN = 0.9  # metres of a border: farther than two people touch, and with room for one in the apron
GHOST = -1
MOST_SPEED = 12.0  # metres a second, along each axis


class Discs(NamedTuple):
    """In the mosaic's tiles."""

    places: Floats
    starts: Floats  # where they were before the step
    velocities: Floats
    radii: Floats
    rows: Ints  # of the people, or `GHOST`

    @staticmethod
    def for_people(count: int) -> "Discs":
        """With room for all to stand on corners."""
        places, starts, velocities = np.zeros((3, 4 * count, 2), np.float32)
        return Discs(
            places, starts, velocities, np.zeros(4 * count, np.float32), np.zeros(4 * count, np.int32)
        )


@kernel(_nrt=False)
def gather(land: Land, people: Array, discs: Discs) -> int:
    """Make the people's discs, and count them."""
    count = 0
    for row in range(len(people)):
        person = people[row]
        home = slot_at(land, np.float64(person.x), np.float64(person.z)) if person.id else NO_SLOT
        if home == NO_SLOT:
            continue
        across_x, across_z = _border_beside(person.x), _border_beside(person.z)
        for down in range(1 + abs(across_z)):
            for along in range(1 + abs(across_x)):
                x = np.float64(person.x) + along * across_x * APRON
                slot = slot_at(land, x, np.float64(person.z) + down * across_z * APRON)
                if slot != NO_SLOT:
                    _place(land, slot, person, discs, count, row if slot == home else GHOST)
                    count += 1
    return count


@kernel(_nrt=False, forceinline=True)
def _border_beside(coordinate: float) -> int:
    """-1 or 1 toward a border that is close, or 0."""
    within = coordinate % SIDE
    return int(within > SIDE - GHOST_WITHIN) - int(within < GHOST_WITHIN)


@kernel(_nrt=False, forceinline=True)
def _place(land: Land, slot: int, person: Person, discs: Discs, disc: int, row: int) -> None:
    x = person.x - land.keys[slot, 0] * SIDE + slot % PATCHES_ACROSS * PATCH + APRON
    z = person.z - land.keys[slot, 1] * SIDE + slot // PATCHES_ACROSS * PATCH + APRON
    discs.places[disc, 0], discs.places[disc, 1], discs.starts[disc, 0], discs.starts[disc, 1] = x, z, x, z
    moves = row != GHOST and not person.stalled
    discs.velocities[disc, 0] = min(max(person.wish_x, -MOST_SPEED), MOST_SPEED) if moves else 0.0
    discs.velocities[disc, 1] = min(max(person.wish_z, -MOST_SPEED), MOST_SPEED) if moves else 0.0
    discs.radii[disc], discs.rows[disc] = person.radius, row


@kernel(_nrt=False)
def scatter(land: Land, people: Array, discs: Discs, count: int) -> None:
    """Move the people as their discs moved."""
    for disc in range(count):
        if discs.rows[disc] == GHOST:
            continue
        person = people[discs.rows[disc]]
        east = discs.places[disc, 0] - discs.starts[disc, 0]
        south = discs.places[disc, 1] - discs.starts[disc, 1]
        x, z = np.float32(person.x + east), np.float32(person.z + south)
        if slot_at(land, np.float64(x), np.float64(z)) != NO_SLOT:
            person.x, person.z = x, z
        was_shoved = max(abs(east), abs(south)) > MOST_SPEED * TICK  # out of a tile that has closed
        person.vx, person.vz = (0.0, 0.0) if was_shoved else (east / TICK, south / TICK)
    stand(land, people)


@kernel(_nrt=False)
def stand(land: Land, people: Array) -> None:
    """Set everybody's slot and height from where they are."""
    for person in people:
        if person.id:
            x, z = np.float64(person.x), np.float64(person.z)
            person.slot, person.y = slot_at(land, x, z), slope_height(land, x, z)
