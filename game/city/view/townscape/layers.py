"""The city's surfaces, which are the layers of one array texture."""

from enum import IntEnum
from functools import cache
from pathlib import Path

from engine.assets.model import Material
from engine.core.files import asset_path

STOREY = 3.2  # metres
FACADE_BAYS = 4  # across and up the `FACADE` layer
COLOURWAYS = 8  # bands, one above another, in the `STRIPES` layer


class Layer(IntEnum):
    """A painted surface. Most are pale, so that a tint can make any colour of them."""

    ASHLAR = 0
    RUBBLE = 1
    PLASTER = 2
    RAMPART = 3
    PAVING = 4
    COBBLES = 5
    FLAGS = 6
    EARTH = 7
    GRASS = 8
    ROCK = 9
    DRESSED = 10  # stone with no joints
    WOOD = 11
    TILES = 12
    FOLIAGE = 13
    PLAIN = 14
    STRIPES = 15
    PICTURES = 16
    FACADE = 17  # a wall with its windows painted on, for the distance
    HILLS = 18
    SPRIGS = 19  # leaves and flowers, which are cut out


# Metres to one repeat.
REPEATS = dict.fromkeys(Layer, 4.0) | {
    Layer.RAMPART: 6.0,
    Layer.COBBLES: 3.0,
    Layer.FLAGS: 6.0,
    Layer.EARTH: 5.0,
    Layer.GRASS: 5.0,
    Layer.ROCK: 7.0,
    Layer.DRESSED: 2.0,
    Layer.WOOD: 1.6,
    Layer.TILES: 2.4,
    Layer.FOLIAGE: 1.6,
    Layer.PLAIN: 1.0,
    Layer.STRIPES: 1.5,
    Layer.HILLS: 128.0,
}
FLAT = (Layer.STRIPES, Layer.FACADE, Layer.HILLS, Layer.SPRIGS, Layer.FOLIAGE)  # these have no normal map
_GLOSS = {Layer.PAVING: 0.5, Layer.COBBLES: 0.42, Layer.FLAGS: 0.45, Layer.WOOD: 0.28, Layer.PLAIN: 0.25}


def map_path(layer: Layer, suffix: str = "") -> Path:
    """The file of a layer's colour map, or with the suffix `_normal` or `_opacity` of that map."""
    return asset_path("textures", "city", f"{layer.name.lower()}{suffix}.webp")


@cache
def materials() -> tuple[Material, ...]:
    """One for each `Layer`, in order. The darkest foliage is the first to give way to a camera."""
    opacity_maps = {Layer.SPRIGS: map_path(Layer.SPRIGS, "_opacity"), Layer.FOLIAGE: map_path(Layer.FOLIAGE)}
    return tuple(
        Material(
            layer.name.lower(),
            colour_map=map_path(layer),
            normal_map=None if layer in FLAT else map_path(layer, "_normal"),
            gloss=_GLOSS.get(layer, 0.12),
            opacity_map=opacity_maps.get(layer),
        )
        for layer in Layer
    )


def has_window(bay: int, storey: int) -> bool:
    """Whether the `FACADE` layer has one there. Near walls keep to it, so that none comes or goes."""
    return (bay % FACADE_BAYS, storey % FACADE_BAYS) not in ((1, 0), (3, 1), (0, 2))
