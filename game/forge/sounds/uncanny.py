"""Sounds that no object makes: a past self's shimmer, time running back, and the way out."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.cries import SURVIVOR, hurt, pant
from game.forge.sounds.materials import Ring, struck, thud
from game.forge.sounds.music import CLOCKWORK, piano, pitch_of
from game.forge.sounds.signals import Random, after, at_level, curve, in_a_hall, mixed, noise, swell
from game.forge.sounds.throats import Phrase, utter

REWIND_SECONDS = 0.8  # from a death to the next life; the sound rings on a little longer
BELL_PARTIALS = (0.5, 1, 1.19, 1.5, 2, 2.51, 2.67, 3.01, 4.07, 5.4)  # a church bell's, with its minor third
DAWN_CHORD = (12, 19, 24, 28, 31, 36)  # D major: the only major chord in the game
GLASS_NOTES = (43, 48, 50, 55, 60)
SINGER = SURVIVOR._replace(hoarseness=0.05, growl=0, breath=0.1, strain=0)


def _bell(random: Random, note: float, decay: float) -> Floats:
    rings = [Ring(pitch_of(note) * ratio, 0.015, -3 * abs(np.log2(ratio)), decay) for ratio in BELL_PARTIALS]
    return struck(random, [*rings, Ring(4500, 2.2, -7, decay)], attack=0.0005)


def ghost(random: Random) -> Floats:
    """A breath across glass, that follows whatever a past self does."""
    seconds = 1.0
    glass = [at_level(noise(random, seconds, pitch_of(note), octaves=0.05)) for note in GLASS_NOTES]
    breath = 0.5 * noise(random, seconds, centre=5000, octaves=1.6)
    return at_level(mixed(*glass, breath) * signals.strike(seconds, attack=0.05, decay=seconds), -4)


def _spooled_back(random: Random) -> Floats:
    """The survivor's cries in reverse, ever faster."""
    life = np.concatenate([cry(random) for cry in (hurt, pant, hurt, hurt, hurt)])[::-1]
    reached = np.cumsum(curve(REWIND_SECONDS, (0.6, 2.2, 8)))
    return np.interp(reached, np.arange(len(life)), signals.lowpass(life, 1800, order=4), right=0)


def _racing_clock(random: Random) -> Floats:
    ticks = []
    for count in range(18):
        tick = struck(random, CLOCKWORK, level=-6, attack=0.0003, tuning=1 + count / 25)
        ticks.append(after(REWIND_SECONDS * (1 - 0.86**count), tick))
    return mixed(*ticks)


def rewind(random: Random) -> Floats:
    """A life spooled back, under a bell rung backwards; then the thump of arriving."""
    seconds, length = REWIND_SECONDS, signals.frames(REWIND_SECONDS)
    bell = _bell(random, note=24, decay=2.4)[:length][::-1]
    whirl = curve(seconds, (250, 700, 5500))
    wind = signals.resonance(random.standard_normal(length), whirl, whirl / 2) * curve(seconds, (0, 0.35, 1))
    rush = mixed(
        at_level(_spooled_back(random), 1), at_level(bell), at_level(wind, -6), _racing_clock(random)
    )
    crescendo = curve(seconds, (0.4, 0.7, 1, 0), at=(0, 0.5, 0.97, 1))
    latch = struck(random, CLOCKWORK, level=-5, attack=0.0003, tuning=0.6)
    arrival = mixed(thud(hertz=58, decay=0.16, level=2), latch)
    return at_level(np.concatenate((rush[:length] * crescendo, arrival)))


def escape(random: Random) -> Floats:
    """Night air, and a choir and a piano that finally resolve."""
    held = Phrase(2.3, "oaaa", pitch=(0.99, 1, 1, 1), loudness=(0, 0.8, 1, 0.8, 0.4, 0))
    singers = [SINGER._replace(pitch=pitch_of(note), size=random.uniform(0.8, 1)) for note in DAWN_CHORD * 3]
    choir = at_level(mixed(*(utter(random, singer, held) for singer in singers)))
    keys = [after(0.07 * count, piano(random, note)) for count, note in enumerate((0, *DAWN_CHORD))]
    air = noise(random, held.seconds, centre=1800, octaves=3.5) * swell(held.seconds, peak_at=0.15)
    drum = thud(pitch_of(-5), decay=0.7, level=-4)
    chord = mixed(choir, at_level(mixed(*keys), -1), at_level(air, -13), drum)
    fade = curve(3.5, (1, 1, 1, 0))
    return at_level(in_a_hall(random, chord, decay=2.5, wet=0.7)[: len(fade)] * fade)


def surrender(random: Random) -> Floats:
    """A life let go: one breath out, and a low bell."""
    sigh = Phrase(0.7, "a^ou", pitch=(0.95, 0.7), loudness=(0, 1, 0.7, 0.35, 0), voicing=(0.2, 0.05, 0))
    return at_level(mixed(at_level(utter(random, SURVIVOR, sigh), -2), _bell(random, note=19, decay=1.6)), -1)
