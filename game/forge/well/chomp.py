"""Hedgerow: a hedgehog raids a garden by moonlight, to a tiptoeing clarinet."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds.materials import Ring, rustle, splinter, squelch, struck, thud
from game.forge.sounds.signals import Random, after, mixed
from game.forge.sounds.throats import Phrase, Throat, utter
from game.forge.surfaces.canvas import Canvas, mix, ramp
from game.forge.well.band import (
    Voice,
    bubble,
    clarinet,
    drum,
    harp,
    marimba,
    music_box,
    phrase,
    piece,
    pizzicato,
)
from game.forge.well.painting import Painting, boxes
from game.forge.well.toys import INK, SIDES, WHITE, Paint, Toy, X, Y, Z, rays

_SQUEAKER = Throat(pitch=620, size=0.68, hoarseness=0.15, growl=0.1, breath=0.2, gurgle=0, strain=0.1)


def _trot(toy: Toy, width: float, length: float, paint: Paint) -> None:
    for side in SIDES:
        for end in SIDES:
            with toy.swinging((side * width, 0.3, end * length), X, 35, side * end / 4):
                toy.ball((side * width, 0.08, end * length + 0.03), (0.08, 0.1, 0.11), paint, 6)


def hedgehog(toy: Toy) -> None:
    """Round, with pale tips to its spines."""
    toy.ball((0, 0.36, -0.06), (0.38, 0.32, 0.42), "#5a3420", 10)
    for ring, (count, radius, z) in enumerate(
        ((9, 0.3, 0.12), (10, 0.33, -0.06), (8, 0.27, -0.24), (4, 0.13, -0.38))
    ):
        for x, y, _ in rays(count, radius, ring / 17):
            if y > -0.17:
                toy.spike(
                    (x, 0.38 + y * 0.85, z),
                    (x * 1.6, 0.4 + y * 1.6, z - 0.24),
                    0.12,
                    ("#6a3c20", "#e8b878"),
                    4,
                )
    toy.ball((0, 0.37, 0.24), (0.29, 0.26, 0.25), "#ffdfae", 10)
    toy.spike((0, 0.33, 0.36), (0, 0.38, 0.68), 0.16, "#ffdfae", 8)
    toy.ball((0, 0.38, 0.65), 0.06, INK, 6)
    for side in SIDES:
        toy.ball((side * 0.13, 0.51, 0.41), 0.055, INK, 6)
        toy.ball((side * 0.23, 0.58, 0.22), (0.08, 0.08, 0.04), "#ffb59a", 6)
    _trot(toy, 0.24, 0.18, "#ffb59a")


def fox(toy: Toy) -> None:
    """It makes straight for you."""
    coat = ("#d8480f", "#ff8524")
    toy.ball((0, 0.34, -0.08), (0.22, 0.22, 0.34), coat)
    toy.ball((0, 0.58, 0.22), (0.29, 0.23, 0.23), coat, 10)
    toy.spike((0, 0.52, 0.32), (0, 0.53, 0.68), 0.17, WHITE, 7)
    toy.ball((0, 0.54, 0.65), 0.05, INK, 6)
    for side in SIDES:
        toy.spike((side * 0.16, 0.7, 0.17), (side * 0.29, 1.06, 0.1), 0.14, ("#ff8524", "#40160c"))
        toy.spike((side * 0.16, 0.52, 0.27), (side * 0.42, 0.47, 0.2), 0.12, WHITE)
        toy.eye((side * 0.13, 0.68, 0.37), 0.07, "#fff2a0")
    with toy.swinging((0, 0.4, -0.3), Y, 25):
        toy.limb([(0, 0.4, -0.3), (0, 0.52, -0.46), (0, 0.68, -0.54)], (0.06, 0.17, 0.16), coat, 7)
        toy.spike((0, 0.68, -0.54), (0, 0.96, -0.6), 0.16, WHITE, 7)
    _trot(toy, 0.15, 0.17, "#40160c")


def owl(toy: Toy) -> None:
    """It flies to where you are going."""
    feathers = ("#8f9cc4", "#f4f6ff")
    toy.ball((0, 0.5, 0), (0.33, 0.42, 0.31), feathers, 10)
    toy.spike((0, 0.66, 0.26), (0, 0.54, 0.43), 0.07, "#ff9d1c")
    toy.spike((0, 0.25, -0.15), (0, 0.15, -0.55), 0.18, "#7481ac")
    for side in SIDES:
        toy.eye((side * 0.15, 0.74, 0.19), 0.15, "#ffcf2e", (0, 0.55, 1))
        toy.spike((side * 0.18, 0.8, 0), (side * 0.36, 1.1, -0.03), 0.11, ("#f4f6ff", "#59648e"))
        with toy.swinging((side * 0.26, 0.55, 0), Z, side * 38):
            toy.ball((side * 0.43, 0.5, -0.04), (0.24, 0.06, 0.22), ("#59648e", "#c5ceee"))


def toad(toy: Toy) -> None:
    """It hops about at a whim."""
    skin = ("#9a8a12", "#f2dc3a")
    toy.ball((0, 0.3, 0), (0.4, 0.28, 0.4), skin, 12)
    toy.limb(
        [(-0.26, 0.37, 0.26), (-0.12, 0.32, 0.365), (0.12, 0.32, 0.365), (0.26, 0.37, 0.26)],
        0.022,
        "#60200c",
        4,
    )
    for x, _, z in ((0, 0, -0.05), (0.17, 0, -0.18), (-0.17, 0, -0.18), (0, 0, -0.28)):
        toy.ball((x, 0.55 + 0.35 * z - 0.1 * abs(x), z), (0.07, 0.04, 0.07), "#a0520f", 6)
    for side in SIDES:
        toy.eye((side * 0.2, 0.58, 0.18), 0.14, gaze=(side * 0.2, 0.5, 1))
        toy.ball((side * 0.28, 0.06, 0.32), (0.12, 0.06, 0.12), skin, 6)
        with toy.swinging((side * 0.3, 0.25, 0), X, 25):
            toy.ball((side * 0.39, 0.16, -0.16), (0.14, 0.16, 0.24), skin)


def moth(toy: Toy) -> None:
    """It comes near, and loses its nerve."""
    toy.ball((0, 0.55, -0.06), (0.12, 0.12, 0.32), ("#8a5cc8", "#f0dcff"))
    toy.ball((0, 0.6, 0.27), 0.16, "#f6e8ff")
    for side in SIDES:
        toy.ball((side * 0.1, 0.67, 0.36), 0.065, INK, 6)
        toy.limb(
            [(side * 0.05, 0.7, 0.3), (side * 0.14, 0.9, 0.4), (side * 0.3, 0.95, 0.5)],
            (0.015, 0.05, 0),
            "#ffd76a",
            4,
        )
        with toy.swinging((0, 0.58, 0), Z, side * 28):
            toy.ball((side * 0.36, 0.62, 0.12), (0.32, 0.025, 0.22), "#f060d8", turn=(0, side * -20, 0))
            toy.ball((side * 0.27, 0.6, -0.22), (0.23, 0.025, 0.19), "#a24cf0", turn=(0, side * 35, 0))
            toy.ball((side * 0.46, 0.64, 0.16), (0.1, 0.025, 0.1), "#fff0a0!", 6)


def snail(toy: Toy) -> None:
    """What a hunter turns into while the toadstool's spell lasts."""
    toy.ball((0, 0.1, 0.02), (0.19, 0.12, 0.5), "#d8f4ff")
    turns = np.linspace(0, 1, 15)
    coil = np.stack(
        (
            0.25 * turns,
            0.42 + 0.2 * (1 - turns) * -np.cos(11 * turns),
            -0.1 - 0.2 * (1 - turns) * np.sin(11 * turns),
        ),
        1,
    )
    toy.ball((0, 0.42, -0.1), (0.24, 0.33, 0.33), ("#1c50e0", "#58b8ff"), 10)
    for side in SIDES:
        toy.limb(coil * (side, 1, 1) + (side * 0.08, 0, 0), 0.11 - 0.06 * turns, ("#3c80ff", "#c0ecff"), 4)
        with toy.swinging((0, 0.15, 0.35), Z, 14, side / 6):
            toy.limb([(side * 0.06, 0.15, 0.36), (side * 0.16, 0.52, 0.44)], 0.035, "#d8f4ff", 4)
            toy.eye((side * 0.16, 0.56, 0.44), 0.1)


