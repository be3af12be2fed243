"""Plays small maps, and gives back what a trace would show."""

import math
from itertools import pairwise

from engine.sim.tick import Command
from game.house.rules import HouseSimulation
from game.house.rules.buttons import ATTACK, RUN

IDLE = Command()
WALK = Command(forward=1)
SPRINT = Command(forward=1, buttons=RUN)
SWING = Command(buttons=ATTACK)


def drawn(picture, seed=1, **settings):
    return HouseSimulation(seed, 1, settings, picture.split())


def hall(width, height, seed=1, marks=None, **settings):
    """An empty room inside walls, with `marks` as {(x, y): character} and the exit in a corner."""
    rows = [["#"] * (width + 2) for _ in range(height + 2)]
    for row in rows[1:-1]:
        row[1:-1] = "." * width
    for (x, y), character in {(0, 0): "E", **marks}.items():
        rows[y][x] = character
    return HouseSimulation(seed, 1, settings, ["".join(row) for row in rows])


def play(simulation, *spells):
    """The trace lines from the present state on, over spells of (ticks, command)."""
    lines = [simulation.trace_state()]
    for ticks, command in spells:
        for _ in range(ticks):
            simulation.step(command)
            lines.append(simulation.trace_state())
    return lines


def story(lines, row):
    return [line["actors"][row] for line in lines]


def place(actor):
    return actor["x"], actor["y"]


def gap(first, second):
    return math.dist(place(first), place(second))


def strides(states):
    return [gap(before, after) for before, after in pairwise(states)]


def bearing(start, end):
    return math.degrees(math.atan2(start[1] - end[1], end[0] - start[0])) % 360


def angle_between(first, second):
    return abs((first - second + 180) % 360 - 180)


def kinds_of_events(simulation, ticks, command):
    return [kind for _ in range(ticks) for kind in simulation.step(command)["kind"].tolist()]
