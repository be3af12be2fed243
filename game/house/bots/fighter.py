"""How a bot fights its way through a house, and gets past the keeper of the exit, with no help."""

import math
from typing import Any

from game.house.bots.bot import Bot
from game.house.bots.footwork import Wish
from game.house.bots.hands import Intent, angle_between
from game.house.bots.routes import bearing
from game.house.bots.senses import Sighting
from game.house.plan.plan import Point
from game.house.rules.masters import WINDING_UP

ENGAGING = 1.5  # tiles within which it takes on a walker
BLOCKING_ANGLE = 70  # degrees from the way ahead
STRIKING_GAP = 0.85  # of its reach
FIGHTING_CAUTION = 0.04
MASTER_BERTH = 2.5  # tiles within which it runs past a master
SHOWDOWN = 9.0  # tiles from the exit, by path, at which it starts to reckon with the keeper


class Loner(Bot):
    """Fells the walkers in its way, from the side where it can. It draws a charge, and runs by as it misses."""

    def think(self) -> Intent:
        """On to the exit, and through the keeper if there is no other way."""
        keeper = self.keeper()
        if keeper is None:
            return self.advance(self.routes.exit)
        if keeper["phase"] > WINDING_UP or not self.simulation.settings.master_charge:
            return self.dash(self.routes.exit)
        return self.hold(self.routes.lure, slack=0.5)

    def advance(self, goal: Point) -> Intent:
        """Walk toward a goal, fighting on the way."""
        if any(zombie.is_master and zombie.distance < MASTER_BERTH for zombie in self.senses.zombies):
            return self.dash(goal)
        wish = self.toward(goal)
        ahead = bearing(self.senses.place, wish.place)
        if foe := self.foe(ahead):
            return self.strike(foe.place)
        return Intent(self.step(wish), ahead, self.swing())

    def hold(self, place: Point, slack: float) -> Intent:
        """Go to a place and stay within `slack` tiles of it, facing whatever comes, or else the exit."""
        senses = self.senses
        if math.dist(senses.place, place) > slack + 1:
            return self.dash(place, runs=False)
        watched = senses.zombies[0].place if senses.zombies else self.routes.exit
        return Intent(self.step(Wish(place, slack)), bearing(senses.place, watched), self.swing())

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
        """The state of the skilled master that keeps the exit, once the player is near it; or else None."""
        simulation, routes, settings = self.simulation, self.routes, self.simulation.settings
        is_skilled = settings.master_charge or settings.master_armour or settings.master_spores
        if is_skilled and routes.distance(self.senses.place, routes.exit) < SHOWDOWN:
            for master in simulation.masters:
                if simulation.actors.health[master["row"]] > 0:
                    return master
        return None
