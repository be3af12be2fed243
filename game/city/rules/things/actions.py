"""The one table of what a character can do with each object. Players, prompts and the folk all go by it."""

import numpy as np

from engine.core.arrays import Bools
from game.city.body.roster import roster
from game.city.body.row import GOAT
from game.city.rules.things.kinds import KINDS, NAMES

CARRY, THROW, SWING, GIVE, OPEN, BREAK, LIGHT = range(7)
NO, YES, TOOL = range(3)  # the last is for somebody who swings something hard

# fmt: off
TABLE = {
    #               carry throw swing give  open  break light
    "jar":         (YES,  YES,  NO,   YES,  NO,   TOOL, NO),
    "potsherd":    (YES,  YES,  NO,   YES,  NO,   NO,   NO),
    "stone":       (YES,  YES,  NO,   YES,  NO,   NO,   NO),
    "pane":        (NO,   NO,   NO,   NO,   NO,   YES,  NO),
    "broken_pane": (NO,   NO,   NO,   NO,   NO,   NO,   NO),
    "shard":       (YES,  YES,  YES,  YES,  NO,   NO,   NO),
    "stick":       (YES,  YES,  YES,  YES,  NO,   NO,   NO),
    "basket":      (YES,  YES,  NO,   YES,  NO,   NO,   NO),
    "bucket":      (YES,  YES,  NO,   YES,  NO,   NO,   NO),
    "crate":       (YES,  NO,   NO,   YES,  NO,   TOOL, NO),
    "door":        (NO,   NO,   NO,   NO,   YES,  NO,   NO),
    "open_door":   (NO,   NO,   NO,   NO,   YES,  NO,   NO),
    "fruit":       (YES,  YES,  NO,   YES,  NO,   TOOL, NO),
    "bread":       (YES,  YES,  NO,   YES,  NO,   NO,   NO),
    "charge":      (YES,  YES,  NO,   YES,  NO,   NO,   YES),
    "lit_charge":  (NO,   NO,   NO,   NO,   NO,   NO,   NO),
    "keg_crate":   (NO,   NO,   NO,   NO,   YES,  NO,   NO),
}
EFFORT =           (1,    3,    6,    1,    0,    0,    1)  # the strength that each kilogram calls for
# fmt: on
TOOL_HARDNESS = 0.5

_CELLS = np.array([TABLE.get(name, (NO,) * len(EFFORT)) for name in NAMES]).T
AFFORDS = np.ascontiguousarray(_CELLS != NO)
"""`[action, kind]`: whether anybody can."""
_BY_HAND = np.ascontiguousarray(_CELLS == YES)
_NEEDS = np.outer(EFFORT, KINDS["mass"])
_STRENGTHS = np.where(roster().bodies["role"] == GOAT, -1, roster().bodies["strength"])


def kinds_for(body: int, action: int, holding: int = 0) -> Bools:
    """The kinds with which one of the roster can take an action, bare-handed or by means of the kind `holding`."""
    has_tool = AFFORDS[SWING, holding] and KINDS["hardness"][holding] >= TOOL_HARDNESS
    kinds = AFFORDS[action] & has_tool if holding else _BY_HAND[action]
    return kinds & (_NEEDS[action] <= _STRENGTHS[body])


def can(body: int, action: int, kind: int) -> bool:
    """The same for one kind, with bare hands."""
    return bool(_BY_HAND[action, kind] and _NEEDS[action, kind] <= _STRENGTHS[body])