def toadstool(toy: Toy) -> None:
    """It glows."""
    toy.turned((0, 0, 0), ((0.17, 0), (0.11, 0.2), (0.12, 0.45)), "#e8f4e0", 7)
    toy.turned(
        (0, 0.38, 0), ((0.1, 0.04), (0.45, 0), (0.4, 0.17), (0.22, 0.32), (0, 0.36)), ("#0c7fb0!", "#28d8e8!")
    )
    for x, z, _ in rays(5, 0.27):
        toy.ball((x, 0.655, z), (0.075, 0.04, 0.075), "#ffffff!", 6)


def lantern(toy: Toy) -> None:
    """A garden lamp on a stone pier."""
    toy.box((0, 0.35, 0), (0.8, 0.7, 0.8), ("#3a3c4c", "#70707c"), 0.06)
    toy.turned((0, 0.7, 0), ((0.2, 0), (0.06, 0.12), (0.05, 0.4), (0.2, 0.46)), "#23202c", 6)
    toy.turned((0, 1.16, 0), ((0.17, 0), (0.36, 0.25), (0.3, 0.55), (0, 0.62)), ("#ffe9a0!", "#ff9c38!"), 8)
    toy.turned((0, 1.75, 0), ((0.15, 0), (0, 0.2)), "#3a3648", 6)


