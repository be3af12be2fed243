"""Greetings and the talk of a crowd, spoken by espeak-ng and then softened.

It is given phonemes: it spells vowelled Hebrew out letter by letter, and stresses the wrong syllables of plain Hebrew.
"""

# ruff: noqa: RUF001
import io
import shutil
import subprocess
from typing import NamedTuple

import numpy as np
import soundfile
from scipy.signal import resample_poly

from engine.core.arrays import Floats
from engine.core.errors import UserError
from game.forge.sounds import signals
from game.forge.sounds.signals import RATE, Random, after, at_level, folded, in_a_hall, mixed, noise, wander


class Line(NamedTuple):
    """A saying: as it is written, in espeak-ng's phonemes, and as it must come out in the IPA."""

    text: str
    phonemes: str
    ipa: str


LINES = {
    "hebrew_hello": Line("שלום", "Sal'om", "ʃalˈom"),
    "hebrew_reply": Line("שלום וברכה", "Sal'om uvQ\"aX'a", "ʃalˈom uvʁaχˈa"),
    "hebrew_good_morning": Line("בוקר טוב", "b'okeQ\" t'ov", "bˈokeʁ tˈov"),
    "hebrew_good_evening": Line("ערב טוב", "'eQ\"ev t'ov", "ˈeʁev tˈov"),
    "hebrew_thanks": Line("תודה רבה", "tod'a Q\"ab'a", "todˈa ʁabˈa"),
    "hebrew_farewell": Line("להתראות", "lehitQ\"a?'ot", "lehitʁaʔˈot"),
    "hebrew_come_and_buy": Line("בואו לקנות", "b'o?u likn'ot", "bˈoʔu liknˈot"),
    "hebrew_look_out": Line("זהירות", "zehiQ\"'ut", "zehiʁˈut"),
    "arabic_hello": Line("مرحبا", "m'aRHaba", "mˈarħaba"),
    "arabic_reply": Line("أهلا وسهلا", "?'ahlan was'ahlan", "ʔˈahlan wasˈahlan"),
    "arabic_good_morning": Line("صباح الخير", "s[ab'a:H ilX'e:R", "s̪abˈaːħ ilχˈeːr"),
    "arabic_good_evening": Line("مساء الخير", "m'asa lX'e:R", "mˈasa lχˈeːr"),
    "arabic_thanks": Line("شكرا", "S'ukRan", "ʃˈukran"),
    "arabic_farewell": Line("مع السلامة", "m'aAa ssal'a:me", "mˈaʕa ssalˈaːme"),
    "arabic_come_and_buy": Line("تفضلوا", "taf'adH:alu", "tafˈadˤdˤalu"),
    "arabic_look_out": Line("انتبه", "?int'abih", "ʔintˈabih"),
}


class Voice(NamedTuple):
    """One of espeak-ng's variants, and what is done to it."""

    variant: str
    pitch: int  # espeak-ng's, from 0 to 99
    pace: int  # words a minute
    size: float  # of the throat: the recording is slowed by this, which lowers pitch and formants together
    tremor: float  # of the pitch
    breath: float  # decibels


VOICES = {
    "man": Voice("m3", 50, 160, 1.0, 0.004, -22),
    "woman": Voice("f2", 50, 158, 1.0, 0.005, -18),
    "child": Voice("f2", 58, 140, 0.84, 0.006, -20),
    "elder": Voice("m1", 70, 132, 1.02, 0.025, -14),
}
# Raised voices: added to the pitch and the pace, and a level.
MANNERS = {"come_and_buy": (16, -25, 1), "look_out": (28, 25, 3)}
CHATTER_SECONDS, MURMUR_SECONDS = 9.0, 11.0


def _espeak(language: str, phonemes: str, *options: str) -> bytes:
    if not shutil.which("espeak-ng"):
        raise UserError(
            "The city's speech needs espeak-ng, which is missing", "Install it: apt install espeak-ng"
        )
    command = ["espeak-ng", "-v", language, *options, phonemes]
    return subprocess.run(command, capture_output=True, check=True, timeout=30).stdout


