"""Where a voice seems to be."""

import numpy as np
import pytest

from engine.audio import Mixer
from tests.audio.listening import LEFT, RATE, RIGHT, decibels, hiss, right_ear_lag, treble


def heard_from(position, listener=(0, 0, 0), **listening):
    mixer = Mixer(voices=4)
    mixer.listen(listener, **listening)
    mixer.play(mixer.add_clip(hiss(), RATE), position, loop=True)
    return mixer.render(RATE // 2)


def at_bearing(degrees_right, distance=4):
    angle = np.radians(degrees_right)
    return distance * np.sin(angle), 0, -distance * np.cos(angle)


def test_plus_x_is_to_the_right_of_a_new_mixer():
    mixer = Mixer()
    mixer.play(mixer.add_clip(hiss(), RATE), position=(3, 0, 0))
    level = decibels(mixer.render(9600))
    assert level[RIGHT] > level[LEFT] + 9


def test_left_and_right_are_mirror_images():
    assert np.allclose(heard_from((3, 0, -1)), heard_from((-3, 0, -1))[:, ::-1], atol=1e-6)


@pytest.mark.parametrize("position", [(0, 0, -3), (0, 0, 3), (0, 3, 0), (0, 0, 0), None])
def test_the_middle_plane_is_the_same_in_both_ears(position):
    sound = heard_from(position)
    assert sound.any()
    assert np.allclose(sound[:, LEFT], sound[:, RIGHT], atol=1e-6)


def test_every_ten_degrees_changes_the_balance_enough_to_turn_by():
    balances = [np.diff(decibels(heard_from(at_bearing(bearing))))[0] for bearing in range(-60, 61, 10)]
    assert np.diff(balances).min() > 1


@pytest.mark.parametrize(
    ("bearing", "microseconds"), [(-90, 660), (-30, 330), (0, 0), (90, -660), (150, -330)]
)
def test_the_far_ear_hears_later(bearing, microseconds):
    assert right_ear_lag(heard_from(at_bearing(bearing))) / RATE * 1e6 == pytest.approx(microseconds, abs=45)


def test_the_far_ear_hears_less_treble():
    sound = heard_from(at_bearing(90))
    assert treble(sound[:, LEFT]) < treble(sound[:, RIGHT]) - 2


@pytest.mark.parametrize("bearing", [0, 45])
def test_behind_is_duller_and_softer_than_in_front(bearing):
    front, back = heard_from(at_bearing(bearing)), heard_from(at_bearing(180 - bearing))
    assert treble(back) < treble(front) - 0.5
    assert decibels(back).max() < decibels(front).max() - 3


@pytest.mark.parametrize(("heading", "to_the_right"), [(0, (0, 0, 1)), (90, (1, 0, 0)), (180, (0, 0, -1))])
def test_direction_is_relative_to_the_listener(heading, to_the_right):
    listener = np.array((10, 0, 20))
    turned = heard_from(listener + 3 * np.array(to_the_right), listener, heading=heading)
    assert np.allclose(turned, heard_from((3, 0, 0)), atol=1e-5)


@pytest.mark.parametrize("bearing", [0, 90, 180, 225])
@pytest.mark.parametrize("reverberation", [0, 1])
def test_the_louder_ear_falls_with_distance(bearing, reverberation):
    places = [at_bearing(bearing, distance) for distance in (0.3, 1, 2, 5, 10, 15, 19, 19.9)]
    levels = [decibels(heard_from(place, hearing=20, reverberation=reverberation)).max() for place in places]
    assert np.diff(levels).max() < -1


def test_hearing_ends_exactly_at_its_range():
    assert heard_from((12, 0, -15.99), hearing=20, reverberation=1).any()
    assert not heard_from((12, 0, -16), hearing=20, reverberation=1).any()
    assert not heard_from((0, 0, 0), hearing=0).any()
    assert heard_from(None, hearing=0).any()


def test_the_room_does_not_spoil_direction():
    far_right = heard_from((18, 0, 0), reverberation=1)
    assert np.diff(decibels(far_right))[0] > 6
    assert right_ear_lag(far_right) == right_ear_lag(heard_from((18, 0, 0)))
    assert abs(np.diff(decibels(heard_from((0, 0, -18), reverberation=1)))[0]) < 0.5


@pytest.mark.parametrize("rate", [8000, 48_000, 96_000])
def test_echoes_die_away_to_true_silence(rate):
    mixer = Mixer(rate)
    mixer.listen((0, 0, 0), reverberation=1)
    mixer.play(mixer.add_clip(hiss(0.1), RATE), (1, 0, 0))
    tenths = mixer.render(3 * rate).reshape(30, -1)
    assert np.diff(decibels(tenths[:10].T)).max() < -3
    assert tenths[9].any()
    assert not tenths[22:].any()
