"""The bits of `Command.buttons` in the city, and the keys that press them."""

from engine.input.bindings import USUAL_INPUTS, Bindings, Slots

RUN, USE, THROW, SWING, GIVE, PUT_DOWN = (1 << bit for bit in range(6))

BINDINGS = Bindings(
    inputs={
        **USUAL_INPUTS,
        "run": Slots("left_shift", "right_shift", "pad_left_trigger"),
        "use": Slots("e", pad="pad_a"),
        "throw": Slots("mouse_right", "t", "pad_right_bumper"),
        "swing": Slots("mouse_left", pad="pad_right_trigger"),
        "give": Slots("g", pad="pad_y"),
        "put_down": Slots("q", pad="pad_x"),
    },
    buttons={"run": RUN, "use": USE, "throw": THROW, "swing": SWING, "give": GIVE, "put_down": PUT_DOWN},
)
