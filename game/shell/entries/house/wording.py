"""What the menus of Zombie House say. The names of its levels and actions are the game's own."""

from engine.ui.phrasebook import Phrasebook
from game.house.campaign import LAST_LEVEL
from game.house.wording import level_name

say = Phrasebook(__file__)


def level_title(level: int) -> str:
    """A level's number and name. The endless mode counts its own nights."""
    if level > LAST_LEVEL:
        return say("night", number=level - LAST_LEVEL)
    return say("level", number=level, name=level_name(level))
