"""`NavGrid`: holds the tiles and their tables, and checks what is handed to the kernels."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import index

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Bytes, Floats, Ints
from engine.core.kernels import unchecked
from engine.core.tiles import as_tiles
from engine.nav.fields import fill_field
from engine.nav.jumps import NEEDS_ROOM, UNREACHED, find_path, working_space
from engine.nav.moves import open_neighbours
from engine.nav.runs import stop_bits

FIRST_ROOM, GROWTH = 1024, 4  # a search that runs out of working space starts again with more, and keeps it


class NavGrid:
    """Shortest paths and distances over tiles, which are given as whole numbers (x, y).

    Moves go to the eight neighbours. Diagonals cost the square root of two and cut no corner. Everything off
    the grid is solid. A grid reuses its working space, so each thread needs its own.
    """

    def __init__(self, walkable: ArrayLike) -> None:
        """`walkable` is `bool[y, x]`, or numbers that are 0 where solid. A copy is kept as `.walkable`."""
        self._path_room = self._field_room = FIRST_ROOM
        self.update(walkable)

    def update(self, walkable: ArrayLike) -> None:
        """Take new tiles, of any shape, and rebuild the tables. It is the only way to change a tile."""
        self.walkable = as_tiles(walkable, "walkable")
        self._neighbours = open_neighbours(self.walkable)
        self._stops = stop_bits(self._neighbours)
        self._costs = np.full(self.walkable.shape, UNREACHED)
        self._find: Callable[[int, int, int, int], int] | None = None  # until a path is asked for

    @property
    def tables(self) -> tuple[Bytes, Ints, Ints]:
        """What `engine.nav.jumps.find_path` takes after `walkable`, for a kernel that seeks many paths itself."""
        return self._neighbours, self._stops, self._costs

    def path(self, start: Iterable[int], goal: Iterable[int]) -> Ints | None:
        """The corner tiles `[k, 2]` of a shortest path, with both ends; one tile if they are the same.

        None if there is no path, as when an end is solid or off the grid.
        """
        find = self._find or self._prepare_search()
        try:
            (x0, y0), (x1, y1) = start, goal
            count = find(index(x0), index(y0), index(x1), index(y1))
        except (TypeError, ValueError):
            raise TypeError(f"start and goal must be whole numbers (x, y), not {start} and {goal}") from None
        except OverflowError:  # far off the grid
            return None
        if count == NEEDS_ROOM:
            self._find, self._path_room = None, self._path_room * GROWTH
            return self.path((x0, y0), (x1, y1))
        return self._corners[:count].copy() if count else None

    def distances(self, source: ArrayLike) -> Floats:
        """A new `float32[y, x]` of the distances from a tile: inf where there is no path."""
        field = np.empty(self.walkable.shape, np.float32)
        self.flood(np.asarray(source)[np.newaxis], np.inf, field)
        return field

    def flood(self, sources: ArrayLike, limit: float, out: Floats) -> None:
        """Fill `out`, `float32[y, x]`, with the distance from the nearest of `sources` `[k, 2]`.

        Tiles beyond `limit` get inf, and are not searched. A source that is solid reaches nothing.
        """
        tiles = np.atleast_1d(sources)
        if len(tiles) == 0:
            tiles = np.empty((0, 2), np.int64)
        if tiles.dtype.kind not in "iu" or tiles.shape[1:] != (2,):
            raise TypeError(f"a source must be two whole numbers (x, y), not {tiles.dtype}{tiles.shape[1:]}")
        if not (isinstance(out, np.ndarray) and out.dtype == np.float32 and out.flags.carray):
            raise TypeError("out must be a writable, contiguous float32 array")
        if out.shape != self.walkable.shape:
            raise ValueError(f"out must have the grid's shape, {self.walkable.shape}, not {out.shape}")
        if not limit >= 0:
            raise ValueError(f"limit must be 0 or more, not {limit}")
        tiles, neighbours = tiles.astype(np.int64, order="C"), self._neighbours.ravel()
        while not fill_field(self.walkable, neighbours, tiles, float(limit), self._field_room, out.ravel()):
            self._field_room *= GROWTH

    def _prepare_search(self) -> Callable[[int, int, int, int], int]:
        buckets, nodes, self._corners = working_space(self.walkable.shape, self._path_room)
        tables = self.walkable, *self.tables, buckets, nodes, self._corners
        self._find = partial(unchecked(find_path, *tables, 0, 0, 0, 0), *tables)
        return self._find
