"""What the masters are doing with their skills, and the ground that they use them on.

`stalking` and `feats` hold the skills themselves, and `skills` their numbers. A master with no
skill is left to the horde's decisions.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Floats
from engine.nav import NavGrid
from engine.sim.events import NOBODY
from game.house.plan import Plan
from game.house.rules.actors import MASTER, Actors
from game.house.rules.player import RUN_FACTOR
from game.house.rules.skills import ADVANCE_SPEED, HASTE, KEEPER_RANGE, NOTICE_RANGE
from game.house.settings import Settings

STALKING, WINDING_UP, RUSHING, STAGGERED = range(4)
MASTER_STATE = np.dtype(
    [
        ("row", np.int64),  # in `Actors`
        ("phase", np.int64),
        ("phase_ticks", np.int64),  # so far; in stalking, toward its patience, and negative while it rests
        ("progress", np.float64),  # 0 to 1 through a phase of the charge
        ("facing", np.float64),  # its heading, which the horde's decisions do not change
        ("quarry", np.int64),  # the row of the self that it watches, or NOBODY
        ("roused", np.int64),  # 1 once it has smelled somebody
        ("lane_x", np.float64),  # where its last charge began
        ("lane_y", np.float64),
        ("lane_length", np.float64),
        ("cloud_ticks", np.int64),  # since it let out its spores, or 0 when it is ready to
        ("cloud_x", np.float64),
        ("cloud_y", np.float64),
        ("cloud_radius", np.float64),  # 0 if there is no cloud
    ]
)


def masters_at_rest(actors: Actors) -> Array:
    """A new `MASTER_STATE` for each master among the actors."""
    rows = np.flatnonzero(actors.kind == MASTER)
    masters = np.zeros(len(rows), MASTER_STATE)
    masters["row"], masters["facing"], masters["quarry"] = rows, actors.heading[rows], NOBODY
    return masters


class Ground(NamedTuple):
    """What a level's masters go by."""

    floor: Bools  # where zombies can stand
    to_door: Floats  # [y, x] distance from the doorway
    door_x: float  # the doorway: the middle of the tile before the exit, where a body shuts the way
    door_y: float
    inward: float  # the heading from the exit to the doorway
    keeper: int  # the row of the master that keeps the door, or NOBODY
    notice_range: float
    speed: float  # tiles a second, of the other masters
    haste: float  # the same, of the keeper when it gives ground
    charges: bool
    has_spores: bool

    @staticmethod
    def survey(plan: Plan, floor: Bools, start: Actors, settings: Settings) -> "Ground":
        """Find the doorway, and the master that keeps it. A drawn map may have neither."""
        x, y = plan.exit
        sides = {(x + 1, y): 0.0, (x, y - 1): 90.0, (x - 1, y): 180.0, (x, y + 1): 270.0}
        is_solid = ~np.pad(floor, (0, 1))  # the extra row and column stand for either edge
        door = min(sides, key=lambda tile: (is_solid[tile[::-1]], math.dist(tile, plan.spawn)))
        to_door = NavGrid(floor).distances(door)

        rows = np.flatnonzero(start.kind == MASTER)
        columns, lines = start.position[rows].astype(np.int64).T
        walks = to_door[lines, columns] + 1
        return Ground(
            floor,
            to_door,
            door[0] + 0.5,
            door[1] + 0.5,
            sides[door],
            keeper=int(rows[walks.argmin()]) if (walks <= KEEPER_RANGE).any() else NOBODY,
            notice_range=float(min(NOTICE_RANGE, settings.zombie_smell)),
            speed=float(settings.zombie_speed),
            haste=max(HASTE * RUN_FACTOR * settings.player_speed, ADVANCE_SPEED),
            charges=bool(settings.master_charge),
            has_spores=bool(settings.master_spores),
        )
