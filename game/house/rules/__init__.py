"""The rules of Zombie House: commands move the actors about a plan. Nothing here draws or sounds."""

from game.house.rules.simulation import HouseSimulation

__all__ = ["HouseSimulation"]
