"""Paints the family, head and shoulders, on canvases 0.75 by 1. Outlines are about the point between the eyes."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from game.forge.furniture.paint.oils import model, varnish
from game.forge.surfaces.canvas import Canvas, Pair, mix, ramp, rgb
from game.forge.surfaces.motifs import leaf, mirrored, oval, rectangle, repeated

EYES = (0.375, 0.63)


class Sitter(NamedTuple):
    """Somebody in a portrait."""

    ground: str
    skin: str
    hair: str
    coat: str
    bearded: bool = False
    long_haired: bool = False
    turned: float = 0.0  # how far the features are moved across the face
    defaced: bool = False


def portrait(canvas: Canvas, sitter: Sitter) -> None:
    """From back to front: ground, clothes, head and face."""
    halo = ramp(np.hypot(canvas.x - 0.45, canvas.y - 0.6) + 0.04 * canvas.noise(0.2), 0.6, 0.05)
    canvas.fill(mix("#14110d", sitter.ground, halo))
    _clothes(canvas, sitter)
    face = (EYES[0] + sitter.turned, EYES[1])
    crown = [oval((0, 0.04), 0.128, 0.135)]
    brow_and_jaw = [oval((-sitter.turned / 2, 0.01), 0.1, 0.115), oval((0, -0.055), 0.072, 0.1)]
    fringe = mirrored([leaf((-0.01, 0.135), 95, 0.2, 0.05, 95)])
    model(canvas, repeated(crown, [EYES]), sitter.hair)
    model(canvas, repeated(brow_and_jaw, [face]), sitter.skin)
    model(canvas, repeated(fringe, [face]), sitter.hair, roundness=0.015)
    _features(canvas, face, sitter)
    varnish(canvas)


def _clothes(canvas: Canvas, sitter: Sitter) -> None:
    """A low neckline and pearls under long hair, and otherwise a high collar."""
    tresses = [oval((0, -0.07), 0.155, 0.25)]
    chest_and_shoulders = [oval((0, -0.63), 0.34, 0.42), oval((0, -0.39), 0.27, 0.16)]
    neck = [oval((0, -0.27), 0.13, 0.085), rectangle(-0.045, -0.25, 0.045, -0.08)]
    pearls = [
        oval((0.075 * np.sin(turn), -0.22 - 0.07 * np.cos(turn)), 0.008)
        for turn in np.linspace(-1.3, 1.3, 11)
    ]
    collar = mirrored([leaf((0, -0.45), 4, 0.32, 0.07, 25), leaf((0, -0.23), 50, 0.11, 0.06)])
    if sitter.long_haired:
        model(canvas, repeated(tresses, [EYES]), sitter.hair)
    model(canvas, repeated(chest_and_shoulders, [EYES]), sitter.coat, roundness=0.06)
    if sitter.long_haired:
        model(canvas, repeated(neck, [EYES]), sitter.skin)
        canvas.paint(canvas.shapes(repeated(pearls, [EYES])), "#efe6d0")
    else:
        model(canvas, repeated(collar, [EYES]), "#cfc6ae", roundness=0.012)


def _features(canvas: Canvas, face: Pair, sitter: Sitter) -> None:
    def pair_of(*right_half: Floats) -> Floats:
        return canvas.shapes(repeated(mirrored(list(right_half)), [face]))

    socket, hollow_cheek = oval((0.043, 0.002), 0.03, 0.022), leaf((0.08, -0.04), -140, 0.08, 0.022)
    white, pupil = oval((0.042, 0), 0.018, 0.008), oval((0.042, 0.001), 0.008)
    lid, eyebrow = leaf((0.022, 0.003), 65, 0.043, 0.004, 70), leaf((0.014, 0.02), 62, 0.062, 0.009, 60)
    nose_shadow = [leaf((0.01, 0.01), 176, 0.07, 0.016), oval((0.002, -0.058), 0.02, 0.007)]
    lip = leaf((-0.02, -0.09), 88, 0.05, 0.011, 25)
    canvas.stain(canvas.blur(pair_of(socket), 0.008), "#6a5048")
    canvas.stain(canvas.blur(pair_of(hollow_cheek), 0.01), "#94786a")
    canvas.stain(canvas.blur(canvas.shapes(repeated(nose_shadow, [face])), 0.004), "#70503e")
    canvas.paint(pair_of(white), "#cfc8b4")
    canvas.paint(pair_of(pupil, lid), "#15100c")
    canvas.paint(pair_of(eyebrow), rgb(sitter.hair) * 0.6)
    if sitter.bearded:
        moustache, whisker = leaf((0, -0.068), 100, 0.08, 0.022, 50), leaf((0.09, -0.02), 190, 0.2, 0.06, 35)
        beard = mirrored([moustache, whisker, oval((0, -0.16), 0.045, 0.055)])
        model(canvas, repeated(beard, [face]), sitter.hair, roundness=0.012)
    canvas.paint(canvas.blur(pair_of(lip), 0.002), "#6a2c28")
    if sitter.defaced:
        tears = leaf((0.04, 0), 180, 0.17, 0.011), leaf((0.054, 0), 178, 0.08, 0.007)
        canvas.paint(pair_of(*tears), "#5e0c0a")
        canvas.paint(pair_of(oval((0.042, 0), 0.021, 0.016)), "#080505")
