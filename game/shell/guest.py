"""Runs a game of one's own, from its own file, with all that the shell gives the others. See `docs/first-game.md`."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any, NoReturn

import msgspec

from engine.app.game import Game, View
from engine.core.errors import UserError
from engine.core.process import INTERRUPTED, MISTAKE
from engine.input.bindings import USUAL_INPUTS, Bindings
from engine.sim.tick import Simulation
from game.shell.arguments import add_run_options
from game.shell.cli import main
from game.shell.games import GAMES, GUESTS
from game.shell.running import play
from game.shell.seeds import chosen_seed


class GuestSetup(msgspec.Struct, frozen=True):
    """All that a run depends on, besides its commands."""

    seed: int


def run_game(
    title: str,
    start: Callable[[int], Simulation],
    make_view: Callable[[Any], View],
    bindings: Bindings | None = None,
) -> NoReturn:
    """Obey the command line, which is the options of every game or else `replay FILE`, and exit.

    `start` takes the seed, and `make_view` what `start` gave. With no `bindings`, the usual ones move and look.
    """

    def make_game(setup: GuestSetup) -> Game:
        plain, keys = msgspec.to_builtins(setup), bindings or Bindings(USUAL_INPUTS)
        return Game(title, title, plain, keys, lambda: start(setup.seed), lambda rules, _: make_view(rules))

    GAMES[title], GUESTS[title] = (GuestSetup, make_game), lambda seed: make_game(GuestSetup(seed))
    if sys.argv[1:2] == ["replay"]:
        sys.exit(main(sys.argv[1:]))
    parser = ArgumentParser(description=f"{title}. With `replay FILE`, it plays a recording.")
    add_run_options(parser)
    arguments = parser.parse_args()
    try:
        sys.exit(play(GUESTS[title](chosen_seed(arguments)), arguments))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except UserError as error:  # any other is the author's, who wants its traceback
        parser.exit(MISTAKE, f"{error}\n")
