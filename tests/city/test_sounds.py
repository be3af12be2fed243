"""What the city sounds like: where, when, and how loud."""

import shutil

import numpy as np
import pytest
import soundfile

from engine.audio import Mixer, Speaker
from engine.scene.sound import CUE, Soundscape
from engine.sim.events import JUMP
from engine.ui.audience import audience
from game.city.body.words import describe
from game.city.plan.kinds import Ground
from game.city.rules.events import EVENT
from game.city.rules.folk.events import SPOKE_ARABIC, Phrase
from game.city.rules.masonry.events import EXPLODED
from game.city.rules.things.events import BROKE, KNOCKED
from game.city.rules.things.kinds import NAMES
from game.city.simulation import CitySimulation
from game.city.sounds.bank import BANK, SPEECH
from game.city.sounds.captions import CaptionExhibit, wording
from game.city.sounds.happenings import voice_of
from game.city.sounds.soundscape import CitySounds
from game.city.sounds.stage import MOST_CUES
from game.shell.cli import main
from tests.city.world.wandering import IDLE, WALK, atlas, bare_city, put, run, travel

NOTHING = np.zeros(0, EVENT)
FAMILY_OF = {sound: name for name, sounds in BANK.sounds_of.items() for sound in sounds}


def heard(soundscape):
    """Each family, with a cue of it."""
    return {FAMILY_OF[cue["sound"]]: cue.copy() for cue in soundscape.cues}


def event(city, kind, east=0.0, south=0.0, subject=0, other=0, amount=0.0):
    x, y, z = city.client.player[["x", "y", "z"]].tolist()
    return np.array([(kind, subject, other, amount, x + east, y + 1, z + south, 0)], EVENT)


def families_over(city, ticks):
    sounds = CitySounds(city.client)
    return {name for _ in range(ticks) for name in heard(sounds.hear(city.step(IDLE)))}


def pitch_of(sound):
    """The middle one of the strongest periods of its loud parts."""
    samples, rate = soundfile.read(BANK.sounds[sound].path)
    windows = samples[: len(samples) // 480 * 480].reshape(-1, 480)
    loud = windows[windows.std(axis=1) > 0.5 * windows.std(axis=1).max()]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 1024)) ** 2)
    return rate / np.median(28 + likeness[:, 28:170].argmax(axis=1))


def test_no_file_clips_or_is_silent_and_loops_do_not_click():
    for sound in BANK.sounds:
        samples, _ = soundfile.read(sound.path)
        assert 0.15 < np.abs(samples).max() < 1, sound.path
        if sound.loop:
            assert abs(samples[0] - samples[-1]) <= np.percentile(np.abs(np.diff(samples)), 99), sound.path


def test_men_women_and_children_speak_at_their_own_pitches():
    man, woman, child, _ = map(pitch_of, BANK.sounds_of["arabic_reply"])
    assert 85 < man < 150 < woman < 250 and woman * 1.15 < child < 350
    voices = [voice_of(describe(words))[0] for words in ("man, 40y", "woman, 20y", "man, 10y", "woman, 80y")]
    assert voices == ["man", "woman", "child", "elder"]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_espeak_pronounces_every_line_as_it_is_meant():
    speech = pytest.importorskip("game.forge.voices.speech")
    assert {name: speech.pronunciation(name) for name in SPEECH} == {
        name: line.ipa for name, line in speech.LINES.items()
    }


def test_a_muffled_source_is_softer_and_loses_its_treble_most():
    def spectrum(muffling):
        mixer, cue = Mixer(), np.array([(BANK.sounds_of["fountain"][0], 0, 1, 1, 1)], CUE)
        bank = (BANK.sounds[cue["sound"][0]],)
        cue["sound"] = 0
        places = np.array([(0, 0, -2)], np.float32)
        Speaker(mixer).play(Soundscape(bank, cue, places, muffling=np.array([muffling], np.float32)))
        power = np.abs(np.fft.rfft(mixer.render(48_000)[:, 0])) ** 2
        return np.array((power[200:700].sum(), power[4000:7000].sum()))

    bass, treble = spectrum(0.8) / spectrum(0.0)
    assert treble < bass / 6 and bass < 0.2


def test_a_foot_is_heard_twice_a_stride_and_by_what_it_lands_on():
    city = bare_city()
    sounds, strides, steps = CitySounds(city.client), [], []
    for tick in range(240):
        city.client.land.paving[:] = Ground.EARTH if tick < 120 else Ground.COBBLES
        cues = heard(sounds.hear(city.step(WALK if tick < 200 else IDLE)))
        strides.append(float(city.client.player["stride"]))
        steps += [(tick, name) for name in cues if name.startswith("step")]
    walked = (np.diff(strides[:200]) % 1).sum()
    assert abs(len(steps) - 2 * walked) <= 1.5 and len(steps) > 4 and steps[-1][0] < 215
    for tick, name in steps:
        assert strides[tick] % 0.5 < 0.04 and name == ("step_earth" if tick < 120 else "step_cobbles")


