"""The short name of any input, in the audience's language and as the player's own device is marked."""

import unicodedata
from collections.abc import Callable

from engine.input.names import KEYS, PAD_INPUTS
from engine.ui.phrasebook import Phrasebook

Markings = Callable[[str], str | None]
"""`Screen.key_label`: from an input to what is printed on it, where that is known."""

say = Phrasebook(__file__)

_PUNCTUATION = {
    **{"apostrophe": "'", "backslash": "\\", "comma": ",", "equal": "=", "grave_accent": "`", "minus": "-"},
    **{"period": ".", "semicolon": ";", "slash": "/", "left_bracket": "[", "right_bracket": "]"},
    **{"world_1": "<", "world_2": ">"},
}
_KEYPAD = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "equal": "="}
# The digits are left out: they are printed on their keys even where typing them takes Shift.
_VARY_BY_LAYOUT = {name for name in KEYS if len(name) == 1 and name.isalpha()}.union(_PUNCTUATION)


def label(name: str, markings: Markings) -> str:
    """The label of any name in `engine.input.names`."""
    if name in PAD_INPUTS and (marking := markings(name)):
        return say(f"marking.{marking}")
    if f"input.{name}" in say:
        return say(f"input.{name}")
    device, _, rest = name.partition("_")
    if device == "kp":
        return say("keypad", sign=_KEYPAD.get(rest, rest))
    if device == "mouse":
        return say("mouse_button", number=rest)
    if name in _VARY_BY_LAYOUT and _is_latin(markings("a")) and (typed := markings(name)):
        return typed.upper() if len(typed.upper()) == 1 else typed  # the capital of ß is SS
    return _PUNCTUATION.get(name, name.upper())


def _is_latin(letter: str | None) -> bool:
    """Keyboards for Hebrew, Russian and the like bear the American letters too, and their players go by those."""
    return bool(letter and unicodedata.name(letter[0], "").startswith("LATIN"))
