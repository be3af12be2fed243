"""`crawl`: walk through a Hilly Dungeon."""

import sys
from argparse import Namespace
from pathlib import Path

from engine.core.errors import UserError
from game.crawl.dungeon_file import read_dungeon
from game.crawl.launch import SHIPPED, CrawlSetup, crawl_game, shipped_path
from game.shell.running import play

USUAL_FILE = Path("dungeon.dat")


def run(arguments: Namespace) -> int:
    """Faults in the dungeon or a model are reported before any window opens."""
    if arguments.file is None and USUAL_FILE.exists():
        arguments.file = USUAL_FILE  # so that no output may overwrite it
    name = "" if arguments.file else SHIPPED[0]
    dungeon = read_dungeon(arguments.file or shipped_path(name))
    models = _checked(arguments.crate), _checked(arguments.treasure)
    return play(crawl_game(CrawlSetup(dungeon.rows, arguments.step, *models, name)), arguments)


def _checked(path: Path | None) -> str | None:
    if path is None:
        return None
    from engine.assets import load_model

    model = load_model(path)
    if not model.parts:
        raise UserError("has no faces to show", "Export it again with its faces", path)
    for warning in model.warnings:
        print(f"{path}: {warning}", file=sys.stderr)
    return str(path.resolve())
