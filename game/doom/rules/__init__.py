"""The one set of rules behind the terminal and the window. It needs no kernel, so it answers at once.

`Map` holds a file's tiles and the gold needed, `GameLogic` applies commands, `Human` turns typed lines into
commands, and `Bot` chooses the bot's moves.
"""

from game.doom.rules.bot import Bot
from game.doom.rules.human import Human
from game.doom.rules.logic import Ending, GameLogic
from game.doom.rules.map import Map

__all__ = ["Bot", "Ending", "GameLogic", "Human", "Map"]
