"""Who is near whom. Everybody is filed in a list for their cell, on a grid that wraps round."""

import math

import numpy as np

from engine.core.arrays import Ints, as_int64
from engine.core.kernels import kernel
from game.city.rules.folk.minds import GOAT, GUARD, HERDER, Town, distance, has_mind

NEAR = 3.0  # metres, and the side of a cell
CELLS_ACROSS = 64
NOBODY = -1
MOST_NEIGHBOURS = 24


@kernel(_nrt=False)
def is_passer_by(role: int) -> bool:
    """Whether they come and go. The others keep to their own sector, day and night."""
    return role != GUARD and role != HERDER and role != GOAT


@kernel(_nrt=False)
def file_everybody(town: Town, count: int) -> None:
    """File the first `count` rows, and count each sector's passers-by."""
    for cell in range(len(town.first_in_cell)):
        town.first_in_cell[cell] = NOBODY
    for slot in range(len(town.parishes)):
        town.parishes[slot].present = 0
    town.players.used[0] = 0
    for row in range(count):
        person = town.people[row]
        if person.id:
            cell = _cell(math.floor(person.x / NEAR), math.floor(person.z / NEAR))
            town.next_in_cell[row], town.first_in_cell[cell] = town.first_in_cell[cell], row
            if person.player:
                town.players.rows[town.players.used[0]] = row
                town.players.used[0] += 1
            elif has_mind(person, town.bodies) and is_passer_by(as_int64(town.bodies[person.body].role)):
                town.parishes[person.slot].present += 1


@kernel(_nrt=False)
def find_near(town: Town, row: int, found: Ints) -> int:
    """Put the rows of those within `NEAR` of somebody in `found`, and count them."""
    count, x, z = 0, np.float64(town.people[row].x), np.float64(town.people[row].z)
    for around in range(9):
        cell = _cell(math.floor(x / NEAR) + around % 3 - 1, math.floor(z / NEAR) + around // 3 - 1)
        other = town.first_in_cell[cell]
        while other != NOBODY and count < len(found):
            if other != row and distance(town.people[other], x, z) < NEAR:
                found[count] = other
                count += 1
            other = town.next_in_cell[other]
    return count


@kernel(_nrt=False)
def _cell(column: int, row: int) -> int:
    return row % CELLS_ACROSS * CELLS_ACROSS + column % CELLS_ACROSS
