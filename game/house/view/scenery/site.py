"""A plan as the decorator sees it: where walls stand, each tile's style, and the spaces to light."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Ints
from game.common.tile_mesh import Faces, wall_faces
from game.house.plan import Plan
from game.house.plan.plan import HALLWAY, NO_REGION, OBSTACLE, WALL, Rect
from game.house.view.scenery.props import Pose
from game.house.view.scenery.styles import STYLES, Style

NO_SPACE = -1
HALLWAY_SECTION = 6  # tiles: about the length that one lamp lights
LARGEST_PATCH = 9  # tiles a side, of the spaces into which a hand-drawn map is cut
BAY = 2.0  # metres between joists


class Space(NamedTuple):
    """A room, or a length of hallway."""

    number: int
    rect: Rect
    style: Style
    is_hallway: bool

    @property
    def pose(self) -> Pose:
        """The middle, facing along the length."""
        return Pose(*self.rect.centre, int(self.rect.width > self.rect.height))

    @property
    def length(self) -> int:
        """The longer side."""
        return max(self.rect.width, self.rect.height)

    @property
    def breadth(self) -> int:
        """The shorter side."""
        return min(self.rect.width, self.rect.height)

    def bays(self, shift: float = 0.0) -> list[Pose]:
        """The middles of the ceiling's bays, clear of the ends; or with a `shift` of half a bay, its joists."""
        places = [(bay + shift) * BAY for bay in range(-self.length, self.length)]
        return [self.pose.moved(0, along) for along in places if abs(along) <= self.length / 2 - 1 + shift]


class Site:
    """The grids and lists that every stage of dressing reads."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.styles = [STYLES[name] for name in plan.floors]
        self.wings = _wings_under_obstacles(plan)  # [y, x] index into `styles`
        self.walls: Bools = plan.tiles == WALL
        for kind, rect in plan.obstacles:
            if kind == "partition" and self.style_at(rect.x, rect.y).stack is None:
                self.walls[rect.slices] = True
        self.obstacles: Bools = (plan.tiles == OBSTACLE) & ~self.walls

        # Walls run on over doorways and the exit, so those tiles have faces, but no ceiling.
        self.doorways: Bools = np.zeros_like(self.walls)
        self.doorways[plan.exit[::-1]] = True
        for opening in plan.openings:
            self.doorways[opening.slices] = True
        self.faces = wall_faces(self.walls | self.doorways)

        self.spaces: list[Space] = []
        self.space_numbers: Ints = np.full(self.walls.shape, NO_SPACE)
        for rect in (*plan.rooms, *(part for hallway in plan.hallways for part in _sections(hallway))):
            self._add_space(rect)
        self._add_remaining_spaces()

    def style_at(self, x: float, y: float) -> Style:
        """The style of the tile that holds a point."""
        return self.styles[self.wings[int(y), int(x)]]

    def space_at(self, x: float, y: float) -> Space:
        """The space that holds a point, which is not in a wall or a doorway."""
        return self.spaces[self.space_numbers[int(y), int(x)]]

    def wings_of(self, faces: Faces) -> Ints:
        """The wing that each face looks into."""
        x, y = faces.fronts.T
        return self.wings[y, x]

    def is_walled(self, rect: Rect) -> bool:
        """Whether a block of tiles is all wall. Beyond the grid is wall."""
        return rect.x < 0 or rect.y < 0 or bool(self.walls[rect.slices].all())

    def _add_space(self, rect: Rect) -> None:
        self.space_numbers[rect.slices] = len(self.spaces)
        is_hallway = bool(self.plan.tiles[rect.y, rect.x] == HALLWAY)
        self.spaces.append(Space(len(self.spaces), rect, self.style_at(*rect.centre), is_hallway))

    def _add_remaining_spaces(self) -> None:
        """Cut floor that the plan does not list into rectangles, each as wide and then as deep as it can be."""
        unclaimed = (self.space_numbers == NO_SPACE) & ~self.walls & ~self.doorways
        hallway = self.plan.tiles == HALLWAY
        for y, x in np.argwhere(unclaimed).tolist():
            if unclaimed[y, x]:
                window = Rect(x, y, LARGEST_PATCH, LARGEST_PATCH).slices
                alike = unclaimed[window] & (hallway[window] == hallway[y, x])
                width = int(np.cumprod(alike[0]).sum())
                rect = Rect(x, y, width, int(np.cumprod(alike[:, :width].all(1)).sum()))
                unclaimed[rect.slices] = False
                self._add_space(rect)


def _sections(hallway: Rect) -> Iterator[Rect]:
    turned = hallway.height > hallway.width
    x, y, length, breadth = hallway.transposed() if turned else hallway
    count = max(round(length / HALLWAY_SECTION), 1)
    for start, end in pairwise(length * cut // count for cut in range(count + 1)):
        section = Rect(x + start, y, end - start, breadth)
        yield section.transposed() if turned else section


def _wings_under_obstacles(plan: Plan) -> Ints:
    """The plan's regions, spread under the obstacles from the floor beside them. What is left is wing 0."""
    wings, obstacles = plan.regions, plan.tiles == OBSTACLE
    for _ in range(3):  # no piece of furniture is deeper
        around = np.pad(wings, 1, constant_values=NO_REGION)
        beside = np.maximum.reduce((around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]))
        wings = np.where(obstacles & (wings == NO_REGION), beside, wings)
    return np.maximum(wings, 0)
