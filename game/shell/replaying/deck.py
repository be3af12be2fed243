"""Where a replay is, how fast it goes, and whether it is heard."""

from engine.app.loop import SOUND, Run
from engine.core.errand import Errand
from engine.sim.events import JUMP, Events
from engine.sim.playback import Playback
from engine.sim.tick import Command
from game.shell.replaying.session import Replay

SPEEDS = (1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16)
FASTEST_HEARD = 2
SLOWEST_HURRIED_FRAME = (
    0.1  # seconds; past this, hurrying eases off, or each frame would owe more than the last
)


class Deck:
    """It starts playing, and stops at the end."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self.playback = replay, replay.playback
        self.playing, self.speed = True, 1.0
        self.held = False  # by a drag along the bar
        self._destination: int | None = None
        self._scout: Errand[None] | None = None
        self._unheard = self._closed = False

    @property
    def tick(self) -> int:
        """Where it is, or will be in this frame."""
        return self.playback.tick if self._destination is None else self._destination

    @property
    def at_end(self) -> bool:
        """Whether there is no tick left to play."""
        return self.tick == self.playback.length

    @property
    def running(self) -> bool:
        """Whether time is passing."""
        return self.playing and not self.held

    @property
    def muted(self) -> bool:
        """Sound is left out where it would be a din."""
        return not self.running or self.speed > FASTEST_HEARD

    def attach(self, run: Run) -> None:
        """Take charge of a run that has just been given its observers."""
        self._run = run
        if hear := run.observers.get(SOUND):

            def hear_unless_muted(command: Command, events: Events) -> None:
                if not self.muted:
                    hear(command, JUMP if self._unheard else events)
                self._unheard = self.muted

            run.observers[SOUND] = hear_unless_muted
        self._scout = self._scout or Errand(self._look_for_difference)

    def close(self) -> None:
        """Stop working in the background."""
        self._closed = True

    def toggle(self) -> None:
        """Pause or play. At the end, play from the start."""
        if self.at_end:
            self.seek(0)
        self.playing = not self.playing

    def change_speed(self, notches: int) -> None:
        """Go through `SPEEDS`."""
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def step(self, ticks: int) -> None:
        """Pause, and move by single ticks."""
        self.playing = False
        self.seek(self.tick + ticks)

    def seek(self, tick: int) -> None:
        """Of all that are asked for in one frame, only the last is made."""
        self._destination = min(max(tick, 0), self.playback.length)

    def update(self, seconds: float) -> float:
        """Make this frame's seek, and return the pace at which to run."""
        destination, self._destination = self.tick, None
        if destination == self.playback.tick + 1:  # as a tick, so that what it starts is seen
            self._run.tick()
        elif destination != self.playback.tick:
            self.playback.seek(destination)
            self._run.jump()
        if self.at_end and not self.held:
            self.playing = False
        affordable = self.speed * SLOWEST_HURRIED_FRAME / max(seconds, SLOWEST_HURRIED_FRAME)
        return self.running * max(affordable, min(self.speed, 1))

    def _look_for_difference(self) -> None:
        """Play ahead unseen, so that the mark is right whatever the viewer skips."""
        replay = self._replay
        ahead = Playback(replay.recording, replay.path).begin(replay.game.start())
        while ahead.differs_at is None and ahead.tick < ahead.length and not self._closed:
            ahead.step_unseen()
        if ahead.differs_at is not None:
            self.playback.note_difference(ahead.differs_at)
