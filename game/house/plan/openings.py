"""Chooses which borders get an opening, and where along each it goes."""

from collections import defaultdict
from random import Random

from game.house.plan.layout import DOOR_WIDTH, HALLWAY_WIDTH, Border, Layout
from game.house.plan.plan import Rect

# The chance of an opening that nothing needs, by how many of the two spaces are rooms.
SPARE_WITHIN_A_WING = (1.0, 0.9, 0.45)
SPARE_BETWEEN_WINGS = (0.6, 0.8, 0.3)
LONGEST_SHORT_CUT = 2  # in wing depths
CENTRED_SHARE = 0.6


def choose_openings(
    layout: Layout, wings: list[int], depths: dict[int, int], chokepoints: bool, chance: Random
) -> list[Border]:
    """Openings that join up each wing, then the wings (Kruskal's algorithm), and spare ones that make loops.

    Hallways are joined before rooms. No opening skips more than one wing, or leads from the entrance's wing
    straight to a deepest one. Each border that is returned has its wall cut down to the opening.

    With `chokepoints`, the wings follow one another, and the one doorway between two leads from room to room
    where it can, since that is where the zombies are.
    """
    longest_step = 1 if chokepoints else min(LONGEST_SHORT_CUT, max(depths.values()) - 1)

    def rooms(border: Border) -> int:
        return (border.first in layout.rooms) + (border.second in layout.rooms)

    def rank(border: Border) -> tuple[bool, int]:
        between_wings = wings[border.first] != wings[border.second]
        return between_wings, -rooms(border) if between_wings and chokepoints else rooms(border)

    def spare_chance(border: Border) -> float:
        if wings[border.first] == wings[border.second]:
            return SPARE_WITHIN_A_WING[rooms(border)]
        return 0 if chokepoints else SPARE_BETWEEN_WINGS[rooms(border)]

    def step(border: Border) -> int:
        return abs(depths[wings[border.first]] - depths[wings[border.second]])

    allowed = [border for border in layout.borders if step(border) <= longest_step]
    chance.shuffle(allowed)
    groups = _Groups(len(layout.spaces))
    doors = _Doors(chance)
    openings = []
    for border in sorted(allowed, key=rank):
        if groups.join(border.first, border.second) or chance.random() < spare_chance(border):
            openings.append(border._replace(wall=doors.cut(border)))
    return openings


class _Groups:
    """Which spaces lead to one another so far: a union-find forest."""

    def __init__(self, count: int) -> None:
        self._parents = list(range(count))

    def join(self, first: int, second: int) -> bool:
        """Merge the groups of two spaces, and say whether they were apart."""
        first, second = self._root(first), self._root(second)
        self._parents[first] = second
        return first != second

    def _root(self, space: int) -> int:
        while (parent := self._parents[space]) != space:
            self._parents[space] = self._parents[parent]
            space = parent
        return space


class _Doors:
    """Places doors opposite earlier ones where it can, which gives views through several rooms."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._lines: dict[tuple[int, bool], list[int]] = defaultdict(list)

    def cut(self, border: Border) -> Rect:
        """The part of a border's wall to remove. A hallway's end goes whole."""
        if border.wall.area == HALLWAY_WIDTH:
            return border.wall
        runs_south = border.wall.width == 1
        wall = border.wall if runs_south else border.wall.transposed()
        places = range(wall.y + 1, wall.y + wall.height - DOOR_WIDTH)
        first_lines, second_lines = (
            self._lines[border.first, runs_south],
            self._lines[border.second, runs_south],
        )
        if opposite := [place for place in first_lines + second_lines if place in places]:
            place = opposite[0]
        elif self._chance.random() < CENTRED_SHARE:
            place = places[len(places) // 2]
        else:
            place = self._chance.choice(places)
        first_lines.append(place)
        second_lines.append(place)
        door = Rect(wall.x, place, 1, DOOR_WIDTH)
        return door if runs_south else door.transposed()
