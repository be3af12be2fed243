"""What a dungeon game keeps between visits: best results, and the games that were left unfinished."""

import functools
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from engine.app.game import Game
from engine.core.errors import UserError
from engine.core.store import Store
from engine.core.store_formats import CHECKED
from game.shell.games import GAMES

CUSTOM = "custom"  # the slot of a game from the command line, or from a player's map


def slot_of(dungeon: str, way: str) -> str:
    """Each shipped dungeon has a best result and an unfinished game for each way to play it."""
    return f"{dungeon} {way}"


class Unfinished(Struct, frozen=True):
    """A game as it was left."""

    setup: dict[str, Any]
    snapshot: dict[str, bytes]
    dungeon: str  # a shipped one's name, or none
    gathered: int
    wanted: int


class Pages(Struct):
    """Version 1 of the file."""

    way: str = ""  # the one last chosen
    bests: dict[str, int] = msgspec.field(default_factory=dict)  # by slot: the fewest ticks, or moves
    unfinished: dict[str, Unfinished] = msgspec.field(default_factory=dict)  # by slot, with the latest last


class Logbook:
    """Read when it is first wanted, and written on another thread at each change."""

    def __init__(self, game_name: str, path: Path) -> None:
        self._game_name, self.store = game_name, Store(path, Pages, CHECKED)

    @functools.cached_property
    def pages(self) -> Pages:
        """All that it holds."""
        return self.store.load() or Pages()

    def choose(self, way: str) -> None:
        """Set the way in which the games to come are played."""
        self.pages.way = way
        self._save()

    def note(self, slot: str, effort: int) -> None:
        """Take a win into the bests."""
        self._take(slot, effort)
        self._save()

    def keep(self, slot: str, unfinished: Unfinished | None) -> None:
        """Fill a slot, or with None empty it."""
        before = self.pages.unfinished.pop(slot, None)
        if unfinished:
            self.pages.unfinished[slot] = unfinished
        if before or unfinished:
            self._save()

    def resumed(self, slot: str) -> Game | None:
        """The slot's game, which starts where it was left. One that will not is set aside, with a notice."""
        setup_type, make_game = GAMES[self._game_name]
        if saved := self.pages.unfinished.get(slot):
            try:
                game = make_game(msgspec.convert(saved.setup, setup_type)).starting_from(saved.snapshot)
                game.start()
            except (ValueError, msgspec.ValidationError, UserError) as fault:
                self.store.set_aside(str(fault))
                self.keep(slot, None)
            else:
                return game
        return None

    def _take(self, slot: str, effort: int) -> None:
        self.pages.bests[slot] = min(effort, self.pages.bests.get(slot, effort))

    def _save(self) -> None:
        """With whatever another copy of the game has won meanwhile."""
        for slot, effort in (self.store.load() or Pages()).bests.items():
            self._take(slot, effort)
        self.store.save(self.pages)
