"""Jewel Well: cut stones fall down a shaft in a crystal cave, to a harp and glasses."""

import numpy as np

from engine.assets.meshes import welded
from engine.core.arrays import Floats
from game.common import shapes
from game.forge.sounds.materials import Ring, scrape, splinter, struck, thud
from game.forge.sounds.signals import Random, after, mixed, swell
from game.forge.surfaces.canvas import Canvas, from_middle, mix, ramp
from game.forge.well.band import Voice, drum, glass, harp, music_box, ocarina, phrase, piece, pizzicato
from game.forge.well.painting import Painting
from game.forge.well.toys import SIDES, Toy, Z

_STONE = (Ring(240, 0.8, 0, 0.12), Ring(900, 1.2, -3, 0.06), Ring(2600, 0.2, -6, 0.09))


def jewel(toy: Toy) -> None:
    """A pale cushion cut, for the game to tint. Its facets are painted as if light came through them."""
    girdle = np.array(
        ((1, -0.72), (1, 0.72), (0.72, 1), (-0.72, 1), (-1, 0.72), (-1, -0.72), (-0.72, -1), (0.72, -1))
    )
    rings = [
        np.insert(girdle * size, 2, z, axis=1)
        for size, z in ((0.48, -0.3), (0.48, 0.1), (0.29, 0.3), (0, 0.34))
    ]
    for ring, brightness in enumerate(
        ((0.5,) * 8, (0.62, 0.9, 1, 0.95, 0.8, 0.6, 0.45, 0.7), (0.9, 0.8, 0.72, 0.8, 0.85, 1, 1, 1))
    ):
        for facet, grey in enumerate(brightness):
            corners = np.array(
                [rings[ring + step][(facet + turn) % 8] for step, turn in ((0, 0), (0, 1), (1, 1), (1, 0))]
            )
            mesh = welded(corners, np.array(((0, 1, 2), (0, 2, 3))), None, None, None)[0]
            toy.add(mesh, (0, 0, 0), "#" + f"{round(255 * grey):02x}" * 3)


def crystals(toy: Toy) -> None:
    """A cluster that gives off light, for the game to tint."""
    toy.ball((0, 0, 0), (1.2, 0.4, 0.7), ("#1c1830", "#4c4468"))
    for lean, height, z in (
        (3, 2.5, 0),
        (27, 1.7, 0.1),
        (-24, 1.9, -0.1),
        (52, 1.1, 0.3),
        (-50, 1.2, 0.25),
        (-8, 1, 0.5),
    ):
        shaft = shapes.lathe(((0.09 * height, 0), (0.14 * height, 0.75 * height), (0, height)), 5)
        flat = welded(shaft.positions, shaft.triangles.astype(np.int64), None, None, None)[0]
        toy.add(flat, (-lean / 110, 0.1, z), ("#303048!", "#c8c8e0!"), (0, 0, lean))


def lamp(toy: Toy) -> None:
    """A miner's lantern, swinging on its chain."""
    with toy.swinging((0, 3, 0), Z, 4):
        toy.limb([(0, 3, 0), (0, 0.9, 0)], 0.025, "#8a7048", 4)
        toy.turned((0, 0.62, 0), ((0.33, 0), (0.12, 0.2), (0, 0.34)), ("#7a5420", "#e8b858"), 8)
        toy.ball((0, 0.34, 0), (0.25, 0.32, 0.25), ("#ffe9a8!", "#ff9c38!"))
        toy.turned((0, 0, 0), ((0, -0.05), (0.26, 0), (0.22, 0.1)), ("#7a5420", "#e8b858"), 8)
        for side in SIDES:
            toy.limb(
                [(side * 0.14, 0.05, 0.17), (side * 0.18, 0.35, 0.22), (side * 0.16, 0.65, 0.2)],
                0.02,
                "#4a3010",
                3,
            )


def backdrop() -> Floats:
    """Arch behind arch of rock, round a glowing lake."""
    cave = Painting("cave", ("#2888a0", "#48b8c0", "#3c68a8", "#342c78"))
    cave.halo(8, 3, 4, "#90f0e8", 0.5)
    for reach, colour, rim in (
        (0.62, "#34589c", "#70d8e0"),
        (0.8, "#2c3a7c", "#58a8d8"),
        (0.98, "#221f56", "#8068d0"),
        (1.17, "#151232", "#7048a8"),
    ):
        arch = np.hypot((cave.x - 8) / 7.5, (cave.y - 4.2) / 5.2) + 0.035 * cave.noise(1.6, 2.6, 1.7)
        x = cave.random.uniform(0.3, 15.7, 26)
        edge = 5.2 * np.sqrt(np.maximum(reach**2 - ((x - 8) / 7.5) ** 2, 0)) + 0.35
        drips = [
            ((a - 0.6, 4.2 + way * (b + 2)), (a + 0.6, 4.2 + way * (b + 2)), (a, 4.2 + way * (b - long)))
            for a, b, long, way in zip(
                x, edge, cave.random.uniform(0.8, 2.6, 26) * reach, (1, 1, -1) * 8 + (1, 1), strict=True
            )
            if b > 2.6
        ]
        rock = np.maximum(ramp(arch, reach - 0.003, reach + 0.003), cave.shapes(drips))
        cave.paint(
            rock, mix(colour, rim, 0.9 * (1 - cave.blur(rock, 0.12)) + 0.04 * cave.noise(0.8, 1.5, 1.4))
        )
        glints = cave.discs(cave.scattered(45, 0, 9), cave.random.uniform(0.008, 0.028, 45))
        cave.lights(glints * rock, rim, 0.08)
    return cave.colour


