"""What the shell shows next."""

from collections.abc import Callable
from typing import NamedTuple

from engine.app.attendant import Attendant
from engine.app.game import Game, RunOptions
from engine.app.loop import Run, RunMaker
from engine.sim.tick import CommandSource, Simulation


def played_by_hand(simulation: Simulation, devices: CommandSource) -> Run:
    """A run that the player steers, for as long as they like."""
    return Run(simulation, devices, lambda run: False)


class Programme(NamedTuple):
    """A game, with who attends it and who steers it."""

    game: Game
    attendant: Attendant
    make_run: RunMaker = played_by_hand
    options: RunOptions = RunOptions()


class WayBack(NamedTuple):
    """To a game that the player left for another, through one of its own doors."""

    label: Callable[[], str]  # in the language of the moment
    programme: Callable[[], Programme]
