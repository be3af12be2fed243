"""From a command's arguments to a run of a game, in a window or headless."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from engine.app import crash
from engine.app.attendant import Attendant, Doorman
from engine.app.game import Game, RunOptions
from engine.app.loop import Run, RunMaker
from engine.app.outputs import STANDARD_OUTPUT
from engine.core.errors import UserError
from engine.input.bindings import Bindings
from engine.input.script import ScriptedControls, read_script
from engine.sim.tick import Command, CommandSource, Simulation
from engine.ui.audience import audience
from game.shell.programme import Programme

if TYPE_CHECKING:  # a headless run imports neither
    from engine.app.theatre import Theatre
    from game.shell.session import Session

_OUTPUTS = ("trace", "screenshot", "wav", "record", "video")
_OVERRIDES = ("quality", "language", "captions")


def play(game: Game, arguments: Namespace, make_bot: Callable[..., CommandSource] | None = None) -> int:
    """Run a game from its input script, or else a bot, or else the keys and mouse. Returns the exit status."""
    if make_bot and arguments.input:
        raise UserError("--bot and --input would both steer the player", "Give only one of them")
    script = read_script(arguments.input) if arguments.input else None
    last_tick = arguments.ticks
    if arguments.headless and last_tick is None:
        if script is None:
            raise UserError("With --headless nothing would end this run", "Add --ticks N, or --input FILE")
        last_tick = max(script, default=-1) + 1

    def is_over(run: Run) -> bool:
        return last_tick is not None and (run.ticks >= last_tick or run.simulation.finished)

    def make_run(simulation: Simulation, devices: CommandSource) -> Run:
        if script is not None:
            source: CommandSource = ScriptedControls(script, game.bindings)
        else:
            source = make_bot(simulation) if make_bot else devices
        has_menus = last_tick is None and source is not devices
        return Run(simulation, _UnderMenus(source, devices, game.bindings) if has_menus else source, is_over)

    start_run(game, arguments, make_run, by_player=make_bot is None)
    return 0


class _UnderMenus:
    """A script or a bot, and beside it the buttons that only menus press."""

    def __init__(self, source: CommandSource, devices: CommandSource, bindings: Bindings) -> None:
        self._source, self._devices = source, devices
        self._bits = sum(bit for action, bit in bindings.buttons.items() if action not in bindings.inputs)

    def command(self) -> Command:
        command = self._source.command()
        return command._replace(buttons=command.buttons | self._devices.command().buttons & self._bits)


def start_run(
    game: Game,
    arguments: Namespace,
    make_run: RunMaker,
    attendant: Attendant | None = None,
    by_player: bool = False,
) -> None:
    """Run with the common options, after checking that its files can be written and would destroy nothing.

    A window with no `--ticks` has the player's settings, and the game's menus unless it is given an `attendant`.
    """
    _check_outputs(arguments)
    given = {option.name: getattr(arguments, option.name) for option in fields(RunOptions)}
    options = RunOptions(**{name: value for name, value in given.items() if value is not None})
    audience.language, audience.captions = arguments.language or "en", arguments.captions
    if options.headless:
        from engine.app.headless import run_headless

        run_headless(game, options, make_run)
    elif options.ticks is not None:
        with _open_theatre(options.size) as theatre:
            theatre.picture.quality = options.quality
            theatre.show(game, options, make_run, attendant or Doorman())
    else:
        with open_session(arguments) as session:
            attendant = attendant or session.entries[game.name].host(game, by_player)
            session.run(Programme(game, attendant, make_run, options))


@contextmanager
def open_session(arguments: Namespace) -> Iterator["Session"]:
    """The player's window, with their settings under those of the command line."""
    overrides = {name: value for name in _OVERRIDES if (value := getattr(arguments, name))}
    if arguments.size:
        overrides |= {"window_mode": "windowed", "resolution": None}
    with crash.logging_native_faults(), _open_theatre(arguments.size) as theatre:
        from engine.core.store import finish_saving
        from game.shell.session import Session

        yield (session := Session(theatre, overrides))
        finish_saving()
        list(session.take_notices())  # a last save that failed can still be told of in the terminal


@contextmanager
def _open_theatre(size: tuple[int, int] | None) -> Iterator["Theatre"]:
    from engine.platform.window import Window

    with Window("Afterimage", size) as window:
        from engine.app.theatre import Theatre  # only now can OpenGL be imported without fail

        with Theatre(window) as theatre:
            yield theatre


def _check_outputs(arguments: Namespace) -> None:
    files = {name: path for name, path in vars(arguments).items() if isinstance(path, Path)}
    for output in _OUTPUTS:
        if not (path := files.get(output)):
            continue
        if path.is_dir() or not path.parent.is_dir():
            fault = "is a folder" if path.is_dir() else "is in a folder that does not exist"
            raise UserError(fault, f"Give --{output} a file in a folder that exists", path)
        place = path if path.exists() else path.parent
        if path != STANDARD_OUTPUT and not os.access(
            place, os.W_OK
        ):  # most are written only when play is over
            raise UserError("cannot be written to", f"Give --{output} a file in a folder of your own", path)
        taken = [other.resolve() for name, other in files.items() if name != output]
        if path.resolve() in taken and not path.is_char_device():
            raise UserError(f"is given twice, and --{output} would overwrite it", "Choose another name", path)
