"""The names of inputs. Keys and buttons have GLFW's, in lower case, with no `KEY_`."""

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
WHEEL = ("wheel_up", "wheel_down", "wheel_left", "wheel_right")

# In GLFW's order, and by their places on an Xbox pad.
PAD_BUTTONS = (
    *("pad_a", "pad_b", "pad_x", "pad_y", "pad_left_bumper", "pad_right_bumper"),
    *("pad_back", "pad_start", "pad_guide", "pad_left_thumb", "pad_right_thumb"),
    *("pad_dpad_up", "pad_dpad_right", "pad_dpad_down", "pad_dpad_left"),
)
LEFT_STICK, RIGHT_STICK = (
    tuple(f"pad_{side}_stick_{way}" for way in ("up", "left", "down", "right")) for side in ("left", "right")
)
TRIGGERS = ("pad_left_trigger", "pad_right_trigger")

LEANS = frozenset((*LEFT_STICK, *RIGHT_STICK, *TRIGGERS))
PAD_INPUTS = LEANS.union(PAD_BUTTONS)
DESK_INPUTS = frozenset((*KEYS, *MOUSE_BUTTONS, *WHEEL))  # the keyboard's and the mouse's
