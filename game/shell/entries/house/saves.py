"""What Zombie House keeps between visits: the player's best results, and each unfinished game."""

import itertools
import time
from enum import StrEnum, auto
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from engine.app.game import Game
from engine.core.errors import UserError
from engine.core.folders import saves_folder
from engine.core.store import Store
from engine.core.store_formats import CHECKED
from game.house.campaign import LAST_LEVEL
from game.house.launch import HouseSetup, house_game
from game.house.rules import HouseSimulation
from game.house.rules.result import Result


class Slot(StrEnum):
    """Each way to play keeps its own unfinished game, so that starting one loses nothing of another."""

    CAMPAIGN = auto()
    ENDLESS = auto()
    CUSTOM = auto()  # from the command line, or a dropped map


class Best(Struct, frozen=True):
    """The most that has been achieved on a level, over any number of wins. Houses differ from win to win."""

    lives: int
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e12)]
    within_par_lives: bool
    within_par_time: bool
    relic: bool


class Progress(Struct):
    """Version 1 of `house-progress.save`."""

    difficulty: str = "normal"  # the one last chosen
    bests: dict[str, dict[int, Best]] = msgspec.field(default_factory=dict)  # by difficulty, then level


class Unfinished(Struct, frozen=True):
    """Version 1 of a slot's file. With no `setup`, the slot is empty."""

    setup: HouseSetup | None = None
    snapshot: dict[str, bytes] = msgspec.field(default_factory=dict)
    level: int = 1
    life: int = 1
    won: bool = False
    saved_at: float = 0.0  # seconds since 1970


class Saves:
    """Read at the start, and written on another thread at each change."""

    def __init__(self) -> None:
        folder = saves_folder()
        self._progress = Store(folder / "house-progress.save", Progress, CHECKED)
        self._slots = {slot: Store(folder / f"house-{slot}.save", Unfinished, CHECKED) for slot in Slot}
        self.stores: list[Store[Any]] = [self._progress, *self._slots.values()]
        self.progress = self._progress.load() or Progress()
        self.unfinished = {slot: store.load() or Unfinished() for slot, store in self._slots.items()}

    @property
    def latest(self) -> Slot | None:
        """The slot that was last played, if any holds a game."""
        held = [slot for slot, saved in self.unfinished.items() if saved.setup]
        return max(held, key=lambda slot: self.unfinished[slot].saved_at, default=None)

    @property
    def furthest_open(self) -> int:
        """The last level of the campaign that may be started: the one after any win, at any difficulty."""
        won = [level for bests in self.progress.bests.values() for level in bests if level <= LAST_LEVEL]
        return min(max(won, default=0) + 1, LAST_LEVEL)

    def bests(self) -> dict[int, Best]:
        """Those at the chosen difficulty, by level."""
        return self.progress.bests.get(self.progress.difficulty, {})

    def nights_survived(self) -> int:
        """The longest run of the endless mode at the chosen difficulty. A night won out of turn is no run."""
        return next(nights for nights in itertools.count() if LAST_LEVEL + nights + 1 not in self.bests())

    def choose(self, difficulty: str) -> None:
        """Set the difficulty of the games to come."""
        self.progress.difficulty = difficulty
        self._save_progress()

    def note(self, result: Result) -> None:
        """Take a win into the player's bests."""
        new = Best(
            result.lives, result.seconds, result.within_par_lives, result.within_par_time, result.relic
        )
        self._take(result.difficulty, result.level, new)
        self._save_progress()

    def keep(self, slot: Slot, setup: HouseSetup, simulation: HouseSimulation) -> None:
        """Save a game as it stands, past lives and all."""
        where = simulation.level, simulation.life, simulation.won
        self._put(slot, Unfinished(setup, simulation.snapshot(), *where, time.time()))

    def empty(self, slot: Slot) -> None:
        """Forget a game that has been played to its end."""
        self._put(slot, Unfinished())

    def resumed(self, slot: Slot) -> Game | None:
        """The slot's game, which starts where it was left. One that will not is set aside, with a notice."""
        while (saved := self.unfinished[slot]).setup:
            game = house_game(saved.setup).starting_from(saved.snapshot)
            try:
                game.start()
            except (ValueError, UserError) as fault:
                self.unfinished[slot] = self._slots[slot].set_aside(str(fault)) or Unfinished()
            else:
                return game
        return None

    def _take(self, difficulty: str, level: int, new: Best) -> None:
        bests = self.progress.bests.setdefault(difficulty, {})
        old = bests.get(level, new)
        bests[level] = Best(
            min(old.lives, new.lives),
            min(old.seconds, new.seconds),
            old.within_par_lives or new.within_par_lives,
            old.within_par_time or new.within_par_time,
            old.relic or new.relic,
        )

    def _save_progress(self) -> None:
        """With whatever another copy of the game has won meanwhile."""
        for difficulty, bests in (self._progress.load() or Progress()).bests.items():
            for level, best in bests.items():
                self._take(difficulty, level, best)
        self._progress.save(self.progress)

    def _put(self, slot: Slot, saved: Unfinished) -> None:
        self.unfinished[slot] = saved
        self._slots[slot].save(saved)