def backdrop() -> Floats:
    """Downs under the moon, with a cottage among the trees."""
    night = Painting("garden", ("#12303c", "#1e4a5c", "#3a5488", "#1c2558", "#10143a"))
    night.stars(260, 5)
    night.moon(14.2, 7.7, 0.62, "#fff4d0")
    for height, colour, haze, crown in (
        (6.2, "#2a4574", "#3a6088", 0.16),
        (4.6, "#1c3c58", "#2c5c70", 0.3),
        (2.6, "#14303e", "#1f4c54", 0.5),
    ):
        line = night.skyline(height, 0.3, 7, 2.5)
        columns = night.random.integers(0, 1280, 16).repeat(7)
        crowns = np.stack((night.x[0, columns], line[columns] + crown), 1) + night.random.normal(
            0, 0.5 * crown, (112, 2)
        )
        trees = night.discs(crowns, crown * night.random.uniform(0.5, 1, 112))
        night.land(np.maximum(night.below(line), trees), colour, haze, height, "#7fa8c8")
        if crown == 0.3:
            y = line[100] - 0.3
            roof = [(0.55, y + 0.75), (1.95, y + 0.75), (1.6, y + 1.4), (0.9, y + 1.4)]
            night.paint(night.shapes([*boxes([(1.25, y, 1.1, 0.8), (1.55, y, 0.16, 1.65)]), roof]), "#162c48")
            night.lights(
                night.shapes(boxes([(1.0, y + 0.35, 0.17, 0.24), (1.5, y + 0.35, 0.17, 0.24)])), "#ffc060"
            )
    night.paint(night.fronds(night.scattered(170, -0.3, 0), 1.9, 0.04, 0.02), "#0c2028")
    night.lights(night.discs(night.scattered(40, 0.5, 4.5), 0.018), "#d8ff80", 0.07)
    return night.colour


def leaves() -> Floats:
    """Clipped box."""
    canvas = Canvas("leaves", (1, 1), (128, 128))
    canvas.fill("#1c4a26")
    leaf = np.array(((-1, 0), (-0.4, 0.55), (0.4, 0.5), (1, 0), (0.4, -0.5), (-0.4, -0.55))) @ (1, 1j)
    for colour in ("#27622e", "#347a36", "#44923e", "#62ae4c"):
        turned = 0.075 * leaf * np.exp(6.3j * canvas.random.random((34, 1))) + canvas.random.random(
            (34, 2)
        ) @ ((1,), (1j,))
        copies = np.concatenate([turned + x + 1j * y for x in (-1, 0, 1) for y in (-1, 0, 1)])
        mask = canvas.shapes(np.stack((copies.real, copies.imag), -1))
        canvas.shade(1 - 0.35 * canvas.blur(mask, 0.02))
        canvas.paint(mask, colour)
    return canvas.colour


