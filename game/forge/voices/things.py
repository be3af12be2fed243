"""Things knocked, broken and handled, and the quarry's charges."""

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.materials import (
    FLESH,
    TIMBER,
    Body,
    Ring,
    creak,
    rustle,
    scrape,
    splinter,
    struck,
    thud,
)
from game.forge.sounds.signals import Random, after, at_level, curve, mixed, noise, strike, swell, wander

JAR = (
    Ring(240, 0.1, -3, 0.22),
    Ring(880, 0.06, 0, 0.16),
    Ring(1730, 0.08, -2, 0.1),
    Ring(3000, 0.4, -7, 0.05),
)
POTSHERD = (Ring(1900, 0.12, 0, 0.06), Ring(3400, 0.2, -1, 0.05))
GLASS = (Ring(3300, 0.02, -2, 0.22), Ring(5400, 0.02, 0, 0.18), Ring(8100, 0.04, -3, 0.1))
STONE = (Ring(210, 1.2, -4, 0.07), Ring(1100, 0.8, 0, 0.05), Ring(2700, 0.7, -1, 0.035))
BOULDER = (Ring(85, 1.2, 0, 0.35), Ring(300, 1.4, -1, 0.2), Ring(950, 1.6, -5, 0.1))
DOOR = (Ring(95, 0.5, 0, 0.3), Ring(210, 0.4, 0, 0.22), Ring(520, 1, -4, 0.12))
LATCH = (Ring(1700, 0.08, 0, 0.08), Ring(3100, 0.1, -2, 0.06))
FUSE_SECONDS = 1.6


def _bouncing(random: Random, body: Body, attack: float) -> Floats:
    again = struck(random, body, -10, attack, tuning=1.05)
    return mixed(struck(random, body, attack=attack), after(random.uniform(0.05, 0.09), again))


def _scattering(random: Random, body: Body, pieces: int, seconds: float, level: float) -> Floats:
    """Pieces of all sizes, the later the fewer and the fainter."""
    lateness = random.triangular(0, 0.15, 1, pieces)
    falls = [
        after(late * seconds, struck(random, body, -16 * late - random.uniform(0, 8), 0.0003, tuning))
        for late, tuning in zip(lateness, 2 ** random.uniform(-0.7, 0.5, pieces), strict=True)
    ]
    return at_level(mixed(*falls), level)


def knock_clay(random: Random) -> Floats:
    """A hollow jar."""
    return _bouncing(random, JAR, 0.0006)


def knock_glass(random: Random) -> Floats:
    """A shard."""
    return _bouncing(random, GLASS, 0.0002)


def knock_stone(random: Random) -> Floats:
    """Stone on stone, with grit between."""
    return mixed(_bouncing(random, STONE, 0.0004), scrape(random, swell(0.2, 0.1), 2400, 900, level=-14))


def knock_wood(random: Random) -> Floats:
    """A crate, a bucket or a staff."""
    return _bouncing(random, TIMBER, 0.001)


def knock_soft(random: Random) -> Floats:
    """Bread, fruit or a basket."""
    return mixed(struck(random, FLESH, attack=0.005, tuning=1.2), rustle(random, 0.15, -12))


def smash_clay(random: Random) -> Floats:
    """The hollow bursts, and the sherds clatter."""
    burst = mixed(struck(random, JAR, attack=0.0004), splinter(random, 0.12, 2200, 0), thud(110, 0.1, -6))
    return at_level(mixed(burst, after(0.04, _scattering(random, POTSHERD, 22, 0.7, -2))))


def smash_glass(random: Random) -> Floats:
    """A crack, a spray, and the pieces landing."""
    spray = at_level(noise(random, 0.35, 5500, 1.6) * strike(0.35, 0.0005, 0.35))
    crack = mixed(spray, splinter(random, 0.2, 4200, 0), thud(150, 0.07, -8))
    pieces = _scattering(random, GLASS, 18, 0.4, -2), after(0.38, _scattering(random, GLASS, 24, 0.7, -4))
    return at_level(mixed(crack, *pieces), -4)


def smash_wood(random: Random) -> Floats:
    """Boards split, and fall."""
    split = mixed(splinter(random, 0.25, 1500, 0), struck(random, DOOR, -2))
    return at_level(mixed(split, after(0.1, _scattering(random, TIMBER, 8, 0.6, -4))))


