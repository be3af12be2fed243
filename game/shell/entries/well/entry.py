"""The Well in the launcher. It offers each definition as a game of its own, and reads none until it must."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.app.game import Game
from engine.assets.stamps import stamp_of
from engine.core.errand import Errand
from engine.core.errors import UserError
from engine.ui.menus import Button, Layout, Page, Paragraph, Widget
from game.arcade.controls import BINDINGS
from game.arcade.launch import file_name, game_of, read_game, sounds_of
from game.arcade.scores import ScoreBook
from game.arcade.shelf import Listing, copy_for_editing, games_folder, heading_of, listings
from game.arcade.wording import Translations, say
from game.shell.entries.entry import Entry
from game.shell.entries.well.host import WellHost, score_rows
from game.shell.host import Host
from game.shell.pages.dialogs import fault_page
from game.shell.pages.files import FileChooser
from game.shell.programme import Programme
from game.shell.seeds import new_seed

if TYPE_CHECKING:
    from engine.rules.definition import Definition
    from game.shell.launcher import Launcher
    from game.shell.session import Session

_LONGEST_FAULT = 600  # characters


class _OfTheWell(Entry):
    """All of its games have the same keys."""

    name, bindings, words = "play", BINDINGS, say

    def title_of(self, game: Game) -> str:
        """Each has its own."""
        return game.title


class WellEntry(_OfTheWell):
    """Its own page leads to the games, and to making one."""

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.scores = ScoreBook()
        session.stores.append(self.scores.store)
        self._games: dict[str, GameEntry] = {}
        self._checking: Errand[object] | None = None

    def offers(self) -> list[Entry]:
        """Itself, and the games that are there now. The player's own are checked in the background."""
        shelf = listings()
        current = {
            key: game
            for key, game in self._games.items()
            if game.listing == shelf.get(key) and game.is_current
        }
        self._games = {key: current.get(key) or GameEntry(self, listing) for key, listing in shelf.items()}
        unread = [game for game in self._games.values() if not game.listing.is_shipped and not game.is_read]
        if unread and not self._checking:
            self._checking = Errand(lambda: [game.read() for game in unread])
        return [self, *self._games.values()]

    def has_news(self) -> bool:
        """Whether that check has just ended."""
        if not (self._checking and self._checking.is_done()):
            return False
        checking, self._checking = self._checking, None
        checking.result()
        return True

    def backdrop(self) -> Game:
        """One of the shipped games."""
        shipped = [listing for listing in listings().values() if listing.is_shipped]
        return GameEntry(self, shipped[new_seed() % len(shipped)]).backdrop()

    def host(self, game: Game, by_player: bool) -> Host:
        """It keeps the score, and watches the file."""
        return WellHost(self, game)

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """The games, any file, and the way to make one."""
        return [
            Button(say("games"), lambda: launcher.menu.push(lambda: self._games_page(launcher)), first=True),
            Button(say("open"), FileChooser(launcher.menu, launcher.open_file, (".xml",)).open),
            Button(say("own.title"), lambda: launcher.menu.push(lambda: self._own_page(launcher))),
        ]

    def _games_page(self, launcher: "Launcher") -> Page:
        rows = [
            Button(
                game.title(), functools.partial(launcher.choose, game.key), detail=game.blurb(), closes=True
            )
            for game in self._games.values()
        ]
        return Page(say("games"), rows)

    def _own_page(self, launcher: "Launcher") -> Page:
        def copy(listing: Listing) -> None:
            try:
                launcher.menu.toast(say("own.copied", path=copy_for_editing(listing)))
            except OSError as error:
                fault = UserError(error.strerror or "", "Check that it can be written to", games_folder())
                launcher.menu.push(functools.partial(fault_page, fault))

        shipped = (game for game in self._games.values() if game.listing.is_shipped)
        rows = [
            Button(say("own.copy", title=game.title()), functools.partial(copy, game.listing))
            for game in shipped
        ]
        texts = [Paragraph(say("own.text")), Paragraph(str(games_folder()), quiet=True)]
        return Page(say("own.title"), [*texts, *rows], Layout.PANEL)