def path() -> Floats:
    """Dark earth and pebbles."""
    canvas = Canvas("path", (1, 1), (256, 256))
    canvas.fill(mix("#3a3038", "#483c40", ramp(canvas.noise(0.4), -1.5, 1.5)))
    canvas.paint(0.5 * ramp(canvas.noise(0.06, None, 3), 1.5, 1.8), "#62586a")
    return canvas.colour


def nibble(random: Random) -> Floats:
    """A berry is eaten."""
    return mixed(0.5 * marimba(random, 587, 0), squelch(random, 0.07, -9), splinter(random, 0.04, 2600, -13))


def spell(random: Random) -> Floats:
    """A toadstool is eaten."""
    run = "D4 F#4 A4 C5 E5 F#5 A5 D6"
    return phrase(random, 0.045, Voice(harp, 0, run), Voice(music_box, -5, ". . . . . . A5 D6 F#6"))


def gulp(random: Random) -> Floats:
    """A snail is eaten."""
    shell = struck(random, (Ring(1400, 0.6, 0, 0.05),), -3)
    return mixed(
        shell,
        splinter(random, 0.12, 1800, -4),
        after(0.09, phrase(random, 0.07, Voice(bubble, 0, "D4 A4 D5"))),
    )


def squeak(random: Random) -> Floats:
    """The hedgehog is caught."""
    cry = utter(random, _SQUEAKER, Phrase(0.55, "eAu", (1.1, 1.5, 1.2, 0.7), (0.3, 1, 0.8, 0)))
    return mixed(0.6 * cry, thud(90, 0.2, -3), rustle(random, 0.4, -10))


def won(random: Random) -> Floats:
    """The garden is bare."""
    return phrase(
        random,
        0.12,
        Voice(clarinet, -2, "D4 F#4 A4 D5 . A4 D5 - -"),
        Voice(harp, -3, "D3 . A3 . . . D4+F#4+A4"),
    )


def lost(random: Random) -> Floats:
    """The last life is gone."""
    return phrase(
        random, 0.24, Voice(clarinet, 0, "A4 G#4 G4 F4 - D4 - -"), Voice(pizzicato, 0, "D3 . Bb2 . A2 D2")
    )


def music(random: Random) -> Floats:
    """Twelve bars."""
    tune = """D4 . F4 . A4 . G#4 A4 | Bb4 . A4 . F4 . . . | G4 . Bb4 . D5 . C#5 D5 | E5 . C#5 . A4 . . . |
        D5 . A4 . F4 . E4 F4 | G4 . Bb4 . D5 - . . | C#5 . A4 . G4 . E4 . | D4 - . . . . . . """
    answer = "F5 . A5 . C6 . A5 . | G5 . E5 . C5 . . . | D5 . F5 . Bb5 . G5 . | A5 . E5 . C#5 . . ."
    bars = """D2 A2 F3+A3 | D2 A2 F3+A3 | G2 D2 G3+Bb3 | A2 E2 G3+C#4 | D2 A2 F3+A3 | G2 D2 G3+Bb3 |
        A2 E2 G3+C#4 | D2 A2 F3+A3 | F2 C2 A3+C4 | C2 G2 G3+C4 | Bb1 G2 Bb3+D4 | A1 E2 A3+C#4"""
    return piece(
        random,
        0.215,
        Voice(pizzicato, -2, " ".join("{} . . . {} . . .".format(*bar.split()) for bar in bars.split("|"))),
        Voice(
            pizzicato, -11, " ".join(". . {2} . . . {2} .".format(*bar.split()) for bar in bars.split("|"))
        ),
        Voice(clarinet, -5, tune + ". " * 32),
        Voice(music_box, -6, ". " * 64 + answer),
        Voice(drum, -24, ". . A7 . . . A7 A7"),
    )


TOYS = (hedgehog, fox, owl, toad, moth, snail, toadstool, lantern)
PICTURES = (backdrop, leaves, path)
SOUNDS = (nibble, spell, gulp, squeak, won, lost, music)
