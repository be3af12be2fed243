"""The first screen: a drop-down of the games, and the chosen one's menu over a live picture of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.scene.scene import Viewport
from engine.ui.menus import Button, DropDown, Layout, Page
from game.shell.pages.credits import credits_page
from game.shell.pages.options import options_page
from game.shell.pages.recordings import recordings_buttons
from game.shell.programme import Programme
from game.shell.usher import Usher
from game.shell.wording import say

if TYPE_CHECKING:
    from game.shell.entries.entry import Entry
    from game.shell.session import Session


class Launcher(Usher):
    """It lasts for the whole session, so the player comes back to the game that they chose."""

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.entry = next(iter(session.entries.values()))

    def programme(self) -> Programme:
        """The chosen game's backdrop, under this menu."""
        self.entry = self._offers().get(self.entry.key) or self.session.entries[self.entry.name]
        if self.menu.is_open:
            self.menu.refresh()
        else:
            self.menu.push(self._page)
        return Programme(self.entry.backdrop(), self)

    def update(self, seconds: float) -> None:
        """It is silent while the player is in another window."""
        super().update(seconds)
        self.muted = not self.showing.screen.focused
        if any(entry.has_news() for entry in self.session.entries.values()):
            self.menu.refresh()

    def viewport(self, viewport: Viewport) -> Viewport:
        """The game is only a backdrop."""
        return replace(viewport, cinematic=True, hud=False)

    def end(self) -> None:
        """Let the backdrop go, since the launcher outlasts it."""
        del self.showing

    def start(self, programme: Programme) -> None:
        """Leave for a game, and come back to the first page."""
        self.menu.replace(self._page)
        super().start(programme)

    def open_on(self, page: Callable[[], Page]) -> None:
        """Have a page open over the first, when the launcher is next shown."""
        self.menu.replace(self._page)
        self.menu.push(page)

    def choose(self, key: str) -> None:
        """Turn to another game of the drop-down."""
        if key != self.entry.key:
            self.entry = self._offers().get(key, self.entry)
            self.session.go_to(None)

    def _offers(self) -> dict[str, "Entry"]:
        return {offer.key: offer for entry in self.session.entries.values() for offer in entry.offers()}

    def _page(self) -> Page:
        titles = {key: entry.title() for key, entry in self._offers().items()}
        return Page(
            self.entry.title(),
            [
                DropDown(say("launcher.game"), titles, self.entry.key, self.choose),
                *self.entry.widgets(self),
                *recordings_buttons(self, self.entry.name),
                *self.session.ways_back(),
                Button(say("options.title"), lambda: self.menu.push(lambda: options_page(self))),
                Button(say("credits.title"), lambda: self.menu.push(credits_page)),
                Button(say("quit"), self.session.quit),
            ],
            Layout.LAUNCHER,
            subtitle=self.entry.blurb(),
            can_go_back=False,
        )
