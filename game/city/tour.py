"""`Tour`: the city with nobody playing, as it shows behind the launcher."""

from engine.sim.events import Events
from engine.sim.tick import Command
from game.city.plan.sector import SIDE
from game.city.rules.atlas import Atlas
from game.city.simulation import CitySimulation
from game.city.walker import Streets, Walker

HOUR = 16.5  # the sun sets, and the lamps are lit, while one watches


class Tour(CitySimulation):
    """A stroll from the market up to the plaza, and back. Nothing of it is saved."""

    def __init__(self, atlas: Atlas) -> None:
        super().__init__(atlas, hour=HOUR, patient=False)
        (x, _, z), (east, south) = atlas.plan.start, atlas.plan.start_facing
        stops = [(x + east * SIDE, z + south * SIDE), (x, z)]
        self._walker = Walker(self.client, Streets(self.client.sectors.values()), stops, runs=False)

    def step(self, command: Command) -> Events:
        """The command is ignored."""
        return super().step(self._walker.command())
