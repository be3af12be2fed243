"""What the menus of both dungeon games say."""

from engine.ui.phrasebook import Phrasebook

say = Phrasebook(__file__)
