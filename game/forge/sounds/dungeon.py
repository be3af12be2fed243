"""Hilly Dungeon: crystal, gold and a quiet night. Its notes are in D major."""

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.clockwork import chimes, tick
from game.forge.sounds.materials import Ring, scrape, splinter, struck, thud
from game.forge.sounds.music import OVERLAP, bowed, piano, pitch_of
from game.forge.sounds.signals import (
    Random,
    after,
    at_level,
    curve,
    folded,
    in_a_hall,
    mixed,
    overlapped,
    swell,
    tone,
    wander,
)

HUM_SECONDS, TWINKLE_SECONDS, BAR = 6.0, 5.0, 9.0
CHORDS = ((0, 7, 16, 23), (-3, 4, 12, 19), (-7, 5, 12, 21), (-5, 2, 14, 19))
TUNES = ((31, 28, 26, 28), (33, 31, 28, 24), (29, 33, 36, 35), (31, 26, 28, 26))  # over each chord


def coins(random: Random) -> Floats:
    """A handful poured out, and three rising tines."""
    coin = [Ring(hertz, 0.015, level, 0.22) for hertz, level in ((3100, 0), (5300, -2), (7900, -5))]
    pouring = [
        after(
            random.gamma(2, 0.11),
            struck(random, coin, random.uniform(-12, 0), 0.0002, random.uniform(0.8, 1.25)),
        )
        for _ in range(26)
    ]
    return at_level(
        mixed(at_level(mixed(*pouring)), thud(110, 0.12, -8), chimes(random, (36, 40, 43), 0.08, 1.1, -2))
    )


def fanfare(random: Random) -> Floats:
    """Horns call up the chord and hold it, over a drum and bells."""
    calls = [(0.0, 0.2, (19,)), (0.18, 0.2, (24,)), (0.36, 0.2, (28,)), (0.54, 0.45, (31, 28, 24))]
    calls += [(0.98, 0.2, (29, 26, 19)), (1.16, 2.4, (36, 31, 28, 12))]
    horns = []
    for start, seconds, notes in calls:
        breath = curve(seconds, (0, 1, 0.75, 0), at=(0, 0.04 / seconds, 0.7, 1))
        reeds = mixed(*(bowed(random, note, seconds, unrest=0.06) for note in notes * 2))
        horns.append(after(start, signals.formant(reeds, 500 + 1700 * breath, 1400) * breath))
    bells = after(1.16, mixed(chimes(random, (36, 40, 43, 48, 52, 55, 60), 0.07, 1.8, -6), thud(73, 0.7, -3)))
    return at_level(in_a_hall(random, after(0.25, mixed(at_level(mixed(*horns)), bells)), decay=2, wet=0.5))


def firework(random: Random) -> Floats:
    """A thump, and then crackling."""
    burst = mixed(thud(random.uniform(60, 85), 0.3), splinter(random, 0.15, 1200, -3))
    return at_level(in_a_hall(random, mixed(burst, after(0.2, splinter(random, 1.0, 4200, -9))), 1.4, 0.5))


def kindle(random: Random) -> Floats:
    """Air rushes in, and the crystal rings."""
    rush = scrape(random, swell(0.3, peak_at=0.4), hertz=1500, grains=9000, level=-6)
    return at_level(mixed(tick(random, -6, 0.8), rush, after(0.06, chimes(random, (31, 43), 0.07, 1.2, 0))))


def quench(random: Random) -> Floats:
    """A puff, and a note that sinks."""
    sinking = at_level(
        tone(curve(0.5, (pitch_of(31), pitch_of(22), pitch_of(19)))) * signals.strike(0.5, 0.01, 0.5), -4
    )
    return at_level(mixed(tick(random, -4, 0.6), scrape(random, swell(0.35, 0.12), 700, 9000), sinking), -2)


def switch(random: Random) -> Floats:
    """The two clicks of a stiff spring."""
    return at_level(
        mixed(tick(random, -4, 0.9), after(0.045, mixed(tick(random, 0, 0.6), thud(160, 0.05, -9)))), -2
    )


def hum(random: Random) -> Floats:
    """A wet finger on the rims of several glasses."""
    seconds = HUM_SECONDS + OVERLAP
    glasses = [
        tone(pitch_of(note) * (1 + 0.003 * wander(random, seconds, 1)))
        * (1 + 0.6 * wander(random, seconds, 0.7))
        / note**2
        for note in (12, 12, 19, 24, 31, 36)
    ]
    air = at_level(signals.noise(random, seconds, centre=900, octaves=1.5), -24)
    return at_level(folded(overlapped(at_level(mixed(*glasses)) + air, HUM_SECONDS), HUM_SECONDS), -3)


def twinkle(random: Random) -> Floats:
    """Small bells that a draught stirs."""
    notes = random.choice((48, 50, 52, 55, 57, 60), 11).tolist()
    starts = [(count + random.random()) * TWINKLE_SECONDS / len(notes) for count in range(len(notes))]
    bells = [
        after(start, chimes(random, (note,), 0, 1.2, random.uniform(-8, 0)))
        for start, note in zip(starts, notes, strict=True)
    ]
    return at_level(folded(in_a_hall(random, mixed(*bells), decay=2, wet=0.6), TWINKLE_SECONDS), -3)


def nocturne(random: Random) -> Floats:
    """Four slow chords on muted strings, with a piano's tune above."""
    layers = []
    for bar, (chord, tune) in enumerate(zip(CHORDS, TUNES, strict=True)):
        strings = mixed(*(bowed(random, note, BAR + OVERLAP, unrest=0.06) for note in chord * 2))
        layers.append(after(bar * BAR, at_level(overlapped(signals.lowpass(strings, 620), BAR), -2)))
        for beat, note in zip((1, 2.5, 4, 6), tune, strict=True):
            layers.append(
                after(
                    bar * BAR + beat,
                    at_level(signals.lowpass(piano(random, note), 3000), random.uniform(-3, 0)),
                )
            )
    return at_level(folded(in_a_hall(random, mixed(*layers), decay=4, wet=0.9), BAR * len(CHORDS)))


RECIPES = (coins, fanfare, firework, kindle, quench, switch, hum, twinkle, nocturne)
