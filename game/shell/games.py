"""The list of games, by the names that recordings keep."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from engine.app.game import Game
from engine.core.errors import UserError
from engine.scene.scenery import Scenery
from engine.sim.recording import Recording
from game.arcade.launch import WellSetup, well_game
from game.city.launch import CitySetup, city_game
from game.crawl.launch import CrawlSetup, crawl_game
from game.doom.launch import DoomSetup, doom_game
from game.house.launch import HouseSetup, house_game
from game.house.plan import plan_from_rows
from game.lab.shader_lab import LabSetup, lab_game
from game.lab.viewer import ViewerSetup, viewer_game


def furnished_lab(setup: LabSetup) -> Game:
    """The shader lab, in a room that is built as Zombie House's are. The lab itself may import no game."""

    def decorate(rows: list[str], seed: int, detailed: bool) -> Scenery:
        from game.house.view.scenery import dress

        return dress(plan_from_rows(rows, seed), detailed)

    return lab_game(setup, decorate)


GAMES: dict[str, tuple[type, Callable[[Any], Game]]] = {
    "house": (HouseSetup, house_game),
    "crawl": (CrawlSetup, crawl_game),
    "doom": (DoomSetup, doom_game),
    "city": (CitySetup, city_game),
    "play": (WellSetup, well_game),
    "view": (ViewerSetup, viewer_game),
    "lab": (LabSetup, furnished_lab),
}
GUESTS: dict[str, Callable[[int], Game]] = {}  # from a seed; `game.shell.guest` adds one here, and to `GAMES`


def recorded_game(recording: Recording, path: Path) -> Game:
    """The game of the recording at `path`, set up as it was."""
    if recording.game not in GAMES:
        raise UserError(f"is of a game called {recording.game[:40]!r}", "Update Afterimage to play it", path)
    setup_type, make_game = GAMES[recording.game]
    try:
        return make_game(msgspec.convert(recording.setup, setup_type))
    except msgspec.ValidationError as error:
        raise UserError(f"has a faulty set-up ({error})", "Give a file that --record wrote", path) from None
