"""What the window says, in the player's language. The protocol, and so the log, is always English."""

from engine.ui.phrasebook import Phrasebook
from game.doom.choices import MAPS

say = Phrasebook(__file__)


def map_title(name: str) -> str:
    """A map's name: translated if it is a shipped map's, and otherwise as its file has it."""
    return next((say(f"map.{key}.name") for key in MAPS if name == f"The {key.title()}"), name)
