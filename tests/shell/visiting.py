"""Runs the shell off the screen, for a visitor who is a generator of each frame's events."""

import copy
import functools
import itertools
from unittest.mock import patch

from engine.app.pacing import Pacer
from engine.assets.sound import load_sound
from engine.audio import speaker
from engine.audio.device import SoundDevice
from engine.core.files import SOURCE_ROOT
from engine.input.events import Pointer, Press
from engine.platform.offscreen import offscreen_context
from engine.render.maps import MapRecipe
from engine.ui.direction import plain

PATIENCE = 3000  # frames


def once_if_shipped(decode, files_of):
    """Decoding the same sounds and maps for every visit would be half of these tests' time."""
    remembered = functools.cache(decode)

    def decoded(source, *rest):
        is_shipped = all(file.is_relative_to(SOURCE_ROOT) for file in files_of(source) if file)
        return copy.copy((remembered if is_shipped else decode)(source, *rest))

    return decoded


SOUNDS = once_if_shipped(load_sound, lambda path: [path])
MIPMAPS = once_if_shipped(MapRecipe.mipmaps, lambda recipe: [recipe.rgb, recipe.alpha])


class StandInScreen:
    minimised, focused, refresh_seconds = False, True, 0.0
    takes_text, copied = False, ""

    def __init__(self, size, frames=None):
        self.size, self.closing, self.captured, self.frames = size, False, False, frames
        self.mode, self.resolution = "windowed", None

    def poll(self):
        events = next(self.frames, None)
        self.closing = events is None
        return events or []

    def set_mode(self, mode, resolution=None):
        self.mode, self.resolution = mode, resolution

    def capture_mouse(self, captured):
        self.captured = captured

    def resolutions(self):
        return [(854, 480), (1280, 720), (1920, 1080)]

    def key_label(self, name):
        return None

    def take_text(self, on):
        self.takes_text = on

    def clipboard(self):
        return self.copied

    def copy(self, text):
        self.copied = text

    def show_frame(self): ...
    def set_vsync(self, on): ...
    def set_title(self, title): ...


class NoDevice(SoundDevice):
    def __enter__(self):
        return self


class Visitor:
    """What a scenario can see and do. `device` is what it works the menus with."""

    def __init__(self, session, device):
        self.session, self.screen, self.device = session, session.theatre.screen, device

    @property
    def attendant(self):
        return self.session.attendant

    @property
    def menu(self):
        return self.attendant.menu

    @property
    def title(self):
        return plain(self.menu.page.title) if self.menu.is_open else None

    @property
    def simulation(self):
        return self.attendant.showing.run.simulation

    def seen(self, label):
        found = [each for each in self.menu.reading() if label in each.label]
        assert found, (label, [each.label for each in self.menu.reading()])
        return min(found, key=lambda each: len(each.label))

    def tap(self, *names):
        for name in names:
            yield [Press(name, True), Press(name, False)]

    def until(self, holds):
        for _ in range(PATIENCE):
            if holds():
                return
            yield []
        raise AssertionError(f"still waiting, on {self.title}")

    def hold(self, name, until):
        yield [Press(name, True)]
        yield from self.until(until)
        yield [Press(name, False)]

    def focus(self, label):
        wanted = self.seen(label).label
        for _ in range(40):
            if self.menu.focused.label == wanted:
                return
            yield from self.tap("pad_dpad_down" if self.device == "gamepad" else "down")
        raise AssertionError(f"{label} cannot be reached")

    def choose(self, *labels):
        for label in labels:
            seen = self.seen(label)
            if self.device == "mouse":
                x, y, width, height = seen.box
                yield [Pointer(x + width / 2, y + height / 2)]
                yield from self.tap("mouse_left")
            elif seen.widget:
                yield from self.focus(label)
                yield from self.tap("pad_a" if self.device == "gamepad" else "enter")
            else:
                yield from self._open_tab(label)

    def back(self):
        if self.device == "mouse":
            yield from self.choose(self.menu.reading()[-1].label)
        else:
            yield from self.tap("pad_b" if self.device == "gamepad" else "escape")

    def _open_tab(self, label):
        first = next(tab for tab in self.menu.page.tabs if plain(tab.label) == label).widgets[0].label
        while not any(each.label == plain(first) for each in self.menu.reading()):
            yield from self.tap("pad_right_bumper" if self.device == "gamepad" else "tab")


def visit(scenario, device="keyboard", first=None, size=(320, 180), **overrides):
    """Run a session until the scenario ends, which closes the window, or the player quits. Returns the session.

    `first` takes the session and gives a programme, as the command line would.
    """
    with offscreen_context(size):
        from engine.app import frontend, theatre
        from engine.app.loading import LoadingScreen
        from game.shell.session import Session

        screen, idle = StandInScreen(size), itertools.repeat([])
        with (
            patch.object(speaker, "load_sound", SOUNDS),
            patch.object(MapRecipe, "mipmaps", MIPMAPS),
            patch.object(frontend, "Pacer", lambda capped: Pacer(capped=False)),
            patch.object(
                theatre, "LoadingScreen", lambda _, title: LoadingScreen(StandInScreen(size, idle), title)
            ),
            theatre.Theatre(screen, sound_device=NoDevice) as stage,
        ):
            session = Session(stage, overrides)
            screen.frames = scenario(Visitor(session, device))
            session.run(first and first(session))
        assert next(screen.frames, None) is None, "the session ended before the scenario did"
        return session
