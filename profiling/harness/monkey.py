"""A player who presses anything that a game binds, and the five games as such a player meets them."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from engine.app.game import Game
from engine.core.arrays import Array, Bools
from engine.input.bindings import Bindings
from engine.input.controls import Controls
from engine.input.events import Lean, Motion, Press
from engine.input.names import LEANS
from engine.sim.tick import TICKS_PER_SECOND, Command, Simulation

ALLOWED_OVERLAP = 0.05  # tiles, of a body with a wall
_FRESH_START = 5 * 60 * TICKS_PER_SECOND  # ticks. An hour on one level would rightly pile up its past lives
_CHANGES_A_TICK = 0.15
# The share of the time that an action is held. Evenly, nobody would leave the first room.
_USUAL_SHARE = 0.25
_SHARES = {"forward": 0.8, "back": 0.05, "give_up": 0.03, "reset": 0.001, "restart": 0.002, "quit": 0.001}


class Monkey:
    """A source of commands, from random keys, buttons, sticks and mouse. It starts again when the game ends."""

    def __init__(self, simulation: Simulation, bindings: Bindings, seed: int) -> None:
        self._simulation, self._controls = simulation, Controls(bindings)
        self._chance, self._held = random.Random(seed), dict[str, str]()
        self._inputs = {action: [*filter(None, names)] for action, names in bindings.serving.items()}
        self.ticks = 0
        self._menu_buttons = [action for action in bindings.buttons if action not in bindings.inputs]

    def command(self) -> Command:
        """The next tick's."""
        chance, controls = self._chance, self._controls
        if chance.random() < _CHANGES_A_TICK:
            self._change(chance.choice([*self._inputs]))
        if chance.random() < 0.05:
            controls.feed(Motion(chance.gauss(0, 150), chance.gauss(0, 60)))
        self.ticks += 1
        for button in self._menu_buttons:
            if self.ticks % _FRESH_START == 0 or (self._simulation.finished and chance.random() < 0.01):
                controls.tap(button)
        return controls.command()

    def _change(self, action: str) -> None:
        if name := self._held.pop(action, None):
            self._controls.feed(Lean(name, 0.0) if name in LEANS else Press(name, False))
        if self._chance.random() < _SHARES.get(action, _USUAL_SHARE):
            name = self._held[action] = self._chance.choice(self._inputs[action])
            self._controls.feed(Lean(name, self._chance.random()) if name in LEANS else Press(name, True))


class Playground(NamedTuple):
    """A game, with a judge of its walls that shares no code with its collisions."""

    game: Game
    count_in_walls: Callable[[Any], int]  # bodies, from the simulation


def _count_in_walls(free: Bools, places: Array, radius: float) -> int:
    """Discs at `places` (x, y) whose rim is deeper in a tile that is not `free[y, x]` than is allowed."""
    angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    rim = (radius - ALLOWED_OVERLAP) * np.column_stack((np.cos(angles), np.sin(angles)))
    x, y = np.floor(places[:, None] + rim).astype(int).T
    return int(np.count_nonzero(~np.pad(free, 1, "edge")[y + 1, x + 1].all(axis=0)))


def _house(seed: int) -> Playground:
    from game.house.launch import HouseSetup, house_game
    from game.house.rules.actors import BODY_RADIUS

    return Playground(
        house_game(HouseSetup(seed, level=4)),
        lambda house: _count_in_walls(house.plan.walkable, house.actors.position, BODY_RADIUS),
    )


def _crawl(seed: int) -> Playground:
    from game.crawl.launch import SHIPPED, crawl_game, shipped_setup
    from game.crawl.rules import RADIUS

    return Playground(
        crawl_game(shipped_setup(SHIPPED[seed % len(SHIPPED)], step=seed % 2 == 0)),
        lambda crawl: _count_in_walls(crawl.dungeon.free, np.array([(crawl.state.x, crawl.state.y)]), RADIUS),
    )


def _doom(seed: int) -> Playground:
    from game.doom.choices import MAPS
    from game.doom.launch import game_on
    from game.doom.rules import Map

    def count(doom: Simulation) -> int:
        rows, state = doom.trace_header()["tiles"], doom.trace_state()
        return sum(rows[int(figure["y"])][int(figure["x"])] == "#" for figure in (state, state["bot"]))

    return Playground(game_on(Map.read([*MAPS.values()][seed % len(MAPS)]), seed), count)


def _well(seed: int) -> Playground:
    from game.arcade.launch import game_of, read_game
    from game.arcade.shelf import SHIPPED

    def count(play: Simulation) -> int:
        entities = play.trace_state()["entities"][1:]  # the first is the game itself
        walls = {(int(each["x"]), int(each["y"])) for each in entities if each["type"] == "hedge"}
        assert walls
        return sum((int(each["x"]), int(each["y"])) in walls for each in entities) - len(walls)

    return Playground(game_of(read_game(SHIPPED / "chomp" / "chomp.xml"), seed), count)


def _city(seed: int) -> Playground:
    from game.city.launch import CitySetup, city_game
    from game.city.plan.sector import SIDE

    def count(city: Any) -> int:
        people = city.world.people.used
        people = people[people["id"] != 0]
        x, z = (np.floor(people[axis]).astype(int) % SIDE for axis in "xz")
        return int(np.count_nonzero(~city.world.terrain.land.walkable[people["slot"], z, x]))

    return Playground(city_game(CitySetup(seed)), count)


PLAYGROUNDS = {"house": _house, "crawl": _crawl, "doom": _doom, "well": _well, "city": _city}
"""Each takes a seed, and imports its game only then."""
