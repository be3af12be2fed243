"""Teaches level 1 by play: the controls, then the loop by way of the two plates, then the map and the scent.

What to do next about the plates is read off the state of the house, so the player may do things in any order, and a
jump changes nothing. A lesson that is ignored for long enough gives way to the next.
"""

import math
from collections import Counter

import numpy as np

from engine.sim.tick import TICK
from game.common.motion import shortest_turn
from game.house.plan.plan import Point
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.relic import PLATE_RADIUS
from game.house.view.hud.notices import Prompt
from game.house.view.hud.selves import Selves

CONTROLS = ("look", "move", "run", "attack")
LAST_LESSONS = ("map", "scent", "exit")
ENOUGH = {"look": 40.0, "move": 0.7, "run": 0.3, "attack": 0.1, "map": TICK / 2, "scent": 0.3}
"""The practice that shows a lesson to be learned: degrees of turning, or seconds."""

# In seconds.
PATIENCE = {**dict.fromkeys((*CONTROLS, *LAST_LESSONS, "fight"), 9.0), "exit": 6.0, "wait": math.inf}
LOOP_PATIENCE = 30.0  # with each of the loop's lessons, in each life
CROSSING, LEAST_STAY, TIME_TO_READ = 1.0, 4.0, 7.0  # on a plate, by chance and on purpose; and in a new life
CONTROLS_KNOWN_AFTER = 45.0  # on the level, for a game that is resumed

DETOUR = 1.6  # the way to a plate, against the straight line
LOOP_WITHIN = 16.0  # metres from the relic


class Tutor:
    """It remembers what has been learned for as long as the game runs."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self._practice: dict[str, float] = dict.fromkeys(ENOUGH, 0.0)
        self._ticks_shown: Counter[str] = Counter()
        self._has_fought = False

    def begin(self, selves: Selves) -> None:
        """Take in a new life, or the state after a jump."""
        simulation = self._simulation
        self._heading, self._ticks_on_plate = float(simulation.actors.heading[PLAYER_ROW]), 0
        self._ticks_shown = Counter({lesson: self._ticks_shown[lesson] for lesson in PATIENCE})
        self._held_until = _plates_held_until(simulation, selves) if simulation.level == 1 else []
        if simulation.level_ticks * TICK > CONTROLS_KNOWN_AFTER:
            self._practice |= dict.fromkeys(CONTROLS, math.inf)

    def observe(self) -> None:
        """Follow one tick of level 1."""
        simulation, actors, practice = self._simulation, self._simulation.actors, self._practice
        earlier, self._heading = self._heading, float(actors.heading[PLAYER_ROW])
        practice["look"] += abs(shortest_turn(self._heading - earlier))
        doings = (actors.moving[PLAYER_ROW], actors.running[PLAYER_ROW], actors.attacking[PLAYER_ROW])
        for lesson, is_doing in zip(
            ("move", "run", "attack", "map", "scent"),
            (*doings, simulation.map_open, simulation.scenting),
            strict=True,
        ):
            if is_doing:
                practice[lesson] += TICK
        self._ticks_on_plate = self._ticks_on_plate + 1 if self._plate_underfoot() is not None else 0

    def prompt(self, is_beset: bool) -> Prompt | None:
        """The lesson to show for one tick, which counts against its patience."""
        if is_beset and not self._has_fought:
            self._has_fought = bool(self._simulation.actors.attacking[PLAYER_ROW])
            if self._is_patient("fight"):
                return Prompt("lesson.fight", "attack")
        loop, goal = self._loop_lesson()
        is_under_way = self._ticks_on_plate * TICK > CROSSING or loop in ("other_plate", "wait", "relic")
        for lesson in (loop, *CONTROLS, *LAST_LESSONS) if is_under_way else (*CONTROLS, loop, *LAST_LESSONS):
            is_learned = lesson in ENOUGH and self._practice[lesson] >= ENOUGH[lesson]
            if lesson and not is_learned and self._is_patient(lesson):
                prompt = Prompt(f"lesson.{lesson}", lesson if lesson in ENOUGH or lesson == "give_up" else "")
                return prompt._replace(goal=goal) if goal and lesson == loop else prompt
        return None

    def _is_patient(self, lesson: str) -> bool:
        """Count a tick of a lesson's showing, and say whether it may still be shown."""
        self._ticks_shown[lesson] += 1
        return self._ticks_shown[lesson] * TICK <= PATIENCE.get(lesson, LOOP_PATIENCE)

    def _loop_lesson(self) -> tuple[str, Point | None]:
        """The next step toward the relic, if there is one, and where it leads."""
        simulation, relic = self._simulation, self._simulation.relic
        here = simulation.actors.position[PLAYER_ROW].tolist()
        if relic.place is None or relic.is_taken or math.dist(here, relic.place) > LOOP_WITHIN:
            return "", None
        if relic.is_open:
            return "relic", relic.place
        plates, underfoot = [(x, y) for x, y in relic.plates.tolist()], self._plate_underfoot()
        free = [
            plate
            for plate, until in zip(plates, self._held_until, strict=True)
            if until <= simulation.life_ticks
        ]
        if len(free) <= 1:  # past selves will see to all the others
            wanted = free[0] if free else min(plates, key=lambda plate: math.dist(here, plate))
            return ("wait", None) if wanted == underfoot else ("other_plate", wanted)
        if underfoot not in free:
            return "plate", min(free, key=lambda plate: math.dist(here, plate))
        # This life must last until the next has had time to read its lesson and walk to the other plate.
        furthest = max(math.dist(simulation.plan.spawn, plate) for plate in plates)
        needed = TIME_TO_READ + DETOUR * furthest / max(simulation.settings.player_speed, 1.0)
        has_stayed = self._ticks_on_plate * TICK > LEAST_STAY and simulation.life_ticks * TICK > needed
        return "give_up" if has_stayed else "stay", None

    def _plate_underfoot(self) -> Point | None:
        here = self._simulation.actors.position[PLAYER_ROW].tolist()
        plates = self._simulation.relic.plates.tolist()
        return next(((x, y) for x, y in plates if math.dist(here, (x, y)) <= PLATE_RADIUS), None)


def _plates_held_until(simulation: HouseSimulation, selves: Selves) -> list[int]:
    """For each plate, the tick on which the last past self to end its life on it falls; or 0."""
    distances = np.linalg.norm(selves.routes[:, -1, None] - simulation.relic.plates, axis=2)
    ends = selves.ends[: len(distances), None]
    return np.max(np.where(distances <= PLATE_RADIUS, ends, 0), axis=0, initial=0).tolist()
