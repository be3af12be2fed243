"""The house at night, the world outside it, and the survivor's heart."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import materials, signals
from game.forge.sounds.materials import FLESH, struck, thud
from game.forge.sounds.signals import Random, after, at_level, curve, folded, mixed, noise, overlapped, wander

HOUSE_SECONDS, OUTDOORS_SECONDS, HEARTBEAT = 21.0, 9.0, 0.8
OVERLAP = 2.0  # seconds


def gusts_of_wind(random: Random, seconds: float, howls: tuple[float, ...], rush_hertz: float) -> Floats:
    """Gusts, which raise the pitch of each gap that they howl through."""
    gusts = 0.55 + 0.42 * wander(random, seconds, 0.45) + 0.1 * wander(random, seconds, 1.7)
    layers = [at_level(noise(random, seconds, rush_hertz, octaves=3.2) * gusts)]
    for count, hertz in enumerate(howls):
        pitch = hertz * (0.65 + 0.7 * gusts + 0.04 * wander(random, seconds, 2))
        howl: Floats = random.standard_normal(len(gusts))
        for width in (hertz / 14, hertz / 6):
            howl = signals.resonance(howl, pitch, width)
        layers.append(at_level(howl * gusts**2 * (1 + 0.7 * wander(random, seconds, 0.4)), 3 - 4 * count))
    return at_level(mixed(*layers))


def house(random: Random) -> Floats:
    """Wind in the chimneys, the rumble of a large building, and leaves against the glass."""
    seconds = HOUSE_SECONDS + OVERLAP
    wind = gusts_of_wind(random, seconds, howls=(310, 520, 870), rush_hertz=260)
    rumble = at_level(noise(random, seconds, centre=65, octaves=1.3), -9)
    swaying = 0.5 + 0.45 * wander(random, seconds, 0.5)
    leaves = materials.scrape(random, swaying, hertz=3200, grains=2500, level=-24)
    return at_level(folded(overlapped(wind + rumble + leaves, HOUSE_SECONDS), HOUSE_SECONDS))


def cricket(random: Random, seconds: float) -> Floats:
    """One that chirps for all that time."""
    wings = signals.tone(np.full(signals.frames(seconds), random.uniform(26, 34))).clip(0) ** 2
    chirps = signals.tone(random.uniform(1.6, 2.6) * (1 + 0.15 * wander(random, seconds, 1))).clip(0)
    return noise(random, seconds, centre=random.uniform(3900, 5000), octaves=0.06) * wings * chirps


def outdoors(random: Random) -> Floats:
    """Open air and crickets, heard through the exit."""
    seconds = OUTDOORS_SECONDS + OVERLAP
    crickets = [at_level(cricket(random, seconds), level) for level in (-6, -10, -14)]
    night = mixed(gusts_of_wind(random, seconds, howls=(640,), rush_hertz=1100), *crickets)
    return at_level(folded(overlapped(night, OUTDOORS_SECONDS), OUTDOORS_SECONDS), -3)


def creak(random: Random) -> Floats:
    """A beam settling in another room."""
    slips = curve(random.uniform(0.8, 1.5), (14, *random.uniform(25, 130, 3), 10))
    beam = materials.creak(random, slips, tuning=random.uniform(0.5, 0.9))
    return at_level(signals.in_a_hall(random, beam, decay=1, wet=0.9))


def thunder(random: Random) -> Floats:
    """A far storm: one roll tumbling over another, each duller than the last."""
    rolls, seconds = [], 3.0
    for start in (0, *random.uniform(0.2, 2.6, 7)):
        tumbling = signals.strike(seconds, attack=0.09, decay=seconds) * (
            1 + 0.7 * wander(random, seconds, 16)
        )
        roll = noise(random, seconds, centre=380 / (1 + start), octaves=3.2) * tumbling
        rolls.append(after(start, at_level(roll, random.uniform(-5, 0) - 3 * start)))
    return at_level(mixed(*rolls))


def heart(random: Random) -> Floats:
    """Two heartbeats, heard from within."""

    def valve(hertz: float, level: float) -> Floats:
        return mixed(thud(hertz, 0.22, level), struck(random, FLESH, level - 4, attack=0.012, tuning=0.8))

    lubs = [after(beat * HEARTBEAT + 0.1, valve(hertz=48, level=0)) for beat in range(2)]
    dubs = [after(beat * HEARTBEAT + 0.37, valve(hertz=60, level=-4)) for beat in range(2)]
    return at_level(folded(signals.lowpass(mixed(*lubs, *dubs), 420), 2 * HEARTBEAT))
