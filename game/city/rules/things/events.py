"""What things tell of. `subject` is the thing and `other` its kind."""

from game.city.rules.events import FIRST_OF_THINGS

TAKEN, PUT, THROWN, OPENED, SHUT = range(FIRST_OF_THINGS, FIRST_OF_THINGS + 5)
SWUNG = FIRST_OF_THINGS + 5  # a fist is of kind 0
KNOCKED = FIRST_OF_THINGS + 6  # it bounced or was struck, at `amount` metres a second
BROKE = FIRST_OF_THINGS + 7  # `other` is what it was
CUED = FIRST_OF_THINGS + 8  # `other` indexes the cues of `objects.xml`, such as its bursts
