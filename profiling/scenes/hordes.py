"""Hordes that press on the player: how a frame's cost grows with them, and the budget for a GPU."""

from functools import partial
from typing import cast

from game.house.bots import Planner
from game.house.rules import HouseSimulation
from harness.budgets import linear_budget
from harness.hordes import LastStand, crowded_house_game, hall_game
from harness.play import Staging, play
from harness.results import FRAME_MEDIAN, Point
from harness.scene import UNDRAWN, Bench, Budget, Scene
from harness.screens import unless_gpu

SIZES = (100, 1_000, 10_000)
CURVE = "CPU time with a horde"
LINEAR = linear_budget("Cost grows linearly to 10,000 zombies", CURVE)
WARM_UP = 240  # ticks, by which every zombie has made its first decision, and so hunts


def _measure(zombies: int, staging: Staging, point: Point | None, bench: Bench) -> None:
    game = hall_game(zombies, bench.seed)
    played = play(bench, game, LastStand, bench.shortened(360), WARM_UP, staging, point)
    costliest = max(frame.processor_seconds for frame in played.frames) * 1e3
    on_curve = Point("Costliest frame with a horde", zombies, "zombies") if point else None
    bench.record("CPU time, worst frame", costliest, "ms", point=on_curve)
    bench.record("zombies hunting", cast(HouseSimulation, played.run.simulation).actors.hunting.sum(), "")


SCENES = [
    *(
        Scene(
            f"horde-{zombies}",
            f"{zombies:,} zombies in one hall, all hunting the player, with nothing drawn",
            partial(_measure, zombies, Staging(), Point(CURVE, zombies, "zombies")),
            (LINEAR,) if zombies == SIZES[-1] else (),
            environment=UNDRAWN,
        )
        for zombies in SIZES
    ),
    Scene(
        "horde-house",
        "A generated house with about 1,000 zombies, played by the bot, with nothing drawn",
        lambda bench: play(
            bench, crowded_house_game(1_000, bench.seed), Planner, bench.shortened(1200), WARM_UP
        ),
        environment=UNDRAWN,
    ),
    Scene(
        "horde-gpu",
        "1,000 zombies on the high preset at 1920x1080, drawn by a GPU",
        partial(_measure, 1_000, Staging((1920, 1080), "high", refuse=unless_gpu), None),
        (Budget("A GPU: high preset at 1920x1080, 1,000 zombies", FRAME_MEDIAN, 4, "ms"),),
    ),
]
