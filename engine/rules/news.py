"""The kinds of `engine.sim.events.EVENT` that a world reports. `subject` is always an entity's id."""

SPAWNED, REMOVED, MORPHED = 1, 2, 3  # `other` is the index of its type, which after a morph is the new one
TELEPORTED = 4
CUED = 5  # `other` is an index into the definition's cues, and `amount` is that cue's
BEGAN, WON, LOST = 6, 7, 8  # a level. Those laid out with it are not reported one by one
