"""Sandals on each paving, and the sounds of places: wind, the road, carts, water and a coppersmith."""

from functools import partial

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.ambience import gusts_of_wind
from game.forge.sounds.footsteps import Floor, Pace, footstep
from game.forge.sounds.materials import TIMBER, Ring, creak, scrape, splash, struck
from game.forge.sounds.signals import Random, after, at_level, curve, folded, mixed, noise, overlapped, wander

SANDALS = Pace(heel_to_toe=0.075, toe=-4, hardness=1, weight=-16, scuff=0)
_SLAB = (Ring(150, 1.2, -5, 0.07), Ring(700, 1.6, 0, 0.05), Ring(2200, 1.8, -4, 0.04))
_COBBLE = (Ring(170, 1.2, -3, 0.07), Ring(520, 0.7, 0, 0.06), Ring(1500, 0.6, -3, 0.04))
_FLAG = (Ring(140, 1.2, -8, 0.06), Ring(1100, 1.2, 0, 0.05), Ring(2800, 1.4, -1, 0.05))
_SOIL = (Ring(110, 1.2, 0, 0.11), Ring(330, 1.6, -2, 0.08))
STEPS = {
    f"step_{ground}": partial(footstep, floor, SANDALS)
    for ground, floor in {
        "paving": Floor(_SLAB, attack=0.0015, level=-1, grit=-11, grit_hertz=2600),
        "cobbles": Floor(_COBBLE, attack=0.002, level=0, grit=-8, grit_hertz=1900),
        "flags": Floor(_FLAG, attack=0.0007, level=-2, grit=-17, grit_hertz=3600),
        "earth": Floor(_SOIL, attack=0.007, level=-3, grit=-3, grit_hertz=1500),
        "grass": Floor(_SOIL, attack=0.014, level=-6, grit=0, grit_hertz=3800),
    }.items()
}

SHOD_HOOF = (Ring(620, 0.25, 0, 0.09), Ring(1150, 0.3, -1, 0.06), Ring(2300, 1, -7, 0.03))
COPPER = tuple(
    Ring(hertz, 0.03, -0.002 * hertz, 500 / hertz) for hertz in (930, 1490, 2150, 2980, 3900, 5100)
)
OVERLAP = 1.5  # seconds
WIND_SECONDS, TRAFFIC_SECONDS, WATER_SECONDS = 10.0, 14.0, 3.5
HOOFBEAT, HOOFBEATS = 0.3, 16


def _looped(steady: Floats, seconds: float) -> Floats:
    return at_level(folded(overlapped(steady, seconds), seconds))


def wind(random: Random) -> Floats:
    """Through the battlements."""
    return _looped(gusts_of_wind(random, WIND_SECONDS + OVERLAP, (430, 760), rush_hertz=520), WIND_SECONDS)


def _vehicle(random: Random, seconds: float) -> Floats:
    """Tyres and an engine, which drop in pitch as they pass."""
    passing = np.tanh(np.linspace(-3, 3, signals.frames(seconds)))
    firing = random.uniform(42, 85) * (1 - 0.06 * passing + 0.03 * wander(random, seconds, 1))
    engine = sum(signals.tone(firing * order) * random.uniform(0.3, 1) / order for order in range(1, 11))
    engine = at_level(engine * (1 + 0.5 * wander(random, seconds, 30)), -3)
    tyres = signals.resonance(random.standard_normal(len(passing)), 750 - 200 * passing, 700)
    return (engine + at_level(tyres)) * signals.swell(seconds) * random.uniform(0.5, 1)


def traffic(random: Random) -> Floats:
    """A road in the valley."""
    roar = _looped(noise(random, TRAFFIC_SECONDS + OVERLAP, centre=240, octaves=3), TRAFFIC_SECONDS)
    starts = (np.arange(4) + random.uniform(0, 0.6, 4)) * TRAFFIC_SECONDS / 4
    vehicles = mixed(*(after(start, _vehicle(random, random.uniform(4, 7))) for start in starts))
    heard = signals.in_a_hall(random, signals.lowpass(vehicles, 1800), decay=1.2, wet=0.6)
    return at_level(folded(heard, TRAFFIC_SECONDS) + 0.35 * roar)


def cart(random: Random) -> Floats:
    """A donkey's hooves, iron tyres on grit, loose boards and a dry axle."""
    seconds = HOOFBEAT * HOOFBEATS
    layers = [
        after(
            (beat + 0.14 * (beat % 2) + random.uniform(0, 0.05)) * HOOFBEAT,
            struck(random, SHOD_HOOF, random.uniform(-4, 0), tuning=0.82 if beat % 2 else 1),
        )
        for beat in range(HOOFBEATS)
    ]
    layers += [
        after(when, struck(random, TIMBER, -13, tuning=0.7)) for when in random.uniform(0, seconds, 26)
    ]
    layers += [
        after(turn * seconds / 3, creak(random, curve(0.5, (90, 260, 150)), level=-9)) for turn in range(3)
    ]
    rolling = scrape(random, 0.7 + 0.25 * wander(random, seconds + OVERLAP, 5), hertz=480, grains=700)
    return at_level(folded(mixed(*layers), seconds) + 0.4 * _looped(rolling, seconds))


def axle(random: Random) -> Floats:
    """A standing cart takes a load, and groans."""
    groan = creak(random, curve(0.9, (25, 110, 60, 140, 30)), tuning=0.75, level=-2)
    rattles = [after(when, struck(random, TIMBER, -9)) for when in random.uniform(0.05, 0.5, 4)]
    return at_level(mixed(struck(random, TIMBER, attack=0.004, tuning=0.5), after(0.1, groan), *rattles))


def fountain(random: Random) -> Floats:
    """A spout that runs into a basin."""
    drops = [
        after(when, signals.lowpass(splash(random, 0.35, random.uniform(-8, 0)), 5000))
        for when in np.linspace(0, WATER_SECONDS, 40, endpoint=False) + random.uniform(0, 0.06, 40)
    ]
    return at_level(folded(mixed(*drops), WATER_SECONDS), -2)


def well(random: Random) -> Floats:
    """The pulley turns, and a bucket meets the water far down."""
    turns = [after(0.5 * turn, creak(random, curve(0.38, (170, 380, 240)), 1.3, -5)) for turn in range(3)]
    plunge = mixed(signals.lowpass(splash(random, 0.6, 0), 2500), struck(random, TIMBER, -6, tuning=0.6))
    return at_level(
        mixed(*turns, after(1.6, at_level(signals.in_a_hall(random, plunge, decay=1.1, wet=1.3))))
    )


def hammer(random: Random) -> Floats:
    """A smith raises a copper bowl."""
    blows = [
        after(0.31 * blow, struck(np.random.default_rng(1), COPPER, random.uniform(-5, 0), attack=0.0003))
        for blow in range(5)
    ]
    return at_level(mixed(*blows))


RECIPES = wind, traffic, cart, axle, fountain, well, hammer
