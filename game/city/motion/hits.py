"""Where on a posed body something lands, and where its hands are. The server needs no more of a pose."""

import math
from typing import NamedTuple

import numpy as np

from engine.anim.limbs import PLACE, vector_at
from engine.anim.vectors import TINY, Vector, along, clamped, dot, minus
from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from game.city.body.row import GOAT
from game.city.motion import joints as j
from game.city.motion.joints import END, MIDDLE
from game.city.motion.poser import Builds, Poser, roster_builds
from game.city.rules.land import Land

HEAD, TORSO, ARM, HAND, LEG = range(1, 6)
CROWN = -1  # in place of a joint: the top of the skull, less its radius
WIDEST_POSE = 1.3  # metres from somebody's place to the farthest that a hand can be
MOST_TRIED = 32  # people who are near one path

_CAPSULES = (  # zone on a person and on a goat, the joints at its ends, and its radius on a body 1 m high
    (HEAD, HEAD, j.HEAD, CROWN, 0.058, 0.09),
    (TORSO, TORSO, j.HIPS, j.CHEST, 0.085, 0.19),
    (TORSO, TORSO, j.CHEST, j.NECK, 0.04, 0.1),
    (TORSO, TORSO, j.NECK, j.HEAD, 0.035, 0.08),
    *((TORSO, TORSO, j.CHEST, shoulder, 0.055, 0.1) for shoulder in j.SHOULDERS),
    *((ARM, LEG, shoulder, shoulder + MIDDLE, 0.03, 0.05) for shoulder in j.SHOULDERS),
    *((ARM, LEG, shoulder + MIDDLE, shoulder + END, 0.024, 0.03) for shoulder in j.SHOULDERS),
    *((HAND, LEG, root + END, grip, 0.03, 0.03) for root, grip in zip(j.SHOULDERS, j.GRIPS, strict=True)),
    *((LEG, LEG, thigh, thigh + MIDDLE, 0.048, 0.07) for thigh in j.THIGHS),
    *((LEG, LEG, thigh + MIDDLE, thigh + END, 0.033, 0.03) for thigh in j.THIGHS),
    *((LEG, LEG, thigh + END, toe, 0.025, 0.03) for thigh, toe in zip(j.THIGHS, j.TOES, strict=True)),
)
_PARTS, _RADII = np.array([row[:4] for row in _CAPSULES]), np.array([row[4:] for row in _CAPSULES])


class Hit(NamedTuple):
    """The first body on a path."""

    row: int
    zone: int
    share: float  # of the way along the path


class Hits:
    """Poses only those who are asked about, and afresh each time, so answers depend on the arguments alone."""

    def __init__(self, builds: Builds | None = None) -> None:
        """By default, for the roster's bodies."""
        self._poser = Poser(builds or roster_builds(), MOST_TRIED)
        self._near, self._slots = np.zeros(MOST_TRIED, np.int64), np.arange(MOST_TRIED, dtype=np.int64)

    def first(
        self,
        people: Array,
        land: Land,
        tick: int,
        start: Vector,
        end: Vector,
        radius: float,
        spare_id: int = 0,
    ) -> Hit | None:
        """Whom a ball of some radius meets first on its way, if anybody. It passes through `spare_id`.

        Only the first `MOST_TRIED` rows near the way are tried, so give a tick's flight and not a whole street.
        """
        path = np.array((start, end), np.float64)
        count = _gather(people, path, float(radius), int(spare_id), self._near)
        return self._first_among(people, count, land, tick, path, radius) if count else None

    def rehearse(self, people: Array, land: Land) -> None:
        """Compile every kernel, so that none does in play."""
        path = np.zeros((2, 3))
        _gather(people[:0], path, 0.0, 0, self._near)
        self._first_among(people, 0, land, 0, path, 0.0)

    def _first_among(
        self, people: Array, count: int, land: Land, tick: int, path: Floats, radius: float
    ) -> Hit | None:
        near = self._pose(people, self._near[:count], land, tick)
        slot, zone, share = _strike(near, self._poser.builds.bodies, self._poser.frames, path, float(radius))
        return Hit(int(self._near[slot]), zone, share) if zone else None

    def joint_place(self, people: Array, row: int, land: Land, tick: int, joint: int) -> Vector:
        """Where one of `rig.JOINTS` is, such as `joints.GRIPS[RIGHT]`."""
        self._pose(people, np.array([row]), land, tick)
        x, y, z = self._poser.frames[0, joint, PLACE].tolist()
        return x, y, z

    def load_place(self, people: Array, row: int, land: Land, tick: int) -> Vector:
        """Where the middle of what somebody carries is, and so where it leaves the hand."""
        return self.joint_place(people, row, land, tick, j.LOAD)

    def _pose(self, people: Array, rows: Ints, land: Land, tick: int) -> Array:
        chosen = people[rows]
        self._poser.forget()
        self._poser.pose(chosen, self._slots[: len(rows)], land, tick)
        return chosen


@kernel(_nrt=False)
def _gather(people: Array, path: Floats, radius: float, spare_id: int, near: Ints) -> int:
    """Note the rows of those who stand near a path, seen from above, and return how many."""
    count, east, south = 0, path[1, 0] - path[0, 0], path[1, 2] - path[0, 2]
    for row in range(len(people)):
        if people[row].id != 0 and people[row].id != spare_id and count < len(near):
            x, z = people[row].x - path[0, 0], people[row].z - path[0, 2]
            share = clamped((x * east + z * south) / (east * east + south * south + TINY), 0.0, 1.0)
            if (x - east * share) ** 2 + (z - south * share) ** 2 < (WIDEST_POSE + radius) ** 2:
                near[count], count = row, count + 1
    return count


@kernel
def _meets(start: Vector, way: Vector, one: Vector, other: Vector, radius: float) -> float:
    """The share of `way` at which a point enters a capsule, or infinity. It strides as far as is safe each time."""
    bone, length, share = minus(other, one), math.sqrt(dot(way, way)) + TINY, 0.0
    for _ in range(48):
        offset = minus(along(start, way, share), one)
        offset = along(offset, bone, -clamped(dot(offset, bone) / (dot(bone, bone) + TINY), 0.0, 1.0))
        gap = math.sqrt(dot(offset, offset)) - radius
        if gap < 1e-3:
            return share
        closing = -dot(offset, way) / (gap + radius)
        if closing < TINY * length or share + gap / closing > 1:
            break
        share += gap / closing
    return math.inf


@kernel(_nrt=False)
def _strike(
    people: Array, bodies: Array, frames: Floats, path: Floats, radius: float
) -> tuple[int, int, float]:
    start = path[0, 0], path[0, 1], path[0, 2]
    way, best = minus((path[1, 0], path[1, 1], path[1, 2]), start), (0, 0, math.inf)
    for slot in range(len(people)):
        body, pose = bodies[people[slot].body], frames[slot]
        species = int(body.role == GOAT)
        for part in range(len(_PARTS)):
            zone, one = _PARTS[part, species], vector_at(pose, _PARTS[part, 2], PLACE)
            thickness = _RADII[part, species] * body.height * (1.0 if zone == HEAD else body.girth)
            if _PARTS[part, 3] == CROWN:  # a goat's skull runs forward
                skull = 0.16 * body.height if species else body.head - thickness
                other = along(one, vector_at(pose, j.HEAD, 1 + species), skull)
            else:
                other = vector_at(pose, _PARTS[part, 3], PLACE)
            share = _meets(start, way, one, other, thickness + radius)
            if share < best[2]:
                best = slot, zone, share
    return best
