"""The bit flags that say how a disc behaves, and what it hit."""

SLIDES = 0  # keeps the part of its motion that runs along a wall
STOPS = 1  # stops dead at a wall
PASSES = 2  # takes no part: blocks nobody, and is not moved
FIRM = 4  # neither gives way to other discs nor is given way to; a disc at rest is always firm
FENCED = 8  # finds the world's fences solid

HIT_WALL = 1
HIT_DISC = 2
