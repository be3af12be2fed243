"""`house`: play Zombie House, or print the houses that seeds make."""

import sys
from argparse import Namespace

from engine.sim.trace import json_line
from game.house.bots import Planner
from game.house.launch import HouseSetup, house_game
from game.house.plan import read_map_rows
from game.house.rules.level import Level, Terms
from game.house.rules.trace import describe_level
from game.house.settings import level_settings, parse_overrides
from game.shell.running import play
from game.shell.seeds import chosen_seed


def run(arguments: Namespace) -> int:
    """Faults in the settings or the map are reported before any window opens."""
    rows = read_map_rows(arguments.map) if arguments.map else None
    overrides = parse_overrides(arguments.set)
    setup = HouseSetup(chosen_seed(arguments), arguments.level, overrides, rows, arguments.difficulty)
    level_settings(setup.level, overrides, setup.difficulty)
    if arguments.plans is None:
        return play(house_game(setup), arguments, Planner if arguments.bot else None)
    for seed in range(setup.seed, setup.seed + arguments.plans):
        level = Level.of(Terms.of(seed, setup.level, setup.difficulty, overrides), rows)
        sys.stdout.buffer.write(json_line(describe_level(level)))
    return 0
