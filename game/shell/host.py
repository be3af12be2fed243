"""Attends a game in play: pauses it for the menu, and when the player turns away."""

from dataclasses import replace
from typing import TYPE_CHECKING

from engine.app.attendant import Showing
from engine.input.events import DeviceEvent, FocusLost, GamepadChange, Lean, Press
from engine.scene.scene import Viewport
from engine.ui.menus import Button, Page, Widget
from game.shell.pages.options import options_page
from game.shell.usher import Usher
from game.shell.wording import say

if TYPE_CHECKING:
    from game.shell.entries.entry import Entry


class Host(Usher):
    """Any game's host. One with saves or results extends it."""

    def __init__(self, entry: "Entry") -> None:
        super().__init__(entry.session)
        self.entry = entry
        self._began_unwatched = False

    @property
    def plays_on(self) -> bool:
        """Whether the game keeps running behind an open menu."""
        return False

    def begin(self, showing: Showing) -> None:
        """A player who turned away while the game loaded comes back to a pause."""
        super().begin(showing)
        if self.session.launcher.entry.name != self.entry.name:  # the main menu is this game's
            self.session.launcher.entry = self.entry
        self._began_unwatched = not showing.screen.focused  # the pause waits until a subclass has begun too

    def handle(self, event: DeviceEvent) -> bool:
        """Escape and Start pause, as do losing the focus and losing the gamepad that is in use."""
        match event:
            case Press("escape" | "pad_start", True) if not self.menu.is_open:
                self.pause()
                return True
            case FocusLost():
                self._interrupt()
            case GamepadChange(connected=False) if self.showing.prompts.on_gamepad:
                self.pause()
            case Press(down=False) | Lean():  # the game must know what is still held when it goes on
                super().handle(event)
                return False
        return super().handle(event)

    def update(self, seconds: float) -> None:
        """Stop or start the game as the menu has opened or closed."""
        if self._began_unwatched:
            self._began_unwatched = False
            self._interrupt()
        super().update(seconds)
        self.speed = float(not self.menu.is_open or self.plays_on)
        self.muted = self.menu.is_open and not self.showing.screen.focused

    def viewport(self, viewport: Viewport) -> Viewport:
        """A pause hides the HUD."""
        return viewport if self.speed else replace(viewport, hud=False)

    def pause(self) -> None:
        """Open the pause menu, unless a menu is open."""
        if not self.menu.is_open:
            self.menu.push(self._pause_page)

    def pause_title(self) -> str:
        """What heads that menu."""
        return say("pause.title")

    def situation(self) -> str:
        """A line on where the player is in the game."""
        return self.showing.game.title

    def pause_widgets(self) -> list[Widget]:
        """What the game adds to the pause menu."""
        return []

    def leaving_note(self) -> str:
        """What becomes of the game if the player leaves it now."""
        return ""

    def options_button(self) -> Button:
        """The way to the options, for any page."""
        return Button(say("options.title"), lambda: self.menu.push(lambda: options_page(self)))

    def _interrupt(self) -> None:
        if self.showing.game.bindings.drag is None:  # a tool is often watched from another window
            self.pause()

    def _pause_page(self) -> Page:
        session, note = self.session, self.leaving_note()
        return Page(
            self.pause_title(),
            [
                Button(say("pause.resume"), self.menu.close),
                *self.pause_widgets(),
                self.options_button(),
                *session.ways_back(),
                Button(say("main_menu"), lambda: session.go_to(None), help=note),
                Button(say("quit"), session.quit, help=note),
            ],
            subtitle=self.situation(),
        )
