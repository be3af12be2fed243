"""What never changes on a level, whatever is done there."""

import functools

import msgspec
import numpy as np

from engine.core.chance import stream
from engine.physics import DiscWorld
from engine.sim.snapshot import Snapshot, pack
from engine.sim.table import joined
from game.house.plan import EXIT, Plan, generate_plan, plan_from_rows
from game.house.rules.actors import KIND_NAMES, PAST, PLAYER, PLAYER_ROW, SETTING_PREFIXES, Actors
from game.house.rules.horde import Horde
from game.house.rules.masters import Ground
from game.house.rules.seen import see_through
from game.house.settings import MAX_LEVEL, Settings, level_settings


class Terms(msgspec.Struct, frozen=True):
    """Which level of which game this is, and the settings that follow from that."""

    seed: int
    number: int
    difficulty: str
    overrides: dict[str, float]
    settings: Settings

    @staticmethod
    def of(seed: int, number: int, difficulty: str, overrides: dict[str, float]) -> "Terms":
        """Work out the settings, or raise `UserError`."""
        as_floats = {name: float(value) for name, value in overrides.items()}
        return Terms(seed, number, difficulty, as_floats, level_settings(number, overrides, difficulty))

    def following(self) -> "Terms":
        """The terms of the next level."""
        return Terms.of(self.seed, min(self.number + 1, MAX_LEVEL), self.difficulty, self.overrides)


class Level:
    """One house with its terms, its starting state, and the tables that the rules work out from them."""

    def __init__(self, terms: Terms, plan: Plan) -> None:
        self.terms, self.plan = terms, plan
        self.number, self.settings = terms.number, terms.settings
        settings = terms.settings
        self.walkable, self.see_through = plan.walkable, see_through(plan)
        self.world = DiscWorld(self.walkable, fences=plan.tiles == EXIT)

        chance = stream(plan.seed, "horde", self.number)
        key = chance.getrandbits(62)  # leaves room to add a row to it
        kinds = np.array([PLAYER, *(KIND_NAMES.index(zombie.kind) for zombie in plan.zombies)], np.uint8)
        positions = np.array([plan.spawn, *((zombie.x, zombie.y) for zombie in plan.zombies)])
        headings = np.array([plan.spawn_heading, *(360 * chance.random() for _ in plan.zombies)])
        health = np.array([getattr(settings, f"{name}_health") for name in SETTING_PREFIXES])
        self.start = Actors.standing(kinds, positions, headings, health[kinds])
        self.first_past = len(kinds)

        self._floor = self.walkable & (plan.tiles != EXIT)
        self.horde = Horde(self._floor, self.start, settings, key)
        self.has_skills = bool(settings.master_charge or settings.master_armour or settings.master_spores)

    @staticmethod
    def of(terms: Terms, map_rows: list[str] | None) -> "Level":
        """In the house that `map_rows` draw, or else in a generated one. It needs no kernel."""
        if map_rows is None:
            return Level(terms, generate_plan(terms.seed, terms.number, terms.settings))
        return Level(terms, plan_from_rows(map_rows, terms.seed))

    @functools.cached_property
    def ground(self) -> Ground:
        """What the masters go by."""
        return Ground.survey(self.plan, self._floor, self.start, self.settings)

    @functools.cached_property
    def parts(self) -> Snapshot:
        """The level's share of every snapshot."""
        return {"terms": pack(self.terms), "plan": pack(self.plan)}

    def starting_actors(self, past_selves: int) -> Actors:
        """A new table of everybody as a life begins, with so many past selves where the player is."""
        past = Actors._make(column[[PLAYER_ROW] * past_selves] for column in self.start)
        past.kind[:] = PAST
        return joined(self.start, past)
