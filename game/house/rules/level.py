"""What every life on a level shares."""

import numpy as np

from engine.core.chance import stream
from engine.physics import DiscWorld
from engine.sim.table import joined
from game.house.plan import EXIT, Plan
from game.house.rules.actors import KIND_NAMES, PAST, PLAYER, PLAYER_ROW, SETTING_PREFIXES, Actors
from game.house.rules.horde import Horde
from game.house.rules.past_selves import PastSelves
from game.house.settings import Settings


class Level:
    """One house with its settings, its starting state and the lives spent in it so far."""

    def __init__(self, number: int, plan: Plan, settings: Settings) -> None:
        self.number, self.plan, self.settings = number, plan, settings
        self.walkable = plan.walkable
        self.world = DiscWorld(self.walkable, fences=plan.tiles == EXIT)
        self.past_selves = PastSelves()

        chance = stream(plan.seed, "horde", number)
        key = chance.getrandbits(62)  # leaves room to add a row to it
        kinds = np.array([PLAYER, *(KIND_NAMES.index(zombie.kind) for zombie in plan.zombies)], np.uint8)
        positions = np.array([plan.spawn, *((zombie.x, zombie.y) for zombie in plan.zombies)])
        headings = np.array([plan.spawn_heading, *(360 * chance.random() for _ in plan.zombies)])
        health = np.array([getattr(settings, f"{name}_health") for name in SETTING_PREFIXES])
        self.start = Actors.standing(kinds, positions, headings, health[kinds])
        self.horde = Horde(self.walkable & (plan.tiles != EXIT), self.start, settings, key)

    def starting_actors(self) -> Actors:
        """A new table of everybody as a life begins, with the past selves where the player is."""
        past = Actors._make(column[[PLAYER_ROW] * len(self.past_selves)] for column in self.start)
        past.kind[:] = PAST
        return joined(self.start, past)
