"""The tiling textures in `textures/surfaces`, as materials."""

from functools import cache

from engine.assets.model import Material
from engine.core.files import asset_path

PLAIN_GLOSS = 0.3  # plain scenery is drawn without gloss maps, so it takes their average


@cache
def surface_material(name: str, detailed: bool) -> Material:
    """The material of one of them."""
    folder = asset_path("textures", "surfaces")
    return Material(
        name,
        colour_map=folder / f"{name}.jpg",
        normal_map=folder / f"{name}_normal.jpg",
        gloss=0.85 if detailed else PLAIN_GLOSS,
        gloss_map=folder / f"{name}_gloss.jpg",
    )
