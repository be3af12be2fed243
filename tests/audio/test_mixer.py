"""Clips, voices, volumes and the limiter."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.audio import Mixer
from engine.audio.state import BLOCK, LOOKAHEAD, RING_SIZE
from engine.scene.sound import Group
from tests.audio.listening import LEFT, RATE, RIGHT, decibels, hiss, power_spectrum, strongest_hertz, tone

SETTLED = 3 * BLOCK  # frames after which a change is complete


def playing(samples, rate=RATE, voices=8, **how):
    mixer = Mixer(voices=voices)
    return mixer, mixer.play(mixer.add_clip(samples, rate), **how)


def test_an_idle_mixer_is_silent():
    sound = Mixer().render(1000)
    assert (sound.shape, sound.dtype) == ((1000, 2), np.float32)
    assert not sound.any()


@pytest.mark.parametrize(
    ("rate", "pitch"), [(48_000, 1), (44_100, 1), (22_050, 1.37), (96_000, 0.31), (8000, 16)]
)
def test_a_loop_is_the_clip_interpolated_at_its_pitch(rate, pitch):
    samples = tone(50, 0.021, rate) + tone(333, 0.021, rate, 0.2)
    mixer, _ = playing(samples, rate, pitch=pitch, loop=True)
    sound = mixer.render(10_000)[LOOKAHEAD:, LEFT]
    wanted = np.interp(
        np.arange(len(sound)) * pitch * rate / RATE, range(len(samples)), samples, period=len(samples)
    )
    assert np.allclose(sound[BLOCK:], wanted[BLOCK:] / np.sqrt(2), atol=1e-3)


@pytest.mark.parametrize("pitch", [0.5, 1, 2])
def test_a_clip_plays_once_and_frees_its_voice(pitch):
    mixer, voice = playing(tone(440, 0.2), pitch=pitch)
    assert mixer.is_playing(voice)
    sound = mixer.render(RATE // 2)
    assert np.flatnonzero(sound[:, LEFT])[-1] / RATE == pytest.approx(0.2 / pitch, abs=0.003)
    assert not mixer.is_playing(voice)


def test_voices_add_up():
    samples, places = hiss(0.1), [(1, 0, 2), (-4, 1, 0), (0, 0, -9)]
    together = Mixer()
    for place in places:
        together.play(together.add_clip(samples, RATE), place)
    apart = sum(playing(samples, position=place)[0].render(6000) for place in places)
    assert np.allclose(together.render(6000), apart, atol=1e-6)


def test_the_sound_does_not_depend_on_the_sizes_asked_for():
    (whole, _), (pieces, _) = (playing(hiss(), position=(2, 0, 1), pitch=1.1) for _ in range(2))
    sizes = (1, 0, 7, 800, 511, 2000, 513)
    assert np.array_equal(whole.render(sum(sizes)), np.concatenate([pieces.render(size) for size in sizes]))


def test_the_mixer_keeps_its_own_copy_of_a_clip():
    samples = tone(440)
    mixer, _ = playing(samples)
    samples[:] = 0
    assert strongest_hertz(mixer.render(RATE)) == 440


def test_each_voice_moves_to_its_own_position():
    mixer = Mixer()
    voices = [mixer.play(mixer.add_clip(tone(hertz), RATE), (0, 0, -2), loop=True) for hertz in (300, 500)]
    mixer.move(np.array(voices, np.int32), np.array([[-2, 0, 0], [2, 0, 0]], np.float32))
    sound = mixer.render(RATE)
    assert (strongest_hertz(sound[:, LEFT]), strongest_hertz(sound[:, RIGHT])) == (300, 500)


def test_gain_and_pitch_can_change():
    mixer, voice = playing(tone(400), loop=True)
    before = mixer.render(RATE)
    mixer.change(voice, gain=0.5, pitch=1.5)
    after = mixer.render(RATE + SETTLED)[SETTLED:]
    assert strongest_hertz(after) == 600
    assert decibels(before) - decibels(after) == pytest.approx(6.02, abs=0.05)


def test_the_quietest_voice_gives_way():
    mixer = Mixer(voices=3)
    clip = mixer.add_clip(hiss(), RATE)
    voices = [mixer.play(clip, (distance, 0, 0), loop=True) for distance in (2, 9, 4)]
    mixer.render(BLOCK)
    voices += [mixer.play(clip, (30, 0, 0)), mixer.play(clip, (30, 0, 0))]
    assert [mixer.is_playing(voice) for voice in voices] == [True, False, False, True, True]


def test_stale_and_invented_handles_do_nothing():
    (meddled, old), (untouched, _) = (playing(tone(300, 0.01), voices=1) for _ in range(2))
    for mixer in (meddled, untouched):
        mixer.render(SETTLED)
        mixer.play(0, (1, 0, 0), loop=True)
    for handle in (old, -1, -7, 2**62):
        meddled.move([handle], [[-50, 0, 0]])
        meddled.change(handle, 0)
        meddled.stop(handle)
    sound = meddled.render(4000)
    assert sound.any()
    assert np.array_equal(sound, untouched.render(4000))


def test_no_order_is_lost_however_many_come_between_renders():
    mixer, voice = playing(hiss(), position=(-2, 0, 0), loop=True)
    mixer.move(np.full(3 * RING_SIZE, voice), np.linspace((-2, 0, 0), (2, 0, 0), 3 * RING_SIZE))
    assert np.array_equal(mixer.render(2000), playing(hiss(), position=(2, 0, 0), loop=True)[0].render(2000))


def test_each_group_has_its_own_volume():
    mixer = Mixer()
    for group, hertz, volume in ((Group.EFFECTS, 300, 1), (Group.AMBIENCE, 500, 0.5), (Group.MUSIC, 700, 0)):
        mixer.play(mixer.add_clip(tone(hertz), RATE), loop=True, group=group)
        mixer.set_volume(group, volume)
    amplitudes = np.sqrt(power_spectrum(mixer.render(RATE))[1][[300, 500, 700]])
    assert amplitudes / amplitudes[0] == pytest.approx([1, 0.5, 0], abs=0.001)


def test_a_pause_is_silent_and_holds_every_voice():
    mixer, _ = playing(np.concatenate((tone(300, 0.1), tone(500, 0.5))))
    mixer.render(RATE // 10)
    mixer.paused = True
    assert not mixer.render(RATE)[SETTLED:].any()
    mixer.paused = False
    assert strongest_hertz(mixer.render(RATE // 4)) == 500


def test_a_full_horde_in_unison_is_limited_without_distortion_and_keeps_its_side():
    mixer = Mixer()
    clip = mixer.add_clip(tone(200, amplitude=1), RATE)
    voices = [mixer.play(clip, (0.5, 0, 0), loop=True) for _ in range(256)]
    sound = mixer.render(RATE)
    hertz, power = power_spectrum(sound)
    assert 0.9 < np.abs(sound).max() <= 0.9501
    assert power[hertz > 300].sum() < 1e-4 * power.sum()
    assert np.diff(decibels(sound))[0] > 9

    for voice in voices[1:]:
        mixer.stop(voice)
    alone, _ = playing(tone(200, amplitude=1), position=(0.5, 0, 0), loop=True)
    assert decibels(mixer.render(3 * RATE)[-RATE:]) == pytest.approx(decibels(alone.render(RATE)), abs=0.1)


@given(
    length=st.integers(1, 700),
    rate=st.sampled_from([1, 8000, 192_000]),
    mixer_rate=st.sampled_from([8000, 96_000]),
    pitch=st.floats(1 / 16, 16),
    gain=st.floats(0, 100),
    position=st.tuples(*[st.floats(-1e8, 1e8)] * 3),
    loop=st.booleans(),
)
def test_whatever_is_accepted_gives_sound_in_range(length, rate, mixer_rate, pitch, gain, position, loop):
    mixer = Mixer(mixer_rate, voices=2)
    mixer.listen((0, 0, 0), reverberation=1)
    clip = mixer.add_clip(hiss(amplitude=50)[:length], rate)
    for _ in range(4):
        mixer.play(clip, position, pitch, loop, gain)
        assert np.abs(mixer.render(700)).max() <= 0.9501


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda mixer: Mixer(rate=0), "rate must be from 8000 to 96000"),
        (lambda mixer: Mixer(voices=5000), "voices must be from 1 to 1024"),
        (lambda mixer: mixer.add_clip(np.zeros((9, 2)), RATE), r"shape \[n\], not float64 \[9, 2\]"),
        (lambda mixer: mixer.add_clip(np.zeros(0), RATE), r"not float64 \[0\]"),
        (lambda mixer: mixer.add_clip(np.zeros(9, np.int16), RATE), "must be floats"),
        (lambda mixer: mixer.add_clip([0.0, np.nan], RATE), "must be finite"),
        (lambda mixer: mixer.add_clip([0.0], -1), "rate must be"),
        (lambda mixer: mixer.play(1), "clip must be a number from"),
        (lambda mixer: mixer.play(0, (1, 2)), r"position must be \(x, y, z\)"),
        (lambda mixer: mixer.play(0, (1, np.nan, 0)), "position must be finite"),
        (lambda mixer: mixer.play(0, pitch=0), "pitch must be"),
        (lambda mixer: mixer.play(0, gain=np.nan), "gain must be"),
        (lambda mixer: mixer.play(0, group=7), "not a valid Group"),
        (lambda mixer: mixer.move([0.5], [[0, 0, 0]]), "voices must be integers"),
        (lambda mixer: mixer.move([0, 1], [[0, 0, 0]]), r"shape \[2, 3\], not \[1, 3\]"),
        (lambda mixer: mixer.move([0], [[0, np.inf, 0]]), "positions must be finite"),
        (lambda mixer: mixer.listen((0, 0, 0), hearing=-1), "hearing must be"),
        (lambda mixer: mixer.listen((0, 0, 0), heading=np.nan), "heading must be"),
        (lambda mixer: mixer.set_volume(Group.MUSIC, 2), "volume must be from 0 to 1"),
        (lambda mixer: mixer.render(-1), "frames must be"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, message):
    (mixer, _), (untouched, _) = (playing(hiss(0.1), position=(1, 0, 0)) for _ in range(2))
    with pytest.raises(ValueError, match=message):
        mistake(mixer)
    assert np.array_equal(mixer.render(1000), untouched.render(1000))
