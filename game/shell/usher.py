"""What every attendant with menus does: draws them, sounds them, and passes on news of files and gamepads."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.app.attendant import Attendant, Showing
from engine.core.errors import UserError
from engine.core.files import asset_path
from engine.input.events import DeviceEvent, Drop, GamepadChange, Press
from engine.scene.overlay import joined
from engine.scene.scene import Scene
from engine.scene.sound import Sound
from engine.ui.canvas import Canvas
from engine.ui.menus import Menu
from game.shell.file_kinds import FileKind
from game.shell.pages.dialogs import fault_page, notice_page
from game.shell.programme import Programme
from game.shell.wording import say

if TYPE_CHECKING:
    from game.shell.session import Session

_CUE_GAIN = 0.4


class Usher(Attendant):
    """While its menu is open, it has the pointer and takes every event."""

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.menu = Menu(session.theatre.prompts, self._sound_cue)
        self._frame_seconds, self._takes_text = 0.0, False

    @property
    def wants_text(self) -> bool:
        """Whether the player is typing."""
        return self.menu.field is not None

    def begin(self, showing: Showing) -> None:
        """The key that set off a loading screen was let go behind it."""
        super().begin(showing)
        self.menu.let_go()
        self.wants_pointer = True  # or a game that opens on a menu would snatch it for a frame

    def handle(self, event: DeviceEvent) -> bool:
        """F11 switches to the whole screen and back, and a dropped file is opened."""
        match event:
            case GamepadChange(name, connected):
                self.menu.toast(say("gamepad.came" if connected else "gamepad.went", name=name))
            case Drop((path, *_)):
                self.open_file(path)
            case Press("f11", True):
                is_window = self.session.settings.window_mode == "windowed"
                self.session.change(window_mode="borderless" if is_window else "windowed", resolution=None)
                self.menu.refresh()
            case _:
                return self.menu.handle(event)
        return True

    def update(self, seconds: float) -> None:
        """Tell of any trouble with settings or saves."""
        self._frame_seconds = seconds
        for notice in self.session.take_notices():
            self.menu.push(functools.partial(notice_page, notice))
        self.wants_pointer = self.menu.is_open
        if self.wants_text != self._takes_text:
            self._takes_text = self.wants_text
            self.showing.screen.take_text(self._takes_text)

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """The menu goes over all else."""
        if not self.menu.is_showing:
            return scene
        canvas = Canvas(size)
        self.menu.draw(canvas, self._frame_seconds)
        return replace(scene, overlay=joined(scene.overlay, canvas.overlay()))

    def start(self, programme: Programme) -> None:
        """Leave for a game."""
        self.session.go_to(programme)

    def open_file(self, path: Path, in_doubt: FileKind = FileKind.HOUSE_MAP) -> None:
        """Leave for whichever game a file is for, or say why it cannot be opened."""
        from game.shell.opening import programme_for

        try:
            self.start(programme_for(path, self.session, in_doubt))
        except UserError as error:
            self.menu.push(functools.partial(fault_page, error))

    def _sound_cue(self, cue: str) -> None:
        self.session.theatre.sound.speaker.chime(Sound(asset_path("sounds", f"menu_{cue}_1.ogg")), _CUE_GAIN)
