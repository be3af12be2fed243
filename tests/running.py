"""Runs `python -m game` as a user does."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CORRIDOR = """\
##############################
#,,,,,,,,,,,,,,,,,,,,,,,,,,,,#
#,P,,,,,,,,,,,,,,,,,,,,,,,,,,#
#,,,,,,,,,,,,,,,,,,,,,,,,,,,,E
##############################
"""


def environment(**changes):
    """This process's, with no display unless one is given."""
    unwanted = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "PYOPENGL_PLATFORM")
    return {name: value for name, value in os.environ.items() if name not in unwanted} | changes


def command(*words):
    return [sys.executable, "-m", "game", *map(str, words)]


def run_game(*words, **changes):
    return subprocess.run(
        command(*words), cwd=ROOT, env=environment(**changes), capture_output=True, text=True, timeout=400
    )


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
