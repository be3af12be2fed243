"""What plays behind the launcher."""

from engine.app.game import Game
from engine.app.loop import Run, RunMaker
from game.house.bots import Planner
from game.house.launch import HouseSetup, house_game


def backdrop() -> tuple[Game, RunMaker]:
    """The bot at play."""
    return house_game(HouseSetup(23, 3)), lambda simulation, devices: Run(
        simulation, Planner(simulation), lambda run: False
    )
