"""Bodies on the move and in collision: the zombies' feet, bumps, swings, blows and falls."""

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.cries import wheeze
from game.forge.sounds.materials import FLESH, TIMBER, Ring, rustle, scrape, splinter, squelch, struck, thud
from game.forge.sounds.signals import Random, after, at_level, curve, mixed, swell, wander

BARE_SOLE = (Ring(140, 1.3, -1, 0.14), Ring(480, 1.5, 0, 0.09), Ring(1700, 1.6, -5, 0.06))
CLOG = (Ring(105, 0.8, 0, 0.2), Ring(300, 0.7, 0, 0.14), Ring(750, 1.2, -4, 0.1), Ring(2200, 1.5, -12, 0.06))
JOISTS = (Ring(70, 0.7, -3, 0.5), Ring(150, 0.6, 0, 0.36), Ring(340, 1.4, 0, 0.24), Ring(1100, 2, -5, 0.14))
PANELLING = (
    Ring(95, 0.3, -3, 0.4),
    Ring(190, 0.3, 0, 0.3),
    Ring(420, 0.6, 1, 0.22),
    Ring(1100, 1.8, -3, 0.12),
)
CHAIN_LINK = (
    Ring(2300, 0.06, -2, 0.12),
    Ring(3700, 0.06, 0, 0.1),
    Ring(5900, 0.1, -3, 0.08),
    Ring(4000, 2, -5, 0.015),
)

DRAG_SECONDS = 3.4
DRAG_HERTZ = {"random": 1500, "line": 1000, "master": 650}
DRAG_GRAINS = {"random": 5000, "line": 1200, "master": 1600}  # a second
SWING_PEAK = 0.27  # seconds: when the survivor's blow lands
TRUNK_LANDS = 0.66  # seconds into a walker's fall


def _chain(random: Random, seconds: float, links: int, level: float) -> Floats:
    clinks = []
    for start in random.uniform(0, seconds, links):
        strength, size = random.uniform(-14, 0), random.uniform(0.6, 1.1)
        clinks.append(after(start, struck(random, CHAIN_LINK, strength, attack=0.0003, tuning=size)))
    return at_level(mixed(*clinks), level)


def _hauling(breed: str, random: Random, pressure: Floats, level: float) -> Floats:
    """A sole over the floor. The grit has the treble by which in front is told from behind."""
    sole = scrape(random, pressure, DRAG_HERTZ[breed], DRAG_GRAINS[breed])
    judder = scrape(random, pressure, DRAG_HERTZ[breed] / 4, grains=260, level=-3)
    grit = scrape(random, pressure, hertz=4500, grains=2500, level=-11)
    return at_level(sole + judder + grit, level)


def tread(breed: str, random: Random) -> Floats:
    """A flat footfall with no toe to it, that skids a little: bare and wet, in clogs, or in chains."""
    if breed == "random":
        layers = [struck(random, BARE_SOLE, attack=0.003), squelch(random, seconds=0.2, level=-7)]
    elif breed == "line":
        knee = splinter(random, seconds=0.08, hertz=1500, level=-14)
        layers = [struck(random, CLOG, attack=0.002), thud(hertz=66, decay=0.15, level=-7), knee]
    else:
        fetters = _chain(random, seconds=0.3, links=7, level=-10)
        layers = [struck(random, JOISTS, attack=0.004), thud(hertz=46, decay=0.4, level=-4), fetters]
    skid = _hauling(breed, random, swell(random.uniform(0.2, 0.3), peak_at=0.3), level=-13)
    return at_level(mixed(*layers, after(0.03, skid)), 2 if breed == "master" else -1)


def shuffle(breed: str, random: Random) -> Floats:
    """The lame foot hauled up after the good one: it sticks, gives, and catches once on the way."""
    catch = random.uniform(0.35, 0.7)
    pressure = curve(random.uniform(0.55, 0.68), (0, 0.6, 1, catch, 0.9, 0.5, 0))
    return after(0.12, _hauling(breed, random, pressure, level=-2))


