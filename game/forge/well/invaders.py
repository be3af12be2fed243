"""Tin Swarm: clockwork insects march down on a town at dusk, to a brass band."""

import numpy as np

from engine.core.arrays import Floats
from game.common import shapes
from game.forge.sounds import signals
from game.forge.sounds.materials import Ring, splinter, struck, thud
from game.forge.sounds.music import CLOCKWORK
from game.forge.sounds.signals import Random, after, at_level, curve, mixed, noise, strike
from game.forge.surfaces.canvas import mix, ramp
from game.forge.well.band import Voice, drum, horn, music_box, phrase, piece, pizzicato
from game.forge.well.painting import Painting, boxes
from game.forge.well.toys import INK, SIDES, Toy, X, Y, Z, cog_outline, rays

_BRASS, _IRON = ("#a8641c", "#ffd873"), ("#23202c", "#5c586c")
_TIN = (
    Ring(820, 0.06, 0, 0.3),
    Ring(1370, 0.06, 0, 0.25),
    Ring(2310, 0.08, -2, 0.2),
    Ring(3900, 0.3, -5, 0.12),
)


def _wind_up(toy: Toy, y: float) -> None:
    """The key that winds it."""
    with toy.swinging((0, y, 0), Y, 360):
        toy.limb([(0, y - 0.1, 0), (0, y + 0.14, 0)], 0.035, _BRASS, 4)
        toy.ball((0, y + 0.17, 0), (0.19, 0.07, 0.035), _BRASS, 6)


def _face(toy: Toy, y: float, z: float, apart: float, colour: str) -> None:
    for side in SIDES:
        toy.plate((side * apart, y, z), rays(8, 0.115)[:, :2], INK)
        toy.plate((side * apart, y, z + 0.02), rays(8, 0.08)[:, :2], colour)


def beetle(toy: Toy) -> None:
    """The rank and file: a tin ladybird that opens its wing cases."""
    toy.ball((0, 0.05, -0.05), (0.3, 0.32, 0.18), _BRASS, 6)
    toy.ball((0, -0.24, 0.1), (0.29, 0.2, 0.2), _IRON)
    _face(toy, -0.24, 0.3, 0.125, "#ffe680!")
    _wind_up(toy, 0.36)
    for side in SIDES:
        with toy.swinging((0, -0.15, 0), Z, side * 11):
            toy.ball((side * 0.24, 0.1, 0.05), (0.24, 0.32, 0.2), ("#c01820", "#ff5a3c"))
            toy.plate((side * 0.26, 0.14, 0.26), rays(6, 0.075)[:, :2], "#ffe9c0")
            for y in (-0.2, 0.05):
                toy.spike((side * 0.3, y, 0), (side * 0.62, y - 0.22, 0), 0.05, "#c8c4d8", 3)


def wasp(toy: Toy) -> None:
    """Striped, with a sting."""
    toy.ball((0, 0.14, 0), (0.29, 0.24, 0.22), ("#e89a10", "#ffe04a"))
    for profile, paint in (
        (((0, -0.55), (0.13, -0.33)), "#d8d8e8"),
        (((0.13, -0.33), (0.2, -0.23)), "#ffd028"),
        (((0.2, -0.23), (0.21, -0.14)), INK),
        (((0.21, -0.14), (0.12, 0)), "#ffd028"),
    ):
        toy.turned((0, 0, 0), profile, paint, 6)
    _face(toy, 0.14, 0.22, 0.125, "#ff5030!")
    _wind_up(toy, 0.36)
    for side in SIDES:
        with toy.swinging((side * 0.15, 0, 0), Z, side * 22):
            wing = ((0, 0), (0.3, -0.12), (0.48, -0.02), (0.5, 0.2), (0.3, 0.24))
            toy.plate((side * 0.15, 0, -0.05), wing, ("#90b8e0", "#ffffff"), side)


def dragonfly(toy: Toy) -> None:
    """The officers, in green enamel."""
    toy.ball((0, -0.2, 0.05), (0.28, 0.2, 0.2), ("#0c8a70", "#48f0b8"))
    toy.limb([(0, -0.1, 0), (0, 0.1, 0), (0, 0.4, 0)], (0.1, 0.14, 0.04), ("#0c8a70", "#48f0b8"), 6)
    _face(toy, -0.2, 0.25, 0.13, "#ffffff!")
    _wind_up(toy, 0.38)
    for side in SIDES:
        for pair, y in enumerate((-0.05, 0.16)):
            with toy.swinging((0, y, 0), Z, side * 13, pair / 2):
                wing = ((0, 0), (0.4, -0.07), (0.58, 0.05 + y / 2), (0.42, 0.16 + y / 2))
                toy.plate((side * 0.06, y, -0.03 * pair), wing, ("#48b8e8", "#e0ffff"), side)


