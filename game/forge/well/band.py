"""The instruments that The Well's tunes and chimes are played on, and a notation for them."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.materials import Ring, struck
from game.forge.sounds.signals import (
    Random,
    after,
    at_level,
    clock,
    curve,
    mixed,
    noise,
    strike,
    tone,
    wander,
)

Instrument = Callable[[Random, float, float], Floats]  # from hertz, and the seconds for which it is held
_NOTE = re.compile(r"([A-G])([#b]?)(\d)")
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1, "": 0}
_HIGHEST = 11_000  # hertz


def _ringing(hertz: float, decay: float, modes: Sequence[tuple[float, float, float]]) -> Floats:
    """Modes are a ratio to the pitch, a strength, and a share of the decay."""
    time = clock(decay)
    return mixed(
        *(
            strength * np.sin(2 * np.pi * hertz * ratio * time) * strike(decay, 0.0015, decay * lasts)
            for ratio, strength, lasts in modes
            if hertz * ratio < _HIGHEST
        )
    )


def marimba(random: Random, hertz: float, held: float) -> Floats:
    """A wooden bar under a soft mallet."""
    bar = _ringing(hertz, 0.9 * (330 / hertz) ** 0.4, ((1, 1, 1), (3.93, 0.4, 0.25), (9.2, 0.12, 0.08)))
    return mixed(at_level(bar), struck(random, (Ring(2 * hertz, 1.5, 0, 0.04),), -15, 0.002))


def music_box(random: Random, hertz: float, held: float) -> Floats:
    """A plucked steel tooth."""
    tooth = _ringing(hertz, 1.5, ((1, 1, 1), (2, 0.15, 0.5), (6.27, 0.25, 0.15), (17.5, 0.1, 0.04)))
    return mixed(at_level(tooth), struck(random, (Ring(3000, 1, 0, 0.02),), -19))


def glass(random: Random, hertz: float, held: float) -> Floats:
    """A tapped goblet, whose two lowest modes beat."""
    modes = ((1, 1, 1), (1.004, 0.6, 1), (2.32, 0.4, 0.5), (4.25, 0.25, 0.25), (6.63, 0.15, 0.12))
    return mixed(at_level(_ringing(hertz, 1.3, modes)), struck(random, (Ring(5000, 1, 0, 0.015),), -17))


def harp(random: Random, hertz: float, held: float) -> Floats:
    """A gut string, plucked a fifth of the way along and left to ring."""
    modes = [(n * (1 + 0.0002 * n * n), np.sin(n * np.pi / 5.3) / n**1.5, n**-0.8) for n in range(1, 14)]
    return at_level(_ringing(hertz, 1.2 + held, modes))


def pizzicato(random: Random, hertz: float, held: float) -> Floats:
    """A string that is soon damped. Low down, it is the band's bass."""
    string = harp(random, hertz, 0)
    damped = string * strike(len(string) / signals.RATE, 0.004, 0.5 + 1.5 * held)
    return mixed(at_level(damped), struck(random, (Ring(260, 1.5, 0, 0.05),), -17, 0.003))


def _blown(random: Random, hertz: float, held: float, harmonics: Sequence[float], breath: float) -> Floats:
    seconds = held + 0.08
    vibrato = 0.005 * np.sin(2 * np.pi * 5.2 * clock(seconds)) * curve(seconds, (0, 0.3, 1))
    pitch = hertz * (1 + vibrato + 0.002 * wander(random, seconds, 6))
    sound = mixed(
        *(strength * tone(pitch * n) for n, strength in enumerate(harmonics, 1) if hertz * n < _HIGHEST)
    )
    envelope = curve(seconds, (0, 1, 0.8, 0), (0, 0.035 / seconds, 1 - 0.09 / seconds, 1))
    return at_level((sound + breath * noise(random, seconds, 2 * hertz, 1.2)) * envelope)


def ocarina(random: Random, hertz: float, held: float) -> Floats:
    """Round and breathy."""
    return _blown(random, hertz, held, (1, 0.12, 0.1, 0.02), 0.05)


def clarinet(random: Random, hertz: float, held: float) -> Floats:
    """Hollow, with odd harmonics."""
    return _blown(random, hertz, held, (1, 0.05, 0.6, 0.08, 0.35, 0.05, 0.14, 0.02, 0.05), 0.02)


def horn(random: Random, hertz: float, held: float) -> Floats:
    """Brass, which brightens as it swells."""
    sound = _blown(random, hertz, held, [1 / n for n in range(1, 13)], 0.02)
    cutoff = np.minimum(hertz * curve(len(sound) / signals.RATE, (1.5, 5, 4, 3, 2)), 9000)
    return at_level(signals.formant(sound, cutoff, cutoff))


def accordion(random: Random, hertz: float, held: float) -> Floats:
    """Two reeds, tuned a little apart."""
    reed = (1, 0.7, 0.55, 0.25, 0.3, 0.12, 0.12, 0.05)
    return at_level(mixed(*(_blown(random, hertz * detune, held, reed, 0.01) for detune in (0.997, 1.003))))


def drum(random: Random, hertz: float, held: float) -> Floats:
    """A small drum, a block or a shaker, as its note is low, middling or high."""
    rings = (Ring(hertz, 0.4, 0, 0.05 + 20 / hertz), Ring(2.3 * hertz, 1.2, -5, 0.06))
    return struck(random, rings, attack=0.001 if hertz < 2000 else 0.008)


def bubble(random: Random, hertz: float, held: float) -> Floats:
    """It rises in pitch as it nears the surface."""
    pitch = curve(0.16, (0.8 * hertz, 1.1 * hertz, 1.9 * hertz))
    return at_level((tone(pitch) + 0.1 * noise(random, 0.16, 2 * hertz, 1)) * strike(0.16, 0.003, 0.18))


class Voice(NamedTuple):
    """One player's part. Each word is a step: a note as `F#4`, several as `C4+E4`, `-` to hold or `.` to rest."""

    instrument: Instrument
    level: float  # decibels
    notes: str  # bar lines are for the eye. In a piece, a short part is repeated


def played(random: Random, voice: Voice, step: float, steps: int = 0) -> Floats:
    """A part at `step` seconds a word, repeated to fill `steps`."""
    words = voice.notes.replace("|", " ").split()
    words *= max(steps // len(words), 1)
    notes = []
    for place, word in enumerate(words):
        held = next(count for count, later in enumerate([*words[place + 1 :], "."], 1) if later != "-")
        for letter, accidental, octave in _NOTE.findall(word):
            hertz = 16.3516 * 2 ** (int(octave) + (_SEMITONES[letter] + _SEMITONES[accidental]) / 12)
            touch = signals.decibels(voice.level + random.uniform(-2, 0) - 1.5 * (place % 2))
            notes.append(
                after(place * step, touch * voice.instrument(random, hertz, max(held * step * 0.9, 0.07)))
            )
    return mixed(*notes)


def phrase(random: Random, step: float, *voices: Voice, level: float = 0) -> Floats:
    """A few notes in a small room."""
    together = mixed(*(played(random, voice, step) for voice in voices))
    return at_level(signals.in_a_hall(random, together, 0.7, 0.2), level)


def piece(random: Random, step: float, *voices: Voice, hall: float = 0.3) -> Floats:
    """A loop as long as its first voice."""
    steps = len(voices[0].notes.replace("|", " ").split())
    together = signals.lowpass(mixed(*(played(random, voice, step, steps) for voice in voices)), 6000, 4)
    return at_level(signals.folded(after(0.05, signals.in_a_hall(random, together, 1.8, hall)), steps * step))
