"""`view`: look at a model, or measure it."""

import difflib
import json
import sys
from argparse import Namespace
from pathlib import Path

from engine.anim.inspection import model_info
from engine.assets import load_model
from engine.assets.model import Model
from engine.core.errors import UserError
from game.lab.choices import LAYERS
from game.lab.viewer import ALL_JOINTS, MOST_COPIES, ViewerSetup, viewer_game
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
    arguments.weights |= arguments.joint is not None
    layers = tuple(layer for layer in LAYERS if getattr(arguments, layer))
    joint = ALL_JOINTS if arguments.joint is None else _joint_named(arguments.joint, model, arguments.model)
    setup = ViewerSetup(str(arguments.model.resolve()), arguments.count, arguments.time, layers, joint)
    return play(viewer_game(setup), arguments)


def _joint_named(name: str, model: Model, path: Path) -> int:
    names = model.skeleton.names if model.skeleton else ()
    if name not in names:
        nearest = ", ".join(difflib.get_close_matches(name, names, 3, cutoff=0))
        cure = f"The nearest names are {nearest}" if names else "Leave out --joint: it has no skeleton"
        raise UserError(f"has no joint called {name!r}", cure, path)
    return names.index(name)
