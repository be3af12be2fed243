"""How motions get along: the one table that says what each does to the others."""

import numpy as np

from engine.core.arrays import Floats
from game.city.motion import acts as a

INHIBITS, BLENDS_WITH, EXAGGERATES = (
    0.0,
    0.45,
    1.6,
)  # what is left of a motion, with the other at full strength

GESTURES = (a.WAVE, a.NOD, a.BOW, a.HEART, a.SALUTE, a.TALK, a.POINT)
BLOWS = (a.THROW, a.SWING, a.PUNCH)
HANDIWORK = (a.PICK_UP, a.PUT_DOWN, a.GIVE, a.TAKE, a.OPEN, a.SET_CHARGE, a.REACH)
PASTIMES = (*GESTURES, a.STEP, a.TURN, a.GRAZE)
STANCES = (a.CLASPED, a.BEHIND, a.AKIMBO, a.FOLDED)
RIGHT_HANDED = (a.WAVE, a.HEART, a.SALUTE, a.TALK, a.POINT, a.PUNCH)
CARRYING = (a.IN_HAND, a.IN_ARMS, a.SHOULDERING, a.BALANCING)
ARM_SWING = (a.LEFT_SWING, a.RIGHT_SWING)

TABLE = (
    ((a.FLEEING,), INHIBITS, (*GESTURES, *STANCES, a.IDLING, a.MARCHING, a.GRAZE)),
    ((a.FLEEING,), EXAGGERATES, (a.BREATHING, a.FLINCH)),
    ((a.FLINCH,), INHIBITS, (*PASTIMES, *STANCES, a.FLINCH)),
    ((*BLOWS, *HANDIWORK), INHIBITS, (*PASTIMES, *BLOWS, *HANDIWORK, *STANCES, a.IDLING, a.NURSING)),
    ((*BLOWS, *HANDIWORK), BLENDS_WITH, (a.STOOPING, a.LEANING_ASIDE, a.LEANING_BACK)),
    ((*GESTURES, a.GRAZE), INHIBITS, (a.IDLING,)),
    (RIGHT_HANDED, INHIBITS, (a.CLASPED, a.FOLDED)),
    (CARRYING, INHIBITS, (*RIGHT_HANDED, *STANCES, a.RIGHT_SWING, a.NURSING)),
    ((a.IN_ARMS,), INHIBITS, (a.LEFT_SWING, a.OPEN, a.SWING)),
    ((a.SHOULDERING, a.BALANCING), INHIBITS, (a.BOW, a.SWING)),
    ((a.BALANCING,), INHIBITS, (a.NOD, a.IDLING, a.BOUNCING, a.STOOPING)),
    ((a.BALANCING,), BLENDS_WITH, (a.LOOKING,)),
    ((a.BALANCING,), EXAGGERATES, (a.SWAYING,)),
    ((a.NURSING,), INHIBITS, (a.WAVE, a.HEART, a.SALUTE, *STANCES, *ARM_SWING)),
    ((a.BENDING_DOWN,), INHIBITS, (a.CROUCHING, a.STOOPING, a.BENDING_OVER)),
    ((a.CROUCHING,), INHIBITS, (*STANCES, a.MARCHING, a.STOOPING, a.BOW)),
    ((a.CROUCHING,), BLENDS_WITH, (*ARM_SWING, a.BOUNCING)),
    ((a.RUNNING,), INHIBITS, (*STANCES, a.WALKING, a.MARCHING, *ARM_SWING)),
    ((a.RUNNING,), BLENDS_WITH, (a.BOW, a.SWAYING, a.STOOPING)),
    ((a.RUNNING,), EXAGGERATES, (a.LIMPING,)),
    ((a.WALKING,), INHIBITS, (a.AKIMBO, a.FOLDED)),
    ((a.WALKING,), BLENDS_WITH, (a.BOW,)),
    ((a.MARCHING,), INHIBITS, STANCES),
    ((a.MARCHING,), BLENDS_WITH, (a.SWAYING,)),
    ((a.MARCHING,), EXAGGERATES, ARM_SWING),
    ((a.CLIMBING, a.DESCENDING), EXAGGERATES, (a.STOOPING, a.LIMPING)),
)
"""Each row reads as a sentence. Motions have their say in the order of their first rows.

An act that is inhibited cannot begin, and any other act takes over from the one in progress.
"""


def _factors() -> Floats:
    factors = np.ones((a.MOTIONS, a.MOTIONS))
    for causes, factor, effects in TABLE:
        factors[np.ix_(causes, effects)] = factor
    return factors


FACTORS = _factors()  # [cause, effect]
PRECEDENCE = np.array(list(dict.fromkeys(cause for causes, _, _ in TABLE for cause in causes)))
