"""Frames in the Trace Event format, which Perfetto and chrome://tracing open."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from engine.app.meter import Frame
from harness.results import Report
from harness.session import Frames
from reports.tables import COUNTERS
from reports.wording import typical_repeat

MAIN_THREAD, GPU_THREAD = 1, 2
DRAWING = "drawing"  # the system that issues the passes

Event = dict[str, Any]


def write_trace(report: Report, frames: Frames, path: Path) -> None:
    """Each scene is a process, which holds its typical repeat and starts at time 0."""
    events = [
        event | {"pid": number}
        for number, (scene, repeats) in enumerate(frames.items(), 1)
        for event in _scene_events(scene, repeats[typical_repeat(report.scenes[scene])])
        if event.get("dur") != 0  # it would be drawn as an arrow, in a row of its own
    ]
    path.write_bytes(msgspec.json.encode({"traceEvents": events, "displayTimeUnit": "ms"}))


def _scene_events(scene: str, frames: list[Frame]) -> Iterator[Event]:
    yield {"ph": "M", "name": "process_name", "args": {"name": scene}}
    for thread, name in ((MAIN_THREAD, "main thread"), (GPU_THREAD, "GPU passes, end to end")):
        yield {"ph": "M", "name": "thread_name", "tid": thread, "args": {"name": name}}
    gpu_clock, shown = 0.0, dict[str, float]()
    for number, frame in enumerate(frames, 1):
        began = clock = frame.began - frames[0].began
        yield _slice("frame", MAIN_THREAD, began, began + frame.seconds) | {"args": {"number": number}}
        for system, seconds in frame.laps:
            if system == DRAWING:  # a query tells how long a pass took, but not when
                gpu_clock = max(gpu_clock, clock)
            yield _slice(system, MAIN_THREAD, clock, clock := clock + seconds)
        for name, seconds in frame.gpu.items():
            yield _slice(name, GPU_THREAD, gpu_clock, gpu_clock := gpu_clock + seconds)
        for counter in COUNTERS:
            if shown.get(counter) != (value := getattr(frame, counter)):
                shown[counter] = value
                yield {"ph": "C", "name": counter, "ts": round(began * 1e6), "args": {"value": value}}


def _slice(name: str, thread: int, began: float, ended: float) -> Event:
    """Both ends are rounded to the microsecond, so that slices which touch never overlap."""
    start, end = round(began * 1e6), round(ended * 1e6)
    return {"ph": "X", "name": name, "tid": thread, "ts": start, "dur": end - start}
