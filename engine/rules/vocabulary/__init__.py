"""The built-in elements. Importing this registers them, just as importing a plug-in registers its own."""

from engine.rules.vocabulary import (
    behaviours,
    changes,
    conditions,
    cues,
    endings,
    looks,
    motion,
    stage,
    structure,
)

__all__ = ["behaviours", "changes", "conditions", "cues", "endings", "looks", "motion", "stage", "structure"]
