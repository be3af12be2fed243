"""The rules of Zombie House: commands move the actors about a plan. Nothing here draws or sounds.

`HouseSimulation` goes from one `Level` to the next. An `Attempt` at a level holds what outlasts a death, and a
`Life` what a death puts back. The other modules are the steps of a life's tick, and `saving` its snapshots.
"""

from game.house.rules.simulation import HouseSimulation

__all__ = ["HouseSimulation"]
