"""Goats, birds and crickets."""

from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.ambience import cricket
from game.forge.sounds.materials import Ring, struck
from game.forge.sounds.signals import Random, after, at_level, curve, in_a_hall, mixed, noise, swell, wander
from game.forge.sounds.throats import Phrase, Throat, utter

HOOF = (Ring(900, 0.5, 0, 0.04), Ring(2100, 0.6, -2, 0.03))
# A bell of folded tin: its modes against the lowest, their levels and their decays.
TIN = ((1, 0, 0.5), (1.51, -4, 0.35), (2.47, -2, 0.3), (3.39, -7, 0.2), (4.6, -9, 0.12))
CRICKETS_SECONDS = 5.0


def bleat(random: Random) -> Floats:
    """A hum that opens into a shaking, nasal cry."""
    seconds = random.uniform(0.65, 0.95)
    throat = Throat(random.uniform(230, 300), 0.82, 0.3, growl=0.1, breath=0.15, gurgle=0.05, strain=0.4)
    cry = utter(
        random, throat, Phrase(seconds, "meAAAe", (0.8, 1.05, 1, 0.98, 0.85), (0, 0.9, 1, 0.9, 0.7, 0))
    )
    shake = signals.tone(random.uniform(9, 12) * (1 + 0.1 * wander(random, seconds, 4)))
    shake *= curve(seconds, (0, 0.7, 1, 1))
    shaken = np.interp(np.cumsum(1 + 0.07 * shake), np.arange(len(cry)), cry)
    return at_level(shaken * (1 + 0.6 * shake))


def bell(random: Random) -> Floats:
    """The clapper strikes, and falls back."""
    hertz = random.uniform(760, 900)
    tin = [Ring(hertz * ratio, 0.025, level, decay) for ratio, level, decay in TIN]

    def stroke(level: float) -> Floats:
        return struck(np.random.default_rng(int(hertz)), tin, level, attack=0.0004)  # the same bell each time

    return at_level(mixed(stroke(0), after(random.uniform(0.1, 0.17), stroke(-5))))


def hoof(random: Random) -> Floats:
    """A fore hoof, and the hind one with it."""
    return mixed(struck(random, HOOF), after(0.05, struck(random, HOOF, -4, tuning=0.85)))


def _note(
    random: Random, seconds: float, hertz: Sequence[float], roughness: float, overtone: float
) -> Floats:
    """One call from a bird's throat, whose pitch follows `hertz`."""
    pitch = curve(seconds, hertz) * (1 + roughness * wander(random, seconds, 260))
    voice = signals.tone(pitch) + overtone * signals.tone(2 * pitch) + overtone**2 * signals.tone(3 * pitch)
    air = 0.06 * noise(random, seconds, hertz[1], octaves=1)
    return (voice + air) * np.sqrt(swell(seconds, peak_at=0.35)) * (1 + 0.3 * wander(random, seconds, 50))


def _song(random: Random, notes: Sequence[Floats], gaps: Sequence[float] | Floats) -> Floats:
    spaced = [after(gap, note) for gap, note in zip(gaps, notes, strict=True)]
    return at_level(in_a_hall(random, np.concatenate(spaced), decay=0.4, wet=0.25), -2)


def sparrow(random: Random) -> Floats:
    """A few rough chirps."""
    shape = np.array((3100, 4700, 3500, 4400, 3000))
    chirps = [
        _note(random, random.uniform(0.07, 0.13), (shape * random.uniform(0.88, 1.12, 5)).tolist(), 0.09, 0.2)
        for _ in range(4)
    ]
    return _song(random, chirps, (0, *random.uniform(0.07, 0.3, 3)))


def bulbul(random: Random) -> Floats:
    """A short, liquid phrase, in which each note slides."""
    notes = [
        _note(random, random.uniform(0.08, 0.19), random.uniform(1400, 2900, 4).tolist(), 0.02, 0.15)
        for _ in range(6)
    ]
    return _song(random, notes, (0, *random.uniform(0.02, 0.09, 5)))


def dove(random: Random) -> Floats:
    """The laughing dove's chuckle, which rises and falls."""
    coos = ((0.13, 520), (0.13, 560), (0.22, 650), (0.2, 620), (0.14, 560), (0.2, 510))
    notes = [_note(random, held, (0.85 * top, top, 0.97 * top, 0.86 * top), 0.04, 0.2) for held, top in coos]
    return _song(random, notes, (0, 0.05, 0.07, 0.05, 0.04, 0.04))


def owl(random: Random) -> Floats:
    """One long hoot, a wait, and a wavering one."""
    first = _note(random, 0.6, (560, 760, 780, 740, 600), 0.015, 0.12)
    catch = 0.5 * _note(random, 0.09, (540, 660, 560), 0.02, 0.12)
    last = _note(random, 1.0, (600, 720, 770, 760, 700, 560), 0.02, 0.12)
    last *= 1 + curve(1.0, (0.9, 0.5, 0.1)) * signals.tone(curve(1.0, (14, 10)))
    return _song(random, (first, catch, last), (0, 0.8, 0.25))


def crickets(random: Random) -> Floats:
    """Two, in one bush."""
    pair = mixed(*(at_level(cricket(random, CRICKETS_SECONDS + 1), level) for level in (0, -6)))
    return at_level(signals.folded(signals.overlapped(pair, CRICKETS_SECONDS), CRICKETS_SECONDS), -4)


RECIPES = bleat, bell, hoof, sparrow, bulbul, dove, owl, crickets
