"""Which shape of each piece a machine can afford. A software rasteriser pays for triangles, and most for slivers."""

import numpy as np

from engine.core.arrays import Ints
from engine.scene.outdoors.chunk import FAR, MIDDLE, NEAR
from game.city.view.townscape.kit import LEAN, Kit

PLAIN_BELOW = 0.5  # the detail under which a chunk is built for a software rasteriser
FINE_BELOW = 2.9  # metres above the street, at full detail: what is higher takes its lean shape
LEFT_OUT = -1
# Things stand on the ground, the ground buries the feet of walls, and all else is stuck on them.
_BACKDROPS = {"lid": 1, "ground": 1, "footing": 2, "wall": 3, "wall_head": 3, "facade": 3}

# In a plain chunk, by how their names begin: what is worth its lean shape when near, and what is only shown then.
_WORTH_MORE = (
    *(
        "door",
        "window_hole",
        "shopfront",
        "fountain",
        "gate",
        "span",
        "soffit",
        "stall",
        "awning",
        "well",
        "cart",
    ),
    *(
        "fruit",
        "spices",
        "pottery",
        "olive",
        "citrus",
        "palm",
        "cypress",
        "planter",
        "sacks",
        "barrel",
        "column",
        "lamp_post",
    ),
)
_ONLY_NEAR = (
    *(
        "wall_lamp",
        "lantern",
        "planter",
        "shrub",
        "bush",
        "climber",
        "pergola",
        "sunshade",
        "cistern",
        "chimney",
    ),
    *(
        "bread",
        "pottery",
        "copper",
        "cloth",
        "spices",
        "string_course",
        "stripe",
        "bunting",
        "festoon",
        "washing",
    ),
    *(
        "window_shutters",
        "fence",
        "bench",
        "trough",
        "sacks",
        "barrel",
        "boulder",
        "drain",
        "slab",
        "footing",
        "ladder",
    ),
)
_SOON_FAR = ("cypress", "olive", "citrus", "stair_head")


def depths_for(kit: Kit) -> Ints:
    """For each piece, its turn among those of a cell. What is drawn after all that hides it is not shaded there."""
    return np.array([_BACKDROPS.get(name, 0) for name in kit.numbers], np.int8)


def shapes_for(kit: Kit, detail: float) -> Ints:
    """`[pieces, levels]`: the shape that serves each piece at each level, or `LEFT_OUT`."""
    shapes = np.tile((NEAR, MIDDLE, FAR), (len(kit.numbers), 1))
    if detail < PLAIN_BELOW:
        shapes[:, NEAR] = [LEAN if name.startswith(_WORTH_MORE) else MIDDLE for name in kit.numbers]
        shapes[:, MIDDLE] = [
            LEFT_OUT if name in _ONLY_NEAR else FAR if name in _SOON_FAR else MIDDLE for name in kit.numbers
        ]
    return shapes