def handle(random: Random) -> Floats:
    """A sleeve, and a hand closing on something."""
    return at_level(mixed(rustle(random, 0.25, -3), after(0.08, struck(random, FLESH, -3, 0.004, tuning=2))))


def whoosh(random: Random) -> Floats:
    """An arm through the air."""
    hertz = curve(0.3, (350, 1300, 500))
    return at_level(signals.resonance(random.standard_normal(len(hertz)), hertz, 0.6 * hertz) * swell(0.3))


def punch(random: Random) -> Floats:
    """A blow on a clothed body."""
    return at_level(
        mixed(struck(random, FLESH, attack=0.0015), thud(75, 0.15, -2), rustle(random, 0.15, -13))
    )


def cut(random: Random) -> Floats:
    """An edge, and a breath drawn through the teeth."""
    wince = at_level(noise(random, 0.4, 4800, 1.1) * swell(0.4, peak_at=0.25), -5)
    return at_level(mixed(scrape(random, swell(0.09, 0.3), 5200, grains=7000), after(0.16, wince)), -2)


def door_open(random: Random) -> Floats:
    """The latch lifts, and the hinge complains."""
    hinge = creak(random, curve(0.7, (40, 190, 310, 120)), level=-2)
    return at_level(mixed(_bouncing(random, LATCH, 0.0003), after(0.12, hinge)))


def door_shut(random: Random) -> Floats:
    """Planks meet the jamb, and the latch drops."""
    slam = mixed(struck(random, DOOR, attack=0.002), after(0.06, struck(random, LATCH, -7, 0.0003)))
    return at_level(mixed(creak(random, curve(0.25, (220, 90)), level=-9), after(0.25, slam)))


def fuse(random: Random) -> Floats:
    """It hisses and spits."""
    seconds = FUSE_SECONDS + 0.3
    hiss = at_level(noise(random, seconds, 4800, 2) * (1 + 0.5 * wander(random, seconds, 28)), -2)
    sparks = at_level(signals.resonance(signals.crackle(random, seconds, 110), 2800, 2500), -5)
    return at_level(signals.folded(signals.overlapped(hiss + sparks, FUSE_SECONDS), FUSE_SECONDS), -6)


def _rolling(random: Random, hertz: float, attack: float) -> Floats:
    """A report, and its echoes from the hills, each duller than the last."""
    echoes = []
    for start in (0, 0.33, 0.8, 1.4):
        roll = noise(random, 3, hertz / (1 + 1.5 * start), 3) * strike(3, attack + 0.06 * start, 2.8)
        echoes.append(
            after(start, at_level(roll * (1 + 0.5 * wander(random, 3, 18)), -4 * (start > 0) - 8 * start))
        )
    return at_level(mixed(*echoes))


def blast(random: Random) -> Floats:
    """From near by: a crack, a blow to the chest, and a hail of grit."""
    crack = at_level(noise(random, 0.4, 1500, 4) * strike(0.4, 0.0003, 0.4), 1)
    report = signals.saturated(mixed(crack, thud(42, 0.9, 3), _rolling(random, 330, 0.003)), drive=2.5)
    return mixed(at_level(report, 4), after(0.5, _scattering(random, STONE, 60, 2.2, -17)))


def far_blast(random: Random) -> Floats:
    """From streets away, only the boom."""
    return at_level(signals.lowpass(mixed(thud(40, 0.8, -1), _rolling(random, 170, 0.02)), 420, order=4), 3)


def rubble(random: Random) -> Floats:
    """Blocks land on each other, and grind to rest."""
    blocks = mixed(struck(random, BOULDER, attack=0.0015), thud(52, 0.3, -2))
    grinding = scrape(random, swell(0.9, 0.15), hertz=700, grains=500, level=-10)
    chips = _scattering(random, STONE, 14, 1.0, -9)
    return at_level(mixed(blocks, after(0.07, _scattering(random, BOULDER, 4, 0.5, -3)), grinding, chips))


RECIPES = (
    *(knock_clay, knock_glass, knock_stone, knock_wood, knock_soft, smash_clay, smash_glass, smash_wood),
    *(handle, whoosh, punch, cut, door_open, door_shut, fuse, blast, far_blast, rubble),
)
