"""The CSV files: one row for each frame, and one for each figure."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from harness.frames import totals
from harness.results import Report
from harness.session import Frames

COUNTERS = ("draws", "triangles", "uploaded_bytes", "collections", "missed_blocks", "scale")
FORMULA_SIGNS = ("=", "+", "-", "@")

Cell = str | float | None


def write_frames(frames: Frames, path: Path) -> None:
    """Times are in milliseconds. A system or pass that a frame did not run has an empty cell."""
    every = [frame for repeats in frames.values() for repeat in repeats for frame in repeat]
    systems = list(dict.fromkeys(system for frame in every for system, _ in frame.laps))
    passes = list(dict.fromkeys(name for frame in every for name in frame.gpu))

    def rows() -> Iterator[Sequence[Cell]]:
        for scene, repeats in frames.items():
            for repeat_number, repeat in enumerate(repeats, 1):
                for number, frame in enumerate(repeat, 1):
                    whole = frame.began - repeat[0].began, frame.seconds, frame.processor_seconds
                    seconds = *whole, *map(totals(frame.laps).get, systems), *map(frame.gpu.get, passes)
                    times = [None if time is None else round(time * 1e3, 4) for time in seconds]
                    yield scene, repeat_number, number, *times, *(getattr(frame, name) for name in COUNTERS)

    parts = [f"system_{name}_ms" for name in systems] + [f"pass_{name}_ms" for name in passes]
    _write(path, ["scene", "repeat", "frame", "start_ms", "frame_ms", "cpu_ms", *parts, *COUNTERS], rows())


def write_figures(report: Report, path: Path) -> None:
    """The spread is a share of the median."""
    rows = (
        (
            scene_name,
            name,
            figure.unit,
            figure.median,
            figure.spread,
            min(figure.values),
            max(figure.values),
            len(figure.values),
        )
        for scene_name, scene in report.scenes.items()
        for name, figure in scene.figures.items()
    )
    _write(path, ["scene", "figure", "unit", "median", "spread", "least", "most", "repeats"], rows)


def _write(path: Path, headings: list[str], rows: Iterable[Sequence[Cell]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(headings)
        writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run a file's name that looks like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_SIGNS) else cell
