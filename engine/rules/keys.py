"""The keys that a definition can name, and their bits in `Command.buttons`."""

from typing import Literal, get_args

KeyName = Literal["left", "right", "up", "down", "space"]
BUTTONS: dict[str, int] = {name: 1 << bit for bit, name in enumerate(get_args(KeyName))}
RESTART, AGAIN = 1 << 8, 1 << 9  # for menus: this level as it began; a new game
