"""What is said of playing together. The phrases are in `words/`, one file for each language."""

from engine.ui.phrasebook import Phrasebook

say = Phrasebook(__file__)
