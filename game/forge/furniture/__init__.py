"""Builds the props in `models/furniture`, each in a detailed and a plain version, and the atlas they share.

A recipe is a function that adds pieces to a `Workshop`. Lengths are in metres and angles in degrees.
"""

from collections.abc import Sequence

from engine.assets.model import Model
from game.common.props import prop_path
from game.forge.collada_writer import write_collada
from game.forge.furniture import (
    alcoves,
    atlas,
    bedroom,
    cellar,
    columns,
    coverings,
    doorways,
    dungeon,
    gallery,
    hangings,
    kitchen,
    lamps,
    library,
    parlour,
    reliquary,
    windows,
)
from game.forge.furniture.workshop import Recipe, Workshop

STANDING: dict[str, Recipe] = {
    **parlour.RECIPES,
    **library.RECIPES,
    **kitchen.RECIPES,
    **bedroom.RECIPES,
    **gallery.RECIPES,
    **cellar.RECIPES,
    **columns.RECIPES,
    **dungeon.STANDING,
}
ON_WALLS = {
    **doorways.RECIPES,
    **windows.IN_WALLS,
    **alcoves.RECIPES,
    **hangings.RECIPES,
    **lamps.ON_WALLS,
    **columns.BRACKETS,
    **dungeon.ON_WALLS,
}
RECIPES = STANDING | ON_WALLS | lamps.LOOSE | windows.OVERHEAD | coverings.RUGS | coverings.LITTER
RECIPES |= reliquary.RECIPES | dungeon.LOOSE


def make(name: str, detailed: bool) -> Model:
    """Run one prop's recipe."""
    shop = Workshop(name, detailed)
    RECIPES[name](shop)
    return shop.finished(standing=name in STANDING or name in ON_WALLS, on_wall=name in ON_WALLS)


def build(names: Sequence[str]) -> None:
    """Write the named props, or `atlas`, or everything."""
    for name in names or ("atlas", *RECIPES):
        if name == "atlas":
            atlas.paint()
        else:
            for detailed in (True,) if name in coverings.LITTER else (True, False):
                write_collada(make(name, detailed), prop_path(name, detailed))
