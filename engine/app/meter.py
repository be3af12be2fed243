"""Measures frames, for the F3 graph and the profiling harness alike."""

import gc
import time
from collections import deque

import msgspec

from engine.core.timing import stopwatch
from engine.render.counters import counters

WAITING = "waiting"  # the lap in which a capped frame sleeps


class Frame(msgspec.Struct):
    """What one frame cost. Times are in seconds."""

    began: float  # by `time.perf_counter`
    laps: list[tuple[str, float]] = msgspec.field(default_factory=list)  # each system in turn, and its time
    gpu: dict[str, float] = msgspec.field(default_factory=dict)  # by pass; filled in a few frames later
    processor_seconds: float = 0.0  # over all threads, the sound's and a software rasteriser's included
    draws: int = 0
    triangles: int = 0
    uploaded_bytes: int = 0
    collections: int = 0  # of Python's garbage
    missed_blocks: int = 0  # of sound
    scale: float = 1.0

    @property
    def seconds(self) -> float:
        """Its whole length."""
        return sum(seconds for _, seconds in self.laps)

    @property
    def busy_seconds(self) -> float:
        """Its length, less any wait for it to be due."""
        return sum(seconds for system, seconds in self.laps if system != WAITING)


class FrameMeter:
    """Keeps the last `most_frames` frames, or all of them."""

    def __init__(self, most_frames: int | None = None) -> None:
        self.frames: deque[Frame] = deque(maxlen=most_frames)

    def begin_frame(self, missed_blocks: int) -> Frame:
        """Start the stopwatch. `missed_blocks` is the sound device's running total."""
        self._laps = stopwatch.laps = []
        self._before = time.process_time(), _collections(), missed_blocks
        self._frame = Frame(time.perf_counter())
        return self._frame

    def end_frame(self, missed_blocks: int, scale: float) -> None:
        """Stop the stopwatch, and keep the frame."""
        frame, stopwatch.laps = self._frame, None
        starts = [frame.began, *(ended for _, ended in self._laps)]
        frame.laps = [
            (system, ended - began) for (system, ended), began in zip(self._laps, starts, strict=False)
        ]
        processor_seconds, collections, missed = self._before
        frame.processor_seconds = time.process_time() - processor_seconds
        frame.collections, frame.missed_blocks = _collections() - collections, missed_blocks - missed
        frame.draws, frame.triangles = counters.draws, counters.triangles
        frame.uploaded_bytes, frame.scale = counters.uploaded_bytes, scale
        self.frames.append(frame)


def _collections() -> int:
    return sum(generation["collections"] for generation in gc.get_stats())
