"""One tick of Zombie House, and the loop of lives and levels around it."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.sim.events import EVENT, NOBODY, EventLog, Events, emit
from engine.sim.table import hash_columns
from engine.sim.tick import TICK, Command
from game.house.plan import Plan, generate_plan, plan_from_rows
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.bodies import Bodies
from game.house.rules.combat import fight
from game.house.rules.events import EXHAUSTED, LIFE_BEGAN, WON
from game.house.rules.horde import note_hits
from game.house.rules.level import Level
from game.house.rules.player import Player
from game.house.rules.trace import describe_actors, describe_level
from game.house.settings import MAX_LEVEL, Settings, level_settings

DEATH_PAUSE = 48  # ticks
VICTORY_PAUSE = 120  # ticks
SPARE_EVENTS = 1024  # beyond two for each actor


class HouseSimulation:
    """A game of Zombie House, from one level onward. It is an `engine.sim.tick.Simulation`.

    `overrides` are settings that hold on every level; `map_rows` draw the first level's house. Faults in
    either raise `UserError`. `actors` is a new table in each life.
    """

    def __init__(
        self,
        seed: int,
        level: int = 1,
        overrides: dict[str, float] | None = None,
        map_rows: list[str] | None = None,
    ) -> None:
        self.seed = seed
        self._overrides = dict(overrides or {})
        settings = level_settings(level, self._overrides)
        plan = generate_plan(seed, level, settings) if map_rows is None else plan_from_rows(map_rows, seed)
        self._level = Level(level, plan, settings)
        self._begin_life()
        self._compile_rare_kernels()

    @property
    def plan(self) -> Plan:
        """The house: a new object for each level."""
        return self._level.plan

    @property
    def settings(self) -> Settings:
        """This level's settings."""
        return self._level.settings

    @property
    def level(self) -> int:
        """The level's number, from 1."""
        return self._level.number

    @property
    def life(self) -> int:
        """The life's number on this level, from 1."""
        return len(self._level.past_selves) + 1

    @property
    def stamina(self) -> float:
        """Seconds of running that the player has left."""
        return self._player.stamina

    @property
    def pitch(self) -> float:
        """Degrees that the camera looks up."""
        return self._player.pitch

    @property
    def ending(self) -> float:
        """0 in play. From a death or a win it rises to 1, and then the next life or level begins."""
        return self._paused_ticks / (VICTORY_PAUSE if self.won else DEATH_PAUSE)

    @property
    def finished(self) -> bool:
        """Whether the exit has been reached, and the next level has not yet begun."""
        return self.won

    def next_planner(self) -> Callable[[], Plan]:
        """What makes the next level's house. Another thread may call it early, and spare a tick the work."""
        return functools.partial(_plan_of, self.seed, *self._next_level())

    def step(self, command: Command) -> Events:
        """Advance by one tick. The events are valid until the next step."""
        if self.ending < 1:
            self._play(command)
            return self._log.drain()
        if self.won:
            number, settings = self._next_level()
            self._level = Level(number, self.next_planner()(), settings)
        else:
            self._level.past_selves.end_life()
        self._begin_life()
        emit(self._log, LIFE_BEGAN, PLAYER_ROW, NOBODY, 0.0)
        return self._log.drain()

    def state_hash(self) -> int:
        """A 32-bit hash of all that can affect later ticks."""
        progress = self.level, self.life, self.life_ticks, self._paused_ticks, self.won
        player = self.stamina, self.pitch, self._player.needs_new_press
        numbers = np.array((*progress, *player, self._level.past_selves.checksum()), np.float64)
        return hash_columns(numbers, *self.actors, self._bodies.hits)

    def trace_header(self) -> dict[str, Any]:
        """The present level's plan, settings and starting state."""
        return describe_level(self._level)

    def trace_state(self) -> dict[str, Any]:
        """The life, whether it is won, and every actor."""
        return {"life": self.life, "won": self.won, "actors": describe_actors(self.actors, self.stamina)}

    def _begin_life(self) -> None:
        self.actors = self._level.starting_actors()
        self.life_ticks = 0
        self.won = False
        self._paused_ticks = 0
        self._bodies = Bodies.at_rest(self.actors.kind, self.settings)
        self._log = EventLog.with_room_for(2 * len(self.actors.kind) + SPARE_EVENTS, EVENT)
        self._player = Player(self.actors, self._bodies, self.settings, self._log)

    def _play(self, command: Command) -> None:
        """Zombies decide on what the last tick left; then everybody moves; then blows land."""
        level, actors, bodies, log = self._level, self.actors, self._bodies, self._log
        is_playing = self._paused_ticks == 0
        self.life_ticks += 1

        level.horde.think(self.life_ticks, actors, bodies, log)
        if is_playing:
            self._player.obey(command)
        elif self.won:
            self._player.obey(Command())

        level.past_selves.replay(self.life_ticks, actors, bodies, log)
        hits = level.world.step(actors.position, bodies.velocity, actors.radius, TICK, bodies.mode)
        note_hits(actors, bodies, hits, log)

        if is_playing and self._is_at_exit():
            self.won = True
            bodies.damage[:] = 0  # nobody can fall once the level is over
            emit(log, WON, PLAYER_ROW, NOBODY, 0.0)
        fight(actors, bodies, len(level.start.kind), level.walkable, level.settings.reach, log)

        if is_playing:
            level.past_selves.record(actors)
        if self.won or actors.health[PLAYER_ROW] <= 0:
            self._paused_ticks += 1

    def _is_at_exit(self) -> bool:
        x, y = self.actors.position[PLAYER_ROW].tolist()
        return (int(x), int(y)) == self.plan.exit

    def _next_level(self) -> tuple[int, Settings]:
        number = min(self.level + 1, MAX_LEVEL)
        return number, level_settings(number, self._overrides)

    def _compile_rare_kernels(self) -> None:
        """Run, on throwaway tables, the kernels that a first tick would not reach."""
        actors, log = self._level.starting_actors(), EventLog.with_room_for(0, EVENT)
        self._level.horde.decide(
            1, np.empty(0, np.int64), actors, Bodies.at_rest(actors.kind, self.settings), log
        )
        emit(log, EXHAUSTED, PLAYER_ROW, NOBODY, 0.0)


_plan_of = functools.lru_cache(maxsize=1)(generate_plan)
