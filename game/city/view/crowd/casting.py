"""Who is posed and drawn in a frame, and at which level of detail."""

import math
from typing import Any

from engine.anim.vectors import Vector
from engine.core.arrays import Array, Bools, Floats, Ints
from engine.core.kernels import kernel

LEVEL_REACH = (10.0, 32.0, 150.0)  # metres out to which each level is drawn, at a reach of 1
NEAREST = (0.0, 6.0, 30.0)  # and at the least, however great the crowd
LOYALTY = 1.1  # somebody keeps a level this much further out, so that none flickers
UNSEEN = len(LEVEL_REACH)  # in place of a level
EARSHOT = 14.0  # metres within which the unseen are posed too, for their footfalls
IN_THE_WAY, TALLEST = 1.1, 2.1  # metres from the camera within which a passer-by would fill the picture
ARMS_OUT = 0.5  # the radius that a pose fills, in heights


@kernel(_nrt=False)
def bound(people: Array, bodies: Array, cylinders: Floats) -> None:
    """Fill the rows that `Sight.sees` takes. An empty row is put out of all sight."""
    for row in range(len(people)):
        person = people[row]
        is_somebody = person.id != 0 and person.body < len(bodies)
        height = bodies[person.body].height + 0.4 if is_somebody else 0.0
        cylinders[row, 0] = person.x if is_somebody else 1e9
        cylinders[row, 1], cylinders[row, 2] = person.y + height / 2, person.z
        cylinders[row, 3], cylinders[row, 4] = height * ARMS_OUT, height / 2 + 0.1


@kernel(_nrt=False)
def _is_in_the_way(person: Any, eye: Vector) -> bool:
    return math.hypot(person.x - eye[0], person.z - eye[2]) < IN_THE_WAY and 0 < eye[1] - person.y < TALLEST


@kernel(_nrt=False)
def cast(
    people: Array,
    seen: Bools,
    eye: Vector,
    reach: float,
    hidden_id: int,
    costs: Ints,
    levels: Ints,
    posed: Ints,
) -> tuple[int, int]:
    """Bring `levels` up to date and list the rows to be `posed`. Returns their count, and the triangles to draw.

    `costs` `[bodies, levels]` are in triangles.
    """
    count = triangles = 0
    farthest = reach**0.75  # the far crowd thins more slowly than the near one coarsens
    for row in range(len(people)):
        person, level = people[row], UNSEEN
        if person.id != 0 and person.body < len(costs):
            distance = math.sqrt(
                (person.x - eye[0]) ** 2 + (person.y - eye[1]) ** 2 + (person.z - eye[2]) ** 2
            )
            is_hidden = person.id == hidden_id or (row > 0 and _is_in_the_way(person, eye))
            while seen[row] and not is_hidden and level > 0:
                limit = LEVEL_REACH[level - 1] * (farthest if level == UNSEEN else reach)
                if distance > max(limit, NEAREST[level - 1]) * (LOYALTY if levels[row] < level else 1.0):
                    break
                level -= 1
            if level < UNSEEN or distance < EARSHOT:
                posed[count], count = row, count + 1
                triangles += costs[person.body, level] if level < UNSEEN else 0
        levels[row] = level
    return count, triangles
