"""What the window says, in the player's language. The protocol, and so the log, is always English."""

from engine.ui.phrasebook import Phrasebook

say = Phrasebook(__file__)
