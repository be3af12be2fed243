"""`launcher`, or no command: choose a game from a menu."""

from argparse import Namespace

from game.shell.running import open_session


def run(arguments: Namespace) -> int:
    """Returns when the player quits."""
    with open_session(arguments) as session:
        session.run(None)
    return 0
