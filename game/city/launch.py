"""The Walled City as the engine runs it. The launcher imports this, so all that is slow is imported late."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import msgspec

from engine.app.game import Game, View
from game.city.controls import BINDINGS

if TYPE_CHECKING:
    from engine.sectors.shelf import Shelf
    from game.city.rules.site import Site
    from game.city.simulation import CitySimulation

USUAL_SEED, USUAL_SIZE = 1, 8
SMALLEST, LARGEST = 4, 48  # sectors across


class CitySetup(msgspec.Struct, frozen=True):
    """All that a run depends on, besides its commands and what was saved. Recordings keep it."""

    seed: int = USUAL_SEED
    size: Annotated[int, msgspec.Meta(ge=SMALLEST, le=LARGEST)] = USUAL_SIZE
    hour: Annotated[float, msgspec.Meta(ge=0, le=24)] | None = None  # None: as it was saved


def site_of(setup: CitySetup) -> "Site":
    """A new one, with nothing built."""
    from game.city.plan.city import CityPlan
    from game.city.rules.site import Site

    return Site(CityPlan(setup.seed, setup.size), setup.seed)


def city_game(setup: CitySetup, open_save: Callable[[], "Shelf"] | None = None, patient: bool = True) -> Game:
    """The game, not yet started. With no save, changes last only for the run.

    Unless it is `patient` no tick waits for a sector, so then only a recording can repeat the run.
    """
    site = functools.cache(lambda: site_of(setup))

    def start() -> "CitySimulation":
        from game.city.simulation import CitySimulation

        return CitySimulation(site(), open_save() if open_save else None, setup.hour, patient)

    def make_view(simulation: "CitySimulation", detail: float) -> View:
        from game.city.view.view import CityView

        return CityView(simulation.client, detail)

    return Game("city", "The Walled City", msgspec.to_builtins(setup), BINDINGS, start, make_view)
