"""The Walled City, crossed by a running bot: hitches, CPU time beside a horde, a far larger world, and what lasts."""

import math
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from game.house.bots import Planner
from harness.budgets import linear_budget
from harness.formulas import percentile
from harness.hordes import crowded_house_game
from harness.play import Staging, play
from harness.results import Point
from harness.scene import UNDRAWN, Bench, Budget, Scene
from scenes.bot_play import LOW, NO_GPU
from scenes.endurance import HITCH, STEADY_FRAME, THUMBNAIL

if TYPE_CHECKING:
    from harness.city_runs import Runner

SMALL, VAST = 8, 32  # sectors across
PACED = Staging(paced=True)
BESIDE_A_HORDE = "CPU time over that of a horde of the same size"
FRAME_CURVE, MEMORY_CURVE = "CPU time in a city", "Memory in a city"
UNDONE = {"walking away and back": "undone by walking away", "a restart": "undone by a restart"}
FLAT = math.log(1.25) / math.log((VAST / SMALL) ** 2)  # a quarter more, as a growth exponent


def _cross(
    bench: Bench, size: int, crossings: float, staging: Staging, point: Point | None = None
) -> "Runner":
    from harness.city_runs import cross

    played, runner = cross(bench, size, crossings, staging, point)
    if staging.paced and percentile([frame.seconds for frame in played.frames], 50) <= STEADY_FRAME:
        bench.record("hitches", sum(frame.busy_seconds > HITCH for frame in played.frames), "", "lower")
    return runner


def _lasting(bench: Bench) -> None:
    from harness.city_runs import undone_by_leaving

    for figure, count in zip(
        UNDONE.values(), undone_by_leaving(bench.seed, bench.folder / "save"), strict=True
    ):
        bench.record(figure, count, "", "lower")


def _beside_a_horde(size: int, bench: Bench) -> None:
    people = fmean(_cross(bench, size, 1, Staging(), Point(FRAME_CURVE, size**2, "sectors")).people)
    (folder := bench.folder / "horde").mkdir()
    horde = Bench(bench.seed, bench.quick, folder)
    play(horde, crowded_house_game(round(people), bench.seed), Planner, bench.shortened(1200), 240)
    ours, theirs = (each.findings.figures["CPU time"].median for each in (bench, horde))
    bench.record("CPU time of a horde of the same size", theirs, "ms")
    bench.record(BESIDE_A_HORDE, ours / theirs, "", "lower")


def _memory(size: int, bench: Bench) -> None:
    resident = _cross(bench, size, 3, THUMBNAIL).resident
    third = len(resident) // 3
    bench.record("memory", max(resident) / 1e6, "MB", "lower", Point(MEMORY_CURVE, size**2, "sectors"))
    bench.record("memory growth", (min(resident[-third:]) - min(resident[third:-third])) / 1e6, "MB")


def _flat(title: str, curve: str) -> Budget:
    return replace(linear_budget(title, curve), limit=round(FLAT, 2))


SCENES = [
    Scene(
        "city-run",
        "A run across the whole city at 60 frames a second, with nothing drawn",
        lambda bench: _cross(bench, SMALL, 1, PACED),
        (
            Budget(
                "Hitches across the city", "hitches", 0, "", if_absent="It did not hold 60 frames a second"
            ),
        ),
        environment=UNDRAWN,
        once=True,
        opt_in=True,
    ),
    Scene(
        f"city-{SMALL}",
        "That run flat out, and then a Zombie House horde of as many, with nothing drawn",
        partial(_beside_a_horde, SMALL),
        (Budget("The city's CPU time over a horde's", BESIDE_A_HORDE, 1, ""),),
        environment=UNDRAWN,
    ),
    Scene(
        f"city-{VAST}",
        f"As long a run in a city of {VAST}x{VAST} sectors",
        lambda bench: _cross(bench, VAST, 1, Staging(), Point(FRAME_CURVE, VAST**2, "sectors")),
        (_flat(f"Frame time stays flat to {VAST}x{VAST} sectors", FRAME_CURVE),),
        environment=UNDRAWN,
    ),
    *(
        Scene(
            f"city-memory-{size}",
            f"Three such runs in a city of {size}x{size} sectors, with a tiny frame drawn every 12 ticks",
            partial(_memory, size),
            (_flat(f"Memory stays flat to {VAST}x{VAST} sectors", MEMORY_CURVE),) if size == VAST else (),
            once=True,
            opt_in=True,
        )
        for size in (SMALL, VAST)
    ),
    Scene(
        "city-lasting",
        "A window is broken and a jar moved; the bot runs out of range and back; the game is restarted",
        _lasting,
        tuple(Budget(f"Changes undone by {cause}", figure, 0, "") for cause, figure in UNDONE.items()),
        once=True,
    ),
    Scene(
        "city-low",
        "Part of the run on the low preset at 854x480, drawn by llvmpipe",
        lambda bench: _cross(bench, SMALL, 0.08, LOW),
        (Budget("No GPU: the Walled City, low preset at 854x480", "frame rate", 60, "fps", at_least=True),),
        environment=NO_GPU,
    ),
]
