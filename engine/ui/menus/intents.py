"""What keys and gamepad inputs mean to a menu, and the repeating of those that are held."""

from enum import Enum, auto

FIRST_REPEAT, NEXT_REPEAT = 0.38, 0.075  # seconds


class Intent(Enum):
    """Left and right are the screen's, whatever the language."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    TOP = auto()
    BOTTOM = auto()
    TAB_LEFT = auto()
    TAB_RIGHT = auto()
    NEXT_TAB = auto()
    CHOOSE = auto()
    CLEAR = auto()
    BACK = auto()


# The first key and the first of the gamepad's are the ones that prompts show.
INPUTS = {
    Intent.UP: ("up", "pad_dpad_up", "w", "pad_left_stick_up"),
    Intent.DOWN: ("down", "pad_dpad_down", "s", "pad_left_stick_down"),
    Intent.LEFT: ("left", "pad_dpad_left", "a", "pad_left_stick_left"),
    Intent.RIGHT: ("right", "pad_dpad_right", "d", "pad_left_stick_right"),
    Intent.TOP: ("home",),
    Intent.BOTTOM: ("end",),
    Intent.TAB_LEFT: ("q", "pad_left_bumper", "page_up"),
    Intent.TAB_RIGHT: ("e", "pad_right_bumper", "page_down"),
    Intent.NEXT_TAB: ("tab",),
    Intent.CHOOSE: ("enter", "pad_a", "kp_enter", "space"),
    Intent.CLEAR: ("delete", "pad_x", "backspace"),
    Intent.BACK: ("escape", "pad_b", "pad_start"),
}
INTENTS = {name: intent for intent, names in INPUTS.items() for name in names}
_REPEATING = (Intent.UP, Intent.DOWN, Intent.LEFT, Intent.RIGHT)


class Repeater:
    """Repeats the direction that was pressed last, for as long as it is held."""

    def __init__(self) -> None:
        self.held: str | None = None
        self._wait = 0.0

    def press(self, name: str) -> None:
        """Start on a direction. Any other input stops it."""
        self.held, self._wait = name if INTENTS.get(name) in _REPEATING else None, FIRST_REPEAT

    def release(self, name: str) -> None:
        """Stop, if that is the one."""
        if name == self.held:
            self.held = None

    def due(self, seconds: float) -> Intent | None:
        """The direction, if it is time. A slow frame repeats only once."""
        self._wait -= seconds
        if self.held is None or self._wait > 0:
            return None
        self._wait = NEXT_REPEAT
        return INTENTS[self.held]
