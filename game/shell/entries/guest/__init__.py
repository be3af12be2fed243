"""A game of one's own in the launcher, for as long as its file is the one that is running."""

from typing import TYPE_CHECKING

from engine.app.game import Game
from engine.ui.menus import Button, Widget
from engine.ui.phrasebook import Phrasebook
from game.shell.entries.entry import Entry
from game.shell.games import GUESTS
from game.shell.host import Host
from game.shell.programme import Programme
from game.shell.seeds import new_seed

if TYPE_CHECKING:
    from game.shell.launcher import Launcher
    from game.shell.session import Session

say = Phrasebook(__file__)


class GuestEntry(Entry):
    """It has no words but its title and the names of its actions."""

    def __init__(self, session: "Session", title: str) -> None:
        super().__init__(session)
        self.name, self.bindings = title, GUESTS[title](0).bindings

    def title(self) -> str:
        """As its author wrote it."""
        return self.name

    def blurb(self) -> str:
        """It has none."""
        return ""

    def action_name(self, action: str) -> str:
        """As its author wrote it, with spaces for underscores."""
        return action.replace("_", " ").capitalize()

    def backdrop(self) -> Game:
        """The game, with nobody at the keys."""
        return GUESTS[self.name](new_seed())

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """One button."""

        def start() -> None:
            launcher.start(Programme(GUESTS[self.name](new_seed()), Host(self)))

        return [Button(say("play"), start, first=True)]
