"""Pearl Diver: a crab bats a pearl at a coral reef, to a calypso on the marimba."""

import numpy as np

from engine.core.arrays import Floats
from game.common import shapes
from game.forge.sounds.materials import Ring, splash, splinter, struck, thud
from game.forge.sounds.signals import Random, after, mixed
from game.forge.surfaces.canvas import Canvas, mix, ramp
from game.forge.well.band import Voice, bubble, drum, glass, marimba, ocarina, phrase, piece, pizzicato
from game.forge.well.painting import Painting
from game.forge.well.toys import INK, SIDES, WHITE, Toy, Z

_SHELL = ("#c8341c", "#ff7a3c")
_CORAL = (Ring(900, 0.25, 0, 0.09), Ring(1900, 0.3, -2, 0.07), Ring(3600, 0.8, -6, 0.04))


def crab(toy: Toy) -> None:
    """Its claws are up, to carry the paddle."""
    toy.ball((0, 0.42, 0), (0.56, 0.33, 0.36), _SHELL, 14)
    toy.ball((0, 0.31, 0.12), (0.42, 0.2, 0.27), "#ffd9a8", 10)
    toy.limb(
        [(-0.13, 0.47, 0.35), (-0.05, 0.41, 0.38), (0.05, 0.41, 0.38), (0.13, 0.47, 0.35)], 0.018, INK, 4
    )
    for side in SIDES:
        toy.eye((side * 0.18, 0.76, 0.2), 0.15, gaze=(0, 0.6, 1))
        with toy.swinging((side * 0.45, 0.5, 0), Z, 4, side / 4):
            toy.limb([(side * 0.45, 0.5, 0), (side * 0.76, 0.56, 0), (side * 0.74, 0.8, 0)], 0.07, _SHELL)
            toy.ball((side * 0.72, 0.88, 0), (0.21, 0.19, 0.16), _SHELL)
            for finger in (0.6, 0.84):
                toy.spike((side * finger, 0.93, 0.02), (side * finger, 1.2, 0.1), 0.1, ("#ff7a3c", "#ffe2b8"))
        for leg in range(3):
            hip, z = side * (0.44 - 0.07 * leg), 0.1 * leg - 0.05
            with toy.swinging((hip, 0.3, z), Z, 20, leg / 3 + side / 4):
                path = [(hip, 0.3, z), (hip * 1.75, 0.3 - 0.04 * leg, z), (hip * 1.9, -0.02, z)]
                toy.limb(path, (0.06, 0.055, 0.01), _SHELL, 4)


def coral(toy: Toy) -> None:
    """A pale brick with polyps, for the game to tint."""
    toy.box((0, 0, 0), (1.9, 0.9, 0.7), ("#b8b0b8", WHITE), 0.16)
    for x, y, size in ((-0.55, 0.08, 1), (-0.18, -0.13, 0.65), (0.56, -0.03, 0.85)):
        cup = np.array(((0.2, 0), (0.15, 0.1), (0, -0.02))) * size
        toy.turned((x, y, 0.35), cup.tolist(), WHITE, 6, (90, 0, 0))


def rubble(toy: Toy) -> None:
    """The same brick, split in three."""
    for x, width, lean in ((-0.64, 0.58, 7), (-0.02, 0.54, -8), (0.62, 0.6, 5)):
        toy.box((x, -lean / 250, 0), (width, 0.8, 0.6), ("#908890", "#e8e0e8"), 0.1, (0, lean * 2, lean))


def clam(toy: Toy) -> None:
    """A ribbed brick, which takes more than one blow."""
    toy.box((0, 0, 0), (1.9, 0.9, 0.5), ("#787088", "#b0a8c0"), 0.12)
    for rib in range(-2, 3):
        path = [(rib * 0.1, -0.4, 0.2), (rib * 0.3, 0.16 - abs(rib) * 0.03, 0.27), (rib * 0.38, 0.44, 0.18)]
        toy.limb(path, (0.08, 0.19, 0.06), ("#c0b8c8", WHITE))


def boulder(toy: Toy) -> None:
    """One of the reef's walls, with weed on top and a limpet."""
    toy.add(shapes.superellipsoid(np.array((0.5, 0.48, 0.45)), 0.7, 8), (0, 0, 0), ("#34406c", "#8494b8"))
    toy.ball((-0.08, 0.3, 0.08), (0.38, 0.2, 0.36), ("#2c8068", "#6cc888"), 6)
    toy.spike((0.2, -0.12, 0.38), (0.24, -0.14, 0.55), 0.12, "#f0b8b0")


