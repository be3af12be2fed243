"""The built-in elements. Importing this registers them, just as importing a plug-in registers its own."""

from engine.rules.vocabulary import behaviours, changes, conditions, looks, motion, structure

__all__ = ["behaviours", "changes", "conditions", "looks", "motion", "structure"]
