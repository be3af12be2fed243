"""Gamepads, through GLFW's mappings. All that are plugged in act as one."""

import math
from collections.abc import Sequence

from engine.input.events import DeviceEvent, GamepadChange, Lean, Press
from engine.input.leans import LeanSwitches
from engine.input.names import LEFT_STICK, PAD_BUTTONS, RIGHT_STICK, TRIGGERS
from engine.platform.desktop import glfw, joysticks

_State = tuple[Sequence[int], Sequence[float]]  # GLFW's buttons and axes


class Gamepads:
    """Make one while the desktop is connected. It looks for pads at the first `poll`, and on GLFW's word after that."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}  # by GLFW's number
        self._must_look = True
        self._states: list[_State] = []
        self._held: set[str] = set()
        self._leans: dict[str, float] = {}
        self._switches = LeanSwitches()

    def poll(self, listening: bool) -> list[DeviceEvent]:
        """What has changed. Pads know nothing of focus, so while not `listening` they count as let go."""
        events = self._look() if self._must_look else []
        states = [state for pad in self._names if listening and (state := glfw.get_gamepad_state(pad))]
        if states != self._states:
            self._states = states
            events += self._button_events() + self._lean_events()
        return events

    def _look(self) -> list[DeviceEvent]:
        self._must_look = False
        glfw.set_joystick_callback(self._on_plug)
        before = self._names
        self._names = {pad: name for pad, (name, is_mapped) in joysticks().items() if is_mapped}
        gone, come = before.items() - self._names.items(), self._names.items() - before.items()
        return [
            *(GamepadChange(name, False) for _, name in sorted(gone)),
            *(GamepadChange(name, True) for _, name in sorted(come)),
        ]

    def _on_plug(self, pad: int, event: int) -> None:
        self._must_look = True

    def _button_events(self) -> list[DeviceEvent]:
        before = self._held
        self._held = {
            name
            for buttons, _ in self._states
            for name, down in zip(PAD_BUTTONS, buttons, strict=True)
            if down
        }
        return [Press(name, name in self._held) for name in sorted(before ^ self._held)]

    def _lean_events(self) -> list[DeviceEvent]:
        before, self._leans = self._leans, _leans_of([axes for _, axes in self._states])
        # Those that have not moved are told again, so that a listener that missed some never has half a stick.
        return [
            event
            for name, amount in self._leans.items()
            if amount or before.get(name)
            for event in self._switches.events(Lean(name, amount))
        ]


def _leans_of(pads: Sequence[Sequence[float]]) -> dict[str, float]:
    """Each stick and trigger follows the pad that moves it farthest, so an idle pad's drift adds nothing."""
    leans: dict[str, float] = {}
    for names, axis in ((LEFT_STICK, glfw.GAMEPAD_AXIS_LEFT_X), (RIGHT_STICK, glfw.GAMEPAD_AXIS_RIGHT_X)):
        x, y = max((axes[axis : axis + 2] for axes in pads), key=lambda xy: math.hypot(*xy), default=(0, 0))
        leans |= zip(names, (max(0.0, amount) for amount in (-y, -x, y, x)), strict=True)
    for axis, name in enumerate(TRIGGERS, start=glfw.GAMEPAD_AXIS_LEFT_TRIGGER):
        # A trigger rests at -1. Exactly 0 is not half way, but what GLFW says of one that the pad lacks.
        leans[name] = max(((axes[axis] + 1) / 2 for axes in pads if axes[axis]), default=0.0)
    return leans
