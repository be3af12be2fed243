"""The maps that paths and fields are raced on: MovingAI benchmark files, or seeded ones of the same kinds."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from engine.core.arrays import Bools, Floats, Ints
from engine.core.errors import UserError
from engine.core.files import read_lines

SIDE = 512
FILE_LIMIT = 20_000_000
HEADER_LINES = 4


@dataclass(frozen=True)
class Map:
    """Tiles to race on. `kind` sets the targets: open, rooms, maze or noise."""

    name: str
    kind: str
    walkable: Bools

    def pick_tiles(self, count: int) -> Ints:
        """Seeded tiles `[count, 2]`, as (x, y), all in the largest connected area."""
        areas, _ = ndimage.label(self.walkable)
        largest = np.bincount(areas[self.walkable]).argmax()
        return np.random.default_rng(0).choice(np.argwhere(areas == largest), count)[:, ::-1]

    def true_distances(self, sources: Ints, cut_corners: bool = False) -> Floats:
        """The fields `[source, y, x]` that answers are checked against, by scipy."""
        height, width = self.walkable.shape
        bordered = np.pad(self.walkable, 1)
        y, x = np.nonzero(self.walkable)
        graph = sparse.csr_array((height * width, height * width))
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            legal = bordered[y + dy + 1, x + dx + 1]
            if not cut_corners:
                legal &= bordered[y + 1, x + dx + 1] & bordered[y + dy + 1, x + 1]
            tiles = (y * width + x)[legal]
            ends = tiles, tiles + dy * width + dx
            graph += sparse.csr_array((np.full(len(tiles), np.hypot(dx, dy)), ends), graph.shape)
        fields = csgraph.dijkstra(graph, directed=False, indices=sources @ (1, width))
        return fields.reshape(-1, height, width)


def load_maps(paths: list[Path]) -> Iterator[Map]:
    """The maps in the given files and folders, or generated ones if there are none."""
    if not paths:
        for kind, generate in (("open", _open), ("rooms", _rooms), ("maze", _maze), ("noise", _noise)):
            yield Map(f"generated {kind}", kind, generate(np.random.default_rng(1)))
    for path in paths:
        files = sorted(path.glob("*.map")) if path.is_dir() else [path]
        if not files:
            raise UserError("holds no .map files", "Name a MovingAI map, or a folder of them", path)
        yield from map(_read, files)


def _read(path: Path) -> Map:
    lines = [line.strip() for line in read_lines(path, FILE_LIMIT) if line.strip()]
    rows = lines[HEADER_LINES:]
    if lines[HEADER_LINES - 1 : HEADER_LINES] != ["map"] or len({len(row) for row in rows}) != 1:
        raise UserError("is not a MovingAI map", "Give four header lines, then rows of equal length", path)
    walkable = np.isin([list(row) for row in rows], list(".GS"))
    if not walkable.any():
        raise UserError("has no open tile", "Use a map with some tiles marked '.'", path)
    kinds = {"room": "rooms", "maze": "maze", "random": "noise"}
    return Map(path.stem, next((kinds[word] for word in kinds if word in path.stem), "open"), walkable)


def _open(random: np.random.Generator) -> Bools:
    """Open ground with rounded outcrops, as in a strategy game."""
    heights = ndimage.gaussian_filter(random.random((SIDE, SIDE)), sigma=12)
    return heights < np.quantile(heights, 0.75)


def _rooms(random: np.random.Generator, room: int = 8, door_chance: float = 0.8) -> Bools:
    """Square rooms, with a one-tile door in most walls."""
    walkable = np.ones((SIDE, SIDE), bool)
    walkable[::room] = walkable[:, ::room] = False
    for tiles in (walkable, walkable.T):
        wall, along = room * np.argwhere(random.random((SIDE // room, SIDE // room)) < door_chance).T
        tiles[wall, along + random.integers(1, room, len(along))] = True
    return walkable


def _maze(random: np.random.Generator) -> Bools:
    """Corridors one tile wide with no loops: a random spanning tree of the tiles at odd places."""
    cells = np.arange((SIDE // 2) ** 2).reshape(SIDE // 2, -1)
    firsts = np.concatenate((cells[:, :-1], cells[:-1]), axis=None)
    seconds = np.concatenate((cells[:, 1:], cells[1:]), axis=None)
    lattice = sparse.csr_array((1 + random.random(len(firsts)), (firsts, seconds)), (cells.size, cells.size))
    first, second = (np.divmod(ends, SIDE // 2) for ends in csgraph.minimum_spanning_tree(lattice).nonzero())
    walkable = np.zeros((SIDE, SIDE), bool)
    walkable[1::2, 1::2] = True
    walkable[first[0] + second[0] + 1, first[1] + second[1] + 1] = True
    return walkable


def _noise(random: np.random.Generator) -> Bools:
    """One tile in ten is solid."""
    return random.random((SIDE, SIDE)) > 0.1
