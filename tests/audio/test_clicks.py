"""Nothing that a game can do to a voice makes a click."""

import numpy as np
import pytest

from engine.audio import Mixer
from engine.scene.sound import Group
from tests.audio.listening import RATE, sharpest_bend, tone

HUM = tone(200, 0.05)  # ten whole cycles
SMOOTH = 0.004


def test_the_measure_notices_a_faint_click_and_a_delay_that_jumps_by_one_frame():
    assert sharpest_bend(HUM) < SMOOTH / 5
    assert sharpest_bend(np.pad(HUM / 100, 5)) > SMOOTH
    assert sharpest_bend(np.delete(HUM, 60)) > SMOOTH


def around(change, voices=8):
    """The sound from before a hum starts until well after `change(mixer, voice)`."""
    mixer = Mixer(voices=voices)
    pieces = [mixer.render(100)]
    voice = mixer.play(mixer.add_clip(HUM, RATE), (0.2, 0, -0.1), loop=True)
    pieces.append(mixer.render(3000))
    change(mixer, voice)
    return np.concatenate([*pieces, mixer.render(6000)])


CHANGES = {
    "stop": lambda mixer, voice: mixer.stop(voice),
    "jump to the other ear": lambda mixer, voice: mixer.move([voice], [[-0.2, 0, 0]]),
    "jump behind": lambda mixer, voice: mixer.move([voice], [[0, 0, 5]]),
    "gain and pitch": lambda mixer, voice: mixer.change(voice, 0.1, 1.2),
    "listener turns round": lambda mixer, voice: mixer.listen((0, 0, 0), heading=270),
    "out of hearing": lambda mixer, voice: mixer.listen((50, 0, 0), hearing=20),
    "into a room": lambda mixer, voice: mixer.listen((0, 0, 0), reverberation=1),
    "mute": lambda mixer, voice: mixer.set_volume(Group.EFFECTS, 0),
    "pause": lambda mixer, voice: setattr(mixer, "paused", True),
    "a clip that is cut off": lambda mixer, voice: mixer.play(0, (-2, 0, 0), pitch=0.93),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_smooth(change):
    sound = around(CHANGES[change])
    assert not np.array_equal(sound, around(lambda mixer, voice: None))
    assert sharpest_bend(sound) < SMOOTH


def test_a_stolen_voice_fades_out():
    def steal_twice(mixer, voice):
        mixer.play(0, (-9, 0, 0))
        mixer.play(0, (-5, 0, 0))
        assert not mixer.is_playing(voice)

    assert sharpest_bend(around(steal_twice, voices=1)) < SMOOTH


def test_a_voice_comes_back_smoothly_from_a_pause_and_from_out_of_hearing():
    mixer = Mixer()
    mixer.play(mixer.add_clip(HUM, RATE), (0.2, 0, 0), loop=True)
    pieces = []
    for paused, hearing in ((False, 9), (True, 9), (False, 9), (False, 0.1), (False, 9)):
        mixer.paused = paused
        mixer.listen((0, 0, 0), hearing=hearing)
        pieces.append(mixer.render(2000))
    assert [piece[-1].any() for piece in pieces] == [True, False, True, False, True]
    assert sharpest_bend(np.concatenate(pieces)) < SMOOTH


@pytest.mark.parametrize("miss", [0, 0.3])
def test_a_voice_flies_past_or_through_the_head_smoothly(miss):
    mixer = Mixer()
    voice = mixer.play(mixer.add_clip(HUM, RATE), (-2, 0, miss), pitch=1.07, loop=True)
    pieces = []
    for x in np.linspace(-2, 2, 61):
        mixer.move([voice], [[x, 0, miss]])
        pieces.append(mixer.render(800))
    assert sharpest_bend(np.concatenate(pieces)) < SMOOTH / 2