def drag(breed: str, random: Random) -> Floats:
    """A loop of laboured breath over slow scuffing. It is never quite silent: a zombie is found by it."""
    seconds, first_breath = DRAG_SECONDS + 0.3, DRAG_SECONDS * random.uniform(0.44, 0.56)
    pressure = 0.25 + 0.75 * signals.tone(0.6 + 0.3 * wander(random, seconds, 2)) ** 2
    layers = [
        signals.overlapped(_hauling(breed, random, pressure, level=-7), DRAG_SECONDS),
        wheeze(breed, random, first_breath),
        after(first_breath, wheeze(breed, random, DRAG_SECONDS - first_breath)),
    ]
    if breed == "master":
        layers.append(_chain(random, DRAG_SECONDS, links=24, level=-6))
    return at_level(signals.folded(after(DRAG_SECONDS * random.random(), mixed(*layers)), DRAG_SECONDS), -1)


def bump(random: Random) -> Floats:
    """A body into a wall, then a hand, and a little plaster coming down."""
    wall = struck(random, PANELLING, attack=0.004)
    body = struck(random, FLESH, level=-3, attack=0.003)
    weight = thud(hertz=random.uniform(52, 64), decay=0.28, level=-7)
    hand = struck(random, PANELLING, level=random.uniform(-11, -5), attack=0.002, tuning=1.7)
    rags = rustle(random, seconds=0.3, level=-18)
    plaster = scrape(random, swell(0.45, peak_at=0.2), hertz=4200, grains=160, level=-22)
    later = after(0.03, rags), after(random.uniform(0.08, 0.16), hand), after(0.08, plaster)
    return at_level(mixed(wall, body, weight, *later))


def swing(random: Random) -> Floats:
    """A sleeve as the arm draws back, then air tearing round a club, higher as it goes faster."""
    seconds = 0.46
    speed = curve(seconds, (0, 0.12, 1, 0.25, 0), at=(0, 0.33, SWING_PEAK / seconds, 0.78, 1))
    hertz = random.uniform(620, 820) * (0.3 + speed)
    air = random.standard_normal(len(speed))
    eddies = signals.resonance(air, hertz, width=hertz / 4) + 0.3 * signals.resonance(air, 2.3 * hertz, hertz)
    rush = at_level(signals.lowpass(eddies, 4500) * speed**1.5)
    weight = at_level(signals.noise(random, seconds, centre=170, octaves=1.5) * speed**2, -6)
    return at_level(mixed(rush, weight, rustle(random, seconds=0.22, level=-23)))


def hit(random: Random) -> Floats:
    """Wood on a dead body: a thud, a crack, and something wet."""
    weight = thud(hertz=random.uniform(68, 84), decay=0.22, level=-3)
    club = struck(random, TIMBER, level=-2, attack=0.0004, tuning=random.uniform(0.9, 1.2))
    bone = splinter(random, seconds=0.11, hertz=random.uniform(2200, 3000), level=-3)
    gore = squelch(random, seconds=0.3, level=-9)
    blow = mixed(weight, struck(random, FLESH), club, after(0.006, bone), after(0.025, gore))
    return at_level(signals.saturated(blow, drive=2.2), 2)


def maul(random: Random) -> Floats:
    """A blow on the survivor: duller, as if heard from inside, with cloth tearing."""
    weight = thud(hertz=random.uniform(52, 62), decay=0.3, level=-4)
    body = struck(random, FLESH, attack=0.0015, tuning=1.2)
    rip = scrape(random, swell(random.uniform(0.16, 0.24), peak_at=0.25), hertz=2400, grains=650, level=-6)
    return at_level(signals.saturated(mixed(weight, body, after(0.015, rip)), drive=2), 1)


def fall(random: Random) -> Floats:
    """Knees, then the trunk, then an arm."""

    def landing(level: float, tuning: float) -> Floats:
        return mixed(*(struck(random, body, level, attack=0.004, tuning=tuning) for body in (FLESH, JOISTS)))

    knees = after(random.uniform(0.33, 0.4), landing(level=-6, tuning=1.5))
    trunk = after(TRUNK_LANDS, mixed(landing(level=0, tuning=0.95), thud(hertz=50, decay=0.35, level=-4)))
    arm = after(TRUNK_LANDS + random.uniform(0.08, 0.16), landing(level=-10, tuning=2))
    return at_level(mixed(knees, trunk, arm, rustle(random, seconds=TRUNK_LANDS + 0.3, level=-17)))
