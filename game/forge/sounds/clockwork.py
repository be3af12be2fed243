"""Brass, glass and felt: the floor plates, the relic and its cage, and the menus. Their notes are in D."""

from collections.abc import Sequence

from engine.core.arrays import Floats
from game.forge.sounds.materials import TIMBER, Ring, scrape, struck, thud
from game.forge.sounds.music import CLOCKWORK, piano, pitch_of
from game.forge.sounds.signals import Random, after, at_level, curve, in_a_hall, mixed, strike, swell, tone

TINE_PARTIALS = ((1, 1.0), (2, 0.2), (3.01, 0.08), (5.4, 0.12))  # and their strengths


def chimes(random: Random, notes: Sequence[float], gap: float, decay: float, level: float) -> Floats:
    """The tines of a music box, plucked in turn."""
    plucks = []
    for count, note in enumerate(notes):
        partials = [
            strength * tone(curve(decay, (pitch_of(note) * ratio,) * 2)) * strike(decay, 0.002, decay / ratio)
            for ratio, strength in TINE_PARTIALS
        ]
        plucks.append(after(count * gap, mixed(at_level(mixed(*partials)), tick(random, -16, tuning=1.5))))
    return at_level(mixed(*plucks), level)


def tick(random: Random, level: float, tuning: float) -> Floats:
    """One click of an escapement."""
    return struck(random, CLOCKWORK, level, attack=0.0003, tuning=tuning)


def _grind(random: Random) -> Floats:
    return scrape(random, swell(0.16, peak_at=0.6), hertz=700, grains=1500, level=-8)


def plate_down(random: Random) -> Floats:
    """Brass sinks and latches, and a chime rises."""
    latch = mixed(thud(hertz=95, decay=0.14, level=-2), tick(random, -1, tuning=0.5))
    return at_level(
        mixed(_grind(random), after(0.12, latch), after(0.14, chimes(random, (31, 36), 0.09, 0.9, -2)))
    )


def plate_up(random: Random) -> Floats:
    """The latch lets go, and the chime falls back."""
    chime = chimes(random, (31, 24), 0.09, 0.5, level=-4)
    return at_level(mixed(tick(random, -1, tuning=0.7), after(0.02, _grind(random)), chime), -1)


def unlock(random: Random) -> Floats:
    """A ratchet runs, the cage sinks, and a gong says so to the whole house."""
    ratchet = [after(0.055 * count, tick(random, -5, tuning=0.9 - count / 40)) for count in range(12)]
    gong = [Ring(pitch_of(12) * ratio, 0.02, -2 * ratio, 2.2) for ratio in (1, 1.5, 2, 2.76, 4.1)]
    opened = mixed(struck(random, gong), thud(60, 0.4, -4), chimes(random, (36, 43, 48), 0.12, 1.4, -3))
    return at_level(in_a_hall(random, mixed(*ratchet, after(0.7, opened)), decay=1.2, wet=0.4))


def relic(random: Random) -> Floats:
    """A music box runs up the major chord, over pouring sand."""
    sand = scrape(random, swell(1.6, peak_at=0.3), hertz=6000, grains=7000, level=-15)
    tune = chimes(random, (36, 40, 43, 48, 52, 55, 60), gap=0.075, decay=1.6, level=0)
    return at_level(in_a_hall(random, mixed(tune, sand, at_level(piano(random, 12), -6)), decay=1.5, wet=0.5))


def menu_move(random: Random) -> Floats:
    """A clock's tick, through felt."""
    return at_level(mixed(struck(random, TIMBER, attack=0.002, tuning=1.3), tick(random, -9, 0.8)), -4)


def menu_choose(random: Random) -> Floats:
    """Two tines, going up."""
    return at_level(mixed(chimes(random, (31, 36), 0.06, 0.55, 0), thud(110, 0.09, level=-6)), -3)


def menu_back(random: Random) -> Floats:
    """Two tines, going down."""
    return chimes(random, (31, 24), 0.06, 0.4, level=-4)


def menu_refuse(random: Random) -> Floats:
    """Two dull knocks on a locked door."""
    knocks = [after(start, struck(random, TIMBER, attack=0.003, tuning=0.5)) for start in (0, 0.11)]
    return at_level(mixed(*knocks), -3)