def kelp(toy: Toy) -> None:
    """Three stalks that sway."""
    for stalk, height in enumerate((3.2, 5.0, 4.0)):
        x = (stalk - 1) * 0.45
        with toy.swinging((x, 0, 0), Z, 4, stalk / 3):
            for leaf in range(int(height / 0.45)):
                y, side = 0.4 + leaf * 0.45, SIDES[leaf % 2]
                outline = ((0, 0), (0.3, 0.1), (0.5, 0.45), (0.46, 0.85), (0.15, 0.5))
                toy.plate((x, y, 0.05 * stalk + 0.01 * side), outline, ("#0f6a4c", "#6fcf6a"), side)
            toy.limb([(x, 0, 0), (x, height, 0)], (0.06, 0.03), "#1c7a4c", 4)


def reef(toy: Toy) -> None:
    """A boulder, with staghorn and sponges on it."""
    toy.ball((0, 0, 0), (1.5, 0.65, 0.8), ("#2a3c66", "#6d7fae"), 10)
    for branch in range(-2, 3):
        fork = np.array((branch * 0.33 - 0.35, 1.35 - 0.12 * abs(branch), 0))
        toy.limb([(branch * 0.08 - 0.35, 0.4, 0), fork], (0.13, 0.1), ("#c2306c", "#ff6f91"))
        for side in SIDES:
            tip = fork + np.array((0.17 * side + 0.09 * branch, 0.55 + 0.1 * side, 0.1 * side))
            toy.limb([fork, tip, tip + (tip - fork) * 0.12], (0.09, 0.07, 0), ("#ff6f91", "#ffd0c0"))
    for x, height in ((0.65, 0.9), (0.98, 0.6), (0.45, 0.5)):
        profile = ((0.1, 0), (0.2, height * 0.7), (0.17, height), (0.05, height - 0.15))
        toy.turned((x, 0.3, 0.7 - height / 2), profile, ("#e07a1c", "#ffe066"), 7)


def backdrop() -> Floats:
    """Sunlight comes down through water, on to ridges of weed."""
    sea = Painting("reef", ("#0a2a55", "#0c4577", "#13709b", "#35b0c0"))
    slant = (sea.x - 4) / (15 - sea.y)
    shafts = np.sin(slant * 31) * np.sin(slant * 13 + 1) + 0.5 * np.sin(slant * 67)
    sea.shine(0.2 * ramp(shafts, -0.4, 1.2) * ramp(sea.y, 0.5, 9), "#c8fff0")
    sea.shine(0.4 * ramp(abs(sea.noise(1.2, 0.16, 2)), 0.3, 0) * ramp(sea.y, 7.6, 9), "#e0fff8")
    for x, y in ((2.2, 6.2), (13.6, 5.6), (9, 7)):
        fish = np.array(
            ((-1, 0), (-0.4, 0.35), (0.5, 0.05), (1, 0.4), (1, -0.4), (0.5, -0.05), (-0.4, -0.35))
        )
        shoal = sea.random.normal((x, y), (0.8, 0.35), (22, 2))
        sea.paint(0.5 * sea.shapes(shoal[:, None] + 0.11 * fish), "#0b4a78")
    for height, colour, haze in (
        (3.4, "#135c8a", "#10548a"),
        (2.1, "#0e4372", "#0f4a7e"),
        (0.8, "#0a2850", "#0b3260"),
    ):
        line = sea.skyline(height - 0.6, 0.3, 3) + 0.022 * (sea.x[0] - 8) ** 2
        columns = sea.random.integers(0, 1280, 26)
        roots = np.stack((sea.x[0, columns], line[columns] - 0.1), 1)
        sea.land(
            np.maximum(sea.below(line), sea.fronds(roots, 2.2, 0.06, 0.09)), colour, haze, height, "#2f8fb0"
        )
    return sea.colour


