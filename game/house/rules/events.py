"""The kinds of event that a tick of Zombie House reports. `subject` and `other` are actor rows."""

HURT = 1  # `other` took `amount` points from `subject`; sent on every tick of an attack
FELL = 2  # `subject` ran out of health, or is a past self whose time is up
BUMPED = 3  # the zombie `subject` met a wall that it was not pushing on the tick before
SCENTED = 4  # the zombie `subject` started to hunt
LIFE_BEGAN = 5  # every row was reset, for a new life or a new level: snap, do not interpolate
WON = 6  # the player reached the exit
EXHAUSTED = 7  # the player ran out of stamina
GAVE_UP = 8  # the player ended its life on purpose; it comes with a FELL
WOUND_UP = 9  # the master `subject` began to wind up a charge at the self `other`
CHARGED = 10  # the master `subject` began its rush
RAMMED = 11  # the rush of the master `other` struck the player; it comes with a HURT
STAGGERED = 12  # the rush of the master `subject` ended
DEFLECTED = 13  # the armour of the master `subject` turned a blow from `other`; sent on every tick of it
SPORED = 14  # the master `subject` let out a cloud
PLATE_PRESSED = 15  # the self `subject` stepped on the plate whose index is `amount`
PLATE_RELEASED = 16  # the self `subject` left the plate whose index is `amount`, or fell on it
CASE_OPENED = 17  # every plate is pressed at once
RELIC_TAKEN = 18
PLAYBACK_BEGAN = 19  # the winning life starts over; it comes with a LIFE_BEGAN, and no second WON follows
