"""Past selves: what they add to a frame, and to memory."""

import tracemalloc
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from engine.sim.tick import TICKS_PER_SECOND, Command
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.buttons import ATTACK
from harness.budgets import linear_budget
from harness.hordes import LastStand, hall_game
from harness.play import play
from harness.results import Point
from harness.scene import UNDRAWN, Bench, Budget, Scene

COUNTS = (1, 10, 50)
CURVE = "CPU time with past lives"
LINEAR = linear_budget("Cost grows linearly to 50 past lives", CURVE)
ZOMBIES, WARM_UP, WIDEST_BEARING = 100, 130, 35.0
MINUTES_WEIGHED = 6


def live_and_die(simulation: Any, ticks: int, bearing: float) -> None:
    """One life, which walks off along a bearing and fights whatever it meets."""
    life = simulation.life
    for tick in range(ticks):
        simulation.step(Command(forward=1, turn=0 if tick else bearing, buttons=ATTACK))
    simulation.actors.health[PLAYER_ROW] = 0
    while simulation.life == life:
        simulation.step(Command())


def _measure_frames(lives: int, bench: Bench) -> None:
    game, ticks = hall_game(ZOMBIES, bench.seed), bench.shortened(360)

    def start() -> Any:
        simulation = game.start()
        for bearing in np.random.default_rng(bench.seed).uniform(-WIDEST_BEARING, WIDEST_BEARING, lives):
            live_and_die(simulation, WARM_UP + ticks, bearing)
        return simulation

    play(
        bench, replace(game, start=start), LastStand, ticks, WARM_UP, point=Point(CURVE, lives, "past lives")
    )


def _weigh(bench: Bench) -> None:
    simulation = hall_game(1, bench.seed).start()
    live_and_die(simulation, WARM_UP, 0.0)
    tracemalloc.start()
    for _ in range(MINUTES_WEIGHED):
        live_and_die(simulation, 60 * TICKS_PER_SECOND, 0.0)
    kept_bytes, _ = tracemalloc.get_traced_memory()
    bench.record("memory of a past life", kept_bytes / 1e6 / MINUTES_WEIGHED, "MB a minute", "lower")


SCENES = [
    *(
        Scene(
            f"lives-{lives}",
            f"{lives} past {'self' if lives == 1 else 'selves'} fighting {ZOMBIES} zombies ahead of the player, "
            "with nothing drawn",
            partial(_measure_frames, lives),
            (LINEAR,) if lives == COUNTS[-1] else (),
            environment=UNDRAWN,
        )
        for lives in COUNTS
    ),
    Scene(
        "lives-memory",
        f"The memory that {MINUTES_WEIGHED} lives of a minute each leave allocated, by tracemalloc",
        _weigh,
        (Budget("Memory of a past life", "memory of a past life", 1, "MB a minute"),),
        once=True,
    ),
]
