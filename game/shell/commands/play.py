"""`play`: play a game that is written in XML, or list those that there are."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from engine.core.errors import UserError
from game.arcade.shelf import listings, only_definition_in, plain_name
from game.shell.seeds import chosen_seed


def run(arguments: Namespace) -> int:
    """A faulty definition is reported before any window opens."""
    if arguments.list:
        encoding = sys.stdout.encoding  # names may be in any script
        print("\n".join(listings()).encode(encoding, "backslashreplace").decode(encoding))
        return 0
    if arguments.game is None:
        raise UserError("No game is named", f"Give a FILE.xml, or one of {', '.join(listings())}")
    from game.arcade.launch import game_of, read_game
    from game.shell.running import play

    arguments.file = _path_of(arguments.game)  # so that no output may overwrite it
    for warning in (definition := read_game(arguments.file)).warnings:
        print(warning, file=sys.stderr)
    return play(game_of(definition, chosen_seed(arguments), arguments.level), arguments)


def _path_of(game: str) -> Path:
    """A listed name comes first, so that a stray file called `bricks` hides nothing. A folder stands for its game."""
    from engine.rules.scope import quoted, suggestion

    known, path = listings(), Path(game)
    name = plain_name(game) if os.path.lexists(game) else plain_name(game).removesuffix(".xml")
    if listing := known.get(plain_name(game)) or known.get(name):
        return listing.path
    if within := only_definition_in(path):
        return within
    if path.suffix or path.name != game:
        return path
    raise UserError(f"There is no game called {quoted(game)}", suggestion(game, known))
