"""Writes a session's folder of results."""

from pathlib import Path

import msgspec

from harness.results import FILE_NAME, Report
from harness.session import Frames
from reports.chrome_trace import write_trace
from reports.page import page_of
from reports.tables import write_figures, write_frames


def write_files(report: Report, frames: Frames, folder: Path) -> Path:
    """Replace any earlier results there, and return the path of the web page."""
    (folder / FILE_NAME).write_bytes(msgspec.json.format(msgspec.json.encode(report)) + b"\n")
    write_figures(report, folder / "figures.csv")
    write_frames(frames, folder / "frames.csv")
    write_trace(report, frames, folder / "trace.json")
    page = folder / "report.html"
    page.write_bytes(page_of(report, frames))
    return page
