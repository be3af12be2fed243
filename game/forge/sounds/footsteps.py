"""The survivor's boots on each floor: a heel, then a toe, with whatever the floor adds."""

from typing import NamedTuple

from engine.core.arrays import Floats
from game.forge.sounds.materials import Body, Ring, creak, rustle, scrape, splash, struck, thud
from game.forge.sounds.signals import Random, after, at_level, curve, mixed, swell


class Floor(NamedTuple):
    """How a floor answers a boot. Levels are in decibels against the heel."""

    body: Body
    attack: float  # seconds
    level: float  # of the whole step, against other floors
    grit: float
    grit_hertz: float
    creaks: bool = False
    puddles: bool = False


BOARDS = (Ring(125, 0.4, -3, 0.26), Ring(235, 0.3, 0, 0.2), Ring(500, 0.7, 0, 0.14), Ring(1400, 2, -6, 0.08))
PARQUET = (
    Ring(190, 0.8, -3, 0.11),
    Ring(560, 0.5, 0, 0.1),
    Ring(1100, 0.6, -2, 0.08),
    Ring(2700, 1.6, -8, 0.05),
)
TILE = (
    Ring(170, 1.2, -7, 0.07),
    Ring(1250, 1, -2, 0.05),
    Ring(2600, 0.3, 0, 0.07),
    Ring(5200, 1.2, -4, 0.04),
)
CARPET = (Ring(115, 1, -2, 0.16), Ring(290, 1.4, 0, 0.13), Ring(800, 2, -6, 0.11))
MARBLE = (
    Ring(140, 1.2, -6, 0.06),
    Ring(850, 0.9, 0, 0.05),
    Ring(2100, 1.4, 0, 0.05),
    Ring(1500, 2.5, -11, 0.5),
)
STONE = (Ring(125, 1.2, -1, 0.1), Ring(520, 1.8, 0, 0.07), Ring(2000, 2, -7, 0.05))

FLOORS = {
    "parlour": Floor(BOARDS, attack=0.002, level=0, grit=-22, grit_hertz=2200, creaks=True),
    "library": Floor(PARQUET, attack=0.0012, level=-1, grit=-22, grit_hertz=3000),
    "kitchen": Floor(TILE, attack=0.0005, level=-3, grit=-19, grit_hertz=5000),
    "bedroom": Floor(CARPET, attack=0.008, level=-3, grit=-17, grit_hertz=1700),
    "gallery": Floor(MARBLE, attack=0.0004, level=-2, grit=-24, grit_hertz=4200),
    "cellar": Floor(STONE, attack=0.0015, level=-1, grit=-14, grit_hertz=2600, puddles=True),
}


class Pace(NamedTuple):
    """How a foot comes down."""

    heel_to_toe: float  # seconds
    toe: float  # decibels against the heel
    hardness: float  # divides the floor's attack
    weight: float  # decibels
    scuff: float  # decibels, added to the floor's grit


WALKING = Pace(heel_to_toe=0.085, toe=-6, hardness=1, weight=-12, scuff=0)
RUNNING = Pace(heel_to_toe=0.028, toe=-2, hardness=1.7, weight=-8, scuff=5)


def footstep(floor: Floor, pace: Pace, random: Random) -> Floats:
    """One foot landing and rolling off."""
    attack, toe_time = floor.attack / pace.hardness, pace.heel_to_toe * random.uniform(0.8, 1.2)
    heel = struck(random, floor.body, attack=attack)
    weight = thud(hertz=random.uniform(62, 74), decay=0.11, level=pace.weight)
    toe = struck(random, floor.body, level=pace.toe + random.uniform(-2, 1), attack=1.6 * attack, tuning=1.2)
    roll = swell(toe_time + 0.12, peak_at=0.15)
    grit = scrape(random, roll, floor.grit_hertz, grains=1300, level=floor.grit + pace.scuff)
    trousers = rustle(random, seconds=0.24, level=pace.scuff - 33)
    layers = [heel, weight, after(toe_time, toe), grit, after(0.06, trousers)]
    if floor.creaks:
        slips = curve(random.uniform(0.14, 0.24), random.uniform(70, 240, 3).tolist())
        layers.append(after(toe_time, creak(random, slips, level=random.uniform(-20, -9))))
    if floor.puddles:
        layers.append(
            after(0.008, splash(random, seconds=0.3, level=random.uniform(-9, -5) + pace.scuff / 2))
        )
    return at_level(mixed(*layers), floor.level)
