"""Plays a recording on a simulation, and keeps the two together where the rules or the arithmetic differ."""

import bisect
from collections.abc import Callable
from pathlib import Path

from engine.core.errors import UserError
from engine.sim.events import NO_EVENTS, Events
from engine.sim.inbox import inbox_of
from engine.sim.recording import Recording, StoredState
from engine.sim.tick import Command, Simulation


class Playback:
    """A source of commands, which must also hear of each tick. It notes the first that is not as recorded.

    Where the simulation has strayed, it is put back at the next stored state. A `strict` playback never does
    that, and compares the stored states byte for byte too.
    """

    def __init__(self, recording: Recording, path: Path, strict: bool = False) -> None:
        """`path` is for messages: a state that the game refuses raises `UserError`."""
        self._recording, self._path, self._strict = recording, path, strict
        self._rows = recording.rows
        self._states = {state.tick: state for state in recording.states}
        self._state_ticks = list(self._states)
        self._arrivals: dict[int, dict[str, bytes]] = {}
        for arrival in recording.arrivals:
            self._arrivals.setdefault(arrival.tick, {})[arrival.name] = arrival.result
        self._restored_at: int | None = None
        self.length = len(self._rows)
        self.tick = 0  # how many have been played
        self.differs_at: int | None = None
        self.on_jump: Callable[[], None] = lambda: None  # told when a tick has to begin from a stored state

    def rewound(self, simulation: Simulation) -> Simulation:
        """A simulation that has just started, put in the recording's first state."""
        if self._states:
            self._restore(simulation, self._states[0])
        return simulation

    def begin(self, simulation: Simulation) -> "Playback":
        """Name the simulation to play on, which has been `rewound`."""
        self._simulation, self._restored_at = simulation, 0
        self._inbox = inbox_of(simulation)
        if self._states:
            self._compare(self._states[0])
        return self

    def command(self) -> Command:
        """The next tick's command."""
        if self._catch_up():
            self.on_jump()
        return self._recorded_command()

    def after_tick(self, command: Command, events: Events) -> None:
        """Compare the state with the recorded one."""
        recorded_hash = self._rows["hash"][self.tick]
        self.tick += 1
        self._restored_at = None
        if self._recording.crashed and self.tick == self.length:
            return
        if self._simulation.state_hash() != recorded_hash:
            self.note_difference(self.tick)
        if (state := self._states.get(self.tick)) and not state.cut:
            self._compare(state)

    def seek(self, tick: int) -> None:
        """Go to the state after `tick` ticks, by way of the stored state before it. Nobody is told."""
        if not self._states:
            return
        tick = min(max(tick, 0), self.length)
        state = self._states[self._state_ticks[bisect.bisect_right(self._state_ticks, tick) - 1]]
        if not state.tick < self.tick <= tick:
            self._restore(self._simulation, state)
            self.tick = self._restored_at = state.tick
        while self.tick < tick:
            self.step_unseen()

    def step_unseen(self) -> None:
        """Play one tick, with no run around it."""
        self._catch_up()
        self._simulation.step(command := self._recorded_command())
        self.after_tick(command, NO_EVENTS)

    def note_difference(self, tick: int) -> None:
        """Keep the earliest tick that is known to differ."""
        self.differs_at = tick if self.differs_at is None else min(tick, self.differs_at)

    def _recorded_command(self) -> Command:
        self._inbox.dictate(self._arrivals.get(self.tick, {}))
        forward, right, turn, tilt = self._rows["axes"][self.tick].tolist()
        return Command(forward, right, turn, tilt, int(self._rows["buttons"][self.tick]))

    def _catch_up(self) -> bool:
        """Restore this tick's stored state, if there is one and it is needed."""
        state = self._states.get(self.tick)
        if not state or self._restored_at == self.tick:
            return False
        if not state.cut and (self._strict or self._simulation.state_hash() == state.hash):
            return False
        self._restore(self._simulation, state)
        self._restored_at = self.tick
        self._compare(state)
        return True

    def _compare(self, state: StoredState) -> None:
        if self._simulation.state_hash() != state.hash or (
            self._strict and self._simulation.snapshot() != self._recording.snapshot(state)
        ):
            self.note_difference(state.tick)

    def _restore(self, simulation: Simulation, state: StoredState) -> None:
        try:
            simulation.restore(self._recording.snapshot(state))
        except ValueError as fault:
            cause = f"has a state at tick {state.tick} that cannot be used ({fault})"
            raise UserError(cause, "Give a file that --record wrote", self._path) from None
