"""A recording of any game, as a scene."""

from argparse import Namespace
from pathlib import Path

from engine.core.errors import UserError
from engine.sim.playback import Playback
from game.shell.replaying.session import Replay
from harness.play import Staging, play
from harness.results import printable
from harness.scene import UNDRAWN, Bench, Scene

LONGEST_WARM_UP = 60  # ticks; a tenth of a shorter recording


def demo_scene(path: Path, arguments: Namespace) -> Scene:
    """Faults in the file are raised now, before anything runs."""
    replay = Replay(path)
    game, length = replay.game, replay.playback.length
    if not length:
        raise UserError("holds no ticks to time", "Record a longer run", path)

    def measure(bench: Bench) -> None:
        # Strict, since restoring a state is no part of the work that was recorded.
        playback, warm_up = Playback(replay.recording, path, strict=True), min(length // 10, LONGEST_WARM_UP)
        staging, ticks = Staging(arguments.size, arguments.quality), bench.shortened(length - warm_up)
        play(
            bench, game, playback.begin, ticks, warm_up, staging, observers={"verifying": playback.after_tick}
        )
        bench.findings.conditions["replay"] = (
            "every tick as recorded"
            if playback.differs_at is None
            else f"differs from the recording at tick {playback.differs_at}, so the work may differ too"
        )

    about = f"A recording of {printable(game.title)}, {length:,} ticks long"
    return Scene(printable(path), about, measure, environment=UNDRAWN if arguments.undrawn else {})
