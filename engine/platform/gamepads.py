"""Gamepads, through GLFW's mappings. All that are plugged in act as one."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import compress

from engine.input.events import DeviceEvent, GamepadChange, Lean, Press
from engine.input.leans import LeanSwitches
from engine.input.names import LEFT_STICK, PAD_BUTTONS, RIGHT_STICK, TRIGGERS
from engine.platform.desktop import glfw, joysticks

_State = tuple[Sequence[int], Sequence[float]]  # GLFW's buttons and axes
_PLAYSTATION = re.compile(r"\bPS[1-5]\b|PlayStation|DualShock|DualSense", re.IGNORECASE)
_PLAYSTATION_MARKS = {
    **{"pad_a": "cross", "pad_b": "circle", "pad_x": "square", "pad_y": "triangle"},
    **{"pad_left_bumper": "l1", "pad_left_trigger": "l2", "pad_left_thumb": "l3", "pad_back": "share"},
    **{"pad_right_bumper": "r1", "pad_right_trigger": "r2", "pad_right_thumb": "r3", "pad_start": "options"},
}


class Gamepads:
    """Make one while the desktop is connected. It looks for pads at the first `poll`, and on GLFW's word after that."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}  # by GLFW's number
        self._must_look = True
        self._last_used = 0
        self._states: Mapping[int, _State] = {}
        self._held: set[str] = set()
        self._leans: dict[str, float] = {}
        self._switches = LeanSwitches()

    def poll(self, listening: bool) -> list[DeviceEvent]:
        """What has changed. Pads know nothing of focus, so while not `listening` they count as let go."""
        events = self._look() if self._must_look else []
        states = {pad: state for pad in self._names if listening and (state := glfw.get_gamepad_state(pad))}
        if states != self._states:
            self._states = states
            events += self._button_events() + self._lean_events()
        return events

    def marking(self, name: str) -> str | None:
        """The input's mark on the pad whose buttons were last pressed, where that is not as on an Xbox pad."""
        pad_name = self._names.get(self._last_used) or next(iter(self._names.values()), "")
        return _PLAYSTATION_MARKS.get(name) if _PLAYSTATION.search(pad_name) else None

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
        before, self._held = self._held, set()
        for pad, (buttons, _) in self._states.items():
            held = set(compress(PAD_BUTTONS, buttons))
            self._held |= held
            if held - before:
                self._last_used = pad
        return [Press(name, name in self._held) for name in sorted(before ^ self._held)]

    def _lean_events(self) -> list[DeviceEvent]:
        before, self._leans = self._leans, _leans_of([axes for _, axes in self._states.values()])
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
