"""Walking, lights and treasures. Places are in cells, and headings in degrees anticlockwise from east."""

import math
from typing import Annotated, Any

import msgspec
import numpy as np

from engine.core.arrays import Ints
from engine.core.formulas import smooth
from engine.physics import DiscWorld
from engine.sim.events import EVENT, NO_EVENTS, NOBODY, Events
from engine.sim.plain import PlainSimulation
from engine.sim.tick import TICK, Command
from game.crawl import controls
from game.crawl.dungeon import Dungeon

TAKEN, ALL_TAKEN, LAMP_LIT, LAMP_OUT, HEADLIGHT_SWITCHED, BLOCKED, WAS_RESET = range(1, 8)  # kinds of event

WALK_SPEED, TURN_SPEED = 1.5, 120.0  # cells and degrees a second
RADIUS = 0.3  # of the viewer
NORTH, MOST_PITCH = 90.0, 75.0
STEP_TICKS = 20
MOST_WAITING = 16  # presses that are kept while a step is under way
_STEPS = {controls.FORWARD: (1, 0), controls.BACK: (-1, 0), controls.LEFT: (0, 90), controls.RIGHT: (0, -90)}

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Step(msgspec.Struct):
    """A move of one cell or a quarter turn, under way."""

    start: tuple[float, float, float]  # x, y and heading
    change: tuple[int, int, int]
    ticks: Annotated[int, msgspec.Meta(ge=0, lt=STEP_TICKS)] = 0


class State(msgspec.Struct):
    """Lights and treasures go by their numbers in the dungeon."""

    x: float
    y: float
    heading: Annotated[float, msgspec.Meta(ge=0, le=360)] = NORTH
    pitch: Annotated[float, msgspec.Meta(ge=-MOST_PITCH, le=MOST_PITCH)] = 0.0
    headlight: bool = True
    dark: list[Count] = []  # the lights that are off
    taken: list[Count] = []
    step: Step | None = None
    waiting: list[int] = []  # the buttons of steps to come
    held: Count = 0  # buttons
    map_open: bool = False
    ticks: Count = 0  # since the start or the last reset
    won_at: Count | None = None  # the tick of the last treasure
    quit: bool = False


