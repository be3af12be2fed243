"""What all the bots share: when they think, and how they get about."""

import math

from engine.sim.tick import TICKS_PER_SECOND, Command
from game.house.bots.footwork import Wish, choose_step
from game.house.bots.hands import Hands, Intent, angle_between
from game.house.bots.routes import Routes, along, bearing
from game.house.bots.senses import Senses, Sighting
from game.house.plan.plan import Point
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.buttons import ATTACK, NEXT_LEVEL, RUN
from game.house.rules.combat import ARC

THINKING_TICKS = 6
WATCHING_TICKS = 8 * TICKS_PER_SECOND  # of a won level's playback
LOOK_AHEAD = 2.0  # tiles along the way
EARLY_SWING = 0.2  # tiles beyond its reach at which it starts to swing
CLOSE = 1.8  # tiles
DASHING_CAUTION = 0.015
SECOND_WIND = 0.5  # seconds of stamina that it waits for before it runs again


class Bot:
    """An `engine.sim.tick.CommandSource`. A subclass says what to do, in `think`."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self.simulation = simulation
        self.routes = Routes(simulation.plan)
        self.senses = Senses(simulation, self.routes)
        self._hands, self.intent = Hands(), Intent()
        self.step(self.toward(self.routes.exit))  # compiles the kernels now, and not in play
        self.routes.in_sight(self.senses.place, self.routes.exit)
        self.routes.is_clear(self.senses.place, self.routes.exit)

    def command(self) -> Command:
        """What to do on the next tick. It watches a little of a won level's playback, and then goes on."""
        simulation = self.simulation
        if simulation.won:
            has_seen_enough = simulation.life_ticks >= WATCHING_TICKS or simulation.ending > 0
            return Command(buttons=NEXT_LEVEL if simulation.playing_back and has_seen_enough else 0)
        if simulation.ending:
            return Command()
        if simulation.plan is not self.routes.plan:
            self.routes = Routes(simulation.plan)
        if simulation.life_ticks % THINKING_TICKS == 0:
            self.senses = Senses(simulation, self.routes)
            self.intent = self.think()
        return self._hands.carry_out(self.intent, simulation.actors.heading.item(PLAYER_ROW))

    def think(self) -> Intent:
        """What to do for the next tenth of a second, going by `senses`."""
        raise NotImplementedError

    def toward(self, goal: Point) -> Wish:
        """The wish to go a little way along the shortest path."""
        place = self.senses.place
        return Wish(along(place, self.routes.way(place, goal), min(math.dist(place, goal), LOOK_AHEAD)))

    def step(self, wish: Wish) -> float | None:
        """The safest way to get on with a wish, or None to stand."""
        senses = self.senses
        return choose_step(self.routes.walkable, senses.place, wish, senses.hazards(), self.intent.way)

    def dash(self, goal: Point, runs: bool = True) -> Intent:
        """Make for a goal, round whatever can be got round, and swing at the rest."""
        senses, wish = self.senses, self.toward(goal)._replace(caution=DASHING_CAUTION)
        ahead, way = bearing(senses.place, wish.place), self.step(wish)
        close = (zombie.bearing for zombie in senses.zombies if zombie.distance < CLOSE)
        facing = next((toward for toward in close if angle_between(toward, ahead) < ARC / 2), ahead)
        return Intent(ahead if way is None else way, facing, (self.sprint() if runs else 0) | self.swing())

    def is_pressed(self) -> bool:
        """Whether any zombie is close."""
        return any(zombie.distance < CLOSE for zombie in self.senses.zombies)

    def sprint(self) -> int:
        """The run button, unless the player is out of breath."""
        simulation = self.simulation
        return RUN if simulation.actors.running[PLAYER_ROW] or simulation.stamina > SECOND_WIND else 0

    def swing(self) -> int:
        """The attack button, if a blow would land."""
        return ATTACK if any(map(self._can_hit, self.senses.zombies)) else 0

    def _can_hit(self, zombie: Sighting) -> bool:
        is_ahead = angle_between(zombie.bearing, self.senses.heading) < ARC / 2
        return is_ahead and zombie.distance <= self.simulation.settings.reach + EARLY_SWING
