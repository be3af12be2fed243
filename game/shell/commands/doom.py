"""`doom`: play Dungeon of Doom, in a window or by its text protocol."""

import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from engine.core.errors import UserError
from game.doom.choices import MAPS, Order
from game.doom.rules import GameLogic, Map
from game.doom.terminal import converse
from game.shell.seeds import chosen_seed


def run(arguments: Namespace) -> int:
    """A faulty map is reported before any window opens. The protocol alone imports nothing of the engine's loop."""
    dungeon, seed = Map.read(arguments.file or MAPS["cellars"]), chosen_seed(arguments)
    logic = GameLogic(dungeon, seed, arguments.bot)
    if arguments.bot != "none" and not logic.bot:
        print(f"{arguments.file}: has no room for the bot, so you play alone.", file=sys.stderr)
    if not arguments.text:
        from game.doom.launch import game_on
        from game.shell.running import play

        return play(game_on(dungeon, seed, arguments.bot), arguments)
    if arguments.input:
        raise UserError("--text and --input would both steer the player", "Give only one of them")
    if arguments.trace == Path("-"):
        raise UserError("With --text, standard output holds only the replies", "Give --trace a file")
    orders = converse(logic, arguments.ticks)
    if arguments.trace or arguments.record or arguments.screenshot or arguments.wav:
        _follow_with_outputs(logic, orders, arguments)
    else:
        deque(orders, maxlen=0)
    return 0


def _follow_with_outputs(logic: GameLogic, orders: Iterator[Order], arguments: Namespace) -> None:
    """Play the same game on the engine's loop, with no window, as its commands come in."""
    from engine.app.loop import Run
    from game.doom.launch import game_on
    from game.doom.simulation import Fingers
    from game.shell.running import start_run

    fingers, arguments.headless = Fingers(orders), True
    game = game_on(logic.map, logic.seed, arguments.bot)
    start_run(game, arguments, lambda simulation, _: Run(simulation, fingers, lambda run: fingers.is_done))
