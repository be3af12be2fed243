"""A dungeon game in the launcher: going on, and the list of its dungeons with the player's results."""

import functools
from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.app.game import Game
from engine.core.folders import saves_folder
from engine.scene.overlay import Shape
from engine.ui.menus import Badge, Button, Page, Widget
from game.shell.entries.dungeons.logbook import CUSTOM, Logbook, Unfinished, slot_of
from game.shell.entries.dungeons.wording import say
from game.shell.entries.entry import Entry
from game.shell.file_kinds import FileKind
from game.shell.host import Host
from game.shell.pages.files import open_map_button
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.shell.launcher import Launcher
    from game.shell.session import Session


class DungeonEntry(Entry):
    """Every dungeon is open from the start. Its first button plays the game that was left, or else the next."""

    dungeons: Sequence[str]  # the shipped ones, in order
    ways: Sequence[str]  # to play them, of which the first is the usual one
    map_kind: FileKind

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.logbook = Logbook(self.name, saves_folder() / f"{self.name}-progress.save")
        session.stores.append(self.logbook.store)

    @property
    def way(self) -> str:
        """The one that the player has chosen."""
        return self.logbook.pages.way if self.logbook.pages.way in self.ways else self.ways[0]

    @abstractmethod
    def dungeon_title(self, dungeon: str) -> str:
        """What a shipped dungeon is called."""

    @abstractmethod
    def teaser(self, dungeon: str) -> str:
        """One line on it."""

    @abstractmethod
    def written(self, effort: int) -> str:
        """What a win took, with its unit."""

    @abstractmethod
    def way_choice(self) -> Widget:
        """Chooses among the `ways`."""

    @abstractmethod
    def new_game(self, dungeon: str, way: str) -> Game:
        """From the start of a shipped dungeon."""

    @abstractmethod
    def host_in(self, slot: str | None) -> Host:
        """One that keeps its game in that slot, if there is one."""

    def host(self, game: Game, by_player: bool) -> Host:
        """Such a game has a slot of its own."""
        return self.host_in(CUSTOM if by_player else None)

    def programme(self, dungeon: str, way: str) -> Programme:
        """A shipped dungeon: from where it was left, or else anew."""
        slot = slot_of(dungeon, way)
        return Programme(self.logbook.resumed(slot) or self.new_game(dungeon, way), self.host_in(slot))

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """Play, a page of the dungeons, and one of the player's own."""
        return [
            self._first_button(launcher),
            Button(say("dungeons"), lambda: launcher.menu.push(lambda: self._dungeons_page(launcher))),
            open_map_button(launcher, self.map_kind),
        ]

    def _first_button(self, launcher: "Launcher") -> Widget:
        def resume(slot: str) -> None:
            if game := self.logbook.resumed(slot):
                launcher.start(Programme(game, self.host_in(slot)))

        for slot, saved in reversed(self.logbook.pages.unfinished.items()):
            title = self.dungeon_title(saved.dungeon) if saved.dungeon in self.dungeons else say("own")
            detail = say("situation", dungeon=title, share=_share(saved))
            return Button(say("resume"), functools.partial(resume, slot), detail=detail, first=True)
        dungeon = self._first_unwon()
        start = functools.partial(self._start, launcher, dungeon)
        return Button(say("play"), start, detail=self.dungeon_title(dungeon), first=True)

    def _dungeons_page(self, launcher: "Launcher") -> Page:
        def row(dungeon: str) -> Widget:
            pages, slot = self.logbook.pages, slot_of(dungeon, self.way)
            best, saved = pages.bests.get(slot), pages.unfinished.get(slot)
            return Button(
                self.dungeon_title(dungeon),
                functools.partial(self._start, launcher, dungeon),
                detail=self.teaser(dungeon),
                note="" if best is None else self.written(best),
                badges=[Badge(Shape.DISC, False) if best is None else Badge(Shape.TICK, True)],
                help=say("goes_on", share=_share(saved)) if saved else "",
                first=dungeon == self._first_unwon(),
            )

        return Page(say("dungeons"), [*map(row, self.dungeons), self.way_choice()])

    def _first_unwon(self) -> str:
        bests = self.logbook.pages.bests
        return next(
            (each for each in self.dungeons if slot_of(each, self.way) not in bests), self.dungeons[0]
        )

    def _start(self, launcher: "Launcher", dungeon: str) -> None:
        launcher.start(self.programme(dungeon, self.way))


def _share(saved: Unfinished) -> str:
    return say("share", gathered=saved.gathered, wanted=saved.wanted)
