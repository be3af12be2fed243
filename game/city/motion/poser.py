"""Poses for rows of the `people` table."""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.anim.limbs import turn_branch
from engine.anim.vectors import turn_of, turned
from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from game.city.body.roster import roster
from game.city.body.row import GOAT
from game.city.body.skeleton import fitted
from game.city.motion import acts
from game.city.motion.anatomy import solve
from game.city.motion.controls import CONTROLS, GOATS, JOINT_TURN, PEOPLE
from game.city.motion.footwork import FOOT, keep_time, move_feet
from game.city.motion.joints import JOINTS, LEGS, PARENTS
from game.city.motion.mixing import cross_fade, mix
from game.city.motion.poise import POISE, follow
from game.city.motion.repertoire import repertoire
from game.city.rules.land import Land


class Builds(NamedTuple):
    """Bodies, and the rig as it fits each."""

    bodies: Array
    joints: Floats  # [bodies, JOINTS, 3]: the bind pose
    bones: Floats  # the same, each from its parent
    fits: Floats  # [bodies, JOINTS, 3, 4]: from the sculpted meshes to each joint's space

    @staticmethod
    def of(bodies: Array) -> "Builds":
        """For rows of `BODY`."""
        joints, fits = fitted(bodies)
        wide = joints.astype(np.float64)
        return Builds(bodies, wide, np.ascontiguousarray(wide - wide[:, PARENTS]), fits)


@cache
def roster_builds() -> Builds:
    """Those of everybody who can walk the city."""
    return Builds.of(roster().bodies)


class Poser:
    """Poses people, and remembers the poise of each row so that one pose runs on into the next."""

    def __init__(self, builds: Builds, rows: int) -> None:
        self.builds = builds
        self.poises, self.feet = np.zeros(rows, POISE), np.zeros((rows, len(LEGS)), FOOT)
        self.frames = np.zeros((rows, JOINTS + 1, 4, 3))  # in the world, as `engine.anim.limbs` lays them out
        self.poises["ticks"] = -np.inf
        memory = self.poises, self.feet, np.zeros((rows, 2, CONTROLS)), self.frames
        self._arrays = (*builds[:3], *repertoire(), *memory, np.zeros(acts.MOTIONS), np.zeros(CONTROLS))

    def pose(self, people: Array, rows: Ints, land: Land, ticks: float) -> None:
        """Bring the `frames` of some rows up to a time. Rows that were not posed just before start afresh."""
        if not _pose(people, rows, land, float(ticks), *self._arrays):
            raise ValueError("a row or a body is out of range")

    def forget(self) -> None:
        """Have every row start afresh, which makes the next poses depend on their arguments alone."""
        self.poises["id"] = -1


@kernel(_nrt=False)
def _pose(
    people: Array,
    rows: Ints,
    land: Land,
    ticks: float,
    bodies: Array,
    joints: Floats,
    bones: Floats,
    samples: Floats,
    takes_over: Floats,
    loops: Floats,
    poises: Array,
    feet: Array,
    fades: Floats,
    frames: Floats,
    weights: Floats,
    controls: Floats,
) -> bool:
    for row in rows:
        if not 0 <= row < min(len(people), len(poises)) or people[row].body >= len(bodies):
            return False
        person, poise = people[row], poises[row]
        build, body = person.body, bodies[person.body]
        species, legs = (GOATS, 4) if body.role == GOAT else (PEOPLE, 2)
        follow(poise, person, body, land, ticks)
        keep_time(poise, person)
        mix(controls, weights, samples[species], takes_over[species], loops[species], person, body, poise)
        cross_fade(controls, fades[row, 0], fades[row, 1], person, poise)
        move_feet(feet[row], legs, joints[build], controls, land, body, poise)
        bulk = np.float64(person.bulk)
        solve(frames[row], controls, feet[row], legs, joints[build], bones[build], body, poise, bulk)
        pitch, yaw, roll = controls[JOINT_TURN], controls[JOINT_TURN + 1], controls[JOINT_TURN + 2]
        if pitch != 0 or yaw != 0 or roll != 0:
            wanted = turn_of(pitch, yaw + poise.facing, roll)
            left, up, front = turn_of(0.0, -poise.facing, 0.0)  # so that it turns about the body's own axes
            turn = turned(wanted, left), turned(wanted, up), turned(wanted, front)
            turn_branch(frames[row], PARENTS, poise.turned_joint, turn)
    return True
