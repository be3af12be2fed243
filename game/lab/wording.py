"""The words of the viewer and the lab."""

from engine.ui.phrasebook import Phrasebook

say = Phrasebook(__file__)
