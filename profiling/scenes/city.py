"""The Walled City, crossed by a running bot: hitches, CPU time beside a horde, a far larger world, and what lasts."""

import itertools
import math
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np
import psutil

from engine.sim.tick import TICKS_PER_SECOND, Command
from game.city.launch import CitySetup, city_game
from game.city.plan.sector import SIDE
from game.city.rules.player import RUN_SPEED
from game.city.simulation import CitySimulation
from game.city.walker import Streets, Walker
from game.house.bots import Planner
from harness.budgets import linear_budget
from harness.formulas import percentile
from harness.hordes import crowded_house_game
from harness.play import Staging, play
from harness.results import Point
from harness.scene import UNDRAWN, Bench, Budget, NotMeasurableError, Scene
from scenes.bot_play import LOW, NO_GPU
from scenes.endurance import HITCH, STEADY_FRAME, THUMBNAIL

SMALL, VAST = 8, 32  # sectors across
DETOURS = 1.45  # how much longer than a straight line a way through the lanes is
CROSSING = round(SMALL * SIDE * DETOURS / RUN_SPEED * TICKS_PER_SECOND)  # ticks
PACED = Staging(paced=True)
BESIDE_A_HORDE = "CPU time over that of a horde of the same size"
FRAME_CURVE, MEMORY_CURVE = "CPU time in a city", "Memory in a city"
FLAT = math.log(1.25) / math.log((VAST / SMALL) ** 2)  # a quarter more, as a growth exponent


class _Runner(Walker):
    """It crosses `SMALL` sectors from west to east, along the market's row, and notes what each second holds."""

    def __init__(self, simulation: CitySimulation) -> None:
        plan = simulation.client.plan
        (column, row), z = plan.start_key, plan.start[2]
        west = min(max(column - SMALL // 2 + 1, 0), plan.size - SMALL)
        keys = itertools.product(range(west, west + SMALL), range(row - 1, row + 2))
        streets = Streets([plan.sector(key) for key in keys])
        ends = [(west * SIDE, z), ((west + SMALL) * SIDE, z)]
        super().__init__(simulation.client, streets, ends, runs=True)
        self.people: list[int] = []
        self.resident: list[int] = []
        self.columns: set[int] = set()  # of sectors
        self._process, self._ticks = psutil.Process(), 0
        self.go(simulation, to_stop=1)  # to the western end, before the show

    def go(self, simulation: CitySimulation, to_stop: int) -> None:
        """Run there unseen, flat out."""
        was_patient, simulation.inbox.patient = simulation.inbox.patient, True
        for _ in range(4 * CROSSING):
            if self.stops_reached >= to_stop:
                simulation.inbox.patient = was_patient
                return
            simulation.step(super().command())
        raise NotMeasurableError("The bot found no way through")

    def command(self) -> Command:
        self._ticks += 1
        if self._ticks % TICKS_PER_SECOND == 0:
            self.people.append(np.count_nonzero(self._client.people["id"]))
            self.resident.append(self._process.memory_info().rss)
            self.columns.add(self._client.player["x"] // SIDE)
        return super().command()


def _cross(bench: Bench, size: int, ticks: int, staging: Staging, point: Point | None = None) -> _Runner:
    """Paced, sectors come when they are ready, as in play. Flat out, the bot would outrun them, so ticks wait."""
    game = city_game(CitySetup(bench.seed, size), patient=not staging.paced)
    played = play(bench, game, _Runner, bench.shortened(ticks), 240, staging, point)
    runner = played.run.source
    assert isinstance(runner, _Runner)
    bench.record("people", fmean(runner.people), "")
    bench.record("sectors crossed", len(runner.columns), "")
    if staging.paced and percentile([frame.seconds for frame in played.frames], 50) <= STEADY_FRAME:
        bench.record("hitches", sum(frame.busy_seconds > HITCH for frame in played.frames), "", "lower")
    return runner


def _beside_a_horde(size: int, bench: Bench) -> None:
    people = fmean(_cross(bench, size, CROSSING, Staging(), Point(FRAME_CURVE, size**2, "sectors")).people)
    (folder := bench.folder / "horde").mkdir()
    horde = Bench(bench.seed, bench.quick, folder)
    play(horde, crowded_house_game(round(people), bench.seed), Planner, bench.shortened(1200), 240)
    ours, theirs = (each.findings.figures["CPU time"].median for each in (bench, horde))
    bench.record("CPU time of a horde of the same size", theirs, "ms")
    bench.record(BESIDE_A_HORDE, ours / theirs, "", "lower")


def _memory(size: int, bench: Bench) -> None:
    resident = _cross(bench, size, 3 * CROSSING, THUMBNAIL).resident
    third = len(resident) // 3
    bench.record("memory", max(resident) / 1e6, "MB", "lower", Point(MEMORY_CURVE, size**2, "sectors"))
    bench.record("memory growth", (min(resident[-third:]) - min(resident[third:-third])) / 1e6, "MB")


def _flat(title: str, curve: str) -> Budget:
    return replace(linear_budget(title, curve), limit=round(FLAT, 2))


SCENES = [
    Scene(
        "city-run",
        "A run across the whole city at 60 frames a second, with nothing drawn",
        lambda bench: _cross(bench, SMALL, CROSSING, PACED),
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
        lambda bench: _cross(bench, VAST, CROSSING, Staging(), Point(FRAME_CURVE, VAST**2, "sectors")),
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
        "city-low",
        "Part of the run on the low preset at 854x480, drawn by llvmpipe",
        lambda bench: _cross(bench, SMALL, 900, LOW),
        (Budget("No GPU: the Walled City, low preset at 854x480", "frame rate", 60, "fps", at_least=True),),
        environment=NO_GPU,
    ),
]
