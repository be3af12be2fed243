"""`replay`: watch a recording, verify it, or make a film of it."""

import sys
from argparse import Namespace

from engine.app.attendant import Doorman
from engine.app.game import RunOptions
from engine.app.loop import Run
from engine.core.errors import UserError
from engine.sim.tick import CommandSource, Simulation
from game.shell.replaying.session import Replay
from game.shell.running import start_run

DIFFERS = 1


def run(arguments: Namespace) -> int:
    """Says at which tick the state first differs from the recording's, if it does."""
    replay = Replay(arguments.file, strict=arguments.verify)
    playback = replay.playback
    arguments.headless |= arguments.verify or arguments.video is not None
    last_tick = playback.length if arguments.ticks is None else min(arguments.ticks, playback.length)
    if arguments.headless or arguments.ticks is not None or arguments.uncapped:
        replay.last_tick = last_tick

    if arguments.video:
        _film(replay, last_tick, arguments)
    elif replay.last_tick is None:
        from game.shell.replaying.transport import Transport

        start_run(replay.game, arguments, replay.make_run, Transport(replay))
    else:
        start_run(replay.game, arguments, replay.make_run, Doorman())

    if playback.differs_at is not None:
        cause = "It was made under other rules or on another kind of machine, or has been changed"
        print(f"{arguments.file}: differs at tick {playback.differs_at}. {cause}.", file=sys.stderr)
        return DIFFERS if arguments.verify else 0
    if arguments.verify:
        print(f"{arguments.file}: all {last_tick} ticks match.", file=sys.stderr)
    return 0


def _film(replay: Replay, frames: int, arguments: Namespace) -> None:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from engine.app.video import check_film

    check_film(arguments.video, arguments.size or RunOptions.size)
    if not frames:
        raise UserError("would have no frames", "Film at least one tick", arguments.video)
    # Output may be a trace, and must not be drawn into the bar's stream.
    progress = Progress(console=Console(stderr=True), redirect_stdout=False, redirect_stderr=False)
    task = progress.add_task(escape(arguments.video.name), total=frames)

    def make_run(simulation: Simulation, devices: CommandSource) -> Run:
        run = replay.make_run(simulation, devices)
        run.observers["progress"] = lambda command, events: progress.advance(task)
        progress.start()
        return run

    try:
        start_run(replay.game, arguments, make_run)
    finally:
        if progress.live.is_started:
            progress.stop()
