"""`python -m game`: see `docs/commands.md`."""

import sys

from engine.core.process import run_as_process


def _main() -> int:
    from game.shell.cli import main

    return main(sys.argv[1:])


run_as_process(_main)
