"""Turns what keys and mouse have done since the last tick into that tick's command."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.sim.tick import Command


class Press(NamedTuple):
    """A key or mouse button going down or up."""

    name: str
    down: bool


class Motion(NamedTuple):
    """The mouse moving, in counts to the right and down."""

    right: float
    down: float


DeviceEvent = Press | Motion


@dataclass(frozen=True)
class Bindings:
    """Which keys do what. Each action has any number of them."""

    forward: tuple[str, ...] = ()
    back: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    buttons: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by their bit in `Command.buttons`
    degrees_per_count: float = 0.15  # of mouse motion
    drag: str | None = None  # if set, the mouse stays free, and turns the view only while this is held


class Controls:
    """A source of commands that is fed device events, real or scripted."""

    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings
        self._held: set[str] = set()
        self._pressed: set[str] = set()  # since the last tick, so that the briefest tap counts
        self._released: set[str] = set()
        self._buttons = 0
        self._right = self._down = 0.0

    def feed(self, event: DeviceEvent) -> None:
        """Take note of an event, for the next command."""
        if isinstance(event, Motion):
            if self._bindings.drag is None or self._bindings.drag in self._held:
                self._right, self._down = self._right + event.right, self._down + event.down
        elif event.down:
            self._held.add(event.name)
            self._pressed.add(event.name)
        else:
            self._held.discard(event.name)
            self._released.add(event.name)

    def command(self) -> Command:
        """The next tick's command."""
        bindings, active = self._bindings, self._held | self._pressed
        # A button let go and pressed again between two ticks is up for one, or rules would miss the new press.
        steady = self._held - self._released
        self._buttons = sum(
            bit
            for bit, names in bindings.buttons.items()
            if not (steady if self._buttons & bit else active).isdisjoint(names)
        )
        command = Command(
            forward=float(active.isdisjoint(bindings.back) - active.isdisjoint(bindings.forward)),
            right=float(active.isdisjoint(bindings.left) - active.isdisjoint(bindings.right)),
            turn=-self._right * bindings.degrees_per_count,
            tilt=-self._down * bindings.degrees_per_count,
            buttons=self._buttons,
        )
        self._pressed.clear()
        self._released.clear()
        self._right = self._down = 0.0
        return command
