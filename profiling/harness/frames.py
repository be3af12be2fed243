"""A scene's frames: kept on disk while it runs, and then summed up as figures."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean
from typing import BinaryIO

import msgspec

from engine.app.meter import Frame, FrameMeter
from harness.formulas import frame_rate, low, percentile
from harness.results import FRAME_MEDIAN, PASS, SYSTEM, Point
from harness.scene import Bench

FRAMES_FILE = "frames.jsonl"  # it appears in a bench's folder when play ends
GPU_LAG = 16  # frames within which a GPU answers its timer queries


class SpillingMeter(FrameMeter):
    """Writes frames out as JSON Lines. Kept in memory, they would show up as growth and as collections."""

    def __init__(self, file: BinaryIO, is_warm: Callable[[], bool]) -> None:
        """Frames that end before `is_warm` are dropped."""
        super().__init__()
        self._file, self._is_warm, self._encoder = file, is_warm, msgspec.json.Encoder()

    def end_frame(self, missed_blocks: int, scale: float) -> None:
        """Stop the stopwatch, and only then write."""
        super().end_frame(missed_blocks, scale)
        if not self._is_warm():
            self.frames.clear()
        elif len(self.frames) > GPU_LAG:
            self._file.write(self._encoder.encode_lines([self.frames.popleft()]))

    def spill_all(self) -> None:
        """Write the last frames too."""
        self._file.write(self._encoder.encode_lines(self.frames))


def read_frames(path: Path) -> list[Frame]:
    """What a `SpillingMeter` wrote, less the passes of frames in which nothing was drawn."""
    frames = msgspec.json.Decoder(Frame).decode_lines(path.read_bytes())
    for frame in frames:
        if not any(frame.gpu.values()):
            frame.gpu.clear()
    return frames


def totals(parts: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The sum under each name, in the order in which the names first come."""
    sums: dict[str, float] = defaultdict(float)
    for name, seconds in parts:
        sums[name] += seconds
    return sums


def record_frame_figures(bench: Bench, frames: list[Frame], point: Point | None) -> None:
    """Record all that the frames themselves say."""
    seconds, record = [frame.seconds for frame in frames], bench.record
    record(FRAME_MEDIAN, percentile(seconds, 50) * 1e3, "ms", "lower")
    record("frame time, 95th percentile", percentile(seconds, 95) * 1e3, "ms", "lower")
    record("frame time, 99th percentile", percentile(seconds, 99) * 1e3, "ms", "lower")
    record("frame time, worst", max(seconds) * 1e3, "ms")
    record("frame rate", frame_rate(seconds), "fps")
    record("1% low", low(seconds, 100), "fps")
    record("0.1% low", low(seconds, 1000), "fps")
    record("CPU time", fmean(frame.processor_seconds for frame in frames) * 1e3, "ms", "lower", point)
    record("frames", len(frames), "")
    record("draw calls", fmean(frame.draws for frame in frames), "a frame")
    record("triangles", fmean(frame.triangles for frame in frames), "a frame")
    record("uploaded", fmean(frame.uploaded_bytes for frame in frames) / 1e3, "kB a frame")
    record("garbage collections", sum(frame.collections for frame in frames), "")
    record("render scale", fmean(frame.scale for frame in frames), "")

    for system, total in totals(lap for frame in frames for lap in frame.laps).items():
        record(SYSTEM + system, total / len(frames) * 1e3, "ms")
    answered = [frame for frame in frames if frame.gpu]
    for name, total in totals(lap for frame in answered for lap in frame.gpu.items()).items():
        record(PASS + name, total / len(answered) * 1e3, "ms")
