"""What Zombie House says to the player. The phrases are in `words/`, one file for each language."""

from engine.ui.phrasebook import Phrasebook
from game.house.campaign import LAST_LEVEL

say = Phrasebook(__file__)


def level_name(level: int) -> str:
    """The name of a level of the campaign, or of the endless mode that follows it."""
    return say(f"level.{_level_key(level)}.name")


def level_teaser(level: int) -> str:
    """One line on what awaits there."""
    return say(f"level.{_level_key(level)}.teaser")


def level_count(level: int) -> tuple[str, int]:
    """What it is called and its number: the campaign counts levels, and the endless mode its own nights."""
    return (say("status.level"), level) if level <= LAST_LEVEL else (say("status.night"), level - LAST_LEVEL)


def _level_key(level: int) -> str:
    return str(level) if level <= LAST_LEVEL else "endless"
