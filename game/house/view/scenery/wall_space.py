"""Keeps track of which stretches of wall are still bare, and of the gaps cut in them."""

import math
from itertools import compress
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from game.common.tile_mesh import INNER_CORNER, STRAIGHT
from game.house.view.scenery.props import Pose, poses_of
from game.house.view.scenery.site import Site, Space
from game.house.view.scenery.trim import Gap

HIDES_WALL = 1.45  # metres: nothing hangs behind taller furniture


class Spot(NamedTuple):
    """A bare stretch of wall."""

    faces: range
    pose: Pose  # in the middle of its foot, facing the room
    gap: Gap
    outer: bool  # the night is behind it


class WallSpace:
    """Hands out spots on the walls of each space. `gaps` says what to leave out of each of the site's faces."""

    def __init__(self, site: Site, heights: Floats) -> None:
        faces, behind = site.faces, site.faces.backs
        x, y = faces.fronts.T
        left, right = (faces.corners == STRAIGHT).T

        def at_or_beside(marked: Bools) -> Bools:
            return marked | (np.roll(marked, 1) & left) | (np.roll(marked, -1) & right)

        doorway = np.pad(site.doorways, 1)[behind[:, 1] + 1, behind[:, 0] + 1]
        hidden, cornered = heights[y, x] > HIDES_WALL, (faces.corners == INNER_CORNER).any(1)
        self.gaps = np.where(doorway, Gap.DOOR, Gap.NONE)

        # Lists, with an item for each face: they are read one item at a time.
        self._bare = (~at_or_beside(doorway) & ~hidden & ~cornered).tolist()
        self._can_be_cut = (left & right & ~site.obstacles[y, x] & ~at_or_beside(hidden)).tolist()
        self._outer = ((behind <= 0) | (behind >= np.array(site.walls.shape[::-1]) - 1)).any(1).tolist()
        self._addresses = list(zip(*behind.T.tolist(), faces.facings.tolist(), strict=True))
        self._whole = set(compress(self._addresses, (~doorway).tolist()))
        self._goes_on = right.tolist()
        self._poses = poses_of(faces)
        self._faces_by_space: list[list[int]] = [[] for _ in site.spaces]
        for face, space in enumerate(site.space_numbers[y, x].tolist()):
            self._faces_by_space[space].append(face)

    def spots(self, space: Space, width: int = 1, gap: Gap = Gap.NONE) -> list[Spot]:
        """Everywhere in a space that a fitting one or two tiles wide could go."""
        found = []
        for first in self._faces_by_space[space.number]:
            last = first + width - 1
            if not (self._bare[first] and (width == 1 or (self._goes_on[first] and self._bare[last]))):
                continue
            if gap == Gap.NONE or (self._can_be_cut[first] and self._can_be_cut[last]):
                pose = self._poses[first] if width == 1 else self._poses[first].moved(0.5, 0)
                found.append(Spot(range(first, last + 1), pose, gap, self._outer[first]))
        return found

    def is_whole(self, pose: Pose) -> bool:
        """Whether there is wall with no gap in it for half a metre each side of a place."""
        behind = [pose.moved(aside, -0.5) for aside in (-0.45, 0.45)]
        return all((math.floor(x), math.floor(z), facing) in self._whole for x, z, facing in behind)

    def take(self, spot: Spot, margin: bool = False) -> None:
        """Use a spot, and with `margin` the metre on each side of it too."""
        first, last = spot.faces[0], spot.faces[-1]
        self.gaps[first : last + 1] = spot.gap
        if spot.gap != Gap.NONE:
            self._whole.difference_update(self._addresses[first : last + 1])
        first -= margin and self._goes_on[first - 1]
        last += margin and self._goes_on[last]
        self._bare[first : last + 1] = [False] * (last + 1 - first)