def pronunciation(name: str) -> str:
    """What espeak-ng makes of a line, in the IPA."""
    return _espeak(name[:2], f"[[{LINES[name].phonemes}]]", "-q", "--ipa").decode().strip()


def _spoken(random: Random, language: str, phonemes: str, voice: Voice) -> Floats:
    """A machine's voice is too even, too buzzy and too dry. This wavers, breathes, and has a chest."""
    options = "-p", str(voice.pitch), "-s", str(voice.pace), "-a", "70", "-z", "--stdout"
    samples, rate = soundfile.read(io.BytesIO(_espeak(f"{language}+{voice.variant}", phonemes, *options)))
    even = np.pad(resample_poly(np.trim_zeros(samples), round(RATE * voice.size), rate), (0, RATE // 10))
    seconds, moments = len(even) / RATE, np.arange(len(even))
    quaver = voice.tremor * signals.tone(6 + wander(random, seconds, 3))
    haste = 1 + 0.03 * wander(random, seconds, 5) + 0.012 * wander(random, seconds, 45) + quaver
    uneven = np.interp(np.cumsum(haste), moments, even) * (1 + 0.12 * wander(random, seconds, 14))
    breath = at_level(uneven * noise(random, seconds, centre=350, octaves=2), voice.breath)
    soft = at_level(0.55 * signals.lowpass(uneven, 5200) + 0.45 * signals.lowpass(uneven, 1300, 1))
    return signals.highpass(soft + signals.highpass(breath, 900), 90)


def greeting(random: Random, name: str, speaker: str) -> Floats:
    """One of the `LINES` in one of the `VOICES`, between near walls."""
    if (heard := pronunciation(name)) != LINES[name].ipa:
        raise UserError(f"espeak-ng says {heard} for {LINES[name].ipa}", "Mend the phonemes in speech.py")
    voice, (higher, faster, level) = VOICES[speaker], MANNERS.get(name.partition("_")[2], (0, 0, 0))
    voice = voice._replace(pitch=voice.pitch + higher, pace=voice.pace + faster)
    said = _spoken(random, name[:2], f"[[{LINES[name].phonemes}]]{'!' if higher else '.'}", voice)
    return at_level(in_a_hall(random, said, decay=0.16, wet=0.22), level)


def _talker(random: Random, seconds: float) -> Floats:
    """Somebody who says nothing in particular, with pauses."""
    voice = VOICES[random.choice(["man", "man", "woman", "woman", "elder", "child"])]
    voice = voice._replace(pitch=voice.pitch + int(random.integers(-12, 10)), pace=voice.pace + 25)

    def word() -> str:
        syllables = [(random.choice(list("lmnbdhjSktvl")), random.choice(list("aaaeeiou"))) for _ in range(3)]
        return "".join(
            onset + "'" * (number == 1) + vowel
            for number, (onset, vowel) in enumerate(syllables[: random.integers(2, 4)])
        )

    remarks, time = [], 0.0
    while time < seconds - 1:
        words = " ".join(word() for _ in range(random.integers(2, 6)))
        remark = _spoken(random, "he", f"[[{words}]]{random.choice(list('..,?!'))}", voice)
        remarks.append(after(time, remark * random.uniform(0.5, 1)))
        time += len(remark) / RATE + random.uniform(0.1, 1.1)
    return after(random.uniform(0, seconds), mixed(*remarks))


def _crowd(random: Random, seconds: float, talkers: int, cutoff: float, wet: float) -> Floats:
    voices = mixed(*(_talker(random, seconds) * random.uniform(0.5, 1) for _ in range(talkers)))
    return at_level(folded(in_a_hall(random, signals.lowpass(voices, cutoff), decay=0.7, wet=wet), seconds))


def chatter(random: Random) -> Floats:
    """A few people talking, too far off to follow."""
    return _crowd(random, CHATTER_SECONDS, talkers=4, cutoff=2200, wet=0.7)


def murmur(random: Random) -> Floats:
    """A throng."""
    return _crowd(random, MURMUR_SECONDS, talkers=22, cutoff=2600, wet=1.1)


RECIPES = chatter, murmur
