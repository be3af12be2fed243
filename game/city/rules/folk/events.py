"""What the folk tell of. They never touch a thing themselves: they play the act, and say what it did."""

from enum import IntEnum

from game.city.rules.events import FIRST_OF_FOLK

SPOKE_HEBREW = FIRST_OF_FOLK  # `subject` said the `Phrase` in `amount`, to `other` or to nobody
SPOKE_ARABIC = FIRST_OF_FOLK + 1
BLEATED = FIRST_OF_FOLK + 2
FETCHED = FIRST_OF_FOLK + 3  # `subject` has a new thing in hand; `other` indexes `plan.kinds.OBJECTS`
HANDED = FIRST_OF_FOLK + 4  # what `subject` held passed to `other`
STOWED = FIRST_OF_FOLK + 5  # what `subject` held was put away, indoors or under a counter
DROPPED = FIRST_OF_FOLK + 6  # or let fall


class Phrase(IntEnum):
    """All that anybody says aloud."""

    HELLO = 0
    REPLY = 1
    GOOD_MORNING = 2
    GOOD_EVENING = 3
    THANKS = 4
    FAREWELL = 5
    COME_AND_BUY = 6
    LOOK_OUT = 7
