"""`view`: look at a model, or measure it."""

import json
import sys
from argparse import Namespace

from engine.anim.inspection import model_info
from engine.assets import load_model
from engine.core.errors import UserError
from game.lab.viewer import MOST_COPIES, ViewerSetup, viewer_game
from game.shell.running import play


def run(arguments: Namespace) -> int:
    """A file that cannot be loaded is reported before any window opens."""
    if arguments.count > MOST_COPIES:
        raise UserError(f"--count {arguments.count} is too many", f"Ask for at most {MOST_COPIES:,} copies")
    model = load_model(arguments.model)
    if arguments.info:
        print(json.dumps(model_info(model, arguments.time)))
        return 0
    for warning in model.warnings:
        print(f"{arguments.model}: {warning}", file=sys.stderr)
    setup = ViewerSetup(str(arguments.model.resolve()), arguments.count, arguments.time)
    return play(viewer_game(setup), arguments)
