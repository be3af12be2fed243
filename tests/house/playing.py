"""Plays small maps, and gives back what a trace would show."""

import math
import random
from itertools import pairwise

from engine.sim.tick import Command
from game.house.rules import HouseSimulation
from game.house.rules.buttons import ATTACK, GIVE_UP, RUN

IDLE = Command()
WALK = Command(forward=1)
SPRINT = Command(forward=1, buttons=RUN)
SWING = Command(buttons=ATTACK)
QUIT = Command(buttons=GIVE_UP)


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


def fidgets(seed):
    chance = random.Random(seed)
    while True:
        held = chance.randint(-1, 1), chance.randint(-1, 1), chance.uniform(-5, 5), 0.0, chance.randrange(4)
        yield from [Command(*held)] * chance.randint(3, 25)


def next_life(simulation):
    """Give up by the button, and wait for the first line of the next life."""
    life = simulation.life
    while simulation.life == life:
        simulation.step(IDLE if simulation.ending else QUIT)


def toward(simulation, goal, buttons=0):
    """The command that faces a place and goes straight at it; the player stands still once it is there."""
    here = simulation.actors.position[0].tolist()
    if math.dist(here, goal) < 0.07:
        return Command(buttons=buttons)
    return Command(forward=1, turn=bearing(here, goal) - simulation.actors.heading[0], buttons=buttons)


def visit(simulation, *goals, buttons=0, patience=600):
    """Go to each place in turn, while the life lasts. Returns the kinds of the events on the way."""
    kinds = []
    for goal in goals:
        for _ in range(patience):
            command = toward(simulation, goal, buttons)
            if simulation.ending or not command.forward:
                break
            kinds += simulation.step(command)["kind"].tolist()
    return kinds
