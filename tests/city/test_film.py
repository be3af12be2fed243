"""The opening film: when it plays, how it looks in a window, and how it ends."""

import itertools
import threading
from fractions import Fraction

import numpy as np
import pytest

from engine.app.video import Kind, open_film
from engine.core.errand import Errand
from engine.input.bindings import Bindings
from engine.input.events import GamepadChange, Press
from engine.platform.offscreen import offscreen_context
from engine.ui.prompts import Prompts
from game.city.launch import FILM, CitySetup, city_game, save_path, saved_city_game
from tests.shell.visiting import NoDevice, StandInScreen

av = pytest.importorskip("av")
SIZE = 320, 240


@pytest.fixture
def film(tmp_path):
    """A quarter of a second: red above, and blue below."""
    pixels = np.zeros((32, 64, 3), np.uint8)
    pixels[:16, :, 0] = pixels[16:, :, 2] = 200
    kind = Kind("avi", {}, "libx264", {}, "libmp3lame", 64_000, 24)
    with open_film(tmp_path / "film.avi", (64, 32), kind) as writer:
        for _ in range(6):
            writer.add(pixels, np.full((2000, 2), 0.25, np.float32))
    return tmp_path / "film.avi"


def project(path, polls=()):
    """Returns the film's frames as the window showed them, and the events that were kept for the game."""
    with offscreen_context(SIZE):
        from OpenGL import GL

        from engine.app.loading import LoadingScreen
        from engine.app.projector import show_film
        from engine.app.sound_system import SoundSystem
        from engine.render.targets import Target

        window, shown = StandInScreen(SIZE, itertools.repeat([])), []

        def load():
            window.frames = itertools.chain(polls, itertools.repeat([], 20_000))
            return Errand(lambda: "loaded", urgent=True)

        window.show_frame = lambda: shown.append(Target(SIZE).read().copy())
        sound = SoundSystem(NoDevice)
        loading, screen = show_film(path, LoadingScreen(window, ""), sound, Prompts(Bindings({})), load)
        assert screen.wait_for(loading, lambda: None) == "loaded"
        GL.glUseProgram(0)  # one that is in use outlasts its deletion
        kinds = GL.glIsTexture, GL.glIsFramebuffer, GL.glIsBuffer, GL.glIsVertexArray, GL.glIsProgram
        assert not [(kind, name) for kind in kinds for name in range(1, 40) if kind(name)]
    assert "film" not in [thread.name for thread in threading.enumerate()]
    return [frame for frame in shown if frame[70, 20, 0] > 100], screen.missed


def test_it_is_upright_between_black_bars_under_a_prompt_and_leaves_nothing_behind(film):
    frames, _ = project(film)
    assert 1 <= len(frames) <= 6
    frame = frames[0].astype(int)
    assert abs(frame[42:100] - (200, 0, 0)).max() < 12 and abs(frame[140:198] - (0, 0, 200)).max() < 12
    assert not frame[:39].any() and not frame[201:, :150].any() and frame[201:, 160:].max() > 80


@pytest.mark.parametrize("name", ["x", "escape", "mouse_left", "pad_a"])
def test_any_key_or_button_skips_it_and_does_not_reach_the_game(film, name):
    came = GamepadChange("pad", True)
    assert project(film, [[came, Press(name, True)]]) == ([], [came])


def test_without_the_extra_or_with_a_damaged_file_the_game_loads_all_the_same(film, monkeypatch, capsys):
    (damaged := film.with_name("damaged.avi")).write_bytes(film.read_bytes()[:300])
    assert project(damaged)[0] == [] and "damaged.avi" in capsys.readouterr().err
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert project(film)[0] == [] and not capsys.readouterr().err


def test_only_a_new_city_that_will_be_saved_opens_with_it(home):
    assert saved_city_game(CitySetup()).film == FILM and city_game(CitySetup()).film is None
    save_path(CitySetup()).touch()
    assert saved_city_game(CitySetup()).film is None


def test_the_shipped_film_is_a_short_avi_with_sound():
    with av.open(FILM) as file:
        assert file.format.name == "avi" and 10 < Fraction(file.duration, av.time_base) < 30
        assert len(file.streams.video) == len(file.streams.audio) == 1
