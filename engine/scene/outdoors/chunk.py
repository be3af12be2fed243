"""A square of the outdoors, built away from the frame and handed to the renderer whole."""

from dataclasses import dataclass, field

import numpy as np

from engine.core.arrays import Array, Floats, Ints

NEAR, MIDDLE, FAR = range(3)  # levels of detail

VERTEX = np.dtype(
    [
        ("position", np.float32, 3),  # in the world
        ("uv", np.float32, 2),  # in repeats of the maps; v = 0 is an image's bottom row
        ("normal", np.int8, 3),  # times 127
        ("layer", np.uint8),  # which of `Outdoors.materials`
        ("tint", np.uint8, 3),  # multiplies the map's linear colour; 128 leaves it as painted
        ("openness", np.uint8),  # the share of the sky's light that gets here; 255 is all
        (
            "glow",
            np.uint8,
        ),  # while lamps are lit, it gives off lamplight times the untinted map; 64 is a window
        ("shine", np.uint8),  # at every hour, it gives off its own colour; 64 is as bright as if sunlit
        ("mirror", np.uint8),  # how much it reflects the sky; 255 is glass or water
        ("sway", np.uint8),  # how far the wind moves it; 255 is 0.1 m
    ]
)


@dataclass(eq=False)
class Chunk:
    """Triangles in cells, each cell at three levels of detail, of which one is drawn. Back faces are not.

    A silhouette is a chunk whose three levels are the same run of triangles.
    """

    corner: tuple[int, int]  # the least world x and z of its tiles
    vertices: Array  # rows of `VERTEX`
    triangles: Ints  # uint32 [t, 3], anticlockwise
    boxes: Floats  # float32 [cells, 2, 3]: each cell's least and greatest corner
    runs: Ints  # int32 [cells, 3, 2]: at each level, the cell's first triangle and how many it has
    # float32 [z, x], for 1 m tiles. All is solid below `tops`, which stop sight, lamplight and cameras.
    tops: Floats | None = None
    ceilings: Floats | None = None  # the underside of an arch or awning, for cameras; inf under open sky
    # float32 [n, 5]: x, y, z, strength (1 is a street lantern) and reach in metres. None is inside a solid tile.
    lamps: Floats = field(default_factory=lambda: np.empty((0, 5), np.float32))
    disposable: bool = False  # only one renderer will draw it, so its mesh need not outlast the upload

    def note_uploaded(self) -> None:
        """A renderer has its own copy of the mesh. If it is `disposable`, it is left with no vertices or triangles."""
        if self.disposable:
            self.vertices, self.triangles = self.vertices[:0].copy(), self.triangles[:0].copy()
