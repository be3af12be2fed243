"""The list of where a house has put its props."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.scene.scenery import Props, Vector
from game.common.props import prop_model
from game.common.tile_mesh import OUTWARD, Faces, quarter_turns

_OUTWARD = OUTWARD.tolist()


class Pose(NamedTuple):
    """A place on the floor, and a facing."""

    x: float
    z: float
    facing: int = 0  # quarter turns from south

    def turn(self, right: float, up: float, forward: float) -> Vector:
        """A direction given as a model sees it, in the world."""
        east, south = _OUTWARD[self.facing]
        return right * south + forward * east, up, forward * south - right * east

    def point(self, right: float, up: float, forward: float) -> Vector:
        """A point given as a model sees it, in the world."""
        x, y, z = self.turn(right, up, forward)
        return self.x + x, y, self.z + z

    def distance_to(self, place: Sequence[float]) -> float:
        """How far it is over the floor to an (x, z)."""
        return math.hypot(place[0] - self.x, place[1] - self.z)

    def moved(self, right: float, forward: float) -> "Pose":
        """The same facing, a step away."""
        x, _, z = self.point(right, 0, forward)
        return Pose(x, z, self.facing)


def poses_of(faces: Faces) -> list[Pose]:
    """The middle of each face's foot, facing out."""
    return [
        Pose(x, z, facing)
        for (x, z), facing in zip(faces.middles.tolist(), faces.facings.tolist(), strict=True)
    ]


class PropList:
    """Gathers copies of props."""

    def __init__(self, detailed: bool) -> None:
        self._detailed = detailed
        self._copies: dict[str, list[tuple[float, ...]]] = defaultdict(list)

    def add(self, name: str, pose: Pose, height: float = 0.0, stretch: tuple[float, float] = (1, 1)) -> None:
        """Place a copy, raised by `height`, with its width and depth multiplied by `stretch`."""
        self._copies[name].append((pose.x, height, pose.z, stretch[0], 1, stretch[1], pose.facing))

    def finished(self) -> tuple[Props, ...]:
        """The copies, by model."""
        turns, finished = quarter_turns(), []
        for name, copies in self._copies.items():
            rows = np.array(copies, np.float32)
            linear = turns[rows[:, 6].astype(int)] * rows[:, None, 3:6]
            finished.append(Props(prop_model(name, self._detailed), np.dstack((linear, rows[:, :3]))))
        return tuple(finished)
