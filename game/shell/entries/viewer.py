"""The model viewer in the launcher."""

import functools
from typing import TYPE_CHECKING

from engine.app.game import Game
from engine.core.files import asset_path
from engine.ui.menus import Button, Widget
from game.lab.viewer import BINDINGS, ViewerSetup, viewer_game
from game.lab.wording import say
from game.shell.entries.entry import Entry
from game.shell.host import Host
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.shell.launcher import Launcher


class ViewerEntry(Entry):
    """It opens on one of the games' own characters. Other models are dropped on the window."""

    name, bindings, words = "view", BINDINGS, say
    section = "viewer."

    def backdrop(self) -> Game:
        """The model that it would open on."""
        return viewer_game(ViewerSetup(str(asset_path("models", "characters", "survivor.dae"))))

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """One button."""
        start = functools.partial(launcher.start, Programme(self.backdrop(), Host(self)))
        return [Button(say("viewer.open"), start, help=say("viewer.drop"), first=True)]
