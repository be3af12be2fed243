"""The statistics, each beside the words in which reports state it."""

import math
import statistics
from collections.abc import Sequence

import numpy as np

CONFIDENCE = 0.99

STATED = {
    "Frame time": "Wall-clock time from the start of a frame until it has been drawn and shown. "
    "Frames of the warm-up lap are left out.",
    "Percentile p": "Sort the n frame times, and take the one at rank ⌈p · n / 100⌉. The median is p = 50.",
    "Frame rate": "The number of frames, divided by the sum of their times.",
    "1% and 0.1% low": "The frame rate of the slowest ⌈n / 100⌉ or ⌈n / 1000⌉ frames alone. "
    "With under 1,000 frames, the 0.1% low is that of the worst frame.",
    "CPU time": "The mean processor time of a frame over all threads, a software rasteriser's included.",
    "System": "The mean wall-clock time that a frame's main thread spends in it. The systems add up to the frame.",
    "Pass": "The mean time that the GPU spends on it, by timer queries that are read frames later.",
    "Peak memory": "The largest resident size of the scene's process, sampled ten times a second. "
    "A repeat that has to compile kernels gives none.",
    "A call's time": "The median of the calls made in a set time, after one call to warm up.",
    "A figure": "The median of its repeats. Each repeat is a new process, and the scenes take turns.",
    "Spread (±)": "The sample standard deviation of the repeats, as a share of their median.",
    "Growth exponent": "log(cost₂ / cost₁) / log(size₂ / size₁), for a curve's two largest sizes. "
    "Linear growth gives 1 or less, and quadratic growth 2.",
    "Hitch": "A frame that takes over 33 ms, not counting its sleep.",
    "Memory growth": "The least resident size in the last third of the play, less that in the middle third.",
    "Ratio to a peer": "The peer's best lap over ours, in processor time. "
    "The two take turns, and every answer is checked.",
}


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always one of the values."""
    return float(np.percentile(values, percent, method="inverted_cdf"))


def frame_rate(seconds: Sequence[float]) -> float:
    """Frames a second, from the frames' lengths."""
    return len(seconds) / math.fsum(seconds)


def low(seconds: Sequence[float], one_in: int) -> float:
    """The frame rate of the slowest frames: `one_in` is 100 for the 1% low."""
    return frame_rate(sorted(seconds)[-math.ceil(len(seconds) / one_in) :])


def spread(values: Sequence[float]) -> float | None:
    """None where it has no meaning: for one value, or about a median of 0."""
    middle = statistics.median(values)
    return statistics.stdev(values) / abs(middle) if len(values) > 1 and middle else None


def growth_exponent(sizes: tuple[float, float], costs: tuple[float, float]) -> float:
    """The power of the size that the cost follows between two points."""
    return math.log(costs[1] / costs[0]) / math.log(sizes[1] / sizes[0])


def noise(first: Sequence[float], second: Sequence[float]) -> float:
    """Half the width of Student's `CONFIDENCE` interval for the difference between two samples' means."""
    freedom = len(first) + len(second) - 2
    pooled = sum(len(sample) * statistics.pvariance(sample) for sample in (first, second)) / freedom
    return student_limit(freedom) * math.sqrt(pooled * (1 / len(first) + 1 / len(second)))


def student_limit(freedom: int) -> float:
    """The t within which `CONFIDENCE` of Student's distribution lies.

    With t = √freedom tan a, the density of the angle a goes as cos a to the power of freedom - 1.
    """
    edges = np.linspace(0, math.pi / 2, 10_001)
    area = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(CONFIDENCE * area[-1], area, edges[1:]))
