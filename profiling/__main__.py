"""`python profiling`: see `docs/profiling.md`."""

import io
import signal
import sys
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1]))  # this checkout, not some installed copy

from harness.cli import main

signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its own processes end with it
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="replace")
sys.exit(main(sys.argv[1:]))