class CrawlSimulation(PlainSimulation[State]):
    """Only quitting finishes it: after the last treasure the dungeon is still there to walk in."""

    def __init__(self, dungeon: Dungeon, stepping: bool = False) -> None:
        self.dungeon, self.stepping = dungeon, stepping
        self._light_in, self._treasure_in = _numbered(dungeon.lights), _numbered(dungeon.treasures)
        self._world, self._radius = DiscWorld(dungeon.free), np.full(1, RADIUS, np.float32)
        self._events: list[tuple[int, int, int, float]] = []
        super().__init__(self._fresh_state())

    @property
    def finished(self) -> bool:  # type: ignore[override]
        """Whether the player has quit."""
        return self.state.quit

    @property
    def light_here(self) -> int | None:
        """The number of the light in the viewer's cell."""
        return self._light_in.get(self._cell)

    def step(self, command: Command) -> Events:
        """Switches act when their button goes down, and not while it is held."""
        self._events.clear()
        pressed = command.buttons & ~self.state.held
        if pressed & controls.RESET:
            self.state = self._fresh_state()
            self._emit(WAS_RESET)
        else:
            self.state.ticks += 1
            self._switch(pressed)
            self.state.pitch = min(max(self.state.pitch + command.tilt, -MOST_PITCH), MOST_PITCH)
            if self.stepping:
                self._move_by_steps(pressed)
            else:
                self._move_freely(command)
            self._take_treasure()
        self.state.held = command.buttons
        self.state.quit |= bool(pressed & controls.QUIT)
        return np.array(self._events, EVENT) if self._events else NO_EVENTS

    def check(self, state: State) -> None:
        """The viewer must be on the floor, and each number must stand for something."""
        places = [(state.x, state.y)]
        if step := state.step:
            (x, y, _), (east, south, turn) = step.start, step.change
            if abs(east) + abs(south) > 1 or abs(turn) > 90:
                raise ValueError("a step is too long")
            places += [(x, y), (x + east, y + south)]
        if not all(self._is_free(*place) for place in places):
            raise ValueError("the viewer is off the floor")
        for numbers, things in ((state.dark, self._light_in), (state.taken, self._treasure_in)):
            if len(set(numbers)) < len(numbers) or any(number >= len(things) for number in numbers):
                raise ValueError("it lists a light or treasure that the dungeon lacks")
        if not set(state.waiting) <= _STEPS.keys():
            raise ValueError("an unknown step is waiting")

    def trace_header(self) -> dict[str, Any]:
        """The two grids, and the way of moving."""
        rows, height = self.dungeon.rows, len(self.dungeon.walls)
        return {"heights": rows[:height], "things": rows[height:], "step": self.stepping}

    def trace_state(self) -> dict[str, Any]:
        """The viewer, and two counts."""
        state = self.state
        return {
            "x": state.x,
            "y": state.y,
            "floor": self.dungeon.floor_at(state.x, state.y),
            "heading": state.heading,
            "headlight": state.headlight,
            "lights_on": len(self._light_in) - len(state.dark),
            "treasures_left": len(self._treasure_in) - len(state.taken),
        }

    @property
    def _cell(self) -> tuple[int, int]:
        return int(self.state.x), int(self.state.y)

    def _fresh_state(self) -> State:
        return State(self.dungeon.start[0] + 0.5, self.dungeon.start[1] + 0.5)

    def _is_free(self, x: float, y: float) -> bool:
        rows, columns = self.dungeon.free.shape
        return 0 <= x < columns and 0 <= y < rows and bool(self.dungeon.free[int(y), int(x)])

    def _emit(self, kind: int, subject: int = NOBODY) -> None:
        self._events.append((kind, subject, NOBODY, 0.0))

    def _switch(self, pressed: int) -> None:
        state = self.state
        state.map_open ^= bool(pressed & controls.MAP)
        if pressed & controls.HEADLIGHT:
            state.headlight = not state.headlight
            self._emit(HEADLIGHT_SWITCHED)
        if pressed & controls.LAMP and (light := self.light_here) is not None:
            state.dark = sorted({*state.dark} ^ {light})
            self._emit(LAMP_OUT if light in state.dark else LAMP_LIT, light)

    def _move_freely(self, command: Command) -> None:
        state = self.state
        state.heading = (state.heading + command.turn - command.right * TURN_SPEED * TICK) % 360
        angle, speed = math.radians(state.heading), command.forward * WALK_SPEED
        place = np.array([(state.x, state.y)], np.float32)
        velocity = np.array([(speed * math.cos(angle), -speed * math.sin(angle))], np.float32)
        self._world.step(place, velocity, self._radius, TICK)
        state.x, state.y = place[0].tolist()

    def _move_by_steps(self, pressed: int) -> None:
        state = self.state
        state.waiting = [*state.waiting, *(button for button in _STEPS if pressed & button)][:MOST_WAITING]
        while state.waiting and not state.step:
            ahead, turn = _STEPS[state.waiting.pop(0)]
            angle = math.radians(state.heading)
            east, south = round(ahead * math.cos(angle)), round(-ahead * math.sin(angle))
            if abs(east) + abs(south) <= 1 and self._is_free(state.x + east, state.y + south):
                state.step = Step((state.x, state.y, state.heading), (east, south, turn))
            else:
                self._emit(BLOCKED)
        if step := state.step:
            step.ticks += 1
            share = step.ticks / STEP_TICKS
            eased = smooth(share)
            state.x, state.y, heading = (a + eased * b for a, b in zip(step.start, step.change, strict=True))
            state.heading, state.step = heading % 360, step if share < 1 else None

    def _take_treasure(self) -> None:
        state, treasure = self.state, self._treasure_in.get(self._cell)
        if treasure is not None and treasure not in state.taken:
            state.taken = [*state.taken, treasure]
            self._emit(TAKEN, treasure)
            if len(state.taken) == len(self._treasure_in):
                state.won_at = state.ticks
                self._emit(ALL_TAKEN)


def _numbered(places: Ints) -> dict[tuple[int, int], int]:
    return {(x, y): number for number, (x, y) in enumerate(places.tolist())}
