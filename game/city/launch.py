"""The Walled City as the engine runs it. The launcher imports this, so all that is slow is imported late."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec

from engine.app.game import Game, Sounds, View
from engine.core.folders import saves_folder
from game.city.choices import LARGEST, SMALLEST, USUAL_SEED, USUAL_SIZE
from game.city.controls import BINDINGS

if TYPE_CHECKING:
    from engine.assets.model import Material
    from engine.net.codes import JoinCode
    from engine.sectors.shelf import Shelf
    from game.city.rules.atlas import Atlas
    from game.city.simulation import CitySimulation
    from game.city.together.identity import Identity
    from game.city.together.joined import JoinedCity
    from game.city.together.recorded import RecordedCity

FILM = Path(__file__).with_name("film.avi")


class CitySetup(msgspec.Struct, frozen=True):
    """All that a run depends on, besides its commands and what was saved. Recordings keep it."""

    seed: int = USUAL_SEED
    size: Annotated[int, msgspec.Meta(ge=SMALLEST, le=LARGEST)] = USUAL_SIZE
    hour: Annotated[float, msgspec.Meta(ge=0, le=24)] | None = None  # None: as it was saved
    joined: bytes = b""  # the charter of the server, if the run was in another's city


def atlas_of(setup: CitySetup) -> "Atlas":
    """A new one, with nothing built."""
    from game.city.plan.areas.finding import installed_areas
    from game.city.plan.city import CityPlan
    from game.city.rules.atlas import Atlas

    return Atlas(CityPlan(setup.seed, setup.size, installed_areas()), setup.seed)


def city_game(setup: CitySetup, open_save: Callable[[], "Shelf"] | None = None, patient: bool = True) -> Game:
    """The game, not yet started. With no save, changes last only for the run.

    Unless it is `patient` no tick waits for a sector, so then only a recording can repeat the run.
    """
    atlas = functools.cache(lambda: atlas_of(setup))

    def start() -> "CitySimulation | RecordedCity":
        if setup.joined:
            from game.city.together.charter import plan_from
            from game.city.together.recorded import RecordedCity

            return RecordedCity(plan_from(setup.joined))

        from game.city.breeding.couriers import couriers_of
        from game.city.breeding.keeping import own_pool
        from game.city.simulation import CitySimulation

        simulation = CitySimulation(atlas(), open_save() if open_save else None, setup.hour, patient)
        if open_save:
            couriers_of(simulation.world)[0].find_pool = own_pool
        return simulation

    def make_view(simulation: "CitySimulation", detail: float) -> View:
        from game.city.view.view import CityView

        return CityView(simulation.client, detail)

    plain_setup = msgspec.to_builtins(setup)
    return Game(
        "city",
        "The Walled City",
        plain_setup,
        BINDINGS,
        start,
        make_view,
        make_sounds,
        outdoor_materials=_materials,
    )


def _materials() -> tuple["Material", ...]:
    from game.city.view.townscape.layers import materials

    return materials()


def make_sounds(simulation: "CitySimulation", from_the_air: bool = False) -> Sounds:
    """What its player hears, or what is heard from over the roofs."""
    from game.city.sounds.soundscape import CitySounds

    return CitySounds(simulation.client, from_the_air)


def saved_city_game(setup: CitySetup, patient: bool = False) -> Game:
    """The game, going on from its save and keeping it up. Whoever starts it must `close` its simulation.

    A city that has no save yet opens with the film.
    """

    @functools.cache
    def open_save() -> "Shelf":
        from engine.sectors.shelf import Shelf

        return Shelf(save_path(setup))

    film = None if save_path(setup).exists() else FILM
    return dataclasses.replace(city_game(setup, open_save, patient), film=film)


def joined_city_game(
    code: "JoinCode",
    charter: bytes,
    identity: "Identity",
    leaving: contextlib.ExitStack,
    follows: bool = False,
) -> Game:
    """The game on a server that has been asked for its `charter`. Closing `leaving` leaves it."""

    @functools.cache  # a window starts each game twice, to rehearse it
    def start() -> "JoinedCity":
        from game.city.together.joined import JoinedCity

        city = JoinedCity(code, charter, identity, follows)
        leaving.callback(city.close)
        city.arrive()
        return city

    return dataclasses.replace(city_game(CitySetup(joined=charter)), start=start)


def save_path(setup: CitySetup) -> Path:
    """Each seed and size is a city of its own."""
    return saves_folder() / f"city-{setup.seed}-{setup.size}.sqlite"


def put_save_aside(setup: CitySetup) -> None:
    """Start afresh. The last save to be put aside is kept, with `old-` before its name. One in use is refused."""
    from engine.sectors.shelf import refuse_if_in_use

    refuse_if_in_use(path := save_path(setup))
    if path.exists():
        for name in (path.name, f"{path.name}-journal"):  # which undoes a write that a kill cut short
            old = path.with_name(f"old-{name}")
            old.unlink(missing_ok=True)
            with contextlib.suppress(FileNotFoundError):
                path.with_name(name).replace(old)
