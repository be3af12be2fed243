"""Keeps the scenery of the house that is being played, and gets the next ready in good time."""

import math

from engine.core.errand import Errand
from engine.scene.scenery import Scenery
from game.house.plan import Plan
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.view.scenery import dress

PREPARES_WITHIN = 10.0  # metres from the exit


class Stagehand:
    """The next house is dressed on another thread, from the time that the player nears the exit."""

    def __init__(self, simulation: HouseSimulation, detailed: bool) -> None:
        self._simulation, self._detailed = simulation, detailed
        self._plan, self.scenery = self._dressed(simulation.plan)
        self._next: Errand[tuple[Plan, Scenery]] | None = None

    def upcoming(self) -> Scenery | None:
        """The next level's scenery, once it is ready. Asking is what starts the work."""
        simulation = self._simulation
        if self._next is None:
            to_exit = math.dist(simulation.actors.position[PLAYER_ROW].tolist(), self._plan.exit)
            if to_exit < PREPARES_WITHIN or simulation.won:
                next_plan = simulation.next_planner()
                self._next = Errand(lambda: self._dressed(next_plan()))
        return self._next.result()[1] if self._next and self._next.is_done() else None

    def observe(self) -> None:
        """Follow one tick or jump. A jump may bring any house, which is then dressed at once."""
        simulation = self._simulation
        if simulation.plan is not self._plan:
            ready, self._next = self._next and self._next.result(), None
            self._plan, self.scenery = (
                ready if ready and ready[0] is simulation.plan else self._dressed(simulation.plan)
            )

    def _dressed(self, plan: Plan) -> tuple[Plan, Scenery]:
        return plan, dress(plan, self._detailed)
