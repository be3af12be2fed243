"""The colour of each life, which its ghost, its trail and its entries on the HUD all share."""

import numpy as np

LIFE_COLOURS = (
    (0.35, 0.8, 1.0),  # sky
    (1.0, 0.9, 0.25),  # lemon
    (0.95, 0.42, 0.62),  # rose
    (0.45, 0.42, 1.0),  # indigo
    (1.0, 0.5, 0.1),  # orange
    (0.75, 1.0, 0.88),  # mint
)
"""Display colours. They differ in lightness too, and so stay apart with each kind of colour blindness."""

LIFE_LIGHTS = np.array(LIFE_COLOURS) ** 2.2
"""The same in linear light. Life 1 is row 0."""


def life_colour(life: int) -> tuple[float, float, float]:
    """The display colour of a life, counted from 1. They repeat after six, so show the number too."""
    return LIFE_COLOURS[(life - 1) % len(LIFE_COLOURS)]
