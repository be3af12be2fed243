"""Reads the buttons that act by being pressed, and not by being held."""

import math
from typing import Annotated

import msgspec

from engine.sim.tick import Command
from game.house.rules.buttons import GIVE_UP, MAP

Buttons = Annotated[int, msgspec.Meta(ge=0, lt=2**32)]


class Panel(msgspec.Struct):
    """What the buttons have done so far. It outlasts lives and levels."""

    held: Buttons = 0
    pressed: Buttons = 0  # on the last tick
    stale: Buttons = 0  # held since an earlier life, and so without effect
    map_open: bool = False

    def read(self, command: Command, is_new_life: bool) -> Command:
        """Take in one tick's command, and return it as the player is to obey it."""
        if is_new_life:
            self.stale = self.held & GIVE_UP
        self.pressed, self.held = command.buttons & ~self.held, command.buttons
        self.stale &= self.held
        self.map_open ^= bool(self.pressed & MAP)
        if not math.isfinite(command.forward + command.right + command.turn + command.tilt):
            command = Command(buttons=command.buttons)
        return command._replace(buttons=command.buttons & ~self.stale) if self.stale else command
