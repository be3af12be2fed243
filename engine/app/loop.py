"""The one main loop, which every game runs on, with a window or without."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from engine.core.timing import stopwatch
from engine.sim.events import JUMP, Events
from engine.sim.tick import Command, CommandSource, Simulation

if TYPE_CHECKING:
    from engine.sim.recorder import Recorder

AfterTick = Callable[[Command, Events], None]

# The observers that follow the state, and so hear of its jumps too. The others count ticks.
ANIMATION, SOUND, WAV_SOUND, RECORDING = FOLLOWERS = "animation", "sound", "sound for the wav", "recording"


@dataclass
class Run:
    """A simulation, where its commands come from, and who is told of each tick."""

    simulation: Simulation
    source: CommandSource
    is_over: Callable[["Run"], bool]
    observers: dict[str, AfterTick] = field(default_factory=dict)  # by the name that each is timed under
    ticks: int = 0
    before_step: Callable[[Command], None] = lambda command: None  # is told even of a tick that raises
    recorder: "Recorder | None" = None  # holds at least its last minutes

    def tick(self) -> None:
        """Take a command, step, and tell the observers."""
        command = self.source.command()
        self.before_step(command)
        stopwatch.lap("input")
        events = self.simulation.step(command)
        stopwatch.lap("rules")
        self.ticks += 1
        for name, observer in self.observers.items():
            observer(command, events)
            stopwatch.lap(name)

    def jump(self) -> None:
        """Make picture, sound and recording snap to the state, after it was restored or stepped without them."""
        for name in FOLLOWERS:
            if observer := self.observers.get(name):
                observer(Command(), JUMP)


RunMaker = Callable[[Simulation, CommandSource], Run]
"""Makes a run of a simulation that has just started. It may take or leave the keys and mouse that it is offered."""


class Frontend(Protocol):
    """What sets a run's pace and shows it."""

    def begin_frame(self) -> int | None:
        """Wait until a frame is due, and return how many ticks to run in it, or None to stop."""

    def end_frame(self) -> None:
        """Show the state that those ticks left."""


def main_loop(run: Run, frontend: Frontend) -> None:
    """Run until the run is over or the frontend stops it."""
    while not run.is_over(run) and (ticks_due := frontend.begin_frame()) is not None:
        for _ in range(ticks_due):
            run.tick()
            if run.is_over(run):
                break
        frontend.end_frame()
