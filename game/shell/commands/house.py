"""`house`: play Zombie House, or print the houses that seeds make."""

import sys
from argparse import Namespace

from engine.sim.trace import json_line
from game.house.bot import Bot
from game.house.launch import HouseSetup, house_game
from game.house.plan import read_map_rows
from game.house.rules import HouseSimulation
from game.house.settings import level_settings, parse_overrides
from game.shell.running import chosen_seed, play


def run(arguments: Namespace) -> int:
    """Faults in the settings or the map are reported before any window opens."""
    rows = read_map_rows(arguments.map) if arguments.map else None
    setup = HouseSetup(chosen_seed(arguments), arguments.level, parse_overrides(arguments.set), rows)
    level_settings(setup.level, setup.overrides)
    if arguments.plans is None:
        return play(house_game(setup), arguments, Bot if arguments.bot else None)
    for seed in range(setup.seed, setup.seed + arguments.plans):
        sys.stdout.buffer.write(
            json_line(HouseSimulation(seed, setup.level, setup.overrides, rows).trace_header())
        )
    return 0
