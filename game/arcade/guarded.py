"""Plays that a fault in their definition stops, without taking the window with them."""

import itertools
from collections.abc import Iterator

from engine.core.chance import stream
from engine.core.errors import UserError
from engine.input.script import ScriptedControls, read_script
from engine.rules.definition import Definition
from engine.rules.keys import BUTTONS
from engine.rules.play import Play
from engine.sim.events import JUMP, NO_EVENTS, Events
from engine.sim.tick import TICKS_PER_SECOND, Command
from game.arcade.assets import found, stage_of
from game.arcade.controls import BINDINGS

DEMO_SEED, LONGEST_FUMBLING = 1, 60 * TICKS_PER_SECOND


class GuardedPlay(Play):
    """Once it is `attended`, passing a limit leaves it standing still with its `fault`, for the author to mend."""

    attended = False
    fault: UserError | None = None

    def step(self, command: Command) -> Events:
        """Advance by one tick."""
        if self.fault:
            return NO_EVENTS
        try:
            return super().step(command)
        except UserError as error:
            if not self.attended:
                raise
            self.fault = error
            return JUMP


class Demonstration(GuardedPlay):
    """Plays by itself, over and over: by its stage's `demo` script, or else by pressing keys at random."""

    attended = True

    def __init__(self, definition: Definition) -> None:
        super().__init__(definition, DEMO_SEED)
        path = found(stage_of(definition).demo)
        self._script = read_script(path) if path else {}
        self._opening, self._commands = self.snapshot(), self._round()

    def step(self, command: Command) -> Events:
        """Advance by one tick, whatever the command."""
        if not self.fault and not self.finished and (own := next(self._commands, None)) is not None:
            return super().step(own)
        if self.fault:
            return NO_EVENTS
        self.restore(self._opening)
        self._commands = self._round()
        return JUMP

    def _round(self) -> Iterator[Command]:
        if self._script:
            controls = ScriptedControls(self._script, BINDINGS)
            return (controls.command() for _ in range(max(self._script) + 2 * TICKS_PER_SECOND))
        chance, keys = stream(DEMO_SEED, "fumbling"), [0, *BUTTONS.values()]
        presses = ([Command(buttons=chance.choice(keys))] * chance.randint(8, 30) for _ in itertools.count())
        return itertools.islice(itertools.chain.from_iterable(presses), LONGEST_FUMBLING)
