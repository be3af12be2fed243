"""The computer and the code that a session measures."""

import os
import platform
import subprocess
from importlib.metadata import version
from pathlib import Path

import psutil

from engine.core.files import SOURCE_ROOT
from harness.scene import NotMeasurableError
from harness.screens import open_screen


def describe_machine() -> dict[str, str]:
    """All that is likely to move the figures. It opens an OpenGL context, which changes `os.environ`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return {
        "processor": _processor(),
        "cores": str(cores),
        "memory": f"{psutil.virtual_memory().total / 1e9:.0f} GB",
        **_graphics(),
        "system": platform.platform(),
        "Python": platform.python_version(),
        "libraries": ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "PyOpenGL")),
    }


def busy_cores() -> float:
    """How many cores' worth of work other programs do over the next tenth of a second."""
    return sum(psutil.cpu_percent(0.1, percpu=True)) / 100


def revision() -> str:
    """The checkout's commit, and whether it has been edited since."""
    command = ["git", "-C", str(SOURCE_ROOT), "describe", "--always", "--dirty=, edited"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return "unknown"


def _processor() -> str:
    linux = Path("/proc/cpuinfo")
    lines = linux.read_text().splitlines() if linux.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def _graphics() -> dict[str, str]:
    try:
        with open_screen((1, 1)):
            from engine.render.device import describe_context

            return dict(zip(("graphics", "OpenGL"), describe_context(), strict=True))
    except NotMeasurableError as error:
        return {"graphics": f"none ({error})"}
