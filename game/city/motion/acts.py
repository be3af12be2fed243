"""Every motion by number. Acts come first: they have a start and an end, and somebody does one at a time."""

import numpy as np

from engine.sim.tick import TICKS_PER_SECOND

NO_ACT, WAVE, NOD, BOW, HEART, SALUTE, TALK, POINT = range(8)
PICK_UP, PUT_DOWN, THROW, SWING, PUNCH, GIVE, TAKE, OPEN, SET_CHARGE = range(8, 17)
FLINCH, REACH, STEP, TURN, GRAZE = range(17, 22)
ACTS = 22

# Motions that last, each as strong as the body and the moment make it. They are blended in this order.
BREATHING, IDLING, WALKING, RUNNING, SWAYING, BOUNCING, MARCHING, LIMPING, STOOPING = range(ACTS, 31)
LEFT_SWING, RIGHT_SWING, PUMPING, CLIMBING, DESCENDING, LOOKING = range(31, 37)
CLASPED, BEHIND, AKIMBO, FOLDED = range(37, 41)  # as `body.row.STANCES`
FLEEING, CROUCHING, NURSING = range(41, 44)
IN_HAND, IN_ARMS, SHOULDERING, BALANCING = range(44, 48)  # as the ways to carry
LEANING_ASIDE, LEANING_BACK, BENDING_DOWN, BENDING_OVER = range(48, 52)
MOTIONS = 52

# Seconds: how long each act lasts, when the hand closes, lets go or strikes, and how long it fades in and out.
_TIMING = {
    NO_ACT: (0.0, 0.0, 0.1, 0.1),
    WAVE: (1.9, 0.4, 0.4, 0.55),
    NOD: (1.0, 0.3, 0.15, 0.25),
    BOW: (2.0, 0.7, 0.4, 0.55),
    HEART: (1.9, 0.6, 0.5, 0.6),
    SALUTE: (1.5, 0.45, 0.4, 0.45),
    TALK: (3.6, 0.2, 0.5, 0.7),
    POINT: (1.8, 0.5, 0.45, 0.6),
    PICK_UP: (1.15, 0.55, 0.5, 0.55),
    PUT_DOWN: (1.15, 0.55, 0.5, 0.55),
    THROW: (0.95, 0.4, 0.18, 0.35),
    SWING: (0.9, 0.38, 0.18, 0.35),
    PUNCH: (0.7, 0.3, 0.12, 0.28),
    GIVE: (1.4, 0.7, 0.5, 0.5),
    TAKE: (1.4, 0.7, 0.5, 0.5),
    OPEN: (1.0, 0.45, 0.4, 0.4),
    SET_CHARGE: (2.2, 1.5, 0.55, 0.6),
    FLINCH: (0.7, 0.05, 0.08, 0.45),
    REACH: (1.3, 0.6, 0.55, 0.5),
    STEP: (1.6, 0.6, 0.05, 0.3),
    TURN: (1.2, 0.5, 0.4, 0.4),
    GRAZE: (6.0, 1.0, 0.9, 0.8),
}
LENGTH, EFFECT, FADE_IN, FADE_OUT = np.array(
    [[round(_TIMING[act][column] * TICKS_PER_SECOND) for act in range(ACTS)] for column in range(4)]
)
"""In ticks, by act."""
