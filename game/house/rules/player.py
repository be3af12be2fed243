"""Turns the player's commands into turning, walking, running and attacking."""

import math

from engine.sim.events import NOBODY, EventLog, emit
from engine.sim.tick import TICK, Command
from game.house.rules.actors import PLAYER_ROW, Actors
from game.house.rules.bodies import Bodies
from game.house.rules.buttons import ATTACK, GIVE_UP, RUN
from game.house.rules.events import EXHAUSTED
from game.house.rules.headings import direction_of, wrapped
from game.house.settings import Settings

RUN_FACTOR = 2
GIVE_UP_TICKS = 30
LOWEST_PITCH, HIGHEST_PITCH = -60.0, 45.0  # degrees
SPENT = 1e-9  # stamina this low is rounding error, and must not buy another tick


class Player:
    """The present self, for one life."""

    def __init__(self, actors: Actors, bodies: Bodies, settings: Settings, log: EventLog) -> None:
        self.stamina = settings.player_stamina
        self.pitch = 0.0
        self.needs_new_press = False  # a run has stopped, and the run button is still down
        self.giving_up_ticks = 0  # for which that button has been held
        self._actors, self._bodies, self._settings, self._log = actors, bodies, settings, log

    def obey(self, command: Command) -> None:
        """Act for one tick. Speed is full if (forward, right) is 1 long or more, as it is from keys."""
        actors = self._actors
        heading = actors.heading[PLAYER_ROW] = wrapped(actors.heading[PLAYER_ROW] + command.turn)
        self.pitch = min(max(self.pitch + command.tilt, LOWEST_PITCH), HIGHEST_PITCH)

        moving = bool(command.forward or command.right)
        running = self._run(bool(command.buttons & RUN), moving)
        speed = self._settings.player_speed * (RUN_FACTOR if running else 1)
        speed *= min(math.hypot(command.forward, command.right), 1.0)
        dx, dy = direction_of(heading - math.degrees(math.atan2(command.right, command.forward)))
        self._bodies.velocity[PLAYER_ROW] = dx * speed, dy * speed
        actors.moving[PLAYER_ROW], actors.running[PLAYER_ROW] = moving, running
        actors.attacking[PLAYER_ROW] = bool(command.buttons & ATTACK)
        self.giving_up_ticks = self.giving_up_ticks + 1 if command.buttons & GIVE_UP else 0

    def _run(self, pressed: bool, moving: bool) -> bool:
        """Spend or regain a tick's stamina, and say whether this tick is run."""
        running = pressed and moving and self.stamina > 0 and not self.needs_new_press
        just_stopped = bool(self._actors.running[PLAYER_ROW]) and not running
        self.needs_new_press = pressed and (self.needs_new_press or just_stopped)
        if not running:
            regained = self._settings.player_regen * TICK
            self.stamina = min(self.stamina + regained, self._settings.player_stamina)
        elif self.stamina - TICK > SPENT:
            self.stamina -= TICK
        else:
            self.stamina = 0.0
            emit(self._log, EXHAUSTED, PLAYER_ROW, NOBODY, 0.0)
        return running
