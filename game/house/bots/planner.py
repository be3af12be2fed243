"""The bot that plans with its past lives."""

import math
from typing import Any, NamedTuple

from engine.sim.events import NOBODY
from engine.sim.tick import TICKS_PER_SECOND
from game.house.bots.fighter import Loner
from game.house.bots.hands import Intent
from game.house.plan.plan import Point
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.buttons import GIVE_UP
from game.house.rules.masters import WINDING_UP
from game.house.rules.skills import LOYALTY

FOLLOWING_GAP = 1.5  # tiles behind the last self
DAWDLING = 0.6  # tiles more before it sets off again, so that it does not walk in fits and starts
JOINING_TICKS = 3 * TICKS_PER_SECOND  # before a leader falls, its follower comes up to fight beside it
WOUNDED = 0.25  # of full health
CROWD = 3  # zombies in sight
BAIT_TICKS, DECOY_TICKS = 8 * TICKS_PER_SECOND, 14 * TICKS_PER_SECOND
BAIT_RANGE = 3.0, 6.0  # tiles from where it turns aside
CLEAR_OF_THE_DOOR = 1.8  # tiles between a keeper and the exit that let a self by
PASSING_GAP = 1.2  # tiles between a keeper and a self that slips by


class Post(NamedTuple):
    """Where a self spends the rest of its life, for the sake of the next."""

    place: Point
    slack: float  # tiles that it may stray to keep out of harm
    since: int  # the tick of its life on which it turned aside
    until: int  # and the one on which it gives up


class Planner(Loner):
    """Follows its last life over the ground that it cleared, and goes on from where that one stopped.

    Wounded before a crowd, it turns aside as bait. Stopped by the keeper, it becomes a decoy, which draws the
    keeper from the door for the next life. Either gives up when it has held them long enough.
    """

    def __init__(self, simulation: HouseSimulation) -> None:
        super().__init__(simulation)
        self.posts: dict[int, Post] = {}  # by life

    def think(self) -> Intent:
        """Take any opening at the exit; or else keep this life's post, or follow, or lead."""
        simulation = self.simulation
        if simulation.life == 1 and simulation.life_ticks == 0:
            self.posts.clear()
        keeper = self.keeper() if self.goal() == self.routes.exit else None
        if keeper is not None and self._is_distracted(keeper):
            return self.dash(self.routes.exit)
        if keeper is not None and (taunt := self.taunt(keeper)):
            return taunt
        if post := self.posts.get(simulation.life):
            if simulation.life_ticks >= post.until:
                return Intent(buttons=GIVE_UP | self.swing())
            return self.hold(post.place, post.slack)
        if keeper is not None and (decoy := self._decoy()) is not None:
            return self._wait_behind(decoy, keeper)
        if self.has_leader():
            return self._follow()
        if keeper is not None:
            return self.take_post(self.routes.lure, 0.5, DECOY_TICKS)
        return self.lead()

    def goal(self) -> Point:
        """Where this life is going."""
        return self.routes.exit

    def lead(self) -> Intent:
        """Go on where no past self has cleared the way."""
        if self.senses.health < WOUNDED and len(self.senses.zombies) >= CROWD:
            return self.take_post(self._bait_place(), 1.5, BAIT_TICKS)
        return self.advance(self.goal())

    def take_post(self, place: Point, slack: float, ticks: int) -> Intent:
        """Spend the rest of this life at a place."""
        now = self.simulation.life_ticks
        self.posts[self.simulation.life] = Post(place, slack, now, now + ticks)
        return self.hold(place, slack)

    def standing_posts(self) -> dict[int, Post]:
        """The posts of the past selves that have not yet fallen, by their rows."""
        simulation = self.simulation
        rows = {
            simulation.first_past + life - 1: post
            for life, post in self.posts.items()
            if life < simulation.life
        }
        return {row: post for row, post in rows.items() if simulation.actors.health[row] > 0}

    def has_leader(self) -> bool:
        """Whether the last life is still making its way, and has not turned aside or nearly fallen."""
        simulation = self.simulation
        if simulation.life == 1:
            return False
        post = self.posts.get(simulation.life - 1)
        parting = post.since if post else simulation.past_selves.falls_at[-1] - JOINING_TICKS
        return bool(simulation.life_ticks < parting)

    def _follow(self) -> Intent:
        """Keep a few steps behind the last life."""
        place, goal, leader = self.senses.place, self.goal(), self.senses.place_of(-1)
        is_behind = self.routes.distance(place, goal) > self.routes.distance(leader, goal)
        gap = FOLLOWING_GAP + (DAWDLING if self.intent.way is None else 0)
        if is_behind and math.dist(place, leader) > gap:
            return self.advance(goal)
        return self.hold(place, 0.0)

    def _decoy(self) -> Point | None:
        """Where a past self is that lures the keeper, or is on its way to."""
        rows = (row for row, post in self.standing_posts().items() if post.place == self.routes.lure)
        return next(map(self.senses.place_of, rows), None)

    def _wait_behind(self, decoy: Point, keeper: Any) -> Intent:
        """Come nearly as close as the decoy is, but back out of sight rather than draw the keeper's eye."""
        place, keeper_place = self.senses.place, self.senses.place_of(keeper["row"])
        if keeper["quarry"] == PLAYER_ROW:
            return self.dash(self.routes.plan.spawn, runs=False)
        lead = math.dist(place, keeper_place) - math.dist(decoy, keeper_place)
        if keeper["quarry"] != NOBODY and lead > LOYALTY:
            return self.advance(self.routes.exit)
        return self.hold(place, 0.0)

    def _is_distracted(self, keeper: Any) -> bool:
        """Whether it has charged, or is out of the doorway and so near a past self that it sees no other."""
        if keeper["phase"] > WINDING_UP:
            return True
        if keeper["quarry"] < self.simulation.first_past:
            return False
        senses = self.senses
        place = senses.place_of(keeper["row"])
        is_absorbed = math.dist(place, senses.place_of(keeper["quarry"])) < LOYALTY + PASSING_GAP
        return is_absorbed and math.dist(place, self.routes.exit) > CLEAR_OF_THE_DOOR

    def _bait_place(self) -> Point:
        """Well off the way ahead, and away from the crowd."""
        senses, goal = self.senses, self.goal()

        def worth(place: Point) -> float:
            nearest = min(math.dist(place, zombie.place) for zombie in senses.zombies)
            return self.routes.detour(place, goal) + nearest

        return max(self.routes.places_near(senses.place, *BAIT_RANGE), key=worth, default=senses.place)
