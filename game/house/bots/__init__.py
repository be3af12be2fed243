"""Players for measuring the levels, for tests, and to watch. `docs/balance.md` has their results.

A bot reads the simulation as it stands, and acts only through commands. Ten times a second it chooses an
`Intent`; `hands` turn that into a command on every tick.
"""

from game.house.bots.collector import Collector
from game.house.bots.explorer import Explorer
from game.house.bots.fighter import Dodger, Loner
from game.house.bots.planner import Planner
from game.house.bots.runners import Flailer, Runner, Sprinter

__all__ = ["Collector", "Dodger", "Explorer", "Flailer", "Loner", "Planner", "Runner", "Sprinter"]
