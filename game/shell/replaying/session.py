"""A recording that is ready to run."""

from dataclasses import dataclass, replace
from pathlib import Path

from engine.app.loop import Run
from engine.sim.playback import Playback
from engine.sim.recording import read_recording
from engine.sim.tick import CommandSource, Simulation
from game.shell.games import recorded_game


@dataclass
class _HoldingRun(Run):
    """Has no more ticks than its playback, however many a frame asks for."""

    source: Playback

    def tick(self) -> None:
        if self.source.tick < self.source.length:
            super().tick()


class Replay:
    """Run its `game` with `make_run`. In a window, give it a `Transport` too."""

    def __init__(self, path: Path, strict: bool = False) -> None:
        """A faulty file raises `UserError`. A `strict` replay stops at the first tick that differs."""
        self.path, self.recording, self._strict = path, read_recording(path), strict
        self.playback = playback = Playback(self.recording, path, strict)
        game = recorded_game(self.recording, path)
        self.game = replace(game, start=lambda: playback.rewound(game.start()), make_panel=None)
        self.last_tick: int | None = None  # where the run ends; with none, it holds its last frame

    def make_run(self, simulation: Simulation, devices: CommandSource) -> Run:
        """An `engine.app.loop.RunMaker`."""
        playback = self.playback.begin(simulation)
        run = _HoldingRun(simulation, playback, self._is_over, {"verifying": playback.after_tick})
        playback.on_jump = run.jump
        return run

    def check(self) -> None:
        """Raise `UserError` unless the game starts, and takes every stored state."""
        self.playback.begin(self.game.start())
        for state in reversed(self.recording.states):  # backward, so that no tick is played
            self.playback.seek(state.tick)

    def _is_over(self, run: Run) -> bool:
        if self._strict and self.playback.differs_at is not None:
            return True
        return self.last_tick is not None and self.playback.tick >= self.last_tick
