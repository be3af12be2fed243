"""Chooses the bot's moves. It knows its own dungeon, but finds the player only by sight."""

import random
from collections.abc import Callable, Sequence

from game.doom.rules.map import WALL, Map, Place

# How many tiles a search may visit, so that no turn pauses on a vast map.
LONGEST_CHASE, LONGEST_EXPLORATION = 40_000, 4_000


class Bot:
    """The `random` bot wanders. The hunter explores, and chases whom it has seen."""

    def __init__(self, dungeon: Map, place: Place, hunts: bool) -> None:
        self._map, self._hunts = dungeon, hunts
        self.place = place
        self.last_seen: Place | None = None  # where the player was
        self.explored = bytearray(len(dungeon.tiles))  # 1 for each place that it has had in view

    def look(self, player: Place) -> None:
        """Take in its view. A place where it finds the player gone is forgotten."""
        if not self._hunts:
            return
        self._map.note_view(self.explored, self.place)
        if self._map.in_view(self.place, player):
            self.last_seen = player
        elif self.last_seen == self.place:
            self.last_seen = None

    def move(self, player: Place, chance: random.Random) -> None:
        """Take one step, unless it is walled in. `chance` decides between steps that are equally good."""
        steps = chance.sample(list(self._map.steps.values()), len(self._map.steps))
        self.look(player)
        step = (self._chase(steps) or self._explore(steps)) if self._hunts else 0
        self.place += step or next((each for each in steps if self._map.tiles[self.place + each] != WALL), 0)
        self.look(player)

    def _chase(self, steps: Sequence[int]) -> int:
        goal, regions = self.last_seen, self._map.regions
        is_in_reach = goal is not None and regions[goal] == regions[self.place]
        if is_in_reach and (step := self._first_step(lambda place: place == goal, steps, LONGEST_CHASE)):
            return step
        self.last_seen = None
        return 0

    def _explore(self, steps: Sequence[int]) -> int:
        """Toward the nearest floor that it has not seen. With none left, it starts afresh."""
        if step := self._first_step(lambda place: not self.explored[place], steps, LONGEST_EXPLORATION):
            return step
        self.explored = bytearray(len(self.explored))
        return 0

    def _first_step(self, is_goal: Callable[[Place], bool], steps: Sequence[int], limit: int) -> int:
        """The first step of a shortest path to a goal, breadth first, or 0 if none is found."""
        tiles, first_steps, frontier = self._map.tiles, {self.place: 0}, [self.place]
        for place in frontier:
            for step in steps:
                if tiles[onward := place + step] != WALL and onward not in first_steps:
                    first_steps[onward] = first_steps[place] or step
                    if is_goal(onward):
                        return first_steps[onward]
                    frontier.append(onward)
            if len(frontier) > limit:
                break
        return 0
