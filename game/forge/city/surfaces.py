"""Paints what in the city is not stone, and writes every layer to `textures/city`."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from engine.core.arrays import Floats
from game.city.view.townscape.layers import (
    COLOURWAYS,
    FACADE_BAYS,
    FLAT,
    REPEATS,
    STOREY,
    Layer,
    has_window,
    map_path,
)
from game.forge.city import pictures, sprigs, stonework
from game.forge.surfaces import materials, motifs
from game.forge.surfaces.canvas import Canvas, from_middle, mix, ramp

CREAM = "#e2d6b8"
AWNINGS = (  # the broad stripe, the ground and the pinstripe
    ("#a8322a", CREAM, "#a8322a"),
    ("#d08a24", CREAM, "#8c3a22"),
    ("#8c2630", "#c8742c", "#2c2838"),
    ("#2c5888", CREAM, "#2c5888"),
    ("#2c7c80", CREAM, "#d09a34"),
    ("#44703c", CREAM, "#44703c"),
    ("#6a4630", "#cdb78e", "#34281e"),
    (CREAM, "#d6c8a6", "#a8542e"),
)


def earth(canvas: Canvas) -> None:
    """Trodden dust, with stones in it."""
    dust = canvas.noise(0.8, smoothness=0.75)
    canvas.fill(
        mix("#94795a", "#bca580", 0.55 + 0.17 * dust), height=0.002 * canvas.noise(0.2, smoothness=1.1)
    )
    stones = stonework.pebbled(canvas, 60, 60, 0.004)
    showing = ramp(stones.inset - 0.13 * stones.vary(canvas) + 0.004 * dust, 0.0, 0.008)
    canvas.paint(showing, mix("#a09480", "#d4c8b0", stones.vary(canvas)), height=0.007)


def _strewn(canvas: Canvas, count: int, length: float, width: float) -> Floats:
    """The mask of leaves or blades that lie anyhow, and wrap at the edges."""
    random, (side, _) = canvas.random, canvas.size
    blades = [
        motifs.leaf((x, y), random.uniform(0, 360), length * random.uniform(0.6, 1.3), width)
        for x, y in random.uniform(0, side, (count, 2))
    ]
    shifts = [(x, y) for x in (-side, 0, side) for y in (-side, 0, side)]
    return canvas.shapes(motifs.repeated(blades, shifts))


def grass(canvas: Canvas) -> None:
    """Thin summer grass."""
    earth(canvas)
    lush = canvas.noise(1.1, smoothness=0.85)
    canvas.paint(ramp(lush, -1.7, 0.1) * 0.9, mix("#8c8858", "#667044", 0.4 + 0.3 * lush), height=0.0)
    for colour in ("#4c5c2c", "#78844a", "#a8a062"):
        canvas.paint(_strewn(canvas, 2600, 0.12, 0.012) * ramp(lush, -1.8, 0) * 0.8, colour, height=0.002)


def foliage(canvas: Canvas) -> None:
    """Leaves over leaves, in grey."""
    canvas.fill("#5c5c58")
    for depth, colour in enumerate(("#787872", "#94948a", "#b8b8aa", "#dcdcc8")):
        canvas.paint(_strewn(canvas, 1100 - 220 * depth, 0.1, 0.032), colour)


def wood(canvas: Canvas) -> None:
    """Bleached boards, with the grain along u."""
    boards = materials.courses(canvas, (canvas.size[0], 0.16), stagger=None, wobble=0.0008)
    figure = boards.shuffle(canvas, materials.grain(canvas))
    canvas.fill(mix("#8c8478", "#e4dccc", figure + 0.2 * boards.vary(canvas)), height=0.0015 * figure)
    seams = ramp(abs(from_middle(canvas.y, 0.16)), 0.073, 0.079)
    canvas.paint(seams * 0.8, "#3c342c", height=-0.002)
    materials.soil(canvas, 0.3)


def tiles(canvas: Canvas) -> None:
    """Barrel tiles, with lichen."""
    blocks = materials.courses(canvas, (0.2, 0.4), stagger=0, wobble=0.002)
    barrel, lap = np.cos(from_middle(canvas.x, 0.2) * np.pi / 0.2), canvas.y % 0.4 / 0.4
    clay = mix("#a06448", "#c48c68", blocks.vary(canvas) + 0.1 * canvas.noise(0.1))
    canvas.fill(mix(clay, "#c8a880", ramp(blocks.vary(canvas), 0.85, 1)), height=0.03 * barrel - 0.008 * lap)
    canvas.shade((0.6 + 0.45 * barrel**0.7) * (1 - 0.5 * ramp(lap, 0.86, 1.0)))
    canvas.paint(ramp(canvas.noise(0.3, smoothness=0.7), 0.9, 2.2) * 0.5, "#8c8868")


def plain(canvas: Canvas) -> None:
    """Faint mottling, for clay, metal and cloth."""
    mottle = canvas.noise(0.2, smoothness=0.8)
    canvas.fill(
        mix("#cfcdc8", "#f2f0ec", 0.6 + 0.16 * mottle), height=0.0005 * canvas.noise(0.07, smoothness=1.3)
    )


def stripes(canvas: Canvas) -> None:
    """Each colourway of awning cloth."""
    aside, band = abs(from_middle(canvas.x, 0.375)), canvas.size[1] / COLOURWAYS
    for row, (broad, ground, pin) in enumerate(AWNINGS):
        here = canvas.band(row * band, (row + 1) * band)
        canvas.paint(here, mix(ground, broad, ramp(aside, 0.094, 0.088)))
        canvas.paint(here * ramp(abs(aside - 0.125), 0.011, 0.006), pin)
    canvas.shade(0.95 + 0.025 * canvas.noise(0.01, 0.05) + 0.03 * canvas.noise(0.3, 0.04))
    canvas.paint(ramp(canvas.noise(0.4, 0.08), 0, 3) * 0.3, CREAM)


def facade(canvas: Canvas) -> None:
    """Storeys of stone with a window in most bays."""
    blocks = stonework.coursed(canvas, (0.1, 0.1), (0.15, 0.25), 0, 0.001)
    canvas.fill(mix("#bfb29a", "#d2c7b1", blocks.vary(canvas)))
    bay = canvas.size[0] / FACADE_BAYS
    across, up = abs(from_middle(canvas.x, bay)) / bay * 3, canvas.y % bay / bay * STOREY
    bays = materials.courses(canvas, (bay, bay), stagger=0)
    glazed = np.vectorize(has_window)(canvas.x // bay, canvas.y // bay) * (up > 0.95)
    opening = np.hypot(across, np.maximum(up - 2.0, 0))
    canvas.paint(ramp(opening, 0.66, 0.6) * glazed, "#dcd3c0")
    canvas.paint(ramp(opening, 0.48, 0.42) * glazed, mix("#34322f", "#5c5a54", bays.vary(canvas)))
    canvas.shade(1 - 0.25 * ramp(up, STOREY - 0.3, STOREY - 0.1))


def hills(canvas: Canvas) -> None:
    """Dry country from afar: scrub, outcrops and the walls of old terraces."""
    lie = canvas.noise(60, smoothness=2.2)
    canvas.fill(mix("#a89878", "#747850", 0.45 + 0.26 * canvas.noise(25, smoothness=0.9)))
    canvas.paint(ramp(canvas.noise(9, smoothness=0.75), 1.0, 1.7) * 0.8, "#c0b69e")
    terraced = ramp(canvas.noise(50, smoothness=1.5), -0.4, 0.3)
    canvas.paint(ramp(abs(from_middle(lie, 0.4)), 0.035, 0.015) * terraced * 0.7, "#c4b89c")
    canvas.paint(ramp(canvas.noise(2.5, smoothness=1.3) + 0.4 * lie, 1.4, 1.8) * 0.85, "#48532e")


# The recipe, and the pixels along a side.
RECIPES: dict[Layer, tuple[Callable[[Canvas], None], int]] = {
    Layer.ASHLAR: (stonework.ashlar, 1024),
    Layer.RUBBLE: (stonework.rubble, 1024),
    Layer.PLASTER: (stonework.plaster, 1024),
    Layer.RAMPART: (stonework.rampart, 1024),
    Layer.PAVING: (stonework.paving, 1024),
    Layer.COBBLES: (stonework.cobbles, 768),
    Layer.FLAGS: (stonework.flags, 1024),
    Layer.EARTH: (earth, 768),
    Layer.GRASS: (grass, 512),
    Layer.ROCK: (stonework.rock, 1024),
    Layer.DRESSED: (stonework.dressed, 512),
    Layer.WOOD: (wood, 512),
    Layer.TILES: (tiles, 384),
    Layer.FOLIAGE: (foliage, 256),
    Layer.PLAIN: (plain, 256),
    Layer.STRIPES: (stripes, 512),
    Layer.PICTURES: (pictures.atlas, pictures.SIDE),
    Layer.FACADE: (facade, 256),
    Layer.HILLS: (hills, 1024),
    Layer.SPRIGS: (sprigs.atlas, sprigs.SIDE),
}


def paint(layer: Layer) -> None:
    """Write one layer's maps."""
    recipe, side = RECIPES[layer]
    canvas = Canvas(f"city {layer.name}", (REPEATS[layer],) * 2, (side, side))
    recipe(canvas)
    if layer not in FLAT:
        hollow = canvas.blur(canvas.height, 0.02) - canvas.height
        canvas.shade(np.clip(1 - 28 * hollow + 0.1 * canvas.normals()[..., 1], 0.6, 1.1))
        _save(canvas.normals() / 2 + 0.5, map_path(layer, "_normal"), min(side, 512), quality=60)
    if canvas.opacity.min() < 1:
        _save(canvas.opacity, map_path(layer, "_opacity"), side, quality=50)
    _save(canvas.colour, map_path(layer), side, quality=84 if layer == Layer.PICTURES else 66)


def _save(picture: Floats, path: Path, side: int, quality: int) -> None:
    image = Image.fromarray((np.clip(picture[::-1], 0, 1) * 255 + 0.5).astype(np.uint8))
    path.parent.mkdir(parents=True, exist_ok=True)
    image.resize((side, side), Image.Resampling.BOX).save(path, quality=quality, method=6)
