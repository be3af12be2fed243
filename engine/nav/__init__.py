"""Finding the way over a grid of tiles.

`NavGrid` gives shortest paths and distance fields. A game's own kernels turn a field into headings with
`engine.nav.steering`, and ask what is in the way with `engine.nav.sight`.
"""

from engine.nav.grid import NavGrid

__all__ = ["NavGrid"]
