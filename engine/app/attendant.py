"""What stands between a player and a game in a window: a launcher, a pause menu, a replay's controls."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.app.game import Game, View
from engine.app.loop import Run
from engine.input.controls import Controls
from engine.input.events import DeviceEvent, FocusLost, Press

if TYPE_CHECKING:  # an attendant can be made before there is a window
    from engine.platform.screen import Screen
    from engine.render.renderer import Renderer
    from engine.scene.scene import Scene, Viewport
    from engine.ui.prompts import Prompts


@dataclass
class Showing:
    """A game that is on the screen."""

    game: Game
    run: Run
    controls: Controls  # fed the events that the attendant does not take
    prompts: "Prompts"
    screen: "Screen"
    view: View
    renderer: "Renderer"


class Attendant:
    """The methods are called in this order on each frame. As they stand here, they leave the game alone."""

    speed = 1.0  # game seconds to a second of the clock; 0 pauses
    muted = False  # every voice is silent, and keeps its place
    wants_pointer = False  # or else the game has the mouse, if it steers by it
    done = False  # ends the run

    def begin(self, showing: Showing) -> None:
        """Called before the first frame, and again when a change of preset has made a new view and renderer."""
        self.showing = showing

    def handle(self, event: DeviceEvent) -> bool:
        """See an event before the game does. Returns whether to keep it from the game."""
        return False

    def update(self, seconds: float) -> None:
        """Act on this frame's events, before its ticks. `seconds` is the clock's time since the last frame."""

    def viewport(self, viewport: "Viewport") -> "Viewport":
        """What to ask of the view."""
        return viewport

    def decorate(self, scene: "Scene", size: tuple[int, int]) -> "Scene":
        """The scene to draw, in place of the view's."""
        return scene

    def end(self) -> None:
        """Called once after the last frame, unless a crash ended the run."""


class Doorman(Attendant):
    """For a run that nothing may pause. Escape, or losing the focus, frees the mouse, and a click takes it back."""

    def handle(self, event: DeviceEvent) -> bool:
        """Keeps only those events from the game."""
        match event:
            case FocusLost():
                self.wants_pointer = True
            case Press("escape", True):
                self.wants_pointer = not self.wants_pointer
            case Press("mouse_left", True) if self.wants_pointer:
                self.wants_pointer = False
            case _:
                return False
        return True
