"""`python profiling`: see `docs/profiling.md`."""

import sys
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1]))  # this checkout, not some installed copy

from engine.core.process import run_as_process


def _main() -> int:
    from harness.cli import main

    return main(sys.argv[1:])


run_as_process(_main)
