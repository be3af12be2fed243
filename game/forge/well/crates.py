"""Cold Harbour: a penguin stows crates of fish under the southern lights, to an accordion."""

import numpy as np

from engine.core.arrays import Floats
from game.forge.sounds.materials import TIMBER, scrape, splinter, struck, thud
from game.forge.sounds.signals import Random, after, mixed, swell
from game.forge.sounds.throats import Phrase, Throat, utter
from game.forge.surfaces.canvas import Canvas, from_middle, mix, ramp
from game.forge.well.band import Voice, accordion, glass, harp, music_box, phrase, piece, pizzicato
from game.forge.well.painting import Painting
from game.forge.well.toys import INK, SIDES, WHITE, Toy, X, Z

_COAT, _ORANGE, _SCARF = ("#141a30", "#34406c"), "#ff9a1f", ("#c81c30", "#ff4848")
_BILL = Throat(pitch=340, size=0.72, hoarseness=0.5, growl=0.5, breath=0.15, gurgle=0, strain=0.5)


def penguin(toy: Toy) -> None:
    """A docker, in a scarf and a bobble hat."""
    toy.ball((0, 0.42, 0), (0.35, 0.42, 0.29), _COAT, 18)
    toy.ball((0, 0.38, 0.13), (0.27, 0.31, 0.24), WHITE, 14)
    toy.ball((0, 0.86, 0.02), 0.26, _COAT, 12)
    toy.spike((0, 0.84, 0.22), (0, 0.83, 0.46), 0.085, _ORANGE, 6)
    toy.turned((0, 0.63, 0.01), ((0.26, 0), (0.31, 0.05), (0.23, 0.12)), _SCARF, 12)
    toy.turned((0, 1, -0.04), ((0.22, 0), (0.23, 0.06), (0.14, 0.17), (0, 0.2)), _SCARF, 10, (-18, 0, 0))
    toy.ball((0, 1.23, -0.12), 0.08, WHITE)
    with toy.swinging((0.15, 0.68, 0.24), Z, 15):
        toy.box((0.16, 0.53, 0.31), (0.12, 0.28, 0.04), _SCARF, 0.015, (-12, 0, 0))
    for side in SIDES:
        toy.eye((side * 0.1, 0.92, 0.2), 0.085, gaze=(0, 0.4, 1))
        with toy.swinging((side * 0.3, 0.6, 0), Z, side * 18):
            toy.ball((side * 0.4, 0.43, 0), (0.06, 0.25, 0.13), _COAT, turn=(0, 0, side * 28))
        with toy.swinging((0, 0.35, 0), X, 22, side / 4):
            toy.ball((side * 0.16, 0.04, 0.14), (0.12, 0.05, 0.18), _ORANGE)


def _case(toy: Toy, wood: tuple[str, str], batten: str) -> None:
    toy.box((0, 0.33, 0), (0.8, 0.66, 0.8), wood, 0.01)
    for side in SIDES:
        for y in (0.07, 0.67):
            toy.box((side * 0.38, y, 0), (0.13, 0.13, 0.86), batten, 0.02)
            toy.box((0, y, side * 0.38), (0.86, 0.135, 0.13), batten, 0.02)
        for end in SIDES:
            toy.box((side * 0.385, 0.37, end * 0.385), (0.135, 0.76, 0.135), batten, 0.02)
    toy.box((0, 0.37, 0.4), (0.85, 0.11, 0.05), batten, 0.015, (0, 0, 36))


def crate(toy: Toy) -> None:
    """Open, with the catch on top."""
    _case(toy, ("#7a4420", "#a8682e"), "#e0a45c")
    for z, way in ((-0.15, 1), (0.15, -1)):
        toy.ball((0.05 * way, 0.7, z), (0.24, 0.07, 0.115), ("#e8f4ff", "#58a8e0"))
        toy.spike((-0.33 * way, 0.73, z), (-0.1 * way, 0.7, z), 0.1, "#3c80c0", 4)
        toy.ball((0.19 * way, 0.755, z), 0.025, INK, 4)


def stowed(toy: Toy) -> None:
    """Shut, with a lamp lit on its lid."""
    _case(toy, ("#14684c", "#2ca070"), "#f0c860")
    toy.ball((0, 0.74, 0), (0.17, 0.15, 0.17), "#ffe08c!")


def ice(toy: Toy) -> None:
    """A block under a cap of snow."""
    toy.box((0, 0.22, 0), (0.98, 0.44, 0.98), ("#2878c0", "#88d8f8"), 0.06)
    toy.box((0, 0.48, 0), (1, 0.2, 1), ("#b0ccf0", "#e8f0ff"), 0.095)


def lighthouse(toy: Toy) -> None:
    """On a floe of its own."""
    toy.turned((0, -0.4, 0), ((0.9, 0), (1.1, 0.3), (0.95, 0.42), (0, 0.45)), ("#3888c8", WHITE), 7)
    for band in range(4):
        profile = ((0.55 - 0.05 * band, 0), (0.5 - 0.05 * band, 0.5))
        toy.turned((0, 0.5 * band, 0), profile, WHITE if band % 2 else "#e03434", 12)
    toy.turned((0, 2, 0), ((0.35, 0), (0.52, 0.08), (0.52, 0.14), (0, 0.14)), "#2c3048", 12)
    toy.turned((0, 2.14, 0), ((0.28, 0), (0.28, 0.5)), "#ffe08c!")
    toy.turned((0, 2.64, 0), ((0.33, 0), (0.15, 0.22), (0, 0.42)), "#e03434", 12)


