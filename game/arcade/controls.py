"""The keys of every definition. They are bound once for them all."""

from engine.input.bindings import Bindings, Slots
from engine.rules.keys import AGAIN, BUTTONS, RESTART

# Actions called `left` and `right` would lean a command's axes too.
ACTION_OF_KEY = {key: f"key_{key}" for key in BUTTONS} | {"restart": "restart"}
BINDINGS = Bindings(
    inputs={
        "key_left": Slots("left", "a", "pad_dpad_left"),
        "key_right": Slots("right", "d", "pad_dpad_right"),
        "key_up": Slots("up", "w", "pad_dpad_up"),
        "key_down": Slots("down", "s", "pad_dpad_down"),
        "key_space": Slots("space", pad="pad_a"),
        "restart": Slots("r", pad="pad_back"),
    },
    buttons={**{ACTION_OF_KEY[key]: bit for key, bit in BUTTONS.items()}, "restart": RESTART, "again": AGAIN},
    spares={f"key_{way}": (f"pad_left_stick_{way}",) for way in ("left", "right", "up", "down")},
    degrees_per_count=0.0,
)
