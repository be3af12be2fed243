"""Discs that move among solid tiles and one another.

A game's rules set velocities and modes, call `DiscWorld.step` once a tick, and read back what each disc hit.
"""

from engine.physics.modes import FENCED, FIRM, HIT_DISC, HIT_WALL, PASSES, SLIDES, STOPS
from engine.physics.world import DiscWorld

__all__ = ["FENCED", "FIRM", "HIT_DISC", "HIT_WALL", "PASSES", "SLIDES", "STOPS", "DiscWorld"]
