"""One line of advice when something is first met, or after a death that the loop could have prevented."""

import math
from collections import Counter

from engine.sim.events import NOBODY
from engine.sim.tick import TICKS_PER_SECOND
from game.house.rules import HouseSimulation
from game.house.rules.actors import MASTER, PAST, PLAYER_ROW
from game.house.view.hud.master_bar import skills_of
from game.house.view.hud.notices import Prompt
from game.house.view.hud.surroundings import Surroundings

SHOWN = 7 * TICKS_PER_SECOND
LOOKS_EVERY = 15  # ticks
HORDE, CROWD = 7, 3  # zombies in sight: enough to warn of, and enough to blame for a death
PLATES_WITHIN = 6.0  # metres from the relic
DEATHS_ADVISED = 2  # of each kind


class Hints:
    """It remembers what has been said for as long as the game runs."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self._given: Counter[str] = Counter()
        self._hint: Prompt | None = None
        self._ticks_left = 0

    def begin(self, before: Surroundings | None) -> None:
        """Take in a new life that follows the one of the surroundings `before`, or with None a fresh start."""
        self._ticks_left = 0
        if before and before.slayer != NOBODY:
            kind = self._simulation.actors.kind[before.slayer]
            cause = "self" if kind == PAST else "master" if kind == MASTER else "horde"
            if cause != "horde" or before.zombies >= CROWD:
                self._give(Prompt(f"hint.slain_by_{cause}"), DEATHS_ADVISED)

    def prompt(self, surroundings: Surroundings) -> Prompt | None:
        """The hint to show for one tick, which counts against its time."""
        if not self._ticks_left and self._simulation.life_ticks % LOOKS_EVERY == 0:
            any(self._give(hint, 1) for hint in self._that_apply(surroundings))
        if not self._ticks_left:
            return None
        self._ticks_left -= 1
        return self._hint

    def _give(self, hint: Prompt, most_times: int) -> bool:
        if is_new := self._given[hint.phrase] < most_times:
            self._given[hint.phrase] += 1
            self._hint, self._ticks_left = hint, SHOWN
        return is_new

    def _that_apply(self, surroundings: Surroundings) -> list[Prompt]:
        simulation, relic = self._simulation, self._simulation.relic
        skills = skills_of(simulation.settings) if surroundings.master != NOBODY else ()
        hints = [Prompt(f"hint.{skill}") for skill in skills]
        if surroundings.met_own_blow:
            hints.append(Prompt("hint.slain_by_self"))
        if simulation.level > 1:
            if surroundings.zombies >= HORDE:
                hints.append(Prompt("hint.horde", "give_up"))
            here = simulation.actors.position[PLAYER_ROW].tolist()
            if relic.place and not relic.is_taken and math.dist(here, relic.place) < PLATES_WITHIN:
                is_seen = simulation.seen[int(relic.place[1]), int(relic.place[0])]
                hints += [Prompt("hint.plates", amount=len(relic.plates))] if is_seen else []
        return hints
