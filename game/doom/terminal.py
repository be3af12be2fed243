"""The text protocol on standard input and output, with a prompt, help and line editing for a person."""

import contextlib
import io
import itertools
import sys
from collections.abc import Iterator
from typing import cast

from game.doom.choices import Order
from game.doom.rules import GameLogic, Human
from game.doom.rules.human import INVALID

PROMPT = "> "
HELP = """\
  MOVE N, S, E or W   Take a step. The bot then takes one too, even if yours was blocked
  PICKUP              Take the gold that you stand on
  LOOK                See around you: P you, B the bot, G gold, E an exit, # wall, . floor
  GOLD                How much gold you have
  HELLO               How much you need, before you step onto an exit
  QUIT                Give up
  HELP                Show this. Tab completes a command, and Up brings back the last"""


def converse(logic: GameLogic, most_commands: int | None = None) -> Iterator[Order]:
    """Play a game to its end, or quit after `most_commands` lines. Yields each command once it is answered."""
    cast(io.TextIOWrapper, sys.stdin).reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    lines = _typed_lines(logic) if sys.stdin.isatty() and sys.stdout.isatty() else sys.stdin
    for order in Human(itertools.islice(lines, most_commands)):
        print(*(logic.apply(order) if order else [INVALID]), sep="\n", flush=True)
        if order:
            yield order
        if logic.ending:
            return


def _typed_lines(logic: GameLogic) -> Iterator[str]:
    with contextlib.suppress(ImportError):  # Windows has none, and its console edits lines by itself
        import readline

        readline.set_completer_delims("")
        readline.set_completer(_completion)
        readline.parse_and_bind(
            "bind ^I rl_complete" if "libedit" in str(readline.__doc__) else "tab: complete"
        )
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")  # a name may be in any script
    print(
        f"Dungeon of Doom: {logic.map.name}\nGather {logic.map.gold_needed} gold and reach an exit.\n{HELP}"
    )
    while True:
        try:
            line = input(PROMPT)
        except EOFError:
            print()
            return
        if line.strip().upper() in ("HELP", "?"):
            print(HELP)
        elif line.strip():
            yield line


def _completion(begun: str, index: int) -> str | None:
    spellings = [each for each in (*Order, "HELP") if each.startswith(begun.upper())]
    return (str.lower if begun.islower() else str)(spellings[index]) if index < len(spellings) else None
