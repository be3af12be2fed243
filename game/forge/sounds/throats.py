"""A voice: pulses from the glottis, with breath, through formants that move from vowel to vowel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.signals import Random, at_level, curve, wander

# A man's first three formants in hertz, for the vowels of: hoot, hoard, hard, hut, had, head, heard; and a hum.
VOWELS = {
    "u": (320, 820, 2300),
    "o": (500, 840, 2450),
    "a": (740, 1120, 2500),
    "^": (630, 1220, 2420),
    "A": (700, 1680, 2450),
    "e": (530, 1800, 2500),
    "r": (480, 1330, 1720),
    "m": (260, 1000, 2250),
}
UPPER_FORMANTS = (3400, 4400, 5500, 6600, 7700, 8800, 9900)
PRESENCE = 6.0  # treble put back, which the formants that are left out above these would have lifted
OPEN_SHARE = 0.6  # of each cycle of the glottis


class Throat(NamedTuple):
    """Whose voice it is. Qualities run from 0 to about 1."""

    pitch: float  # hertz
    size: float  # against a man's; a larger one has lower formants
    hoarseness: float  # cycles of uneven length and strength
    growl: float  # the false folds flapping, far below the pitch
    breath: float
    gurgle: float
    strain: float  # distortion


class Phrase(NamedTuple):
    """What it does. Each contour is spread evenly over the time."""

    seconds: float
    vowels: str
    pitch: Sequence[float]  # times the throat's
    loudness: Sequence[float]
    voicing: Sequence[float] = (1, 1)  # 0 is a whisper


def _glottis(random: Random, throat: Throat, phrase: Phrase) -> Floats:
    """The flow of air: in each cycle, the cubic pulse of Rosenberg's model."""
    seconds, hoarseness = phrase.seconds, throat.hoarseness
    waver = 0.01 * wander(random, seconds, 11) + 0.05 * hoarseness * wander(random, seconds, 6)
    jitter = (0.01 + 0.16 * hoarseness**2) * wander(random, seconds, throat.pitch)
    hertz = throat.pitch * curve(seconds, phrase.pitch) * (1 + waver + jitter)
    count, phase = np.divmod(signals.cycles(hertz), 1)
    opening = np.minimum(phase / OPEN_SHARE, 1)
    shimmer = 1 + 0.5 * hoarseness * random.uniform(-1, 1, int(count[-1]) + 1)[count.astype(int)]
    # Every other pulse weakens now and then, which drops the voice by an octave: a break, or a creak.
    doubling = 1 - hoarseness * np.clip(0.4 + 1.5 * wander(random, seconds, 4), 0, 1) * (count % 2)
    return 27 / 4 * opening**2 * (1 - opening) * shimmer * doubling


def _mouth(random: Random, throat: Throat, phrase: Phrase, source: Floats) -> Floats:
    seconds = phrase.seconds
    shapes = np.array([(*VOWELS[vowel], *UPPER_FORMANTS) for vowel in phrase.vowels])
    openness = 1 + 1.5 * (1 - curve(seconds, phrase.voicing))  # an open glottis damps the formants
    for track in shapes.T:
        hertz = curve(seconds, track.tolist())
        bubbling = 1 + 0.02 * wander(random, seconds, 5) + 0.13 * throat.gurgle * wander(random, seconds, 42)
        source = signals.formant(source, hertz / throat.size * bubbling, (55 + hertz / 26) * openness)
    return source + PRESENCE * signals.highpass(source, 5500 / throat.size, 1)


def utter(random: Random, throat: Throat, phrase: Phrase) -> Floats:
    """A phrase in a throat, at 0 dB."""
    seconds = phrase.seconds
    flow, voicing = _glottis(random, throat, phrase), curve(seconds, phrase.voicing)
    loudness = curve(seconds, phrase.loudness)
    buzz = at_level(np.diff(flow, prepend=0))
    buzz = loudness * buzz + (1 - loudness) * signals.lowpass(buzz, 1100, 1)  # a soft voice is a dull one
    hiss = signals.noise(random, seconds, 2600, 4.6)
    breath = hiss * (voicing * throat.breath * (0.3 + flow) + 0.35 * (1 - voicing))
    flutter = signals.tone(31 / throat.size * (1 + 0.35 * wander(random, seconds, 18)))
    unsteadiness = (1 + throat.growl * flutter) * (1 + 0.6 * throat.gurgle * wander(random, seconds, 28))
    voice = _mouth(random, throat, phrase, (voicing * buzz + breath) * unsteadiness) * np.sqrt(loudness)
    return at_level(signals.saturated(voice, 0.5 + 4 * throat.strain) * np.sqrt(loudness))
