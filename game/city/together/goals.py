"""Bots that play by goals and paths. They give a player's commands, and see only what a client does."""

import functools
import itertools
import math
import random
from collections.abc import Callable, Iterator

import numpy as np

from engine.core.formulas import heading_toward, short_turn
from engine.sectors.graph import Key
from engine.sim.tick import TICKS_PER_SECOND, Command
from game.city.client import CityClient
from game.city.controls import PUT_DOWN, USE
from game.city.plan.city import CityPlan
from game.city.plan.sector import SIDE, Point
from game.city.rules.terrain import key_at
from game.city.rules.things.kinds import NAMES
from game.city.walker import Body, Streets, Walker

Goal = Iterator[Command]  # a command for each tick, until it is reached or given up

LONGEST_WALK = 40 * TICKS_PER_SECOND
STROLL, NOTICED = 28.0, 20.0  # metres
BESIDE, AT_HAND = 2.5, 0.9  # metres from a player, and from a thing
RUNNING_SHARE = 0.3
_CARRIED = [NAMES.index(name) for name in ("jar", "stone", "basket", "fruit", "bread", "bucket", "stick")]


class Neighbourhoods:
    """The streets of each sector and the eight round it, made when first asked for. Bots may share one."""

    def __init__(self, plan: CityPlan) -> None:
        self._sector = functools.lru_cache(256)(plan.sector)
        self.around: Callable[[Key], Streets] = functools.lru_cache(128)(self._streets)

    def _streets(self, key: Key) -> Streets:
        keys = itertools.product(*(range(at - 1, at + 2) for at in key))
        return Streets([self._sector(each) for each in keys])


class Stroller:
    """It goes to one place after another near where it began, and rests at each. It need see nobody."""

    def __init__(self, body: Body, streets: Neighbourhoods, chance: random.Random) -> None:
        self._body, self._streets, self._chance = body, streets, chance
        self._home, self._goal = self._place, self._rest()

    @property
    def _place(self) -> Point:
        return float(self._body.player["x"]), float(self._body.player["z"])

    def command(self) -> Command:
        """The next of the present goal. Between two goals it stands for a tick."""
        if (command := next(self._goal, None)) is None:
            self._goal = itertools.chain(self._choose(), self._rest())
        return command or Command()

    def _choose(self) -> Goal:
        if math.dist(self._home, self._place) > SIDE:
            self._home = self._place
        return self._stroll(self._home)

    def _stroll(self, around: Point) -> Goal:
        x, z = (at + self._chance.uniform(-STROLL, STROLL) for at in around)
        return self._go((x, z), self._chance.random() < RUNNING_SHARE)

    def _go(self, goal: Point, runs: bool, within: float = 0.0) -> Goal:
        start = key_at(*self._place)
        walker = Walker(self._body, self._streets.around(start), [goal], runs)
        for _ in range(LONGEST_WALK):
            has_strayed = max(abs(at - was) for at, was in zip(key_at(*self._place), start, strict=True)) > 1
            if walker.stops_reached or has_strayed or math.dist(self._place, goal) < within:
                return
            yield walker.command()

    def _rest(self) -> Goal:
        return itertools.repeat(Command(), self._chance.randrange(TICKS_PER_SECOND))


class Rover(Stroller):
    """It roams, visits other players, and carries things from one place to another."""

    def __init__(self, client: CityClient, chance: random.Random) -> None:
        super().__init__(client, Neighbourhoods(client.plan), chance)
        self._client = client

    def _choose(self) -> Goal:
        goals = [self.visit(), self.carry(), self._stroll(self._place)]
        return self._chance.choice(goals)

    def visit(self) -> Goal:
        """Run up to another player who is about, and face them."""
        others = self._client.people[1:]
        for place in self._any_of(others[others["player"] != 0], SIDE):
            yield from self._go(place, runs=True, within=BESIDE)
            yield from self._face(place)

    def carry(self) -> Goal:
        """Walk to something light, pick it up, stroll off with it and put it down."""
        things = self._client.things
        is_free = np.isin(things["kind"], _CARRIED) & (things["id"] != 0) & (things["holder"] == 0)
        for place in self._any_of(things[is_free], NOTICED):
            yield from self._go(place, runs=False, within=AT_HAND)
            for _ in range(TICKS_PER_SECOND):
                if math.dist(self._place, place) > AT_HAND:
                    yield Command(forward=1, turn=self._to_the_left(place) / 4)
            yield from self._face(place)
            yield from _press(USE)
            if self._client.player["holding"]:
                yield from self._stroll(self._place)
                yield from _press(PUT_DOWN)

    def _any_of(self, rows: np.ndarray, within: float) -> list[Point]:
        places = [place for place in rows[["x", "z"]].tolist() if math.dist(place, self._place) < within]
        return self._chance.sample(places, min(len(places), 1))

    def _face(self, place: Point) -> Goal:
        for _ in range(TICKS_PER_SECOND // 2):
            yield Command(turn=self._to_the_left(place) / 6)

    def _to_the_left(self, place: Point) -> float:
        x, z = self._place
        bearing = heading_toward(place[0] - x, place[1] - z)
        return short_turn(bearing - float(self._client.player["heading"]))


def _press(button: int) -> Goal:
    """And wait for the deed to be done."""
    yield Command(buttons=button)
    yield from itertools.repeat(Command(), 3 * TICKS_PER_SECOND // 2)
