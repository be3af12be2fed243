"""The F3 panel: a graph of recent frames, and what they spent their time on."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from engine.app.meter import WAITING, Frame, FrameMeter
from engine.scene.overlay import Overlay, joined
from engine.ui.canvas import RIGHT, Canvas
from engine.ui.phrasebook import Phrasebook
from engine.ui.theme import AMBER, ASH, BLOOD, BODY, INK, LABEL, SPECTRE

say = Phrasebook(__file__)  # the names of laps and passes stay as the profiler prints them

FRAMES = 160
_WIDTH, _GRAPH_HEIGHT, _PADDING, _ROW = 320, 64, 14, 17  # canvas units
_GRAPH_SECONDS, _BUDGET, _HITCH = 0.04, 1 / 60, 0.033
_REWRITE_SECONDS = 0.5  # figures that changed every frame could not be read
_TEXT = BODY._replace(size=13)

Column = list[tuple[str, str]]


class FrameGraph:
    """Reads a meter, and lays itself over a frame's overlay."""

    def __init__(self, meter: FrameMeter) -> None:
        self.meter, self._written_at = meter, -np.inf

    def over(self, overlay: Overlay | None, size: tuple[int, int]) -> Overlay | None:
        """`overlay` with the panel in its top right corner."""
        if not self.meter.frames:
            return overlay
        frames = [self.meter.frames[-age] for age in range(min(FRAMES, len(self.meter.frames)), 0, -1)]
        if frames[-1].began - self._written_at > _REWRITE_SECONDS:
            self._written_at = frames[-1].began
        canvas = Canvas(size, text_scale=1)
        left, top = canvas.width - _WIDTH - 2 * _PADDING, 2 * _PADDING
        with canvas.unmirrored():
            canvas.remember((FrameGraph, self._written_at), lambda: _write_figures(canvas, left, top, frames))
            _draw_graph(canvas, left, top, frames)
        return joined(overlay, canvas.overlay())


def _draw_graph(canvas: Canvas, left: float, top: float, frames: Sequence[Frame]) -> None:
    """A bar for each frame: faint for its whole length, and bright for the part that was work."""
    step, floor, per_second = _WIDTH / FRAMES, top + _GRAPH_HEIGHT, _GRAPH_HEIGHT / _GRAPH_SECONDS
    whole, busy = np.array([(frame.seconds, frame.busy_seconds) for frame in frames]).T
    for seconds, colour, opacity in (
        (whole, ASH, 0.35),
        (busy, SPECTRE, 0.9),
        (whole, BLOOD, whole > _HITCH),
    ):
        heights = np.minimum(seconds, _GRAPH_SECONDS) * per_second
        lefts = left + step * np.arange(FRAMES - len(frames), FRAMES)
        canvas.boxes(
            np.column_stack((lefts, floor - heights, np.full(len(frames), step), heights)), colour, opacity
        )
    canvas.box((left, floor - _BUDGET * per_second, _WIDTH, 1), AMBER, 0.8)


def _write_figures(canvas: Canvas, left: float, top: float, frames: Sequence[Frame]) -> None:
    answered = [frame.gpu.items() for frame in frames if frame.gpu]
    sections = [
        ((say("frame"), _pace(frames)), (say("work"), _work(frames))),
        ((say("cpu"), _means([frame.laps for frame in frames])), (say("gpu"), _means(answered))),
    ]
    heights = [_ROW * (1.5 + max(len(column) for _, column in section)) for section in sections]
    panel = (
        left - _PADDING,
        top - _PADDING,
        _WIDTH + 2 * _PADDING,
        _GRAPH_HEIGHT + sum(heights) + 2 * _PADDING,
    )
    canvas.box(panel, INK, 0.85, rounding=8)
    top += _GRAPH_HEIGHT + 1.5 * _ROW
    for section, height in zip(sections, heights, strict=True):
        for x, (title, column) in zip((left, left + _WIDTH / 2 + _PADDING), section, strict=True):
            canvas.text(title, x, top, LABEL._replace(capitals=True))
            for row, (name, figure) in enumerate(column, start=1):
                room, baseline = _WIDTH / 2 - _PADDING, top + row * _ROW
                room -= canvas.text(figure, x + room, baseline, _TEXT, RIGHT) + 4
                canvas.text(name, x, baseline, _TEXT, opacity=0.75, width=room)
        top += height


def _pace(frames: Sequence[Frame]) -> Column:
    seconds = [frame.seconds for frame in frames]
    return [
        (say("rate"), f"{1 / statistics.fmean(seconds):.1f}"),
        (say("busy"), f"{statistics.median(frame.busy_seconds for frame in frames) * 1000:.1f} ms"),
        (say("longest"), f"{max(seconds) * 1000:.1f} ms"),
        (say("scale"), f"{frames[-1].scale:.0%}"),
    ]


def _work(frames: Sequence[Frame]) -> Column:
    return [
        (say("draws"), f"{frames[-1].draws:,}"),
        (say("triangles"), f"{frames[-1].triangles:,}"),
        (say("uploaded"), f"{frames[-1].uploaded_bytes / 1000:,.0f} kB"),
        (say("collections"), f"{sum(frame.collections for frame in frames)}"),
        (say("missed"), f"{sum(frame.missed_blocks for frame in frames)}"),
    ]


def _means(frames: Sequence[Iterable[tuple[str, float]]]) -> Column:
    totals: dict[str, float] = defaultdict(float)
    for laps in frames:
        for name, seconds in laps:
            totals[name] += seconds
    return [(name, f"{total / len(frames) * 1000:.2f}") for name, total in totals.items() if name != WAITING]
