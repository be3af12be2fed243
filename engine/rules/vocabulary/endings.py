"""Events that stop the game for a while, or end its level."""

from typing import Literal

from engine.rules.acts import Act
from engine.rules.elements import attribute, register
from engine.rules.parts import Event

Sequel = Literal["next", "cycle", "restart", "end"]


@register
class Freeze(Event):
    """Stops everything for a while, from the end of this tick. Timers stop too."""

    example = '<freeze seconds="1"/>'
    seconds: float = attribute("How long")

    def run(self, act: Act) -> None:
        """Stop the world."""
        act.world.freeze(self.seconds)


class Ending(Event):
    """The first ending of a tick is the one that counts."""

    sequel: Sequel
    pause: float = attribute("Seconds for which everything stands still first", "2")

    def run(self, act: Act) -> None:
        """End the level."""
        if not act.world.ending:
            act.world.ending = self


@register
class Win(Ending):
    """Wins the level."""

    example = '<win then="cycle"/>'
    sequel: Sequel = attribute(
        "`next` ends the game after the last level, where `cycle` goes round to the first", "next", "then"
    )


@register
class Lose(Ending):
    """Loses the level."""

    example = '<lose if="game.lives = 0"/>'
    sequel: Sequel = attribute(
        "`restart` lays the level out again, and leaves the game's properties as they are", "end", "then"
    )
