"""The sounds of the master's skills: its charge, its armour and its spores."""

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.bodies import CHAIN_LINK, JOISTS, PANELLING
from game.forge.sounds.cries import zombie_voice
from game.forge.sounds.materials import Ring, scrape, splinter, squelch, struck, thud
from game.forge.sounds.signals import Random, after, at_level, curve, mixed, noise, strike, swell
from game.forge.sounds.throats import Phrase

BOILER_PLATE = (
    (412, -3, 0.9),
    (655, 0, 0.8),
    (1130, 0, 0.7),
    (1790, -1, 0.5),
    (2870, -2, 0.4),
    (4420, -5, 0.3),
)


def roar(random: Random) -> Floats:
    """A foot pawing the boards, and a bellow that rises, where all his other cries sink."""
    top = random.uniform(2.5, 2.9)
    bellow = Phrase(1.15, "roaAA", pitch=(1, 1.3, 1.9, top, top), loudness=(0, 0.7, 0.8, 0.9, 1, 1, 0))
    paws = [after(start, scrape(random, swell(0.26, 0.3), 900, grains=900, level=-7)) for start in (0.3, 0.7)]
    return at_level(mixed(zombie_voice("master", random, bellow, growl=0.9, strain=1.0), *paws), 1)


def rush(random: Random) -> Floats:
    """He kicks off, and the air goes before him."""
    seconds = 0.8
    whirl = curve(seconds, (180, 520, 260), at=(0, 0.3, 1))
    air = signals.resonance(random.standard_normal(len(whirl)), whirl, whirl) * swell(seconds, peak_at=0.25)
    chains = [after(random.uniform(0, 0.5), struck(random, CHAIN_LINK, level=-13)) for _ in range(6)]
    return at_level(mixed(thud(hertz=48, decay=0.3), struck(random, JOISTS), at_level(air, -1), *chains))


def crash(random: Random) -> Floats:
    """All that weight stopping at once, and plaster trickling after."""
    blow = mixed(
        thud(hertz=random.uniform(42, 50), decay=0.5),
        struck(random, PANELLING, tuning=0.8),
        struck(random, JOISTS, level=-2),
        after(0.01, splinter(random, seconds=0.3, hertz=1700, level=-3)),
    )
    grit = scrape(random, swell(1.0, peak_at=0.15), hertz=3000, grains=160, level=-17)
    return at_level(mixed(at_level(signals.saturated(blow, drive=2.5)), after(0.15, grit)), 3)


def clang(random: Random) -> Floats:
    """An axe on boiler plate: it rings, and the edge skids off."""
    plate = [Ring(hertz, 0.012, level, decay) for hertz, level, decay in BOILER_PLATE]
    skid = scrape(random, swell(0.16, peak_at=0.2), hertz=5200, grains=5000, level=-8)
    ringing = struck(random, [*plate, Ring(3200, 2.0, 0, 0.05)], attack=0.0002)
    return at_level(mixed(ringing, skid, thud(hertz=120, decay=0.08, level=-8)), 1)


def spores(random: Random) -> Floats:
    """Pods that burst one after another, and a long sigh of dust."""
    pods = [
        after(start, mixed(squelch(random, 0.14, level=-4), thud(random.uniform(130, 210), 0.07, level=-3)))
        for start in (0, *random.uniform(0.06, 0.45, 4))
    ]
    sigh = noise(random, 1.8, centre=2300, octaves=2.5) * strike(1.8, attack=0.15, decay=2.2)
    return at_level(mixed(*pods, at_level(sigh, -3)))
