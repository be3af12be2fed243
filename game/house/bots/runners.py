"""Three bots that run straight for the exit, to show where running stops being enough."""

from game.house.bots.bot import Bot
from game.house.bots.hands import Intent
from game.house.rules.buttons import ATTACK

HOME_STRAIGHT = 3.0  # tiles for each second of stamina that a runner has left


class Sprinter(Bot):
    """Follows the shortest path whatever stands on it, and runs whenever it has the breath."""

    held = 0

    def think(self) -> Intent:
        """Straight on."""
        way = self.routes.way(self.senses.place, self.routes.exit)
        return Intent(way, way, self.sprint() | self.held)


class Flailer(Sprinter):
    """A sprinter that never lets go of the attack button."""

    held = ATTACK


class Runner(Bot):
    """Swerves round zombies, saves its stamina for passing them, and cuts down those that block it."""

    def think(self) -> Intent:
        """On toward the exit, facing whatever is in the way."""
        senses, goal = self.senses, self.routes.exit
        is_nearly_out = self.routes.distance(senses.place, goal) < HOME_STRAIGHT * self.simulation.stamina
        return self.dash(goal, runs=self.is_pressed() or is_nearly_out)
