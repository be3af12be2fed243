"""The model viewer in the launcher."""

import functools
from typing import TYPE_CHECKING

from engine.app.game import Game
from engine.assets.formats import MODEL_SUFFIXES
from engine.core.files import asset_path
from engine.ui.menus import Button, Page, Widget
from game.lab.viewer import BINDINGS, ViewerSetup, viewer_game
from game.lab.wording import say
from game.shell.entries.entry import Entry
from game.shell.host import Host
from game.shell.pages.files import FileChooser
from game.shell.usher import Usher

if TYPE_CHECKING:
    from game.shell.launcher import Launcher

CHARACTERS = ("survivor", "random", "line", "master")


class ViewerEntry(Entry):
    """It offers the games' own models, and any file."""

    name, bindings, words = "view", BINDINGS, say
    section = "viewer."

    def title_of(self, game: Game) -> str:
        """The model's file."""
        return game.title

    def backdrop(self) -> Game:
        """The first of the characters."""
        return viewer_game(ViewerSetup(str(asset_path("models", "characters", f"{CHARACTERS[0]}.dae"))))

    def host(self, game: Game, by_player: bool) -> Host:
        """Its menu leads to other models."""
        return ViewerHost(self)

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """The ways to a model."""
        return _ways_to_models(launcher, first=True)


class ViewerHost(Host):
    """Another model can be chosen without going back to the launcher."""

    def pause_widgets(self) -> list[Widget]:
        """The launcher's ways to a model."""
        return _ways_to_models(self)


def _ways_to_models(usher: Usher, first: bool = False) -> list[Widget]:
    def characters_page() -> Page:
        paths = {name: asset_path("models", "characters", f"{name}.dae") for name in CHARACTERS}
        rows = [
            Button(say(f"viewer.character.{name}"), functools.partial(usher.open_file, path))
            for name, path in paths.items()
        ]
        return Page(say("viewer.characters"), rows)

    chooser = FileChooser(usher.menu, usher.open_file, MODEL_SUFFIXES)
    return [
        Button(say("viewer.characters"), lambda: usher.menu.push(characters_page), first=first),
        Button(say("viewer.furniture"), lambda: chooser.open(asset_path("models", "furniture"))),
        Button(say("viewer.open"), chooser.open, help=say("viewer.drop")),
    ]
