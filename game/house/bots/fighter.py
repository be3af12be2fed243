"""How a bot fights its way through a house, and gets past the keeper of the exit, with no help."""

import math
from typing import Any

from game.house.bots.bot import Bot
from game.house.bots.footwork import Wish
from game.house.bots.hands import Intent, angle_between
from game.house.bots.routes import bearing
from game.house.bots.senses import Sighting
from game.house.plan.plan import Point
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.masters import STALKING, WINDING_UP
from game.house.rules.skills import CHARGE_FARTHEST, CHARGE_NEAREST

ENGAGING = 1.5  # tiles within which it takes on a walker
BLOCKING_ANGLE = 50  # degrees from the way ahead
STRIKING_GAP = 0.85  # of its reach
FIGHTING_CAUTION = 0.04
MASTER_BERTH = 2.5  # tiles within which it runs past a master
RESERVE = 1.5  # seconds of stamina that it keeps for the exit
TAUNTING_RANGE = 7.5  # tiles from the exit, which it can run while a keeper rushes and staggers
SHOWDOWN = 9.0  # tiles from the exit, by path, at which it starts to reckon with the keeper


class Loner(Bot):
    """Fells the walkers in its way, and hurries past the rest. It draws a charge, and runs by as it misses."""

    def think(self) -> Intent:
        """On to the exit, and through the keeper if there is no other way."""
        keeper = self.keeper()
        if keeper is None:
            return self.advance(self.routes.exit)
        return self.taunt(keeper) or self.dash(self.routes.exit, runs=keeper["phase"] > WINDING_UP)

    def taunt(self, keeper: Any) -> Intent | None:
        """Stand where the keeper will charge, and step out of its lane; None if it cannot be drawn here."""
        senses, place = self.senses, self.senses.place_of(keeper["row"])
        is_ready = (
            keeper["phase"] == STALKING and keeper["phase_ticks"] >= 0 and keeper["quarry"] == PLAYER_ROW
        )
        is_in_range = CHARGE_NEAREST < math.dist(senses.place, place) < CHARGE_FARTHEST
        can_follow_up = self.routes.distance(senses.place, self.routes.exit) < TAUNTING_RANGE
        will_charge = is_ready and is_in_range and can_follow_up and self.routes.is_clear(place, senses.place)
        if keeper["phase"] == WINDING_UP or (will_charge and self.simulation.settings.master_charge):
            return self.hold(senses.place, 0.0)
        return None

    def advance(self, goal: Point) -> Intent:
        """Walk toward a goal, fighting on the way."""
        if any(zombie.is_master and zombie.distance < MASTER_BERTH for zombie in self.senses.zombies):
            return self.dash(goal)
        wish = self.toward(goal)
        ahead = bearing(self.senses.place, wish.place)
        if foe := self.foe(ahead):
            return self.strike(foe.place)
        return Intent(self.step(wish), ahead, self.swing() | (self.sprint() if self.should_hurry() else 0))

    def should_hurry(self) -> bool:
        """Whether a zombie is close, and there is stamina to spare."""
        return self.is_pressed() and self.simulation.stamina > RESERVE

    def hold(self, place: Point, slack: float) -> Intent:
        """Go to a place and stay within `slack` tiles of it, facing whatever comes, or else the way out."""
        senses = self.senses
        if math.dist(senses.place, place) > slack + 1:
            return self.dash(place, runs=False)
        facing = (
            senses.zombies[0].bearing if senses.zombies else self.routes.way(senses.place, self.routes.exit)
        )
        return Intent(self.step(Wish(place, slack)), facing, self.swing())

    def foe(self, ahead: float) -> Sighting | None:
        """The nearest walker that stands in the way `ahead`."""
        for zombie in self.senses.zombies:
            blocks = angle_between(zombie.bearing, ahead) < BLOCKING_ANGLE
            if not zombie.is_master and zombie.distance < ENGAGING and blocks:
                return zombie
        return None

    def strike(self, place: Point) -> Intent:
        """Close with whoever stands at a place, and swing."""
        wish = Wish(place, STRIKING_GAP * self.simulation.settings.reach, FIGHTING_CAUTION)
        return Intent(self.step(wish), bearing(self.senses.place, place), self.swing())

    def keeper(self) -> Any:
        """The skilled master's state, if the player is near the exit; farther counts once it is watched."""
        simulation, routes, settings = self.simulation, self.routes, self.simulation.settings
        if settings.master_charge or settings.master_armour or settings.master_spores:
            left = routes.distance(self.senses.place, routes.exit)
            for master in simulation.masters:
                showdown = SHOWDOWN * (2 if master["quarry"] == PLAYER_ROW else 1)
                if left < showdown and simulation.actors.health[master["row"]] > 0:
                    return master
        return None


class Dodger(Loner):
    """A loner that runs past the walkers as the runner does, and stops only to draw a charge."""

    def advance(self, goal: Point) -> Intent:
        """Weave toward a goal."""
        return self.dash(goal, runs=self.should_hurry())
