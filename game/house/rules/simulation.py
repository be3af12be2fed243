"""Zombie House as the engine steps it and the view reads it: one level after another."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.core.arrays import Array, Bools, Floats
from engine.sim.events import NOBODY, Events, emit
from engine.sim.snapshot import Snapshot
from engine.sim.table import hash_columns
from engine.sim.tick import Command
from game.house.plan import Plan, generate_plan
from game.house.rules.actors import PLAYER_ROW, Actors
from game.house.rules.attempt import Attempt
from game.house.rules.buttons import GIVE_UP, MAP, NEXT_LEVEL, RESTART_LEVEL, SCENT
from game.house.rules.events import LIFE_BEGAN
from game.house.rules.level import Level, Terms
from game.house.rules.panel import Panel
from game.house.rules.past_selves import PastSelves
from game.house.rules.player import GIVE_UP_TICKS
from game.house.rules.rehearsal import rehearse
from game.house.rules.relic import Relic
from game.house.rules.result import Result
from game.house.rules.saving import restored, snapshot_of
from game.house.rules.smell import standing_selves
from game.house.rules.trace import describe_actors, describe_level
from game.house.settings import Settings


class HouseSimulation:
    """A game of Zombie House, from one level onward. It is an `engine.sim.tick.Simulation`.

    `overrides` are settings that hold on every level; `map_rows` draw the first level's house. Faults in
    either raise `UserError`. Its tables are new in each life and after a restore, so do not keep them.
    """

    def __init__(
        self,
        seed: int,
        level: int = 1,
        overrides: dict[str, float] | None = None,
        map_rows: list[str] | None = None,
        difficulty: str = "normal",
    ) -> None:
        terms = Terms.of(seed, level, difficulty, overrides or {})
        self._attempt, self._panel = Attempt(Level.of(terms, map_rows)), Panel()
        self._earlier_sightings = 0
        rehearse(self._attempt.level)

    @property
    def seed(self) -> int:
        """What every house of this game is generated from."""
        return self._attempt.level.terms.seed

    @property
    def difficulty(self) -> str:
        """One of "easy", "normal" and "hard"."""
        return self._attempt.level.terms.difficulty

    @property
    def level(self) -> int:
        """The level's number, from 1."""
        return self._attempt.level.number

    @property
    def plan(self) -> Plan:
        """The house: a new object only when it is another house."""
        return self._attempt.level.plan

    @property
    def settings(self) -> Settings:
        """This level's settings."""
        return self._attempt.level.settings

    @property
    def first_past(self) -> int:
        """The row of `actors` at which the past selves begin."""
        return self._attempt.level.first_past

    @property
    def past_selves(self) -> PastSelves:
        """Where each earlier life goes, and when it swings and falls."""
        return self._attempt.past_selves

    @property
    def life(self) -> int:
        """The life's number on this level, from 1."""
        return len(self._attempt.past_selves) + 1

    @property
    def life_ticks(self) -> int:
        """Ticks since this life, or this loop of the playback, began."""
        return self._attempt.life.ticks

    @property
    def level_ticks(self) -> int:
        """Ticks played over all lives, which count against the par. Pauses and the playback add none."""
        return len(self._attempt.past_selves.moments)

    @property
    def actors(self) -> Actors:
        """Everybody in the house."""
        return self._attempt.life.actors

    @property
    def masters(self) -> Array:
        """A `MASTER_STATE` for each master."""
        return self._attempt.life.masters

    @property
    def relic(self) -> Relic:
        """The plates and the case."""
        return self._attempt.life.relic

    @property
    def stamina(self) -> float:
        """Seconds of running that the player has left."""
        return self._attempt.life.player.stamina

    @property
    def pitch(self) -> float:
        """Degrees that the camera looks up."""
        return self._attempt.life.player.pitch

    @property
    def giving_up(self) -> float:
        """Rises from 0 while that button is held. At 1 the player falls, and it stays so until the next life."""
        life = self._attempt.life
        progress = life.player.giving_up_ticks / GIVE_UP_TICKS
        return progress if progress == 1 or life.paused_ticks == 0 else 0.0

    @property
    def map_open(self) -> bool:
        """Whether the player has the map out. Play goes on."""
        return self._panel.map_open

    @property
    def scenting(self) -> bool:
        """Whether the player asks to see the `scent`."""
        return bool(self._panel.held & SCENT)

    @property
    def seen(self) -> Bools:
        """The tiles `[y, x]` that any life on this level has had in sight, with the walls around them."""
        return self._attempt.seen

    @property
    def seen_version(self) -> int:
        """A number that grows whenever `seen` may have changed."""
        return self._earlier_sightings + self._attempt.sightings

    @property
    def ending(self) -> float:
        """0 in play. From a death or an escape it rises to 1, and then the next life or the playback begins."""
        return self._attempt.life.ending

    @property
    def result(self) -> Result | None:
        """How the level was won, from the tick that the exit is reached until the level is left."""
        return self._attempt.result

    @property
    def won(self) -> bool:
        """Whether there is a `result`."""
        return self._attempt.result is not None

    finished = won

    @property
    def playing_back(self) -> bool:
        """Whether the winning life is being lived again, with all the others. It loops until the level is left."""
        return self._attempt.playing_back

    @property
    def playback_progress(self) -> float:
        """0 to 1 through each loop of the playback."""
        return self.life_ticks / self._attempt.playback_ticks if self.playing_back else 0.0

    def scent(self) -> Floats:
        """A new `float32[y, x]`: 1 at a self, fainter by path, and 0 where a zombie would smell nobody."""
        noses = self._attempt.level.horde.noses
        return noses.scent(standing_selves(self.actors), self.masters, self.settings.zombie_smell)

    def next_planner(self) -> Callable[[], Plan]:
        """What makes the next level's house. Another thread may call it early, and spare a tick the work."""
        terms = self._attempt.level.terms.following()
        return functools.partial(_plan_of, terms.seed, terms.number, terms.settings)

    def step(self, command: Command) -> Events:
        """Advance by one tick. The events are valid until the next step."""
        attempt, panel = self._attempt, self._panel
        command = panel.read(command, is_new_life=attempt.life.ticks == 0)
        if panel.pressed & RESTART_LEVEL:
            self._begin(attempt.level)
        elif attempt.result and command.buttons & NEXT_LEVEL:
            self._begin(Level(attempt.level.terms.following(), self.next_planner()()))
        else:
            attempt.step(command)
            if attempt.life.escaped and attempt.life.paused_ticks == 1:
                panel.map_open = False
        return self._attempt.life.log.drain()

    def state_hash(self) -> int:
        """A 32-bit hash of all that can affect later ticks."""
        attempt, life, panel = self._attempt, self._attempt.life, self._panel
        numbers = (
            *(self.level, self.life, self.won, attempt.playing_back, attempt.past_selves.moments.checksum()),
            *(life.ticks, life.paused_ticks, life.relic.is_open, life.relic.is_taken),
            *(self.stamina, self.pitch, life.player.needs_new_press, life.player.giving_up_ticks),
            *(panel.held & (MAP | RESTART_LEVEL), panel.stale & GIVE_UP, panel.map_open),
        )
        masters = life.masters.view(np.uint8)
        return hash_columns(np.array(numbers, np.float64), *life.actors, life.bodies.hits, masters)

    def snapshot(self) -> Snapshot:
        """The whole state, with the house and the settings."""
        return snapshot_of(self._attempt, self._panel)

    def restore(self, snapshot: Snapshot) -> None:
        """Become the game of a snapshot, whatever its seed and level, or raise `ValueError` and stay as is."""
        attempt, self._panel = restored(snapshot, self._attempt.level)
        self._take(attempt)

    def trace_header(self) -> dict[str, Any]:
        """The present level's plan, settings and starting state."""
        return describe_level(self._attempt.level)

    def trace_state(self) -> dict[str, Any]:
        """The life, whether it is won, and every actor."""
        return {"life": self.life, "won": self.won, "actors": describe_actors(self.actors, self.stamina)}

    def _begin(self, level: Level) -> None:
        self._take(Attempt(level))
        self._panel.map_open = False
        emit(self._attempt.life.log, LIFE_BEGAN, PLAYER_ROW, NOBODY, 0.0)

    def _take(self, attempt: Attempt) -> None:
        self._earlier_sightings, self._attempt = self.seen_version + 1, attempt


_plan_of = functools.lru_cache(maxsize=1)(generate_plan)
