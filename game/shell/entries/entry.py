"""What the shell needs to know of a game."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from engine.app.game import Game
from engine.input.bindings import Bindings
from engine.ui.menus import Widget
from engine.ui.phrasebook import Phrasebook
from game.shell.host import Host

if TYPE_CHECKING:
    from game.shell.launcher import Launcher
    from game.shell.session import Session


class Entry(ABC):
    """Its texts are in the player's language, so they are asked for anew each time."""

    name: str  # its command, and its `Game.name`
    bindings: Bindings  # before the player's changes
    words: Phrasebook  # with a `title`, a `blurb` and an `action.NAME` for each binding
    section = ""  # before the first two keys, where entries share their words

    def __init__(self, session: "Session") -> None:
        self.session = session

    @property
    def key(self) -> str:
        """What tells it from the others in the launcher's drop-down."""
        return self.name

    def offers(self) -> list["Entry"]:
        """Its rows in that drop-down, as they are just now."""
        return [self]

    def has_news(self) -> bool:
        """Whether those rows have changed by themselves since this was last asked."""
        return False

    def title(self) -> str:
        """What the game is called."""
        return self.words(f"{self.section}title")

    def title_of(self, game: Game) -> str:
        """What the window and the loading screen call one of its games, which may be older than the language."""
        return self.title()

    def blurb(self) -> str:
        """One line on what it is."""
        return self.words(f"{self.section}blurb")

    def action_name(self, action: str) -> str:
        """What the options call one of its actions."""
        return self.words(f"action.{action}")

    @abstractmethod
    def backdrop(self) -> Game:
        """What plays by itself behind the launcher."""

    @abstractmethod
    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """The ways to start it, on the launcher's first page."""

    def host(self, game: Game, by_player: bool) -> Host:
        """The attendant of a game that the command line or a dropped file set up. A bot's play is not saved."""
        return Host(self)
