"""What things do when they are struck, rubbed, bent or wetted. Each comes at a `level` in decibels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.signals import Random, after, at_level, curve, decibels, mixed, noise, strike, wander


class Ring(NamedTuple):
    """A crowd of resonances around one frequency. Noise stands in for them, so that nothing beeps."""

    hertz: float
    octaves: float
    level: float
    decay: float  # seconds to fall by 60 dB


Body = Sequence[Ring]

CONTACT = Ring(4000, 3.0, -13, 0.03)  # the tick of any two surfaces meeting
FLESH = (Ring(110, 1.2, -2, 0.2), Ring(300, 1.6, 0, 0.14), Ring(1000, 2.0, -3, 0.08))
TIMBER = (
    Ring(330, 0.2, 0, 0.1),
    Ring(740, 0.2, 0, 0.08),
    Ring(1250, 0.3, -2, 0.06),
    Ring(2500, 1.0, -7, 0.04),
)
PLANK_MODES = np.geomspace(310, 3100, 8)  # hertz
BUBBLES, BUBBLE_CYCLES = 26, 45  # in a splash, and in a bubble


def struck(random: Random, body: Body, level: float = 0, attack: float = 0.001, tuning: float = 1) -> Floats:
    """One blow on a body. A slower `attack` is a softer striker, which wakes less of the treble."""
    rings = []
    for ring in (*body, CONTACT):
        hertz = ring.hertz * tuning * random.uniform(0.92, 1.08)
        sound = noise(random, ring.decay, hertz, ring.octaves) * strike(ring.decay, attack, ring.decay)
        rings.append(at_level(sound, ring.level) / np.hypot(1, hertz * attack / 8))
    return at_level(mixed(*rings), level)


def thud(hertz: float, decay: float, level: float = 0) -> Floats:
    """The weight in a blow: a few cycles that sag in pitch."""
    pitch = hertz * (1 + strike(decay, attack=0.0001, decay=decay / 2))
    return at_level(signals.saturated(signals.tone(pitch) * strike(decay, 0.003, decay), drive=1.5), level)


def scrape(random: Random, pressure: Floats, hertz: float, grains: float, level: float = 0) -> Floats:
    """Rubbing that follows an envelope, and brightens as it presses. Fewer `grains` a second are coarser."""
    seconds = len(pressure) / signals.RATE
    catches = signals.crackle(random, seconds, grains * (0.3 + pressure))
    centre = hertz * (0.7 + 0.5 * pressure + 0.2 * wander(random, seconds, 14))
    rubbed = signals.resonance(catches, centre, width=1.2 * centre) * (1 + 0.5 * wander(random, seconds, 45))
    return at_level(signals.lowpass(rubbed, min(3.5 * hertz, 8000), order=3) * pressure, level)


def rustle(random: Random, seconds: float, level: float) -> Floats:
    """Clothes."""
    return scrape(random, signals.swell(seconds, peak_at=0.35), hertz=2800, grains=9000, level=level)


def splinter(random: Random, seconds: float, hertz: float, level: float) -> Floats:
    """A burst of small cracks that thins out."""
    fading = strike(seconds, attack=0.0005, decay=1.5 * seconds)
    cracks = signals.crackle(random, seconds, a_second=150 + 1500 * fading) * np.sqrt(fading)
    rung = [signals.resonance(cracks, hertz * ratio, width=hertz / 2) for ratio in (0.55, 1, 1.9)]
    return at_level(mixed(*rung), level)


def squelch(random: Random, seconds: float, level: float) -> Floats:
    """Something wet being squeezed."""
    centre = curve(seconds, (500, 1500, 900)) * 2 ** (0.7 * wander(random, seconds, 70))
    wet = signals.resonance(signals.crackle(random, seconds, 1400), centre, centre / 4)
    return at_level(wet * strike(seconds, 0.015, 1.3 * seconds), level)


def splash(random: Random, seconds: float, level: float) -> Floats:
    """Spray, and bubbles that ring for an instant and rise in pitch."""
    spatter = strike(seconds, attack=0.012, decay=seconds) * (1 + 0.8 * wander(random, seconds, 120))
    layers = [at_level(noise(random, seconds, centre=4200, octaves=2.2) * spatter)]
    for _ in range(BUBBLES):
        hertz, lateness = 900 * 2 ** random.uniform(0, 2.4), random.triangular(0, 0.1, 1)
        life = BUBBLE_CYCLES / hertz
        bubble = signals.tone(curve(life, (hertz, 1.5 * hertz))) * strike(life, attack=0.0004, decay=life)
        layers.append(after(lateness * seconds, bubble * random.random() * decibels(10 - 18 * lateness)))
    return at_level(mixed(*layers), level)


def creak(random: Random, slips_a_second: Floats, tuning: float = 1, level: float = 0) -> Floats:
    """Wood under strain: it sticks and slips, and each slip rings the plank."""
    seconds = len(slips_a_second) / signals.RATE
    rate = slips_a_second * (1 + 0.2 * wander(random, seconds, 25))
    slips = np.diff(np.floor(signals.cycles(rate)), prepend=0) * random.uniform(0.4, 1, len(rate))
    modes = tuning * PLANK_MODES * random.uniform(0.88, 1.12, len(PLANK_MODES))
    rung = mixed(*(signals.resonance(slips, hertz, width=14 + hertz / 40) / hertz**0.4 for hertz in modes))
    strain = np.sqrt(signals.swell(seconds, peak_at=0.6)) * (1 + 0.4 * wander(random, seconds, 9))
    return at_level(rung * strain, level)
