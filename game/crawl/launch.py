"""Hilly Dungeon as the engine runs it. The launcher imports this, so all that is slow is imported late."""

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from engine.app.game import Game, Sounds, View
from game.crawl.controls import BINDINGS

if TYPE_CHECKING:
    from game.crawl.rules import CrawlSimulation

SHIPPED = ("courts", "terraces", "undercroft")  # from the smallest


class CrawlSetup(msgspec.Struct, frozen=True):
    """All that a run depends on, besides its commands. Recordings keep it."""

    rows: list[str]  # of both grids
    step: bool = False
    crate: str | None = None  # the paths of a user's models
    treasure: str | None = None
    name: str = ""  # one of `SHIPPED`, or none


def shipped_path(name: str) -> Path:
    """The file of one of `SHIPPED`."""
    return Path(__file__).with_name("dungeons") / f"{name}.dat"


def shipped_setup(name: str, step: bool = False) -> CrawlSetup:
    """The set-up of one of `SHIPPED`."""
    return CrawlSetup(shipped_path(name).read_text(encoding="ascii").splitlines(), step, name=name)


def crawl_game(setup: CrawlSetup) -> Game:
    """The game, not yet started."""

    def start() -> "CrawlSimulation":
        from game.crawl.dungeon_file import dungeon_from_rows
        from game.crawl.rules import CrawlSimulation

        return CrawlSimulation(dungeon_from_rows(setup.rows), setup.step)

    def make_view(simulation: "CrawlSimulation", detail: float) -> View:
        from game.crawl.view.view import CrawlView

        return CrawlView(simulation, detail, setup)

    return Game(
        "crawl", "Hilly Dungeon", msgspec.to_builtins(setup), BINDINGS, start, make_view, crawl_sounds
    )


def crawl_sounds(simulation: "CrawlSimulation", effects: bool = True) -> Sounds:
    """What there is to hear of a simulation; without `effects`, only its music and ambience."""
    from game.crawl.view.sounds import CrawlSounds

    return CrawlSounds(simulation, effects)