def backdrop() -> Floats:
    """Curtains of light over peaks, and the same in still water."""
    night, horizon = (
        Painting("harbour", ("#0c1c40", "#0c1c40", "#0c1c40", "#25588c", "#14285c", "#0c1238")),
        5.4,
    )
    night.stars(260, horizon)
    for height, colour in ((7.4, "#a058e0"), (6.7, "#38f0a8")):
        above = night.y - night.skyline(height, 0.45, 6, 2.5)
        folds = 0.55 + 0.2 * night.noise(0.3, 9, 1.3) + 0.2 * night.noise(5, 20, 2)
        night.shine(ramp(above, -0.15, 0.1) * np.exp(-1.3 * np.maximum(above, 0)) * folds, colour)
    for height, colour in ((6.15, "#4870a8"), (5.65, "#8cb4dc")):
        line = night.skyline(height, 0.24, 2.2, 1.25)
        snow = mix(colour, "#2c4c84", ramp(night.noise(0.5, 1.1, 1.6) + 1.5 * (line - night.y), 0.3, 0.6))
        night.paint(night.below(line), snow)
    depth = np.maximum(horizon - night.y, 0)
    rows = np.minimum((horizon + depth * 0.75 + 0.05 * night.noise(1.2, 0.05, 2) * np.sqrt(depth)) * 80, 719)
    mirrored = night.colour[rows.astype(int), np.arange(1280)]
    night.paint(night.y < horizon, 0.42 * mirrored + np.array((0.02, 0.07, 0.16), np.float32))
    for x, y in sorted(night.scattered(34, 0, horizon - 0.2).tolist(), key=lambda place: -place[1]):
        angles, size = (
            np.sort(night.random.uniform(-0.4, 0.4, 7) + np.arange(7) * 0.9),
            0.06 + 0.1 * (horizon - y),
        )
        floe = np.stack((x + size * np.cos(angles), y + 0.36 * size * np.sin(angles)), 1)
        night.paint(night.shapes([floe - (0, 0.12 * size)]), "#2c5c98")
        night.paint(night.shapes([floe]), "#7ca0cc")
    return night.colour


def quay() -> Floats:
    """Frosted flagstones, two by two."""
    canvas = Canvas("quay", (2, 2), (256, 256))
    chequer = (canvas.x < 1) ^ (canvas.y < 1)
    canvas.fill(mix("#525c78", "#66708c", chequer * 0.6 + 0.12 * canvas.noise(0.5, None, 0.9) + 0.2))
    edge = np.maximum(abs(from_middle(canvas.x, 1)), abs(from_middle(canvas.y, 1)))
    canvas.paint(0.45 * ramp(edge + 0.03 * canvas.noise(0.25), 0.4, 0.52), "#a8bcdc")
    canvas.paint(ramp(edge, 0.475, 0.495), "#343c58")
    return canvas.colour


def step(random: Random) -> Floats:
    """A webbed foot on snow."""
    return mixed(
        splinter(random, 0.09, 1500, -10),
        scrape(random, swell(0.1, 0.2), 900, 2500, -10),
        thud(150, 0.06, -13),
    )


def push(random: Random) -> Floats:
    """A crate slides."""
    return mixed(struck(random, TIMBER, -5, 0.002, 0.7), scrape(random, swell(0.26, 0.3), 520, 900, -4))


def stow(random: Random) -> Floats:
    """A crate reaches its mark."""
    return mixed(
        struck(random, TIMBER, -6), after(0.05, phrase(random, 0.09, Voice(glass, 0, "C5 G5"), level=-4))
    )


def won(random: Random) -> Floats:
    """The cargo is in, and the penguin says so."""
    honk = 0.4 * utter(random, _BILL, Phrase(0.22, "aA", (0.9, 1.25, 1.1), (0.2, 1, 0)))
    return mixed(
        phrase(random, 0.13, Voice(accordion, 0, "G4 C5 E5 G5+E5 - E5 G5+C5 - -")),
        after(1.2, honk),
        after(1.45, honk),
    )


def music(random: Random) -> Floats:
    """A slow waltz of sixteen bars, to think by."""
    tune = "G4 - E4 | G4 - C5 | A4 - F4 | A4 - . | G4 E4 G4 | C5 - E5 | D5 - - | - . . "
    answer = "E5 . G5 | C6 . G5 | A5 . F5 | D5 . F5 | E5 . C5 | D5 . B4 | C5 . . | . . ."
    bars = """C2 E3+G3 | E2 G3+C4 | F2 A3+C4 | D2 F3+A3 | C2 E3+G3 | A2 E3+C4 | G2 G3+B3 | D2 F3+B3 |
        C2 G3+C4 | E2 G3+C4 | F2 A3+C4 | D2 F3+A3 | G2 E3+C4 | G2 F3+B3 | C2 E3+G3 | G2 E3+G3"""
    return piece(
        random,
        0.5,
        Voice(pizzicato, -3, " ".join(f"{bar.split()[0]} - ." for bar in bars.split("|"))),
        Voice(harp, -14, " ".join(". {1} {1}".format(*bar.split()) for bar in bars.split("|"))),
        Voice(accordion, -8, tune + ". " * 24),
        Voice(music_box, -6, ". " * 24 + answer),
        hall=0.4,
    )


TOYS = (penguin, crate, stowed, ice, lighthouse)
PICTURES = (backdrop, quay)
SOUNDS = (step, push, stow, won, music)
