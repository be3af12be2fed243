"""The shader lab in the launcher."""

import functools
from typing import TYPE_CHECKING

from engine.app.game import Game
from engine.ui.menus import Button, Widget
from game.lab.choices import PAGES
from game.lab.shader_lab import BINDINGS, LabSetup
from game.lab.wording import say
from game.shell.entries.entry import Entry
from game.shell.games import furnished_lab
from game.shell.host import Host
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.shell.launcher import Launcher


class LabEntry(Entry):
    """It opens on either page."""

    name, bindings, words = "lab", BINDINGS, say
    section = "lab."

    def backdrop(self) -> Game:
        """Its room."""
        return furnished_lab(LabSetup())

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """A button for each page."""
        return [
            Button(
                say(f"lab.page.{page}"),
                functools.partial(launcher.start, Programme(furnished_lab(LabSetup(page)), Host(self))),
                help=say(f"lab.opening.{page}"),
                first=page == PAGES[0],
            )
            for page in PAGES
        ]
