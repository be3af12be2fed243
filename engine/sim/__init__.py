"""The fixed tick: commands go in, a game's state changes, events come out."""
