"""`replay`: play a recording, or verify it."""

import sys
from argparse import Namespace

from engine.app.loop import Run
from engine.sim.recording import Playback, read_recording
from engine.sim.tick import CommandSource, Simulation
from game.shell.games import recorded_game
from game.shell.running import start_run

DIFFERS = 1


def run(arguments: Namespace) -> int:
    """Says at which tick the state first differs from the recording's, if it does."""
    recording = read_recording(arguments.file)
    playback, length = Playback(recording), len(recording.rows)
    last_tick = length if arguments.ticks is None else min(arguments.ticks, length)
    arguments.headless |= arguments.verify

    def is_over(run: Run) -> bool:
        return run.ticks >= last_tick or (arguments.verify and playback.differs_at is not None)

    def make_run(simulation: Simulation, devices: CommandSource) -> Run:
        playback.begin(simulation)
        return Run(simulation, playback, is_over, {"verifying": playback.after_tick})

    start_run(recorded_game(recording, arguments.file), arguments, make_run)
    if playback.differs_at is not None:
        cause = "It was made under other rules, or has been changed"
        print(f"{arguments.file}: differs at tick {playback.differs_at}. {cause}.", file=sys.stderr)
        return DIFFERS if arguments.verify else 0
    if arguments.verify:
        print(f"{arguments.file}: all {last_tick} ticks match.", file=sys.stderr)
    return 0