def jellyfish() -> Floats:
    """Six frames of one stroke, side by side."""
    frames = []
    for squeeze in np.sin(np.arange(6) * np.pi / 3):
        canvas = Canvas("jellyfish", (2, 2), (96, 96))
        x, y = canvas.x - 1, canvas.y - 1.15
        dome = np.hypot(x / (0.62 - 0.1 * squeeze), y / (0.62 + 0.1 * squeeze))
        bell = ramp(dome, 1, 0.95) * ramp(y + 0.04 * np.cos(x * 24), -0.06, -0.02)
        wavy = x + 0.06 * np.sin(y * 8 + 2 * squeeze)
        arms = ramp(np.cos(wavy * 26), 0.1, 0.5) * (abs(wavy) < 0.44) * (y < 0) * (y > abs(x) - 1.1)
        canvas.fill(mix("#e06ad0", "#ffe6ff", ramp(y, -0.5, 0.6)))
        canvas.paint(ramp(np.hypot(abs(x) - 0.2, y - 0.2), 0.075, 0.05), "#401858")
        frames.append(np.dstack((canvas.colour, np.maximum(bell, arms))))
    return np.hstack(frames)


def bat(random: Random) -> Floats:
    """The pearl on the crab's shell."""
    return mixed(marimba(random, 196, 0), thud(110, 0.12, -5), 0.4 * bubble(random, 420, 0))


def knock(random: Random) -> Floats:
    """The pearl on what does not break."""
    return mixed(struck(random, _CORAL, -3, tuning=0.6), 0.25 * bubble(random, 700, 0))


def crumble(random: Random) -> Floats:
    """Coral breaks, on a note that the game can raise."""
    return mixed(
        marimba(random, 523.3, 0), struck(random, _CORAL, -6), after(0.02, splinter(random, 0.22, 2200, -11))
    )


def spit(random: Random) -> Floats:
    """A bubble is fired."""
    return mixed(0.7 * bubble(random, 620, 0), splash(random, 0.1, -16))


def gift(random: Random) -> Floats:
    """A power is caught."""
    return phrase(random, 0.055, Voice(glass, 0, "C5 E5 G5 C6"), Voice(bubble, -6, "C5 G5 C6"), level=-3)


def sink(random: Random) -> Floats:
    """The pearl is lost."""
    return mixed(phrase(random, 0.09, Voice(bubble, 0, "G5 D5 Bb4 F4 D4 G3")), splash(random, 0.5, -9))


def won(random: Random) -> Floats:
    """The reef is cleared."""
    return phrase(
        random, 0.11, Voice(marimba, 0, "C5 E5 G5 . A5 G5 C6+E5"), Voice(pizzicato, -2, "C3 . . . G2 . C3")
    )


def lost(random: Random) -> Floats:
    """The last pearl is gone."""
    return phrase(random, 0.2, Voice(marimba, 0, "G4 F4 Eb4 D4 C4+C3"), Voice(bubble, -9, ". . . . C4 G3"))


def music(random: Random) -> Floats:
    """Twelve bars."""
    tune = """E5 . G5 E5 . C5 D5 . | E5 . . C5 . . . . | F5 . A5 F5 . D5 E5 . | D5 . . B4 . G4 . . |
        E5 . G5 C6 . G5 E5 . | A5 . . F5 . . A5 . | G5 . E5 D5 . B4 D5 . | C5 . . . . . . . """
    answer = "A4 - - C5 - - F5 - | E5 - - C5 - - G4 - | A4 - - D5 - - C5 - | B4 - - D5 - - . ."
    bass = """C2 . . G2 . . C3 . | A2 . . E2 . . A2 . | D2 . . A2 . . D3 . | G2 . . D2 . . G2 . |
        C2 . . G2 . . E2 . | F2 . . C3 . . F2 . | G2 . . D2 . . G2 . | C2 . . G2 . . C3 . |
        F2 . . C3 . . F2 . | C2 . . G2 . . E2 . | D2 . . A2 . . F#2 . | G2 . . D2 . . B1 ."""
    chords = "E4+G4 E4+A4 F4+A4 D4+G4 E4+G4 F4+A4 D4+G4 E4+G4 F4+A4 E4+G4 D4+F#4 D4+G4"
    return piece(
        random,
        0.225,
        Voice(pizzicato, -3, bass),
        Voice(marimba, -1, tune + ". " * 32),
        Voice(ocarina, -6, ". " * 64 + answer),
        Voice(marimba, -13, " ".join(f". . {chord} . . {chord} . {chord}" for chord in chords.split())),
        Voice(drum, -20, "C3 . A7 C5 . A7 C5 A7"),
    )


TOYS = (crab, coral, rubble, clam, boulder, kelp, reef)
PICTURES = (backdrop, jellyfish)
SOUNDS = (bat, knock, crumble, spit, gift, sink, won, lost, music)
