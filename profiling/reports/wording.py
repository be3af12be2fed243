"""How figures are written and grouped, the same in the terminal as on the page."""

import math
from collections.abc import Iterator
from statistics import median_low
from typing import NamedTuple

from harness.results import FRAME_MEDIAN, PASS, SYSTEM, Figure, Race, Report, SceneResult

ABSENT = "\N{EN DASH}"
TIMES = "\N{MULTIPLICATION SIGN}"

FRAME_COLUMNS = {
    FRAME_MEDIAN: ("median", "ms"),
    "frame time, 95th percentile": ("95th", "ms"),
    "frame time, 99th percentile": ("99th", "ms"),
    "frame rate": ("mean", "fps"),
    "1% low": ("1% low", "fps"),
    "0.1% low": ("0.1% low", "fps"),
    "CPU time": ("CPU", "ms"),
    "peak memory": ("memory", "MB"),
}
"""The figures of the table of frames, with each one's heading and unit."""


class RaceRow(NamedTuple):
    """A race with its figures."""

    name: str
    race: Race
    ours: Figure
    theirs: Figure
    ratio: Figure

    @property
    def target(self) -> str:
        """The ratio to reach."""
        return f"{self.race.target:g}{TIMES}" if self.race.target else ABSENT

    @property
    def outcome(self) -> str:
        """Whether it is reached."""
        return (
            "" if self.race.target is None else "met" if self.ratio.median >= self.race.target else "missed"
        )


def number(value: float) -> str:
    """To three significant figures, or to the unit if it is larger or whole."""
    if abs(value) >= 100 or value == round(value):
        return f"{value:,.0f}"
    return f"{value:.{min(2 - math.floor(math.log10(abs(value))), 5)}f}"


def amount(figure: Figure) -> str:
    """Its median, with its unit."""
    return f"{number(figure.median)}{'' if figure.unit == TIMES else ' '}{figure.unit}".strip()


def plus_minus(figure: Figure) -> str:
    """Its spread, or nothing if it has none."""
    return f"±{figure.spread:.{int(figure.spread < 0.1)}%}" if figure.spread else ""


def frame_scenes(report: Report) -> dict[str, SceneResult]:
    """The scenes that measured frames."""
    return {name: scene for name, scene in report.scenes.items() if FRAME_MEDIAN in scene.figures}


def other_scenes(report: Report) -> dict[str, SceneResult]:
    """The scenes that measured something, but neither frames nor races."""
    framed = frame_scenes(report)
    return {
        name: scene
        for name, scene in report.scenes.items()
        if scene.figures and not scene.races and name not in framed
    }


def own_figures(scene: SceneResult) -> dict[str, Figure]:
    """All but those that split a frame."""
    return {name: figure for name, figure in scene.figures.items() if not name.startswith((SYSTEM, PASS))}


def race_rows(report: Report) -> Iterator[RaceRow]:
    """Every race of every scene."""
    for scene in report.scenes.values():
        yield from (RaceRow(name, race, *scene.race_figures(name)) for name, race in scene.races.items())


def typical_repeat(scene: SceneResult) -> int:
    """The index of the repeat whose median frame time is the middle one."""
    medians = scene.figures[FRAME_MEDIAN].values
    return medians.index(median_low(medians))
