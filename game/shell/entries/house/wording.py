"""What the menus of Zombie House say. The names of its levels and actions are the game's own."""

from engine.ui.phrasebook import Phrasebook
from game.house import wording as house
from game.house.campaign import LAST_LEVEL

say = Phrasebook(__file__)


def level_title(level: int) -> str:
    """A level's number and name. The endless mode counts its own nights."""
    if level > LAST_LEVEL:
        return say("night", number=level - LAST_LEVEL)
    return say("level", number=level, name=house.level_name(level))


def situation(level: int, life: int, difficulty: str, won: bool = False) -> str:
    """Where a game stands. It keeps its difficulty, whichever is chosen for the next."""
    phrase, difficulty = "resume.won" if won else "resume.life", house.say(f"difficulty.{difficulty}")
    return say(phrase, level=level_title(level), life=life, difficulty=difficulty)
