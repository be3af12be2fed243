"""The part of a scene that stays put: built once for a level, and uploaded once."""

from dataclasses import dataclass

import numpy as np

from engine.assets.model import Material, Model, Part
from engine.core.arrays import Bools, Floats

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Lamp:
    """A fixed point light. It falls off as 1 / (1 + d²), fades to nothing at `reach`, and stops at walls."""

    position: Vector  # over a tile that is not a wall
    colour: Vector  # linear, times its strength
    reach: float = 6.0  # metres
    key: bool = False  # near the camera, furniture and characters cast shadows from it too
    flame: float = 0.0  # height in metres of a flame drawn at the light; 0 for none


@dataclass(frozen=True)
class Beam:
    """Parallel light through a rectangular window: a bright patch where it lands, and a shaft in the air.

    It lights the box swept by the window along `travel`, and knows nothing of walls: keep it in one room.
    """

    centre: Vector
    half_width: Vector  # from the centre to the middle of one side
    half_height: Vector
    travel: Vector  # from the centre to where the light ends, past the floor
    colour: Vector
    panes: tuple[int, int] = (2, 3)  # across and up; the bars between them cast shadows


@dataclass(frozen=True, eq=False)
class Props:
    """Every copy, in a level, of one fixed model."""

    model: Model
    transforms: Floats  # float32 [n, 3, 4], model to world


@dataclass(frozen=True, eq=False)
class Scenery:
    """A level on a grid of 1 m tiles."""

    walls: Bools  # [y, x]: the tiles that stop sight and light
    heights: Floats  # [y, x]: how high each tile is filled, in metres, for cameras to keep out of
    ceiling: float  # metres
    surfaces: tuple[Part, ...]  # in world space, one a material, with no triangle more than 2 m across
    props: tuple[Props, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    beams: tuple[Beam, ...] = ()
    sky: Material | None = None  # its map is the dome seen from below, as `shaders/sky.frag` says
    alcoves: float = 0.45  # metres behind a wall's face at which light has quite gone
    # Even the low preset shades lamps per pixel. For that, each triangle of `surfaces` must lie in or face one
    # tile, and end on its corner of least u and v; and each prop must stay within a tile.
    sharp_lamps: bool = False

    def encloses(self, point: Floats) -> bool:
        """Whether a point in the world is in one of the rooms: under the ceiling, and in no wall."""
        (x, y, z), (rows, columns) = point.tolist(), self.walls.shape
        return 0 < y < self.ceiling and 0 <= x < columns and 0 <= z < rows and not self.walls[int(z), int(x)]


OPEN_SPACE = Scenery(np.zeros((1, 1), np.bool_), np.zeros((1, 1), np.float32), np.inf, ())