class GameEntry(_OfTheWell):
    """One definition, as its file was when this was made."""

    def __init__(self, well: WellEntry, listing: Listing) -> None:
        super().__init__(well.session)
        self._well, self.listing, self._stamp = well, listing, stamp_of(str(listing.path))
        self._heading, self._reading = heading_of(listing.path), list["Definition | UserError"]()
        try:
            self._translate = Translations(listing.path.parent)
        except UserError:  # `read` will tell of it
            self._translate = Translations(None)

    @property
    def key(self) -> str:
        """Its command line."""
        return f"{self.name} {self.listing.name}"

    @property
    def is_current(self) -> bool:
        """Whether the file is unchanged."""
        return stamp_of(str(self.listing.path)) == self._stamp

    @property
    def is_read(self) -> bool:
        """Whether `read` has nothing left to do."""
        return bool(self._reading)

    def read(self) -> "Definition | UserError":
        """The definition, or what is wrong with it."""
        if not self._reading:
            try:
                game_of(definition := read_game(self.listing.path), 0)  # refuses one with no level
                self._heading = {"title": definition.game.title, "about": definition.about}  # in any encoding
                self._reading.append(definition)
            except UserError as error:
                self._reading.append(error)
        return self._reading[0]

    def title(self) -> str:
        """A player's own game may be a copy, and so is told by its name too."""
        name, title = (
            self.listing.name,
            self._translate(self._heading.get("title", "").strip()),
        )
        if self.is_read and isinstance(self.read(), UserError):
            return say("faulty.marked", name=name)
        if self.listing.is_shipped or title.lower() in (name, ""):
            return title or name
        return say("own.marked", title=title, name=name)

    def blurb(self) -> str:
        """What its file says that it is about."""
        if self.is_read and isinstance(self.read(), UserError):
            return say("faulty.blurb")
        return self._translate(self._heading.get("about", "").strip())

    def backdrop(self) -> Game:
        """The game plays itself. In place of a faulty one stands an empty board."""
        from engine.rules.definition import parse_definition
        from game.arcade.assets import BARE
        from game.arcade.guarded import Demonstration

        def start() -> Demonstration:
            try:
                return Demonstration(definition)
            except UserError as error:  # laying out its first level passes a limit
                self._reading[0] = error
                return Demonstration(bare)

        bare, reading = parse_definition(BARE, Path("bare.xml").absolute()), self.read()
        definition = bare if isinstance(reading, UserError) else reading
        return replace(
            game_of(definition, 0), start=start, make_sounds=functools.partial(sounds_of, effects=False)
        )

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """The ways to play it, or its fault."""
        if isinstance(definition := self.read(), UserError):
            retry = Button(say("faulty.retry"), lambda: self._forget(launcher), first=True)
            return [Paragraph(str(definition)[-_LONGEST_FAULT:], quiet=True), retry]
        standing = self._well.scores.standing(file_name(self.listing.path))

        def start(level: int) -> None:
            game = game_of(definition, new_seed(), level)
            launcher.start(Programme(game, WellHost(self._well, game)))

        def levels_page() -> Page:
            rows = [
                Button(
                    say("banner.level", level=number),
                    functools.partial(start, number),
                    note=self._translate(level.title),
                    enabled=number <= standing.reached or not self.listing.is_shipped,
                    first=number == min(standing.reached, len(definition.levels)),
                )
                for number, level in enumerate(definition.levels, 1)
            ]
            return Page(say("levels"), rows, subtitle=self.title())

        def scores_page() -> Page:
            return Page(
                say("scores"), score_rows(standing) or [Paragraph(say("no_scores"))], subtitle=self.title()
            )

        return [
            Button(say("play"), lambda: start(1), first=True),
            *[Button(say("levels"), lambda: launcher.menu.push(levels_page))] * (len(definition.levels) > 1),
            *[Button(say("scores"), lambda: launcher.menu.push(scores_page))]
            * ("score" in definition.game.values),
        ]

    def _forget(self, launcher: "Launcher") -> None:
        self._stamp = (0, 0, 0, 0)  # what was wrong may be another file than the definition
        launcher.session.go_to(None)
