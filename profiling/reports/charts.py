"""The page's charts."""

import math
import zlib

import numpy as np

from engine.app.meter import WAITING, Frame
from harness.formulas import percentile
from harness.frames import totals
from harness.results import Figure
from reports.plot import Axis, Element, Plot, linear_axis, logarithmic_axis
from reports.wording import amount, number

MOST_COLUMNS = 360
HEADROOM = 2.0  # times the 99th percentile; a slower frame is marked at the top edge
FRAME_RATES = (60, 30)
SYSTEM_COLOURS = {
    "input": "#9aa5b1",
    "mixing": "#b57edc",
    "rules": "#e8833a",
    "animation": "#f2c14e",
    "sound": "#e377a8",
    "scene": "#4fb286",
    "culling": "#45b5c4",
    "drawing": "#4a7fd6",
    "present": "#9db9ea",
    WAITING: "#8884",
}


def colour_of(system: str) -> str:
    """The same on every chart."""
    return SYSTEM_COLOURS.get(system) or f"hsl({zlib.crc32(system.encode()) % 360} 40% 55%)"


def time_axis(repeats: list[list[Frame]]) -> Axis:
    """Milliseconds, with room for all but outlying frames."""
    times = [frame.seconds * 1e3 for repeat in repeats for frame in repeat]
    return linear_axis("ms", min(max(times), HEADROOM * percentile(times, 99)))


def timeline(frames: list[Frame], up: Axis) -> Element:
    """Frame by frame, stacked by system. Where frames share a column, it shows the slowest, so no hitch is lost."""
    plot = Plot("Each frame's time, by system", linear_axis("frame", len(frames), tight=True), up, width=700)
    spans = np.array_split(np.arange(len(frames)), min(len(frames), MOST_COLUMNS))
    shown = [max(span, key=lambda index: frames[index].seconds) for span in spans]
    columns = [totals(frames[index].laps) for index in shown]
    edges = [edge for span in spans for edge in (span[0], span[-1] + 1)]
    systems = sorted(totals(lap for frame in frames for lap in frame.laps), key=WAITING.__eq__)
    below = np.zeros(len(edges))
    for system in systems:
        above = below + np.repeat([column.get(system, 0) * 1e3 for column in columns], 2)
        outline = [*zip(edges, above, strict=True), *zip(edges[::-1], below[::-1], strict=True)]
        plot.area(outline, colour_of(system), system)
        below = above

    top = max(up.ticks)
    for rate in FRAME_RATES:
        if 1e3 / rate < top:
            plot.line([(0, 1e3 / rate), (len(frames), 1e3 / rate)], "guide")
            plot.label(len(frames), 1e3 / rate, f"{rate} fps")
    for index, column in zip(shown, columns, strict=True):
        if (milliseconds := frames[index].seconds * 1e3) > top:
            tip = f"Frame {index + 1}: {number(milliseconds)} ms, most of it in {max(column, key=column.__getitem__)}"
            plot.dot(index + 0.5, top, tip, "outlier")
    worst = max(shown, key=lambda index: frames[index].seconds)
    if frames[worst].seconds * 1e3 > top:
        plot.label(worst, top, f"{number(frames[worst].seconds * 1e3)} ms")
    return plot.element


def percentiles(repeats: list[list[Frame]], typical: int, up: Axis) -> Element:
    """One line for each repeat. The axis stretches toward the slowest frames."""
    ticks = {percent: f"{percent:g}%" for percent in (0.0, 50.0, 90.0, 99.0, 99.9)}
    across = Axis("share of frames that are faster", ticks, warp=lambda percent: -math.log(100 - percent))
    plot = Plot("Frame time by percentile, for each repeat", across, up, width=340)
    percents = 100 - np.geomspace(100, 0.1, 80)
    for index, frames in enumerate(repeats):
        times = [frame.seconds * 1e3 for frame in frames]
        points = [(percent, percentile(times, percent)) for percent in percents]
        plot.line(points, "curve" if index == typical else "curve faint")
    return plot.element


def scaling(title: str, things: str, points: list[tuple[int, Figure]]) -> Element:
    """On logarithmic axes, with the range of the repeats, and a dashed line of cost in proportion to size."""
    (smallest, _), (largest, dearest) = points[0], points[-1]
    values = [value for _, figure in points for value in figure.values if value]
    up = logarithmic_axis(dearest.unit, min(values), max(values) * 1.3)
    plot = Plot(title, logarithmic_axis(things, smallest, largest * 0.999), up, width=340, height=220)
    unit_cost = dearest.median / largest
    start = max(smallest, min(up.ticks) / unit_cost)
    plot.line([(start, start * unit_cost), (largest, dearest.median)], "guide")
    plot.line([(size, figure.median) for size, figure in points], "curve")
    for size, figure in points:
        plot.line([(size, min(figure.values)), (size, max(figure.values))], "curve")
        plot.dot(size, figure.median, f"{size:,} {things}: {amount(figure)}")
        plot.label(size, max(figure.values), number(figure.median))
    return plot.element
