"""`python -m game`: see `docs/commands.md`."""

import faulthandler
import sys

from game.shell.cli import main

faulthandler.enable()
sys.exit(main(sys.argv[1:]))
