"""The characters: one recipe file each, over shared anatomy, clothing and paints, on `game.common.rig`.

`build` sculpts them with `game.forge.sculpt`, adds the movements from `clips`, and writes
`models/characters` and `textures/characters`.
"""

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.errors import UserError

if TYPE_CHECKING:
    from game.forge.characters.recipe import Recipe

RECIPES = {"survivor": "survivor", "random": "wretch", "line": "butler", "master": "butcher"}
"""The module that holds each model's recipe. They load on demand."""

GEAR = {"master_armour": "armour", "master_spores": "growths"}
"""The same for what is worn over a character. It has no clips, and is posed by its wearer's palette."""

_MODULES = RECIPES | GEAR


def recipe_for(name: str) -> "Recipe":
    """The recipe of a model in `RECIPES` or `GEAR`. Nothing is sculpted yet."""
    if name not in _MODULES:
        raise UserError(f"There is no character called {name!r}", f"Choose from {', '.join(_MODULES)}")
    return importlib.import_module(f"{__name__}.{_MODULES[name]}").RECIPE


def build(names: Sequence[str]) -> None:
    """Rebuild the named characters, or all of them. The same recipe always gives the same files."""
    for name, recipe in {name: recipe_for(name) for name in names or _MODULES}.items():
        recipe.write(name)
