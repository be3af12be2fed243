"""From a command's arguments to a run of a game, in a window or headless."""

import secrets
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import fields
from pathlib import Path

from engine.app import crash
from engine.app.attendant import Attendant, Doorman
from engine.app.game import Game, RunOptions
from engine.app.loop import Run, RunMaker
from engine.core.errors import UserError
from engine.input.script import ScriptedControls, read_script
from engine.sim.tick import CommandSource, Simulation
from engine.ui.audience import audience

_OUTPUTS = ("trace", "screenshot", "wav", "record", "video")


def chosen_seed(arguments: Namespace) -> int:
    """`--seed`, or a new one that is short enough to type."""
    return secrets.randbelow(10**9) if arguments.seed is None else arguments.seed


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
            return Run(simulation, ScriptedControls(script, game.bindings), is_over)
        return Run(simulation, make_bot(simulation) if make_bot else devices, is_over)

    start_run(game, arguments, make_run)
    return 0


def start_run(
    game: Game, arguments: Namespace, make_run: RunMaker, attendant: Attendant | None = None
) -> None:
    """Run with the common options, after checking that its files can be written and would destroy nothing."""
    _check_outputs(arguments)
    options = RunOptions(**{option.name: getattr(arguments, option.name) for option in fields(RunOptions)})
    audience.language, audience.captions = arguments.language or "en", arguments.captions
    if options.headless:
        from engine.app.headless import run_headless

        run_headless(game, options, make_run)
    else:
        from engine.platform.window import Window

        faults = crash.logging_native_faults() if options.ticks is None else nullcontext()
        with faults, Window(game.title, options.size) as window:
            from engine.app.theatre import Theatre  # only now can OpenGL be imported without fail

            with Theatre(window) as theatre:
                theatre.picture.quality = options.quality
                theatre.show(game, options, make_run, attendant or Doorman())


def _check_outputs(arguments: Namespace) -> None:
    files = {name: path for name, path in vars(arguments).items() if isinstance(path, Path)}
    for output in _OUTPUTS:
        if not (path := files.get(output)):
            continue
        if path.is_dir() or not path.parent.is_dir():
            fault = "is a folder" if path.is_dir() else "is in a folder that does not exist"
            raise UserError(fault, f"Give --{output} a file in a folder that exists", path)
        taken = [other.resolve() for name, other in files.items() if name != output]
        if path.resolve() in taken and not path.is_char_device():
            raise UserError(f"is given twice, and --{output} would overwrite it", "Choose another name", path)
