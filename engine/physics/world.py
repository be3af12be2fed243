"""`DiscWorld`: holds the tiles, and checks what is handed to the kernels."""

import functools
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from engine.core.arrays import Array, Bytes, Floats
from engine.core.kernels import unchecked
from engine.core.tiles import as_tiles
from engine.physics.discs import DISC
from engine.physics.motion import step_discs
from engine.physics.walls import build_walls


class DiscWorld:
    """Moves discs among solid tiles and one another, by their velocities: there is no mass or momentum.

    No disc enters a wall, and discs that start apart never overlap by more than 0.02 tiles. Everything off
    the grid is solid. Nothing is remembered between steps, so the same arguments give the same result.
    """

    def __init__(self, walkable: ArrayLike, fences: ArrayLike | None = None) -> None:
        """`walkable` is `bool[y, x]`. `fences`, the same shape, marks tiles that stop only `FENCED` discs."""
        self._reserve(0)
        self.update(walkable, fences)

    def update(self, walkable: ArrayLike, fences: ArrayLike | None = None) -> None:
        """Take new tiles. A disc that is now in a wall leaves it at the next step."""
        walkable = as_tiles(walkable, "walkable")
        fences = np.zeros_like(walkable) if fences is None else as_tiles(fences, "fences")
        if fences.shape != walkable.shape:
            raise ValueError(f"fences must have the shape of walkable, {walkable.shape}, not {fences.shape}")
        self._walls = build_walls(walkable, fences)

    def step(
        self,
        positions: Floats,
        velocities: ArrayLike,
        radii: ArrayLike,
        dt: float,
        modes: ArrayLike | None = None,
    ) -> Bytes:
        """Move `positions`, `float32[n, 2]` in tiles, in place, by `velocities` `[n, 2]` for `dt` seconds.

        `modes` `[n]` holds the flags of `engine.physics.modes`; by default every disc slides. Returns the
        `HIT_` flags `[n]` of what each disc's own motion ran into, in a buffer that the next step reuses.
        Raises TypeError or ValueError, with nothing moved, for a wrong type, shape or range.
        """
        if not (
            isinstance(positions, np.ndarray) and positions.dtype == np.float32 and positions.flags.writeable
        ):
            raise TypeError("positions must be a writable float32 array, as it is moved in place")
        if positions.shape[1:] != (2,):
            raise ValueError(f"positions must have shape (n, 2), not {positions.shape}")
        if not 0 <= dt < math.inf:
            raise ValueError(f"dt must be finite and not negative, not {dt}")
        count = len(positions)
        if count != len(self._hits):
            self._reserve(count)

        moved = _column(positions, "positions", (count, 2), np.float32)
        self._step(
            *self._walls,
            moved,
            _column(velocities, "velocities", (count, 2), np.float32),
            _column(radii, "radii", (count,), np.float32),
            self._all_sliding if modes is None else _column(modes, "modes", (count,), np.uint8),
            float(dt),
            *self._space,
        )
        if moved is not positions:
            positions[:] = moved
        return self._hits

    @functools.cached_property
    def _step(self) -> Callable[..., None]:
        places, radii = np.empty((0, 2), np.float32), np.empty(0, np.float32)
        return unchecked(
            step_discs, *self._walls, places, places, radii, self._all_sliding, 0.0, *self._space
        )

    def _reserve(self, count: int) -> None:
        self._hits, self._all_sliding = np.zeros((2, count), np.uint8)
        self._space = self._hits, np.empty(count, DISC), np.empty(count, DISC)


def _column(values: ArrayLike, name: str, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """`values` in the one form that the kernel is compiled for, copied only if they are in another."""
    array = np.asarray(values)
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    if array.dtype == dtype and array.flags.carray:
        return array
    if not (array.dtype.kind == "i" or np.can_cast(array.dtype, dtype, "same_kind")):
        raise TypeError(f"{name} must hold {np.dtype(dtype)} or numbers like it, not {array.dtype}")
    return np.array(array, dtype, order="C")
