"""What a session found: the contents of `report.json`."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from engine.core.errors import UserError
from engine.core.files import read_bytes
from harness.formulas import spread

FORMAT, VERSION = "afterimage profile", 1
FILE_NAME, LARGEST_FILE = "report.json", 64 * 2**20
SYSTEM, PASS = "system: ", "pass: "  # how the names of the figures that split a frame begin
FRAME_MEDIAN, COMPILING = "frame time, median", "compiling kernels, apart"

Better = Literal["lower", "higher"]
Outcome = Literal["met", "missed", "not measurable here", "not run"]


class Point(msgspec.Struct, frozen=True):
    """A figure's place on a scaling curve, as in Point("CPU time a frame", 1000, "zombies")."""

    curve: str
    size: int
    things: str


class Figure(msgspec.Struct):
    """One quantity, with its value in each repeat. `compare` judges it only if one direction is `better`."""

    values: Annotated[list[float], msgspec.Meta(min_length=1)]
    unit: str
    better: Better | None = None
    point: Point | None = None
    median: float = 0.0  # this and the spread are always worked out afresh from the values
    spread: float | None = None

    def __post_init__(self) -> None:
        self.median, self.spread = statistics.median(self.values), spread(self.values)


class Race(msgspec.Struct):
    """Who we were timed against, the ratio to reach, and where their work differs. The times are figures."""

    peer: str
    target: float | None
    note: str


class Findings(msgspec.Struct):
    """What one repeat of a scene found, or all of them."""

    figures: dict[str, Figure] = msgspec.field(default_factory=dict)
    races: dict[str, Race] = msgspec.field(default_factory=dict)
    conditions: dict[str, str] = msgspec.field(default_factory=dict)  # such as the device that drew it
    skipped: str | None = None  # why it cannot run here
    failed: str | None = None  # how it went wrong

    def add(self, repeat: "Findings") -> None:
        """Take in one more repeat."""
        for name, figure in repeat.figures.items():
            earlier = self.figures[name].values if name in self.figures else []
            self.figures[name] = Figure(earlier + figure.values, figure.unit, figure.better, figure.point)
        self.races |= repeat.races
        self.conditions |= repeat.conditions
        self.skipped, self.failed = repeat.skipped, repeat.failed

    def under(self, prefix: str) -> dict[str, Figure]:
        """The figures whose names begin with `prefix`, without it."""
        named = self.figures.items()
        return {name.removeprefix(prefix): figure for name, figure in named if name.startswith(prefix)}

    def race_figures(self, race: str) -> tuple[Figure, Figure, Figure]:
        """Our time, the peer's time, and the ratio."""
        figures = self.under(f"{race}: ")
        return figures["ours"], figures["peer"], figures["ratio"]


class SceneResult(Findings, kw_only=True):
    """A scene's findings, merged over its repeats."""

    about: str
    repeats: int = 0


class Verdict(msgspec.Struct):
    """How a budget fared. With no `figure`, `reason` says why there is none."""

    budget: str
    scene: str
    limit: str
    outcome: Outcome
    figure: Figure | None = None
    reason: str = ""


class _Label(msgspec.Struct):
    format: str
    version: int


class Report(_Label):
    """One session."""

    command: str
    started: str
    revision: str
    settings: dict[str, str]  # what two reports must share for their work to be the same
    machine: dict[str, str]
    cautions: list[str] = msgspec.field(default_factory=list)  # reasons to trust it less
    seconds: float = 0.0
    scenes: dict[str, SceneResult] = msgspec.field(default_factory=dict)
    budgets: list[Verdict] = msgspec.field(default_factory=list)

    def curves(self) -> dict[tuple[str, str], list[tuple[int, SceneResult, Figure]]]:
        """By what is measured and what is counted: each curve of two sizes or more, smallest first."""
        curves: dict[tuple[str, str], list[tuple[int, SceneResult, Figure]]] = {}
        for point, scene, figure in sorted(self._points(), key=lambda entry: entry[0].size):
            curves.setdefault((point.curve, point.things), []).append((point.size, scene, figure))
        return {names: points for names, points in curves.items() if len(points) > 1}

    def _points(self) -> Iterator[tuple[Point, SceneResult, Figure]]:
        for scene in self.scenes.values():
            yield from ((figure.point, scene, figure) for figure in scene.figures.values() if figure.point)


def read_report(path: Path) -> Report:
    """The report in a JSON file, or in a folder of results."""
    path = path / FILE_NAME if path.is_dir() else path
    contents = read_bytes(path, LARGEST_FILE)
    cure = f"Give a {FILE_NAME} that `python profiling` wrote, or its folder"
    try:
        text = contents.decode("utf-8-sig")
        label = msgspec.json.decode(text, type=_Label)
        if label.format != FORMAT:
            raise UserError("is not a profiling report", cure, path)
        if label.version != VERSION:
            cause = f"is a report of version {label.version}, and this harness reads version {VERSION}"
            raise UserError(cause, "Measure both sides with the same harness", path)
        return msgspec.json.decode(text, type=Report)
    except (ValueError, OverflowError, RecursionError, msgspec.DecodeError) as error:
        raise UserError(f"is not a profiling report, or is damaged ({error})", cure, path) from None


def printable(text: object) -> str:
    """A file's name or the like, with each character that no report could hold replaced."""
    return "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in str(text))
