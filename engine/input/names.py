"""The names of keys and mouse buttons: GLFW's, in lower case, with no `KEY_`."""

from string import ascii_lowercase, digits

_SIDED = ("shift", "control", "alt", "super", "bracket")
_KEYPAD = (*digits, "add", "subtract", "multiply", "divide", "decimal", "enter", "equal")
_NAVIGATION = ("up", "down", "left", "right", "home", "end", "page_up", "page_down", "insert", "delete")
_PUNCTUATION = (
    "apostrophe",
    "backslash",
    "comma",
    "equal",
    "grave_accent",
    "minus",
    "period",
    "semicolon",
    "slash",
)
_LOCKS = ("caps_lock", "num_lock", "scroll_lock")
_OTHERS = (
    "space",
    "enter",
    "escape",
    "tab",
    "backspace",
    "menu",
    "pause",
    "print_screen",
    "world_1",
    "world_2",
)

KEYS = (
    *ascii_lowercase,
    *digits,
    *(f"f{number}" for number in range(1, 26)),
    *(f"kp_{key}" for key in _KEYPAD),
    *(f"{side}_{key}" for key in _SIDED for side in ("left", "right")),
    *_NAVIGATION,
    *_PUNCTUATION,
    *_LOCKS,
    *_OTHERS,
)
MOUSE_BUTTONS = ("mouse_left", "mouse_right", "mouse_middle", *(f"mouse_{number}" for number in range(4, 9)))
