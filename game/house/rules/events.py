"""The kinds of event that a tick of Zombie House reports. `subject` and `other` are actor rows."""

HURT = 1  # `other` took `amount` points from `subject`; sent on every tick of an attack
FELL = 2  # `subject` ran out of health, or is a past self whose time is up
BUMPED = 3  # the zombie `subject` met a wall that it was not pushing on the tick before
SCENTED = 4  # the zombie `subject` started to hunt
LIFE_BEGAN = 5  # every row was reset, for a new life or a new level: snap, do not interpolate
WON = 6  # the player reached the exit
EXHAUSTED = 7  # the player ran out of stamina
