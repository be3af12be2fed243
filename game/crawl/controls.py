"""The bits of `Command.buttons`, and the keys that press them."""

from engine.input.bindings import LOOKS, USUAL_INPUTS, Bindings, Slots

FORWARD, BACK, LEFT, RIGHT, LAMP, HEADLIGHT, MAP, RESET, QUIT = (1 << bit for bit in range(9))

BINDINGS = Bindings(
    inputs={
        "forward": Slots("up", "kp_8", "pad_left_stick_up"),
        "back": Slots("down", "kp_2", "pad_left_stick_down"),
        "left": Slots("left", "kp_4", "pad_left_stick_left"),
        "right": Slots("right", "kp_6", "pad_left_stick_right"),
        **{action: USUAL_INPUTS[action] for action in LOOKS},
        "lamp": Slots("mouse_left", pad="pad_a"),
        "headlight": Slots("l", pad="pad_x"),
        "map": Slots("tab", "m", "pad_back"),
        "reset": Slots("r"),
        "quit": Slots("q"),
    },
    spares={
        "forward": ("8", "w", "pad_dpad_up"),
        "back": ("2", "s", "pad_dpad_down"),
        "left": ("4", "a", "pad_dpad_left"),
        "right": ("6", "d", "pad_dpad_right"),
        "lamp": ("mouse_right", "mouse_middle"),
    },
    buttons={
        "forward": FORWARD,
        "back": BACK,
        "left": LEFT,
        "right": RIGHT,
        "lamp": LAMP,
        "headlight": HEADLIGHT,
        "map": MAP,
        "reset": RESET,
        "quit": QUIT,
    },
)
