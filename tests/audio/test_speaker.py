"""From a tick's cues to voices."""

import time

import numpy as np
import pytest
import soundfile

from engine.audio import Mixer, Speaker
from engine.core.errors import UserError
from engine.scene.sound import ANY_CHANNEL, CUE, UNPLACED, Group, Sound, Soundscape
from tests.audio.listening import LEFT, RATE, RIGHT, decibels, power_spectrum, tone

LOW, HIGH, ENGINE, TUNE = range(4)
HERTZ = (300, 500, 700, 900)
PLACES = ((-2, 0, 0), (2, 0, 0))


@pytest.fixture
def bank(tmp_path):
    for hertz in HERTZ:
        soundfile.write(tmp_path / f"{hertz}.wav", np.stack([tone(hertz, amplitude=0.2)] * 2, axis=1), RATE)
    low, high, engine, tune = (tmp_path / f"{hertz}.wav" for hertz in HERTZ)
    return Sound(low), Sound(high), Sound(engine, loop=True), Sound(tune, Group.MUSIC, loop=True)


@pytest.fixture
def tick(bank):
    """Plays cues, and returns a tenth of a second of sound from once they have taken effect."""

    def play(*cues, places=PLACES, **rest):
        speaker.play(Soundscape(bank, np.array(list(cues), CUE), np.array(places, np.float32), **rest))
        return mixer.render(RATE // 10 + 1600)[1600:]

    mixer = Mixer(voices=8)
    speaker = Speaker(mixer)
    return play


def sounds_in(sound):
    power = power_spectrum(sound)[1]
    return {index for index, hertz in enumerate(HERTZ) if power[hertz * len(sound) // RATE] > 1}


def test_a_sound_follows_its_source(tick):
    assert decibels(tick((LOW, 0, ANY_CHANNEL, 1, 1))).argmax() == LEFT
    assert decibels(tick(places=PLACES[::-1])).argmax() == RIGHT
    assert decibels(tick(places=PLACES[::-1], heading=270)).argmax() == LEFT


def test_a_channel_holds_one_sound_for_each_source(tick):
    tick((LOW, 0, 1, 1, 1))
    assert sounds_in(tick((HIGH, 0, 1, 1, 1))) == {HIGH}
    assert sounds_in(tick((LOW, 1, 1, 1, 1))) == {LOW, HIGH}


def test_sounds_on_no_particular_channel_overlap(tick):
    tick((LOW, 0, ANY_CHANNEL, 1, 1))
    assert sounds_in(tick((HIGH, 0, ANY_CHANNEL, 1, 1))) == {LOW, HIGH}


def test_a_loop_lasts_while_it_is_cued_and_takes_each_new_gain(tick):
    levels = [decibels(tick((ENGINE, 0, 1, gain, 1)))[LEFT] for gain in [1] * 12 + [0.1]]
    assert np.array(levels) - levels[0] == pytest.approx([0] * 12 + [-20], abs=0.01)
    assert not tick().any()


@pytest.mark.parametrize("change", [{"renumbered": True}, {"places": PLACES[:1]}])
def test_a_sound_stops_when_its_source_is_no_more(tick, change):
    tick((LOW, 1, ANY_CHANNEL, 1, 1), (HIGH, UNPLACED, ANY_CHANNEL, 1, 1))
    assert sounds_in(tick(**change)) == {HIGH}


def test_music_starts_once_it_has_loaded(tick):
    give_up = time.monotonic() + 60
    while not sounds_in(tick((TUNE, UNPLACED, 1, 1, 1))) and time.monotonic() < give_up:
        time.sleep(0.001)
    assert sounds_in(tick((TUNE, UNPLACED, 1, 1, 1))) == {TUNE}


def test_without_the_backdrop_music_is_neither_loaded_nor_heard(bank):
    bank[TUNE].path.unlink()
    mixer = Mixer()
    speaker = Speaker(mixer, backdrop=False)
    cues = np.array([(TUNE, UNPLACED, 1, 1, 1), (ENGINE, UNPLACED, 2, 1, 1)], CUE)
    for _ in range(20):
        speaker.play(Soundscape(bank, cues, np.zeros((0, 3))))
        time.sleep(0.001)
    assert sounds_in(mixer.render(4800)) == {ENGINE}


@pytest.mark.parametrize(
    "cue",
    [
        (4, 0, 0, 1, 1),
        (-1, 0, 0, 1, 1),
        (0, 2, 0, 1, 1),
        (0, 0, 0, np.nan, 1),
        (0, 0, 0, 1, 0),
        (ENGINE, 0, 0, 1, 1),
    ],
)
def test_a_faulty_cue_is_refused(tick, cue):
    with pytest.raises(ValueError, match="the cue"):
        tick(cue)


def test_a_missing_or_broken_file_is_named(bank, tick):
    bank[LOW].path.write_text("not a sound")
    with pytest.raises(UserError, match=r"300\.wav: cannot be decoded"):
        tick()
    bank[LOW].path.unlink()
    with pytest.raises(UserError, match=r"300\.wav: is missing"):
        tick()


def test_a_file_that_was_saved_again_is_heard_as_it_now_is(bank):
    speaker, cue = Speaker(mixer := Mixer(voices=8)), np.array([(0, UNPLACED, ANY_CHANNEL, 1, 1)], CUE)
    for index in (LOW, HIGH):
        soundfile.write(bank[0].path, tone(HERTZ[index], amplitude=0.2)[: RATE // 2 - index], RATE)
        speaker.play(Soundscape((bank[0],), cue, np.zeros((0, 3), np.float32)))
        assert sounds_in(mixer.render(RATE // 10 + 1600)[1600:]) == {index}