def airship(toy: Toy) -> None:
    """The swarm's mother ship, which flies toward +x."""
    toy.ball((0, 0.15, 0), (1, 0.38, 0.38), ("#a03860", "#ffd9b8"), 12)
    for x, radius in ((-0.5, 0.335), (0, 0.385), (0.5, 0.335)):
        toy.turned((x, 0.15, 0), ((radius, -0.03), (radius, 0.03)), _BRASS, 12, (0, 0, 90))
    toy.plate((-0.8, 0.15, 0), ((0.2, 0), (-0.3, 0.45), (-0.2, 0), (-0.3, -0.45)), "#e03838")
    toy.box((0.05, -0.33, 0), (0.7, 0.22, 0.3), _BRASS, 0.06)
    for x in (-0.15, 0.05, 0.25):
        toy.plate((x, -0.33, 0.16), rays(6, 0.06)[:, :2], "#fff0a0!")
    with toy.swinging((-0.36, -0.33, 0), X, 360):
        toy.ball((-0.36, -0.33, 0), (0.02, 0.2, 0.05), "#d8d8e8", 6)


def cannon(toy: Toy) -> None:
    """A firework mortar on a cart."""
    barrel = (
        (0, 0),
        (0.24, 0.06),
        (0.26, 0.3),
        (0.17, 0.75),
        (0.24, 0.82),
        (0.24, 0.92),
        (0.13, 0.92),
        (0, 0.6),
    )
    toy.turned((0, 0.3, 0), barrel, _BRASS, 12)
    toy.turned((0, 0.7, 0), ((0.255, 0), (0.235, 0.1)), "#d82c2c", 12)
    toy.box((0, 0.36, 0), (1.25, 0.26, 0.56), ("#14509c", "#3c98f0"), 0.07)
    for side in SIDES:
        hub = np.array((side * 0.4, 0.24, 0.32))
        with toy.swinging(hub, Z, 360):
            toy.limb(shapes.hoop(0.21, 10) + hub, 0.04, _BRASS, 4)
            for spoke in rays(3, 0.2):
                toy.limb([hub - spoke, hub + spoke], 0.025, "#ffe9c0", 3)


def cog(toy: Toy) -> None:
    """What the swarm drops, in a green that no sunset has."""
    toy.add(shapes.prism(cog_outline(6, 0.5), 0.15), (0, 0, 0), "#38d878!")
    toy.plate((0, 0, 0.17), rays(6, 0.17)[:, :2], INK)


def cloud(toy: Toy) -> None:
    """A puff of a shield."""
    for x, y, radius in ((-0.2, -0.08, 0.32), (0.22, -0.06, 0.3), (0, 0.14, 0.34)):
        toy.ball((x, y, 0.1 * y), radius, ("#e0a0b8", "#ffffff"))


def houses(toy: Toy) -> None:
    """A terrace of gables."""
    walls = ("#b8605c", "#d8a878", "#6c88a8", "#a8789c")
    for number, (wall, height) in enumerate(zip(walls, (1.1, 1.5, 1.0, 1.3), strict=True)):
        x = 1.3 * number - 1.95
        gable = ((-0.62, 0), (0.62, 0), (0.62, height), (0, height + 0.6), (-0.62, height))
        toy.add(shapes.prism(np.array(gable), 0.8), (x, 0, -0.8), ("#2c2040", wall))
        for side in SIDES:
            toy.box((x + side * 0.33, height + 0.32, -0.35), (1, 0.1, 1), "#40345c", 0.02, (0, 0, -44 * side))
            lit = "#ffc458!" if (number + side) % 3 else "#2c2848"
            toy.plate((x + side * 0.26, height - 0.45, 0.01), boxes((0, 0, 0.22, 0.34))[0], lit)
        toy.plate((x, height + 0.17, 0.01), rays(6, 0.09)[:, :2], "#ffc458!")


def backdrop() -> Floats:
    """The last of a sunset, behind spires."""
    dusk = Painting("dusk", ("#f09858", "#b85070", "#5c3070", "#2c2458", "#1a1c48", "#121638"))
    dusk.stars(240, 3)
    dusk.moon(14.6, 7.4, 0.45, "#ffe8d0")
    dusk.halo(3, 0.8, 2.6, "#ffc070", 0.7)
    cloud_bank = dusk.noise(5, 0.55, 1.5)
    lit = mix("#ff9c78", "#50386c", ramp(dusk.y + 2 * (np.roll(cloud_bank, 5, 0) - cloud_bank), 1.5, 4.5))
    dusk.paint(0.55 * ramp(cloud_bank, 0.5, 1.3) * ramp(dusk.y, 6.5, 3.5), lit)
    for height, colour, haze in ((1.7, "#7c3c6c", "#c86870"), (1.0, "#40244e", "#683860")):
        x, tall, wide = dusk.random.uniform((0, 0.5, 0.35), (16, 1, 0.8), (60, 3)).T
        tall = tall * height * (1 + 0.012 * (x - 8) ** 2)
        tall[:7], wide[:7] = tall[:7] * 1.5, 0.28
        roofs = [
            ((a - w * 0.6, h), (a + w * 0.6, h), (a, h + 0.17 / w))
            for a, h, w in zip(x, tall, wide, strict=True)
        ]
        dusk.land(
            dusk.shapes([*boxes(np.stack((x, 0 * x, wide, tall), 1)), *roofs]), colour, haze, height + 1
        )
        windows = np.stack((x + 0.1 * wide, tall - 0.25, 0 * x + 0.05, 0 * x + 0.09), 1)
        dusk.lights(0.8 * dusk.shapes(boxes(windows)), "#ffc868", 0.05)
    return dusk.colour


