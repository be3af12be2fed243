"""What a player can choose and command. The command line and the launcher read this, so it imports nothing heavy."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Literal, get_args

BotName = Literal["hunter", "random", "none"]
BOTS: tuple[BotName, ...] = get_args(BotName)
MAPS = {name: Path(__file__).with_name("maps") / f"{name}.txt" for name in ("cellars", "crypt", "warren")}
HEADER = re.compile(r"\s*(name|win)(?![a-z])\s*[:=]?\s*", re.IGNORECASE)  # as far as its value


class Order(StrEnum):
    """The commands, as the protocol spells them."""

    NORTH = "MOVE N"
    SOUTH = "MOVE S"
    WEST = "MOVE W"
    EAST = "MOVE E"
    PICKUP = "PICKUP"
    LOOK = "LOOK"
    GOLD = "GOLD"
    HELLO = "HELLO"
    QUIT = "QUIT"

    @property
    def action(self) -> str:
        """Its name among the key bindings, where `look` alone means the mouse."""
        return "look_around" if self == Order.LOOK else self.name.lower()


WAYS = {Order.NORTH: (0, -1), Order.SOUTH: (0, 1), Order.WEST: (-1, 0), Order.EAST: (1, 0)}
"""The step that each move takes: along a row, and down the rows."""

SIGHT = 2  # tiles each way that the player and the bot see, through walls too
