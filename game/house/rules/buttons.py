"""The bits of `Command.buttons` in Zombie House."""

RUN = 1
ATTACK = 2
GIVE_UP = 4  # held for half a second, it ends the present life
MAP = 8  # each press opens or closes the map
SCENT = 16  # shows, while held, how far the selves can be smelled
NEXT_LEVEL = 32  # leaves a level that is won
RESTART_LEVEL = 64  # the same house again, as if for the first time
