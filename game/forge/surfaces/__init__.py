"""Paints the tiling floors, walls and ceilings in `textures/surfaces`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.core.files import asset_path
from game.crawl.view.measures import FLOOR_SHEET, WALL_SHEET
from game.forge.surfaces import dungeon, floors, walls
from game.forge.surfaces.canvas import Canvas, Pair, save_map
from game.house.view.scenery import measures


class Format(NamedTuple):
    """The size of one kind of surface."""

    metres: Pair
    pixels: tuple[int, int]
    normal_shrink: int  # how many times smaller the normal map is than the colour map


FLOOR = Format((measures.FLOOR_REPEAT, measures.FLOOR_REPEAT), (1024, 1024), 1)
WALL = Format((measures.WALL_REPEAT, measures.CEILING), (2048, 1024), 2)
CEILING = Format((measures.CEILING_REPEAT, measures.CEILING_REPEAT), (512, 512), 2)
TIMBER = Format(measures.TIMBER_REPEAT, (1024, 256), 2)
DUNGEON_FLOOR = Format((FLOOR_SHEET, FLOOR_SHEET), (1024, 1024), 1)
DUNGEON_WALL = Format(WALL_SHEET, (1536, 1536), 2)
GLOSS_SHRINK = 4

RECIPES: dict[str, tuple[Callable[[Canvas], None], Format]] = {
    "parlour_floor": (floors.boards, FLOOR),
    "parlour_wall": (walls.parlour, WALL),
    "library_floor": (floors.parquet, FLOOR),
    "library_wall": (walls.library, WALL),
    "kitchen_floor": (floors.chequered_tiles, FLOOR),
    "kitchen_wall": (walls.kitchen, WALL),
    "bedroom_floor": (floors.carpet, FLOOR),
    "bedroom_wall": (walls.bedroom, WALL),
    "gallery_floor": (floors.marble, FLOOR),
    "gallery_wall": (walls.gallery, WALL),
    "cellar_floor": (floors.flagstones, FLOOR),
    "cellar_wall": (walls.cellar, WALL),
    "plaster": (floors.plaster_ceiling, CEILING),
    "planks": (floors.plank_ceiling, CEILING),
    "timber": (floors.timber, TIMBER),
    "dungeon_floor": (dungeon.floor, DUNGEON_FLOOR),
    "dungeon_ashlar": (dungeon.ashlar, DUNGEON_WALL),
    "dungeon_brick": (dungeon.brick, DUNGEON_WALL),
}


def build(names: Sequence[str]) -> None:
    """Write the colour, normal and gloss maps of the named surfaces, or of all of them."""
    folder = asset_path("textures", "surfaces")
    for name in names or RECIPES:
        recipe, size = RECIPES[name]
        canvas = Canvas(name, size.metres, size.pixels)
        recipe(canvas)
        canvas.bake_relief()
        save_map(canvas.colour, folder / f"{name}.jpg")
        save_map(canvas.normals() / 2 + 0.5, folder / f"{name}_normal.jpg", size.normal_shrink)
        save_map(canvas.gloss, folder / f"{name}_gloss.jpg", GLOSS_SHRINK)