def _puff(random: Random, seconds: float, hertz: tuple[float, float], level: float) -> Floats:
    sweep = curve(seconds, hertz)
    air = signals.resonance(noise(random, seconds, 2000, 5), sweep, sweep / 2)
    return at_level(air * strike(seconds, 0.004, seconds * 1.3), level)


def fire(random: Random) -> Floats:
    """A rocket leaves the mortar."""
    return mixed(thud(130, 0.14, -2), _puff(random, 0.35, (900, 4200), -6))


def tick(random: Random) -> Floats:
    """The swarm takes a step."""
    return mixed(
        struck(random, CLOCKWORK, -5, tuning=0.6),
        thud(85, 0.13, -3),
        after(0.05, struck(random, CLOCKWORK, -13)),
    )


def clatter(random: Random) -> Floats:
    """An insect comes to pieces, and its spring flies out."""
    spring = signals.tone(curve(0.3, (330, 520)) * (1 + 0.12 * np.sin(170 * signals.clock(0.3))))
    parts = [
        after(random.uniform(0.04, 0.25), struck(random, _TIN, -13, tuning=tuning))
        for tuning in (1.3, 1.7, 2.1)
    ]
    return mixed(
        struck(random, _TIN, -2), thud(150, 0.1, -5), 0.35 * spring * strike(0.3, 0.02, 0.45), *parts
    )


def puff(random: Random) -> Floats:
    """A cloud is worn away."""
    return _puff(random, 0.22, (1400, 400), -6)


def boom(random: Random) -> Floats:
    """The cannon is hit."""
    return mixed(
        thud(55, 0.7),
        _puff(random, 0.9, (1500, 120), 0),
        splinter(random, 0.6, 1500, -8),
        struck(random, _TIN, -6, tuning=0.5),
    )


def prize(random: Random) -> Floats:
    """The airship is brought down."""
    return mixed(
        thud(80, 0.3, -4),
        splinter(random, 0.6, 3500, -9),
        phrase(random, 0.06, Voice(music_box, 0, "G5 B5 D6 G6"), level=-3),
    )


def won(random: Random) -> Floats:
    """The sky is clear."""
    return phrase(
        random, 0.12, Voice(horn, 0, "G4 G4 G4 C5 - G4 C5+E5 - - -"), Voice(drum, -6, "C4 C4 C4 C3 . . C3")
    )


def lost(random: Random) -> Floats:
    """The town has fallen."""
    return phrase(random, 0.27, Voice(horn, 0, "G3 F#3 F3 E3+C3 - -"), Voice(drum, -5, ". . . C2"))


def music(random: Random) -> Floats:
    """A march of twelve bars."""
    tune = """C4 - . G3 C4 . Eb4 . | G4 - - . Eb4 . C4 . | Ab4 - . G4 F4 . Ab4 . | G4 - - - . . . . |
        C5 - . G4 Eb4 . G4 . | Ab4 - . F4 D4 . F4 . | G4 . F4 . Eb4 . D4 . | C4 - - - . . . . """
    answer = "Eb5 G5 Bb5 G5 Eb6 . Bb5 . | D5 F5 Bb5 F5 D6 . Bb5 . | C5 Eb5 Ab5 Eb5 C6 . Ab5 . | B5 . G5 . D5 . B4 ."
    bars = """C2 G2 Eb3+G3 | C2 G2 Eb3+G3 | F2 C2 F3+Ab3 | G2 D2 G3+B3 | C2 G2 Eb3+G3 | F2 D2 F3+Ab3 |
        G2 D2 F3+B3 | C2 G2 Eb3+G3 | Eb2 Bb2 G3+Bb3 | Bb1 F2 F3+Bb3 | Ab1 Eb2 Ab3+C4 | G1 D2 G3+B3"""
    return piece(
        random,
        0.22,
        Voice(horn, -5, " ".join("{} . . . {} . . .".format(*bar.split()) for bar in bars.split("|"))),
        Voice(
            pizzicato, -10, " ".join(". . {2} . . . {2} .".format(*bar.split()) for bar in bars.split("|"))
        ),
        Voice(horn, -4, tune + ". " * 32),
        Voice(music_box, -6, ". " * 64 + answer),
        Voice(drum, -18, "C3 . A6 A6 C3 . A6 ."),
    )


TOYS = (beetle, wasp, dragonfly, airship, cannon, cog, cloud, houses)
PICTURES = (backdrop,)
SOUNDS = (fire, tick, clatter, puff, boom, prize, won, lost, music)
