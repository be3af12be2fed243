"""What a character is doing, as numbers that can be interpolated, and the layers of clips that show it."""

import math
from typing import Any

import numpy as np

from engine.anim.animator import WHOLE_BODY
from engine.core.arrays import Array, Floats, Ints
from engine.core.formulas import smooth
from engine.core.kernels import kernel

FIGURE = np.dtype(
    [
        (name, np.float32)
        for name in (
            *("x", "z", "heading", "size"),
            *("red", "green", "blue", "alpha"),  # as a batch's tint
            "idle",  # cycles of the idle clip
            "turn",  # cycles of stepping round on the spot, each `TURN_DEGREES` to the left
            "stride",  # cycles of the walk or the run
            "travel",  # degrees to the left of the heading
            "turning",  # this and the next three are cross-fades, 0 to 1
            "walking",
            "running",
            "attacking",
            "cramped",  # how far the right arm is drawn in, 0 to 1
            "cramped_ahead",  # and from what: 0 is a wall on the right, and 1 a wall ahead
            "swing",  # cycles of the attack
            "charge",  # the share played of a clip that winds up in its first half, and staggers in its second
            "charging",  # its cross-fade
            "flinched",  # seconds ago
            "fell",  # seconds ago; 0 while on its feet
        )
    ]
)
"""One character at one moment. Every field is a float32, so two ticks' figures mix as flat arrays."""

Figure = Any
"""One row of `FIGURE`, inside a kernel."""

DIRECTIONS = 8
TURN_DEGREES = 90.0
IDLE, TURN, CRAMPED, CHARGE, ATTACK, FLINCH, FALL, WALK, RUN = *range(8), 7 + DIRECTIONS
TRUNK, ARMS, RIGHT_ARM, UPPER_BODY = range(1, 5)  # masks
LAYERS = 12
FALL_FADE_SECONDS = 0.12


def directed(gait: str, direction: int) -> str:
    """The name of the clip that walks or runs `direction` eighths of a turn to the left: `walk_90`."""
    return f"{gait}_{direction * 360 // DIRECTIONS}" if direction else gait


MOVES = (
    *("idle", "idle_turn", "idle_cramped", "idle_charge", "attack", "flinch", "fall"),
    *(directed(gait, direction) for gait in ("walk", "run") for direction in range(DIRECTIONS)),
)
"""The clips' names, at the indices `IDLE` to `RUN`."""


@kernel
def faded(weight: float, on: bool, rise: float, fall: float) -> float:
    """A cross-fade's weight one step later."""
    return min(weight + rise, 1.0) if on else max(weight - fall, 0.0)


@kernel
def shortest_turn(degrees: float) -> float:
    """The same turn, between -180 and 180."""
    return degrees - 360 * math.floor(degrees / 360 + 0.5)


@kernel
def wrapped(cycles: float) -> float:
    """`cycles % 1`, at a fifth of the cost."""
    return cycles - math.floor(cycles)


@kernel(_nrt=False)
def stack_layers(figure: Figure, clips: Ints, durations: Floats, layers: Array) -> None:
    """Fill one figure's `LAYERS` layers. `clips` and `durations` give the character's clip for each move."""

    def lay(depth: int, move: int, share: float, weight: float, mask: int, adds: bool) -> None:
        layer = layers[depth]
        layer["clip"], layer["time"], layer["weight"] = clips[move], share * durations[move], weight
        layer["mask"], layer["adds"] = mask, adds

    lay(0, IDLE, wrapped(figure["idle"]), 1.0, WHOLE_BODY, False)
    turning = smooth(figure["turning"])
    lay(1, TURN, wrapped(figure["turn"]), turning, WHOLE_BODY, False)

    # The two nearest directions of both gaits. Each covers its share of all that is laid so far.
    walking, running = smooth(figure["walking"]), smooth(figure["running"])
    stride = wrapped(figure["stride"])
    eighths = figure["travel"] * DIRECTIONS / 360
    direction = math.floor(eighths)
    laid = 1 - walking
    for index in range(4):
        runs, further = index // 2, index % 2
        share = walking * (running if runs else 1 - running) * (1 - abs(direction + further - eighths))
        laid += share
        move = (RUN if runs else WALK) + (direction + further) % DIRECTIONS
        lay(2 + index, move, stride, share / laid if share > 0 else 0.0, WHOLE_BODY, False)

    # On the move the legs keep their gait, and the trunk adds the swing to it. Standing, all of it swings.
    attacking, swing = smooth(figure["attacking"]), wrapped(figure["swing"])
    lay(6, ATTACK, swing, attacking, TRUNK, True)
    lay(7, ATTACK, swing, attacking, ARMS, False)
    lay(8, ATTACK, swing, attacking * (1 - walking) * (1 - turning), WHOLE_BODY, False)

    if figure["charging"] > 0:  # nobody both charges and holds a lantern, so the two share a layer
        lay(9, CHARGE, figure["charge"], smooth(figure["charging"]), WHOLE_BODY, False)
    else:
        lay(9, CRAMPED, figure["cramped_ahead"], figure["cramped"], RIGHT_ARM, False)
    flinch = figure["flinched"] / durations[FLINCH]
    lay(10, FLINCH, flinch, 1.0 if flinch < 1 else 0.0, UPPER_BODY, True)
    fall = figure["fell"] / durations[FALL]
    lay(11, FALL, fall, smooth(figure["fell"] / FALL_FADE_SECONDS), WHOLE_BODY, False)
