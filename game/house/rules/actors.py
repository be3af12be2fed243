"""The table of everybody in the house."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Bytes, Floats

PLAYER, PAST, RANDOM, LINE, MASTER = range(5)
KIND_NAMES = ("player", "past", "random", "line", "master")
SETTING_PREFIXES = ("player", "player", "random", "line", "master")  # of each kind's health and damage
PLAYER_ROW, FIRST_ZOMBIE_ROW = 0, 1
BODY_RADIUS = 0.3


class Actors(NamedTuple):
    """A row is an actor's id: the player, then the zombies, then past selves, oldest first.

    The fallen keep their rows, with a health of 0. The columns are new arrays in each life.
    """

    kind: Bytes
    position: Floats  # float32 [n, 2], in tiles
    heading: Floats  # float64 degrees anticlockwise from east, in [0, 360)
    radius: Floats  # float32
    health: Floats  # float64
    full_health: Floats  # float64
    attacking: Bools
    running: Bools
    moving: Bools  # trying to, even if blocked
    hunting: Bools  # smelled somebody at its last decision

    @staticmethod
    def standing(kinds: Bytes, positions: Floats, headings: Floats, health: Floats) -> "Actors":
        """A new table of unhurt actors who are doing nothing."""
        count = len(kinds)
        return Actors(
            kind=np.array(kinds, np.uint8),
            position=np.array(positions, np.float32).reshape(count, 2),
            heading=np.array(headings, np.float64),
            radius=np.full(count, BODY_RADIUS, np.float32),
            health=np.array(health, np.float64),
            full_health=np.array(health, np.float64),
            attacking=np.zeros(count, np.bool_),
            running=np.zeros(count, np.bool_),
            moving=np.zeros(count, np.bool_),
            hunting=np.zeros(count, np.bool_),
        )
