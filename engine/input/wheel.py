"""Makes the wheel serve as four buttons too, for a real mouse and a scripted one alike."""

import math

from engine.input.events import DeviceEvent, Press, Scroll
from engine.input.names import WHEEL

_MOST_NOTCHES = 10  # in one event; a flung touchpad can report hundreds
_UP, _DOWN, _LEFT, _RIGHT = WHEEL


class Wheel:
    """Adds up a touchpad's fractions into whole notches."""

    def __init__(self) -> None:
        self._right = self._up = 0.0

    def events(self, right: float, up: float) -> list[DeviceEvent]:
        """The scroll, and a press and release for each notch that it completes."""
        self._right, across = math.modf(self._right + right)
        self._up, along = math.modf(self._up + up)
        events: list[DeviceEvent] = [Scroll(right, up)]
        for notches, name in (
            (across, _RIGHT if across > 0 else _LEFT),
            (along, _UP if along > 0 else _DOWN),
        ):
            events += [Press(name, True), Press(name, False)] * min(int(abs(notches)), _MOST_NOTCHES)
        return events
