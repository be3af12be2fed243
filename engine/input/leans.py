"""Makes sticks and triggers serve as buttons too, for real gamepads and scripted ones alike."""

from engine.input.events import DeviceEvent, Lean, Press

_DOWN_AT, _UP_AT = 0.5, 0.35  # apart, so that a trembling finger does not chatter


class LeanSwitches:
    """Remembers which leans are down."""

    def __init__(self) -> None:
        self._down: set[str] = set()

    def events(self, lean: Lean) -> list[DeviceEvent]:
        """The lean, and the press or release that it causes."""
        was_down = lean.name in self._down
        if was_down == (lean.amount >= (_UP_AT if was_down else _DOWN_AT)):
            return [lean]
        self._down ^= {lean.name}
        return [lean, Press(lean.name, not was_down)]
