"""What a scene is, and the bench that it is measured on."""

import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from harness.results import Better, Figure, Findings, Point

UNDRAWN = {"GALLIUM_NOOP": "1"}
"""An environment in which Mesa draws nothing, which leaves the engine's own time. Other drivers ignore it."""

QUICK_SHARE = 0.2
TIMING_SECONDS, FEWEST_CALLS = 0.25, 3


class NotMeasurableError(Exception):
    """This machine cannot run the scene. The message says why."""


class Bench:
    """One repeat of one scene: what the user asked for, and what has been found so far."""

    def __init__(self, seed: int, quick: bool, folder: Path) -> None:
        """`folder` is this repeat's own, and is deleted after the session."""
        self.seed, self.quick, self.folder = seed, quick, folder
        self.findings = Findings()

    def shortened(self, length: int) -> int:
        """A number of ticks or the like, cut down for `--quick`."""
        return max(round(length * QUICK_SHARE), 1) if self.quick else length

    def record(
        self, name: str, value: float, unit: str, better: Better | None = None, point: Point | None = None
    ) -> None:
        """Keep a figure."""
        self.findings.figures[name] = Figure([float(value)], unit, better, point)

    def time(self, name: str, work: Callable[[], object], point: Point | None = None) -> None:
        """Keep the median time of a call to `work`, after one to warm up."""
        work()
        laps: list[float] = []
        end = time.perf_counter() + TIMING_SECONDS * (QUICK_SHARE if self.quick else 1)
        while len(laps) < FEWEST_CALLS or time.perf_counter() < end:
            began = time.perf_counter()
            work()
            laps.append(time.perf_counter() - began)
        self.record(name, statistics.median(laps) * 1e3, "ms", "lower", point)


@dataclass(frozen=True)
class Budget:
    """A limit on one of a scene's figures. `if_absent` says why a run might not give that figure."""

    title: str
    figure: str
    limit: float
    unit: str
    at_least: bool = False
    if_absent: str = ""

    def allows(self, value: float) -> bool:
        """Whether a value keeps to the limit."""
        return value >= self.limit if self.at_least else value <= self.limit


@dataclass(frozen=True)
class Scene:
    """Something to measure. Each file in `scenes` holds a list of these, called `SCENES`."""

    name: str
    about: str
    measure: Callable[[Bench], object]
    budgets: tuple[Budget, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)  # added to its process's
    check: Callable[[], object] = lambda: None  # raises `UserError` for bad input, before any scene runs
    needs_display: bool = False
    once: bool = False  # too slow, or too exact, to be worth repeating
    slow: bool = False  # `--quick` leaves it out unless it is named
    opt_in: bool = False  # it runs only when named
    module: str = ""  # of the `scenes` folder that holds it, which the catalogue fills in
