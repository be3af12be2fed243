"""The launcher's backdrop: a level that a bot has won, stopped in its playback with all its lives in view."""

import gzip
from collections.abc import Sequence

from engine.core.files import asset_path
from engine.sim.snapshot import pack
from engine.sim.tick import Command
from game.house.bots import Collector
from game.house.bots.trials import play_level
from game.house.rules import HouseSimulation

SEED, LEVEL, MOST_LIVES, FIRST_TICK = 2, 6, 8, 330


def build(names: Sequence[str]) -> None:
    """Write `models/backdrop.gz`, which is this group's only recipe. Do so again when the rules change."""
    simulation = HouseSimulation(SEED, LEVEL)
    if not play_level(Collector, simulation, MOST_LIVES).won:
        raise SystemExit("The bot no longer wins this house. Choose another seed.")
    while not simulation.playing_back or simulation.life_ticks < FIRST_TICK:
        simulation.step(Command())
    asset_path("models", "backdrop.gz").write_bytes(gzip.compress(pack(simulation.snapshot()), mtime=0))
