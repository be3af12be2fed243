"""Turns what a bot means to do into commands, as hands on a mouse and a stick would."""

import math
from typing import NamedTuple

from engine.core.formulas import short_turn
from engine.sim.tick import TICK, Command
from game.house.rules.buttons import RUN

FASTEST_TURN = 240 * TICK  # degrees a tick
TURN_EASING = 0.12  # the share of the angle left that a tick takes
TURN_RESPONSE = 0.3  # the share of a change in turning speed that a tick makes


class Intent(NamedTuple):
    """What to do until the next thought. Both angles are headings."""

    way: float | None = None  # None stands still
    facing: float | None = None  # None stops turning
    buttons: int = 0


class Hands:
    """They move at once in any direction, but turn gently."""

    def __init__(self) -> None:
        self._turn = 0.0

    def carry_out(self, intent: Intent, heading: float) -> Command:
        """One tick's command, for a player who now faces `heading`."""
        way, facing, buttons = intent
        left = 0.0 if facing is None else short_turn(facing - heading)
        wanted = min(max(left * TURN_EASING, -FASTEST_TURN), FASTEST_TURN)
        turn = self._turn = self._turn + (wanted - self._turn) * TURN_RESPONSE
        if way is None:
            return Command(turn=turn, buttons=buttons & ~RUN)  # let go, so that the next run is a new press
        off = math.radians(way - heading - turn)
        return Command(math.cos(off), -math.sin(off), turn, 0.0, buttons)


def angle_between(first: float, second: float) -> float:
    """Degrees between two headings, the short way round."""
    return abs(short_turn(first - second))
