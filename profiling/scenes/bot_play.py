"""An ordinary level played by the bot: the engine's own time, and the frame rate with no GPU."""

from dataclasses import replace

from engine.sim.tick import Command
from game.house.bots import Planner
from game.house.bots.trials import play_level
from game.house.launch import HouseSetup, house_game
from game.house.rules import HouseSimulation
from harness.play import Staging, play
from harness.scene import UNDRAWN, Bench, Budget, Scene
from harness.screens import unless_llvmpipe

CROWDED_LEVEL = 6
NO_GPU = {"LIBGL_ALWAYS_SOFTWARE": "1", "LP_NUM_THREADS": "2"}
LOW = Staging((854, 480), "low", refuse=unless_llvmpipe)
DEFAULT_WINDOW = replace(LOW, size=(1280, 720), quality=None, paced=True, real_window=True)


def _play(bench: Bench, ticks: int, warm_up: int, staging: Staging) -> None:
    play(bench, house_game(HouseSetup(bench.seed)), Planner, bench.shortened(ticks), warm_up, staging)


def _play_on(bench: Bench, ticks: int, staging: Staging) -> None:
    simulation = HouseSimulation(bench.seed, CROWDED_LEVEL)
    play_level(Planner, simulation, most_lives=1)
    while simulation.ending and not simulation.won:
        simulation.step(Command())
    game = house_game(HouseSetup(bench.seed, CROWDED_LEVEL)).starting_from(simulation.snapshot())
    play(bench, game, Planner, bench.shortened(ticks), 60, staging)


SCENES = [
    Scene(
        "level",
        "Thirty seconds of an ordinary level, played by the bot, with nothing drawn",
        lambda bench: _play(bench, 1800, 60, Staging()),
        environment=UNDRAWN,
    ),
    Scene(
        "level-low",
        "The same level on the low preset at 854x480, drawn by llvmpipe on two threads",
        lambda bench: _play(bench, 600, 30, LOW),
        (Budget("No GPU: low preset at 854x480", "frame rate", 60, "fps", at_least=True),),
        environment=NO_GPU,
    ),
    Scene(
        "level-crowded",
        "The campaign's most crowded level, from the bot's second life, with nothing drawn",
        lambda bench: _play_on(bench, 1800, Staging()),
        environment=UNDRAWN,
    ),
    Scene(
        "level-crowded-low",
        "That level on the low preset at 854x480, drawn by llvmpipe on two threads",
        lambda bench: _play_on(bench, 900, LOW),
        (Budget("No GPU: low preset at 854x480, in a horde", "frame rate", 60, "fps", at_least=True),),
        environment=NO_GPU,
    ),
    Scene(
        "level-window",
        "The same level as a player starts it, in a 1280x720 window, drawn by llvmpipe on two threads",
        lambda bench: _play(bench, 480, 120, DEFAULT_WINDOW),  # the warm-up lets the render scale settle
        (
            Budget("No GPU: default settings in a 1280x720 window", "frame rate", 30, "fps", at_least=True),
            Budget("Memory in Zombie House", "peak memory", 500, "MB", if_absent="It had kernels to compile"),
        ),
        environment=NO_GPU,
        needs_display=True,
    ),
]
