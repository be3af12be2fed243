"""Builds the Walled City's surfaces in `textures/city`, and its kit of pieces in `models/city/kit.npz`.

A recipe adds shapes to a `Yard`, once for each level of detail. Lengths are in metres and angles in degrees.
"""

from collections.abc import Sequence

from engine.scene.outdoors.chunk import FAR
from game.city.view.townscape.kit import NOTHING, SHAPES, Shape, kit_of, save_kit
from game.city.view.townscape.layers import Layer
from game.forge.city import (
    creatures,
    entrances,
    fabric,
    hangings,
    lamps,
    market,
    objects,
    plants,
    quarry,
    roofs,
    street,
    surfaces,
    wear,
    windows,
)
from game.forge.city.yard import Yard

ON_WALLS = windows.RECIPES | entrances.ON_WALLS
UNBAKED = (
    fabric.RECIPES | wear.RECIPES | plants.RECIPES | roofs.DISTANT | creatures.RECIPES
)  # shaded by their own recipes
DISTANT = fabric.DISTANT | roofs.DISTANT | plants.TREES
RECIPES = ON_WALLS | UNBAKED | entrances.STANDING | roofs.RECIPES | market.RECIPES | street.RECIPES
RECIPES |= lamps.RECIPES | hangings.RECIPES | quarry.RECIPES | objects.RECIPES | creatures.RECIPES


def make(name: str, level: int) -> Shape:
    """Run one piece's recipe."""
    if level == FAR and name not in DISTANT:
        return NOTHING
    shop = Yard(name, level)
    RECIPES[name](shop)
    return shop.shape(on_wall=name in ON_WALLS, baked=name not in UNBAKED)


def build(names: Sequence[str]) -> None:
    """Write the named layers, or the `kit`, or everything."""
    for name in names or ("kit", *(layer.name for layer in Layer)):
        if name == "kit":
            save_kit(
                kit_of({piece: tuple(make(piece, level) for level in range(SHAPES)) for piece in RECIPES})
            )
        else:
            surfaces.paint(Layer[name.upper()])
