"""One attempt at a level: life after life until one gets out, and then that one again and again."""

import numpy as np

from engine.sim.events import NOBODY, emit
from engine.sim.tape import Tape
from engine.sim.tick import Command
from game.common.seen import LOOK_TICKS, look_around
from game.house.rules.actors import FIRST_ZOMBIE_ROW, PLAYER_ROW
from game.house.rules.events import LIFE_BEGAN, PLAYBACK_BEGAN, WON
from game.house.rules.level import Level
from game.house.rules.life import VICTORY_PAUSE, Life
from game.house.rules.past_selves import PastSelves
from game.house.rules.result import Result

COMMAND = np.dtype([(name, np.uint32 if name == "buttons" else np.float64) for name in Command._fields])


class Attempt:
    """All that outlasts a death, and the present life."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.past_selves = PastSelves()
        self.seen = np.zeros(level.plan.tiles.shape, np.bool_)
        self.sightings = 0  # looks that have added to `seen`
        self.has_relic = False  # from an earlier life
        self.result: Result | None = None
        self.playing_back = False
        self.commands = Tape("commands", COMMAND)  # of the present life
        self.life = Life(level, self.past_selves, self.has_relic)
        self._look()

    @property
    def playback_ticks(self) -> int:
        """The length of one loop of the playback."""
        return len(self.commands) + VICTORY_PAUSE - 1

    def step(self, command: Command) -> None:
        """Advance by one tick. Its events are in the log of what is then the present life."""
        life = self.life
        if self.result and life.ticks >= self.playback_ticks:
            self.playing_back = True
            self._begin_life()
            emit(self.life.log, PLAYBACK_BEGAN, PLAYER_ROW, NOBODY, 0.0)
        elif self.result:
            has_command = life.ticks < len(self.commands)
            life.play(Command(*self.commands.buffer[life.ticks].item()) if has_command else Command())
        elif life.paused_ticks == 0:
            self._live(command)
        elif life.ending < 1:
            life.play(command)
        else:
            self.past_selves.end_life()
            self.has_relic, self.commands = life.relic.is_taken, Tape("commands", COMMAND)
            self._begin_life()

    def result_with(self, relic: bool, felled: int) -> Result:
        """The result of a win on the last tick that was recorded."""
        level = self.level
        return Result(
            level=level.number,
            difficulty=level.terms.difficulty,
            lives=len(self.past_selves) + 1,
            ticks=len(self.past_selves.moments),
            last_life_ticks=len(self.commands),
            relic=relic,
            has_relic=level.plan.relic is not None,
            felled=felled,
            par_lives=level.settings.par_lives,
            par_time=level.settings.par_time,
        )

    def _live(self, command: Command) -> None:
        """Play a tick for the first time, and keep it for later lives and for the playback."""
        life, commands = self.life, self.commands
        life.play(command)
        index = commands.extend()
        commands.buffer[index] = command
        self.past_selves.record(life.actors)
        if life.ticks % LOOK_TICKS == 0:
            self._look()
        if life.escaped:
            felled = life.actors.health[FIRST_ZOMBIE_ROW : self.level.first_past] <= 0
            self.result = self.result_with(life.relic.is_taken, int(felled.sum()))
            emit(life.log, WON, PLAYER_ROW, NOBODY, 0.0)

    def _begin_life(self) -> None:
        self.life = Life(self.level, self.past_selves, self.has_relic)
        emit(self.life.log, LIFE_BEGAN, PLAYER_ROW, NOBODY, 0.0)

    def _look(self) -> None:
        x, y = self.life.actors.position[PLAYER_ROW].tolist()
        self.sightings += look_around(self.level.see_through, x, y, self.seen)
