"""`python -m game`: see `docs/commands.md`."""

import sys

from game.shell.cli import main

sys.exit(main(sys.argv[1:]))
