"""What Hilly Dungeon says to the player. The phrases are in `words/`, one file for each language."""

from engine.ui.phrasebook import Phrasebook
from game.crawl.launch import SHIPPED

say = Phrasebook(__file__)


def dungeon_title(name: str) -> str:
    """What a shipped dungeon is called, or else the game."""
    return say(f"dungeon.{name}.name") if name in SHIPPED else say("title")
