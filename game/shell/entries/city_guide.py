"""What attends the Walled City, alone or with others: it leads through the doorways, and says where one is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.app.attendant import Showing
from game.city.plan.kinds import GAMES
from game.city.wording import say
from game.common.clock import clock
from game.shell.host import Host
from game.shell.programme import Programme, WayBack

if TYPE_CHECKING:
    from game.city.client import CityClient

THROUGH_DOORWAYS = tuple("play" if game == "well" else game for game in GAMES)  # the names of entries


class Guide(Host, ABC):
    """Its simulation has a `client`."""

    def begin(self, showing: Showing) -> None:
        """The launcher will open on the city."""
        simulation: Any = showing.run.simulation
        self.client: CityClient = simulation.client
        self.session.way_back, self.session.launcher.entry = None, self.entry
        super().begin(showing)

    def update(self, seconds: float) -> None:
        """Follow the player through a doorway, to the launcher's page of that game."""
        session, doorway, self.client.left_by = self.session, self.client.left_by, None
        if doorway is not None and (other := session.entries.get(THROUGH_DOORWAYS[doorway])):
            session.way_back = WayBack(lambda: say("menu.way_back"), self.same_city())
            session.launcher.entry = other
            session.go_to(None)
        super().update(seconds)

    @abstractmethod
    def same_city(self) -> Callable[[], Programme]:
        """What leads back to it."""

    def situation(self) -> str:
        """The quarter, and the time of day."""
        from game.city.place_names import place_name

        client = self.client
        quarter = place_name(client.plan, client.sector) if client.sector else say("quarter.country")
        return say("menu.situation", quarter=quarter, time=clock(client.hour * 60))
