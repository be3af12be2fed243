"""`city --join`: play on a server, or send bots to it."""

import threading
from argparse import Namespace
from contextlib import ExitStack

from engine.core.chance import stream
from engine.core.errors import UserError
from engine.net.codes import JoinCode, read_code
from engine.net.tether import enquire
from engine.net.texts import LONGEST_NAME, is_a_name, plain_text
from game.city.launch import joined_city_game
from game.city.together.identity import own_identity, visitor
from game.shell.running import play

_NOT_WHEN_JOINED = {"hour": "The server keeps the time", "afresh": "The server keeps the city"}


def join(arguments: Namespace) -> int:
    """The server is asked before any window opens. Only a player's run in a window, with no set end, is saved there."""
    for option, cause in _NOT_WHEN_JOINED.items():
        if (value := getattr(arguments, option)) is not None and value is not False:
            raise UserError(cause, f"Leave out --{option}, or --join")
    if arguments.bots and arguments.record:
        raise UserError("Light bots see nothing to record", "Leave out --record, or use --bot")
    code, name = read_code(" ".join(arguments.join)), _name_from(arguments.name)
    is_fixed = arguments.headless or arguments.ticks is not None
    if arguments.bot or arguments.bots or is_fixed:
        identity = visitor(name, "Bot " if arguments.bot else "Visitor ")
    else:
        identity = own_identity(name)
    charter = enquire(code, identity.hello(code.pin))
    if arguments.bots:
        return _send_bots(code, charter, arguments.bots, arguments.ticks)
    with ExitStack() as leaving:
        game = joined_city_game(code, charter, identity, leaving, arguments.headless or arguments.uncapped)
        if arguments.bot:
            from game.city.together.goals import Rover

            chance = stream(arguments.seed or 0, "bot", identity.name if arguments.seed is None else "")
            return play(game, arguments, lambda city: Rover(city.client, chance))
        return play(game, arguments)


def _name_from(given: str | None) -> str | None:
    if given is not None and not is_a_name(given := plain_text(given, 2 * LONGEST_NAME)):
        raise UserError("That name cannot be shown", f"Give --name up to {LONGEST_NAME} letters or digits")
    return given


def _send_bots(code: JoinCode, charter: bytes, count: int, ticks: int | None) -> int:
    from game.city.together import hosting
    from game.city.together.charter import plan_from
    from game.city.together.throng import Throng

    throng, stop = Throng(code, plan_from(charter), count), threading.Event()

    def tick() -> None:
        if throng.ticks == ticks:
            stop.set()
        else:
            throng.tick()

    try:
        hosting.run(tick, stop)
    finally:
        throng.close()
    return 0
