"""The processes of a session: a worker for each repeat, and a virtual display if there is no real one."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import psutil

from engine.core.errors import UserError
from harness.frames import FRAMES_FILE
from harness.results import COMPILING, FRAME_MEDIAN, Figure, Findings, printable
from harness.scene import Scene
from harness.worker import FINDINGS_FILE, MISTAKE_FILE

PROFILING = Path(__file__).resolve().parents[1]
SAMPLE_SECONDS = 0.1


def run_worker(scene: Scene, words: list[str], folder: Path, environment: Mapping[str, str]) -> Findings:
    """One repeat, in `environment` and with `folder` to itself. A crash is a finding like any other."""
    folder.mkdir()
    command = [sys.executable, "-P", "-m", "harness.worker", str(folder), scene.module, scene.name, *words]
    search_path = [str(PROFILING), str(PROFILING.parent), *filter(None, [environment.get("PYTHONPATH")])]
    variables = {**environment, **scene.environment, "PYTHONPATH": os.pathsep.join(search_path)}
    with (folder / "output.txt").open("w+", errors="replace") as output:
        worker = psutil.Popen(command, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        peak_bytes = _wait_for(worker, folder)
        output.seek(0)
        last_words = [printable(line) for line in output.read().strip().splitlines()[-12:]]

    if (folder / MISTAKE_FILE).exists():
        raise UserError(*json.loads((folder / MISTAKE_FILE).read_text()))
    if not (folder / FINDINGS_FILE).exists():
        return Findings(failed="\n".join([*last_words, f"Its process ended with status {worker.returncode}"]))
    findings = msgspec.json.decode((folder / FINDINGS_FILE).read_bytes(), type=Findings)
    if FRAME_MEDIAN in findings.figures and COMPILING not in findings.figures:
        findings.figures["peak memory"] = Figure([peak_bytes / 1e6], "MB", "lower")
    return findings


def _wait_for(worker: psutil.Popen, folder: Path) -> int:
    """Returns the most bytes that it held until its play ended. An interruption takes it and its children along."""
    peak = 0
    try:
        while worker.poll() is None:
            with suppress(psutil.NoSuchProcess):
                resident = worker.memory_info().rss
                peak = peak if (folder / FRAMES_FILE).exists() else max(peak, resident)
            time.sleep(SAMPLE_SECONDS)
        return peak
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in (*worker.children(recursive=True), worker):
                process.kill()
        worker.wait()


@contextmanager
def display() -> Iterator[dict[str, str] | None]:
    """What to add to an environment so that windows open in it, or None if they cannot."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        yield {}
    elif not shutil.which("Xvfb"):
        yield None
    else:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                number = server.stdout.readline().strip() if server.stdout else ""
                yield {"DISPLAY": f":{number}"} if number else None
            finally:
                server.terminate()