def shaft() -> Floats:
    """The back of the well, in dark tiles by which to judge a column."""
    canvas = Canvas("shaft", (10.4, 21.4), (512, 1024))
    x, y = canvas.x - 0.2, canvas.y - 0.3
    canvas.fill(
        mix("#282248", "#383060", (x % 2 < 1) * 0.35 + 0.08 * canvas.noise(1.5) + 0.6 * ramp(y, 16, 0))
    )
    canvas.paint(ramp(np.maximum(abs(from_middle(x, 1)), abs(from_middle(y, 1))), 0.44, 0.49), "#1c1836")
    canvas.shade(0.55 + 0.45 * ramp(abs(x - 5), 5, 4))
    return canvas.colour


def stone() -> Floats:
    """The face of one dressed block."""
    canvas = Canvas("stone", (1, 1), (128, 128))
    canvas.fill(mix("#7c7490", "#a098ac", ramp(canvas.noise(0.5, None, 0.9), -2, 2)))
    canvas.paint(0.35 * ramp(abs(canvas.noise(0.9, None, 1.8)), 0.06, 0), "#484058")
    return canvas.colour


def slide(random: Random) -> Floats:
    """A piece moves aside."""
    return struck(random, _STONE, -11, 0.002, tuning=2)


def turn(random: Random) -> Floats:
    """A piece turns."""
    return mixed(scrape(random, swell(0.09), 2400, 5000, -13), after(0.04, 0.25 * music_box(random, 1319, 0)))


def land(random: Random) -> Floats:
    """A piece comes to rest."""
    return mixed(
        struck(random, _STONE, -2), thud(95, 0.16, -3), after(0.035, struck(random, _STONE, -12, tuning=1.7))
    )


def shatter(random: Random) -> Floats:
    """A row is cleared."""
    return mixed(
        phrase(random, 0.045, Voice(glass, 0, "E5 G5 B5 E6"), level=-2), splinter(random, 0.45, 4800, -9)
    )


def won(random: Random) -> Floats:
    """The level's rows are done."""
    return phrase(
        random, 0.08, Voice(harp, 0, "E3 B3 E4 G#4 B4 E5 G#5"), Voice(glass, -3, ". . . . . . . B5 . E6")
    )


def lost(random: Random) -> Floats:
    """The well is full."""
    return mixed(phrase(random, 0.17, Voice(harp, 0, "B4 G4 F4 E4 Bb3 E3+E2")), thud(50, 0.8, -4))


def music(random: Random) -> Floats:
    """A waltz of sixteen bars."""
    tune = """B4 - - - E5 - | G5 - - F#5 E5 - | E5 - - - C5 - | G4 - - - . . | A4 - C5 - E5 - | A5 - - G5 F#5 E5 |
        F#5 - - - D#5 - | B4 - - - . . """
    answer = """G5 . . . B5 . | D6 . . C6 B5 . | A5 . . . F#5 . | D5 . . . . . | E5 . G5 . C6 . | B5 . A5 . G5 . |
        F#5 . . G5 F#5 . | E5 . . . . ."""
    chords = """E3 B3 G4 | E3 B3 G4 | C3 G3 E4 | C3 G3 E4 | A2 E3 C4 | A2 F#3 C4 | B2 F#3 D#4 | B2 A3 D#4 |
        G2 D3 B3 | G2 D3 B3 | D3 A3 F#4 | D3 A3 F#4 | C3 G3 E4 | A2 E3 C4 | B2 F#3 D#4 | E3 B3 G4"""
    return piece(
        random,
        0.22,
        Voice(
            harp, -8, " ".join(". {1} {2} {1} {2} {1}".format(*chord.split()) for chord in chords.split("|"))
        ),
        Voice(pizzicato, -3, " ".join(f"{chord.split()[0]} - - . . ." for chord in chords.split("|"))),
        Voice(ocarina, -7, tune + ". " * 48),
        Voice(glass, -6, ". " * 48 + answer),
        Voice(drum, -25, "C3 . A7 . A7 ."),
        hall=0.5,
    )


TOYS = (jewel, crystals, lamp)
PICTURES = (backdrop, shaft, stone)
SOUNDS = (slide, turn, land, shatter, won, lost, music)
