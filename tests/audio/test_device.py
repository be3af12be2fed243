"""Sound through PortAudio, to a real-time device or to none."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest

from engine.audio import Mixer
from engine.audio.device import SoundDevice
from engine.audio.portaudio import stream_callback
from tests.audio.listening import LEFT, RATE, RIGHT, decibels, hiss, strongest_hertz
from tests.running import ROOT, environment, run_game

ZOMBIE_TO_THE_LEFT = """\
#####
##R##
#####
##P,E
#####
"""


@contextmanager
def scenario(name, settings):
    command = [sys.executable, "-m", "tests.audio.scenarios", name]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=environment(**settings), **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def outcome(process):
    output, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors
    return output.splitlines(), errors.splitlines()


def test_the_callback_gives_what_render_does_and_counts_underflows():
    direct, called = Mixer(), Mixer()
    for mixer in (direct, called):
        mixer.play(mixer.add_clip(hiss(), RATE), (1, 0, 2))
    sound = np.zeros((3, 700, 2), np.float32)
    for piece, flags in zip(sound, (0, 4, 0), strict=True):
        assert (
            stream_callback().ctypes(None, piece.ctypes.data, 700, None, flags, called.states.ctypes.data)
            == 0
        )
    assert np.array_equal(sound.reshape(-1, 2), direct.render(2100))
    assert (SoundDevice(called).frames_played, SoundDevice(called).missed_blocks) == (2100, 1)


def test_sound_goes_out_while_python_holds_the_gil(sound_server):
    """This is also the test that sounddevice's private `_StreamBase` still takes a compiled callback."""
    with sound_server.recording() as recorded, scenario("hold_the_gil", sound_server.settings) as process:
        output, errors = outcome(process)
    assert output[:2] == ["played", "mixer is free"], errors
    assert "48000 Hz" in output[2]
    assert strongest_hertz(recorded()) == pytest.approx(440, abs=5)
    assert decibels(recorded())[RIGHT] > decibels(recorded())[LEFT] + 9


def test_a_device_that_freezes_is_reported_once_and_play_goes_on(sound_server):
    with scenario("play_until_silenced", sound_server.settings) as process:
        assert process.stdout.readline() == "playing\n"
        sound_server.process.send_signal(signal.SIGSTOP)
        output, errors = outcome(process)
    assert output == ["finished"]
    assert sum("The sound device has stopped" in line for line in errors) == 1


def test_sound_comes_back_with_the_device(sound_server):
    with scenario("play_until_heard_again", sound_server.settings) as process:
        assert process.stdout.readline() == "playing\n"
        sound_server.process.kill()
        assert process.stdout.readline() == "silent\n"
        sound_server.start()
        with sound_server.recording() as recorded:
            output, errors = outcome(process)
    assert output == ["playing"]
    assert sum("The sound device has stopped" in line for line in errors) == 1
    assert strongest_hertz(recorded()) == pytest.approx(440, abs=5)


@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("without_a_device", "Connect speakers"),
        ("without_portaudio", "apt install libportaudio2"),
        ("without_alsa_configuration", "sound se"),
    ],
)
def test_with_no_way_to_play_there_is_one_line_with_the_cure(no_sound_device, name, cure):
    with scenario(name, no_sound_device) as process:
        (state, end, probed), (notice,) = outcome(process)
    assert (state, end) == ("silent", "finished")
    assert cure in notice
    assert cure in probed


def test_in_the_real_game_a_zombie_is_heard_in_the_correct_ear(sound_server, display, tmp_path):
    (tmp_path / "house.map").write_text(ZOMBIE_TO_THE_LEFT)
    options = [
        "--seed",
        1,
        "--ticks",
        120,
        "--size",
        "160x90",
        "--quality",
        "low",
        "--set",
        "zombie_decision_rate=0.1",
    ]
    with sound_server.recording() as recorded:
        game = run_game(
            "house", "--map", tmp_path / "house.map", *options, DISPLAY=display, **sound_server.settings
        )
    assert game.returncode == 0, game.stderr
    assert "without sound" not in game.stderr
    assert decibels(recorded())[LEFT] > max(decibels(recorded())[RIGHT] + 4, -70)