def test_birds_sing_by_day_crickets_by_night_and_an_empty_market_has_no_murmur():
    noon, night = (families_over(bare_city(hour=hour), 500) for hour in (12, 23))
    assert noon & {"sparrow", "bulbul", "dove"} and not noon & {"crickets", "owl", "dawn", "dusk"}
    assert "crickets" in night and not night & {"sparrow", "bulbul", "dove", "hammer"}
    assert not (noon | night) & {"chatter", "murmur", "traffic"}
    assert "dawn" in families_over(bare_city(hour=6), 1) and "dusk" in families_over(bare_city(hour=18), 1)


def test_on_the_wall_it_is_windy_and_the_road_is_beyond():
    city = bare_city()
    sounds = CitySounds(city.client)
    sheltered = heard(sounds.hear(NOTHING))["wind"]["gain"]
    travel(city, (0, 5))
    put(city, 5.5, 5 * 64 + 24.5)
    run(city, 12)
    soundscape = sounds.hear(city.step(IDLE))
    cues = heard(soundscape)
    assert cues["wind"]["gain"] > 5 * sheltered and soundscape.places[cues["traffic"]["source"], 0] < 0


def test_a_blast_is_duller_for_each_portal_and_far_off_only_a_boom():
    city = bare_city()
    sounds, mufflings = CitySounds(city.client), []
    for east, name in ((1, "blast"), (64, "far_blast"), (128, "far_blast")):
        soundscape = sounds.hear(event(city, EXPLODED, east, amount=5))
        mufflings.append(soundscape.muffling[heard(soundscape)[name]["source"]])
    assert mufflings[0] < 0.05 and 0.25 < mufflings[1] < mufflings[2] - 0.1


@pytest.mark.parametrize(
    ("kind", "thing", "name"),
    [(BROKE, "pane", "smash_glass"), (BROKE, "jar", "smash_clay"), (KNOCKED, "stone", "knock_stone")],
)
def test_a_thing_sounds_like_what_it_is_made_of(kind, thing, name):
    city = bare_city()
    assert name in heard(CitySounds(city.client).hear(event(city, kind, other=NAMES.index(thing), amount=5)))


def test_any_event_that_a_server_may_send_can_be_played():
    city, random = bare_city(), np.random.default_rng(1)
    sounds, speaker = CitySounds(city.client), Speaker(mixer := Mixer(), backdrop=False)
    for kind in range(1, 130):
        for size in (-8000, 0, 3, 8000):
            subject, other = int(city.client.player["id"]), random.integers(-(2**31), 2**31)
            speaker.play(sounds.hear(event(city, kind, size, size / 2, subject, other, size)))
    assert 0 < np.abs(mixer.render(4800)).max() <= 0.95


def test_a_full_market_murmurs_where_people_are_with_voices_and_headroom_to_spare():
    city = CitySimulation(atlas())
    sounds, speaker, peak = CitySounds(city.client), Speaker(mixer := Mixer()), 0.0
    speaker.play(sounds.hear(JUMP))
    for _ in range(300):
        speaker.play(soundscape := sounds.hear(city.step(WALK)))
        peak = max(peak, np.abs(mixer.render(800)).max())
        assert len(soundscape.cues) < MOST_CUES / 2 and mixer.states["voices"]["active"].sum() < 128
    assert 0.05 < peak < 0.85
    people = city.client.people[city.client.people["id"] != 0]
    murmurs = soundscape.cues[soundscape.cues["sound"] == BANK.sounds_of["murmur"][0]]
    assert len(murmurs) >= 2
    for x, _, z in soundscape.places[murmurs["source"]]:
        assert (np.hypot(people["x"] - x, people["z"] - z) < 9).sum() >= 3


def test_speech_is_captioned_with_its_meaning_in_each_language(monkeypatch):
    monkeypatch.setattr(audience, "captions", True)
    city = bare_city()
    exhibit = CaptionExhibit(city.client, 1.0)
    exhibit.observe(event(city, SPOKE_ARABIC, subject=city.client.player["id"], amount=Phrase.THANKS))
    assert "arabic_thanks" in exhibit.captions.phrases
    for language, word in (("en", "Thank you"), ("de", "Danke"), ("he", "תודה")):
        monkeypatch.setattr(audience, "language", language)
        assert word in wording("arabic_thanks")


def test_a_run_with_no_view_writes_its_sound(tmp_path):
    assert main(["city", "--headless", "--ticks", "90", "--wav", f"{tmp_path / 'city.wav'}"]) == 0
    samples, rate = soundfile.read(tmp_path / "city.wav")
    assert (len(samples), rate) == (72_000, 48_000) and samples.std() > 0.003
    assert (samples[:, 0] - samples[:, 1]).std() > 0.001


def test_people_who_come_with_later_sectors_have_sources_of_their_own():
    city = CitySimulation(atlas())
    sounds, at_first = CitySounds(city.client), len(city.client.people)
    travel(city, (3, 3))
    places, late = sounds.hear(city.step(IDLE)).places, city.client.people[at_first:]
    is_there = late["id"] != 0
    assert is_there.sum() > 20
    assert (places[at_first : at_first + len(late), 0] == late["x"])[is_there].all()
