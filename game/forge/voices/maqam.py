"""The city's music: an oud and a ney that answer each other, in the maqams Bayati and Hijaz on D.

A tune is a string of `degree:beats`. Degree 1 is D and 0 the note below it, `-` is a rest, and `~` is a trill.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.materials import Ring, struck, thud
from game.forge.sounds.music import pitch_of
from game.forge.sounds.signals import Random, after, at_level, curve, folded, in_a_hall, mixed, noise, wander

Maqam = Sequence[float]  # semitones above the tonic
BAYATI: Maqam = (0, 1.5, 3, 5, 7, 8, 10)  # its second lies between the piano's keys
HIJAZ: Maqam = (0, 1.2, 3.9, 5, 7, 8, 10)
OUD_TONIC, NEY_TONIC = 12, 24  # semitones above the low D

BOWL = ((115, 40), (220, 70), (420, 160), (1100, 700))  # the oud's resonances and their widths, in hertz
PLECTRUM = (Ring(230, 0.8, 0, 0.06), Ring(2400, 1.5, -3, 0.02))
RIM = (Ring(480, 0.3, 0, 0.12), Ring(1900, 1.5, -3, 0.06))
TREMOLO = 0.095  # seconds between strokes
NEY_HARMONICS = (1, 0.4, 0.33, 0.1, 0.07, 0.03)


def _notes(tune: str, maqam: Maqam, beat: float) -> Iterator[tuple[float, float, float, bool]]:
    """When each begins, for how long, at what semitone, and whether it is trilled."""
    time = 0.0
    for word in tune.split():
        degree, _, beats = word.rstrip("~").partition(":")
        held = float(beats or 1) * beat
        if degree != "-":
            octave, step = divmod(int(degree) - 1, len(maqam))
            yield time, held, 12 * octave + maqam[step], word.endswith("~")
        time += held


def _pluck(random: Random, hertz: float, seconds: float) -> Floats:
    """A pair of gut strings, never quite in tune, plucked near the bridge of a neck with no frets."""
    settling = 1 + 0.006 * signals.strike(seconds, 0.001, 0.3)
    turns = 2 * np.pi * signals.cycles(hertz * settling)
    time, sound, near_bridge = signals.clock(seconds), np.zeros(len(turns)), random.uniform(0.11, 0.15)
    for partial in range(1, int(4500 / hertz) + 1):
        pair = np.sin(partial * turns) + 0.7 * np.sin(partial * turns * 1.0018)
        dying = np.exp(-time * (2.2 + partial * hertz / 210))
        sound += pair * dying * np.sin(np.pi * partial * near_bridge) / partial**1.1
    damped = sound * np.minimum(time / 0.002, 1) * np.minimum((seconds - time) / 0.08, 1)
    return mixed(at_level(damped), struck(random, PLECTRUM, level=-15, attack=0.0006))


def oud(random: Random, tune: str, maqam: Maqam, beat: float) -> Floats:
    """It holds a note by striking it over and over."""
    strokes = []
    for start, held, note, is_trilled in _notes(tune, maqam, beat):
        hertz, count = pitch_of(OUD_TONIC + note), round(0.7 * held / TREMOLO) if is_trilled else 1
        for stroke in range(count):
            rings = 0.2 if stroke < count - 1 else min(held + 0.35, 2.2)
            force = random.uniform(0.7, 1) * (0.55 if stroke else 1)
            when = start + stroke * TREMOLO + random.uniform(0, 0.018)
            strokes.append(after(when, force * _pluck(random, hertz, rings)))
    strings = mixed(*strokes)
    return at_level(mixed(0.5 * strings, *(signals.resonance(strings, *mode) for mode in BOWL)))


def ney(random: Random, tune: str, maqam: Maqam, beat: float) -> Floats:
    """One breath through a reed: it slides from note to note, and half of it is air."""
    notes = list(_notes(tune, maqam, beat))
    seconds = notes[-1][0] + notes[-1][1] + 0.6
    time = signals.clock(seconds)
    semitones, breath = np.full(len(time), notes[0][2], float), np.zeros(len(time))
    for start, held, note, is_trilled in notes:
        since = time[signals.frames(start) :] - start
        vibrato = (0.3 if is_trilled else 0.1) * np.minimum(since / 0.8, 1) * np.sin(2 * np.pi * 5.2 * since)
        semitones[-len(since) :] = note + vibrato - 0.4 * np.exp(-since / 0.07)
        shape = np.interp(since / held, (0, 0.35, 0.9, 1), (0.65, 1, 0.65, 0.45))
        breath[-len(since) :] = shape * (since < held)
    semitones = notes[0][2] + signals.lowpass(semitones - notes[0][2], 14)
    breath = signals.lowpass(breath, 4).clip(0) * (1 + 0.12 * wander(random, seconds, 7))
    hertz = pitch_of(NEY_TONIC) * 2 ** ((semitones + 0.04 * wander(random, seconds, 12)) / 12)
    pipe, air = np.zeros(len(time)), 0.012 * noise(random, seconds, 2200, 2.2)
    for order, strength in enumerate(NEY_HARMONICS, 1):
        pipe += strength * signals.tone(order * hertz) * breath ** (0.4 * order)
        air += strength * signals.resonance(random.standard_normal(len(time)), order * hertz, 45)
    return at_level(at_level(pipe * breath) + at_level(air * breath, -11))


def _in_a_court(random: Random, *parts: Floats) -> Floats:
    return in_a_hall(random, mixed(*parts), decay=2.2, wet=0.42)


def dawn(random: Random) -> Floats:
    """The ney wakes, and the oud answers. Bayati."""
    beat, beats = 0.75, 40
    calls = (
        "1:1.5 2:.5 3 4:3~ 3:.5 4:.5 5 4:.5 3:.5 2:2~ -:8 4 5:.5 6:.5 7:2~ 6:.5 5:.5 4:2 3:.5 2:.5 3 2 1:3~"
    )
    answers = (
        "1:4 -3:4 -2:3 -:1 4:.5 3:.5 3:.5 2:.5 2:.5 1:.5 0 1:.5 2:.5 3 1:2~"
        " -3:4 0:4 -2:3 -6:3 0:.5 1:.5 2:.5 0:.5 1:4"
    )
    parts = ney(random, calls, BAYATI, beat), 0.9 * oud(random, answers, BAYATI, beat)
    return at_level(folded(after(0.3, _in_a_court(random, *parts)), beats * beat))


def dusk(random: Random) -> Floats:
    """The oud leads, and the ney comes down to meet it. Hijaz."""
    beat, beats = 0.7, 44
    lead = (
        "1 2:.5 3:.5 4:2~ 5:.5 4:.5 3:.5 2:.5 3:2 4:.5 5:.5 6 5:2~ 4:.5 3:.5 2:.5 3:.5 2 1:3"
        " -3:4 0:4 -3:2 -2:2 -6:4 5:.5 4:.5 3:.5 4:.5 3:.5 2:.5 2:.5 0:.5 1:3~ -6:3"
    )
    answer = "-:18 8:2~ 7:.5 6:.5 5:2 6:.5 7:.5 6:.5 5:.5 4:2~ 3:.5 4:.5 5 3 2 1:3~"
    parts = oud(random, lead, HIJAZ, beat), 0.7 * ney(random, answer, HIJAZ, beat)
    return at_level(folded(after(0.3, _in_a_court(random, *parts)), beats * beat))


def overture(random: Random, seconds: float) -> Floats:
    """For the film, in three parts: the ney alone, the oud and a drum in the market, and both home to D."""
    beat = seconds / 28
    call = (
        "-:.5 1 2:.5 3:.5 4:2~ 3:.5 4:.5 5:2.5~ -:8 5:.5 6:.5 7:.5 8:2.5~ 7:.5 6:.5 5:.5 4:.5 3:.5 2:.5 1:3~"
    )
    dance = (
        "-6:4 -3:4 5:.5 5:.5 4:.5 5:.5 6:.5 5:.5 4:.5 3:.5 4:.5 4:.5 3:.5 2:.5 3:.5 4:.5 5"
        " 1:2 -3:2 0:2 2 1:2~ -6:2"
    )
    drum = []
    for bar in (8, 12):  # of the rhythm maqsum
        drum += [after((bar + low) * beat, thud(pitch_of(0), 0.45, -7)) for low in (0, 2)]
        drum += [after((bar + high) * beat, struck(random, RIM, -12)) for high in (0.5, 1.5, 3)]
    drum.append(after(16 * beat, thud(pitch_of(0), 0.9, -5)))
    parts = 0.8 * ney(random, call, HIJAZ, beat), oud(random, dance, HIJAZ, beat), *drum
    played = np.pad(_in_a_court(random, *parts), (0, signals.frames(seconds)))[: signals.frames(seconds)]
    return at_level(played * curve(seconds, (1, 1, 0), (0, 0.93, 1)))


RECIPES = dawn, dusk
