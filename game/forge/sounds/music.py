"""The score's three loops, all in D, and the instruments that they share with the exit's chord."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.materials import Ring, struck, thud
from game.forge.sounds.signals import Random, after, at_level, folded, in_a_hall, mixed, overlapped, wander

LOW_D = 73.42  # hertz; notes are counted in semitones from it
OVERLAP = 3.0  # seconds

DRONE_SECONDS, STRINGS_SECONDS = 36.0, 14.0
DRONE_NOTES = ((-12, -6), (0, -3), (7, -4), (12, -3), (12, -5), (15, -10), (25, -17))  # and their levels
# A lullaby that has lost its way: when, and which note.
LULLABY = (
    *((2.0, 31), (3.3, 27), (4.6, 26), (6.6, 24), (6.63, 12)),
    *((13.0, 31), (14.3, 32), (15.6, 27), (17.8, 25), (17.84, 13)),
    *((25.0, 36), (26.3, 31), (27.6, 30), (30.2, 26), (30.24, 11)),
)
STRINGS_NOTES = (12, 13, 24, 25, 30, 31, 37, 38)  # clashing pairs

BEAT = 0.72  # seconds
DRUM_PATTERN = ((0, 0), (0.75, -9), (1, -4), (2, -1), (2.75, -9), (3, -4), (3.5, -7))  # beats, and levels
DRUM_SKIN = (
    Ring(105, 0.3, 0, 0.5),
    Ring(170, 0.4, -2, 0.35),
    Ring(420, 1.5, -2, 0.18),
    Ring(1500, 2, -10, 0.06),
)
CLOCKWORK = (Ring(1150, 0.15, -2, 0.06), Ring(2400, 0.2, 0, 0.04), Ring(4300, 1, -4, 0.02))
VIOLIN_BODY = ((280, 60), (460, 90), (1050, 350), (2500, 900))  # resonances and their widths, in hertz


def pitch_of(note: float) -> float:
    """The frequency of a note."""
    return LOW_D * 2 ** (note / 12)


def bowed(random: Random, note: float, seconds: float, unrest: float) -> Floats:
    """A sawtooth whose pitch drifts by up to `unrest` semitones."""
    drift = unrest * (wander(random, seconds, 0.5) + 0.3 * wander(random, seconds, 9))
    hertz = pitch_of(note) * 2 ** (drift / 12)
    ramp = 2 * ((signals.cycles(hertz) + random.random()) % 1) - 1
    # The slope of a parabola is a ramp too, and aliases far less.
    return np.gradient(ramp**2) * signals.RATE / (4 * hertz)


def piano(random: Random, note: float) -> Floats:
    """A note on an old upright: stiff strings, out of tune with each other, under a worn hammer."""
    seconds, stiffness = 5.0, 0.0005
    time, sound = signals.clock(seconds), np.zeros(signals.frames(seconds))
    for partial in range(1, 13):
        hertz = pitch_of(note) * partial * np.sqrt(1 + stiffness * partial**2)
        strings = sum(np.sin(2 * np.pi * hertz * (1 + random.normal(0, 0.0025)) * time) for _ in range(3))
        hammer = np.sin(np.pi * partial / 7.5) / partial**1.7
        sound += hammer * strings * signals.strike(seconds, 0.003, seconds / partial**0.6)
    return mixed(at_level(sound), struck(random, DRUM_SKIN, level=-15, attack=0.002, tuning=1.4))


def drone(random: Random) -> Floats:
    """Low strings that breathe, under a piano in a far room."""
    seconds = DRONE_SECONDS + OVERLAP
    chord = np.zeros(signals.frames(seconds))
    for note, level in DRONE_NOTES:
        breathing = 1 + 0.45 * wander(random, seconds, 0.25)
        chord += bowed(random, note, seconds, unrest=0.1) * signals.decibels(level) * breathing
    cutoff = 430 * 2 ** (0.8 * wander(random, seconds, 0.3))
    bed = at_level(overlapped(signals.formant(chord, cutoff, width=0.6 * cutoff), DRONE_SECONDS))
    tune = mixed(*(after(start, piano(random, note) * random.uniform(0.6, 1)) for start, note in LULLABY))
    far_tune = at_level(in_a_hall(random, signals.lowpass(tune, 2800), decay=4.5, wet=1.2), -1)
    return at_level(folded(mixed(in_a_hall(random, bed, decay=3, wet=0.5), far_tune), DRONE_SECONDS))


def strings(random: Random) -> Floats:
    """A cluster of trembling bows."""
    seconds = STRINGS_SECONDS + OVERLAP
    section = np.zeros(signals.frames(seconds))
    for note in STRINGS_NOTES * 3:
        strokes = signals.tone(random.uniform(4.5, 6.5) * (1 + 0.15 * wander(random, seconds, 2)))
        pressure = (0.3 + np.abs(strokes)) * (1 + 0.6 * wander(random, seconds, 0.4))
        section += bowed(random, note, seconds, unrest=0.3) * pressure
    wood = [signals.resonance(section, hertz, width) * np.sqrt(hertz) for hertz, width in VIOLIN_BODY]
    rosin = at_level(signals.noise(random, seconds, centre=3500, octaves=1.6), -26)
    played = overlapped(at_level(mixed(*wood)) + rosin, STRINGS_SECONDS)
    return at_level(folded(in_a_hall(random, played, decay=2.5, wet=0.8), STRINGS_SECONDS))


def pulse(random: Random) -> Floats:
    """Two bars of a slack drum, and a clock."""
    layers = []
    for first_beat in (0, 4):
        for beat, level in DRUM_PATTERN:
            boom = thud(pitch_of(-5), decay=0.5, level=level - 3)
            skin = struck(random, DRUM_SKIN, level, attack=0.002)
            layers.append(after((first_beat + beat) * BEAT, mixed(boom, skin)))
    for count in range(16):
        tick = struck(random, CLOCKWORK, level=-17, attack=0.0003, tuning=0.85 if count % 2 else 1)
        layers.append(after(count * BEAT / 2, tick))
    played = in_a_hall(random, mixed(*layers), decay=1.6, wet=0.4)
    return at_level(folded(after(0.1, played), 8 * BEAT), 2)
