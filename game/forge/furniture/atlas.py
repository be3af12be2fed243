"""The one picture from which all furniture takes its surface, and the finishes that tint parts of it."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from engine.assets.model import Material
from engine.core.arrays import Floats
from engine.core.files import asset_path
from game.common.surfaces import PLAIN_GLOSS
from game.forge.furniture.paint import glows, portraits, rugs, scenes, swatches
from game.forge.furniture.paint.portraits import Sitter
from game.forge.surfaces.canvas import Canvas, Pair, save_map

SIDE = 2048
GUTTER = 8  # pixels of repeated edge around each swatch, so that mipmaps do not mix neighbours
GLOW = 5.0


class Swatch(NamedTuple):
    """One patch of the atlas."""

    recipe: Callable[[Canvas], None]
    metres: Pair
    pixels: tuple[int, int]  # gutter included


def _rug(field: str, border: str, petals: int) -> Swatch:
    return Swatch(partial(rugs.rug, field=field, border=border, petals=petals), (1.2, 1.7), (384, 512))


def _runner(field: str, border: str) -> Swatch:
    return Swatch(partial(rugs.rug, field=field, border=border, petals=8), (0.7, 2.2), (160, 512))


def _portrait(sitter: Sitter) -> Swatch:
    return Swatch(partial(portraits.portrait, sitter=sitter), (0.75, 1.0), (288, 384))


# Packed in this order, in rows as tall as their first swatch.
SWATCHES = {
    "rug_red": _rug("#7c2024", "#222c48", 12),
    "rug_green": _rug("#385a4a", "#5c1f20", 8),
    "rug_blue": _rug("#385078", "#7c5830", 16),
    "runner_red": _runner("#781c20", "#262634"),
    "runner_blue": _runner("#27405a", "#5e2224"),
    "way_out": Swatch(glows.way_out, (1.0, 2.5), (256, 512)),
    "night": Swatch(glows.night, (1.2, 1.6), (320, 512)),
    "widow": _portrait(Sitter("#4a5240", "#dcc8ac", "#241a16", "#23222a", long_haired=True, turned=-0.012)),
    "colonel": _portrait(Sitter("#55503a", "#cfa07c", "#a39c8e", "#8c2620", bearded=True, turned=0.018)),
    "bride": _portrait(Sitter("#34485a", "#d8d0c0", "#8a4a24", "#a5a08c", long_haired=True, defaced=True)),
    "heir": _portrait(Sitter("#6a4426", "#d8b894", "#6e5228", "#2c4468", turned=-0.02)),
    "doctor": _portrait(Sitter("#5c2a22", "#bfb294", "#2a2420", "#26302a", bearded=True, defaced=True)),
    "mirror": Swatch(swatches.mirror, (0.75, 1.0), (288, 384)),
    "panel": Swatch(swatches.panel, (0.5, 0.7), (288, 384)),
    "manor": Swatch(scenes.manor, (1.4, 1.0), (448, 320)),
    "shipwreck": Swatch(scenes.shipwreck, (1.4, 1.0), (448, 320)),
    "graveyard": Swatch(scenes.graveyard, (1.4, 1.0), (448, 320)),
    "vanitas": Swatch(scenes.vanitas, (1.4, 1.0), (448, 320)),
    "fire": Swatch(glows.fire, (1.0, 1.0), (256, 320)),
    "wood": Swatch(swatches.wood, (1.5, 0.9), (512, 320)),
    "planks": Swatch(swatches.planks, (1.2, 0.9), (384, 320)),
    "brick": Swatch(swatches.brick, (1.2, 1.2), (384, 320)),
    "brocade": Swatch(swatches.brocade, (1.5, 1.2), (448, 320)),
    "bottle_ends": Swatch(swatches.bottle_ends, (0.84, 0.84), (320, 320)),
    "books": Swatch(swatches.books, (0.85, 0.28), (512, 256)),
    "stone": Swatch(swatches.stone, (0.6, 0.6), (256, 256)),
    "marble": Swatch(swatches.marble, (1.0, 1.0), (256, 256)),
    "cloth": Swatch(swatches.cloth, (1.0, 1.0), (256, 256)),
    "iron": Swatch(swatches.iron, (0.8, 0.8), (256, 256)),
    "gilt": Swatch(swatches.gilt, (1.0, 0.5), (512, 256)),
    "keyboard": Swatch(swatches.keyboard, (1.2, 0.15), (512, 192)),
    "staves": Swatch(swatches.staves, (2.4, 1.0), (640, 192)),
    "page": Swatch(swatches.page, (0.21, 0.3), (160, 192)),
    "dial": Swatch(swatches.dial, (1.0, 1.0), (192, 192)),
    "glaze": Swatch(swatches.glaze, (0.5, 0.5), (192, 192)),
    "light": Swatch(glows.light, (0.01, 0.01), (192, 192)),
}
SHINING = ("way_out", "night", "fire", "light")


class Finish(NamedTuple):
    """What a piece of a prop is made of."""

    swatch: str
    tint: str = "#ffffff"


MAHOGANY, WALNUT, OAK = Finish("wood", "#805846"), Finish("wood", "#826a52"), Finish("wood", "#98805e")
EBONY, PAINTED = Finish("wood", "#484244"), Finish("wood", "#7d9c98")
PINE, OLD_PLANKS = Finish("planks", "#9c8868"), Finish("planks", "#7c6854")
IRON, STEEL, COPPER = Finish("iron", "#4c4c52"), Finish("iron", "#8c949e"), Finish("iron", "#b88460")
GILT, BRICK, SOOT = Finish("gilt", "#c0b8a8"), Finish("brick", "#d0c4b8"), Finish("brick", "#5a5552")
STONE, MARBLE, DARK_MARBLE = (
    Finish("stone", "#a8a69c"),
    Finish("marble", "#c0c0bc"),
    Finish("marble", "#4c5a56"),
)
LINEN, SACKING, BAIZE = Finish("cloth", "#b0aca2"), Finish("cloth", "#8c8068"), Finish("cloth", "#385042")
RED_SILK, GREEN_SILK, BLUE_SILK = (Finish("brocade", tint) for tint in ("#8c3a3e", "#5c7860", "#5c6890"))
CHINA, BONE = Finish("glaze", "#a8aca8"), Finish("stone", "#e8dab4")
GREEN_GLASS, CLAY = Finish("glaze", "#2c5a30"), Finish("glaze", "#8a5636")
BLUE_CHINA = Finish("glaze", "#506890")
DARK_OAK, ASHLAR = Finish("wood", "#76604c"), Finish("stone", "#8c8c84")
DARKNESS = Finish("cloth", "#141210")
FLAME, AMBER_LIGHT, RED_LIGHT = (Finish("light", tint) for tint in ("#ffd08c", "#a86830", "#c01410"))


@cache
def corners() -> dict[str, tuple[int, int]]:
    """The bottom left pixel of each swatch."""
    placed, x, y, row_height = {}, 0, 0, 0
    for name, swatch in SWATCHES.items():
        if x + swatch.pixels[0] > SIDE:
            x, y, row_height = 0, y + row_height, 0
        placed[name] = (x, y)
        x, row_height = x + swatch.pixels[0], max(row_height, swatch.pixels[1])
    return placed


def locate(swatch: str, uvs: Floats) -> Floats:
    """The atlas coordinates of points given from 0 to 1 across one swatch."""
    return (np.add(corners()[swatch], GUTTER) + uvs * np.subtract(SWATCHES[swatch].pixels, 2 * GUTTER)) / SIDE


def material(shining: bool, detailed: bool) -> Material:
    """The furniture's material. Only props with something that shines pay for the glow map."""
    folder = asset_path("textures", "furniture")
    return Material(
        "shining_furniture" if shining else "furniture",
        colour_map=folder / "atlas.jpg",
        normal_map=folder / "atlas_normal.jpg",
        gloss=1.0 if detailed else PLAIN_GLOSS,
        gloss_map=folder / "atlas_gloss.jpg",
        glow=GLOW if shining else 0.0,
        glow_map=folder / "atlas_glow.jpg" if shining else None,
    )


def paint() -> None:
    """Paint every swatch, and write the atlas's four maps."""
    layers = np.zeros((SIDE, SIDE, 8), np.float32)
    for name, swatch in SWATCHES.items():
        (x, y), (width, height) = corners()[name], swatch.pixels
        canvas = Canvas(name, swatch.metres, (width - 2 * GUTTER, height - 2 * GUTTER))
        swatch.recipe(canvas)
        canvas.bake_relief()
        painted = np.dstack((canvas.colour, canvas.normals() / 2 + 0.5, canvas.gloss, canvas.glow))
        layers[y : y + height, x : x + width] = np.pad(
            painted, ((GUTTER,) * 2, (GUTTER,) * 2, (0, 0)), "edge"
        )
    folder = asset_path("textures", "furniture")
    save_map(layers[..., :3], folder / "atlas.jpg")
    save_map(layers[..., 3:6], folder / "atlas_normal.jpg")
    save_map(layers[..., 6], folder / "atlas_gloss.jpg", 4)
    save_map(layers[..., 7], folder / "atlas_glow.jpg", 4)
