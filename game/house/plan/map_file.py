"""Hand-drawn houses: the rows of a `--map` file, checked and made into a plan."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Ints
from game.common.grid_file import BLANK, Grid, parse_grid, read_numbered_lines
from game.house.plan.plan import (
    HALLWAY,
    NO_REGION,
    OBSTACLE,
    ROOM,
    STYLES,
    WALL,
    Obstacle,
    Plan,
    Rect,
    Tile,
    Zombie,
    ZombieKind,
    is_floor,
)

ALPHABET = "#o.,EPRLM_*"
ZOMBIE_LETTERS: dict[str, ZombieKind] = {"R": "random", "L": "line", "M": "master"}
SMALLEST_WING = 9  # tiles; a smaller patch of floor, such as a doorway, joins a neighbour
STEPS = (1, 0), (0, 1), (-1, 0), (0, -1)


def read_map_rows(path: Path) -> list[str]:
    """The checked and tidied rows of a map file, as a simulation takes them and a recording keeps them."""
    return _checked(read_numbered_lines(path), path).rows


def read_map(path: Path, seed: int = 0) -> Plan:
    """The plan that a map file draws."""
    return plan_from_rows(read_map_rows(path), seed)


def plan_from_rows(rows: list[str], seed: int) -> Plan:
    """The plan that a map's rows draw. They are checked again, since a recording can hold anything."""
    grid = _checked(enumerate(rows, 1), "the map")
    tiles = grid.cells.copy()
    tiles[grid.marks("".join(ZOMBIE_LETTERS) + "_*")] = ROOM
    tiles[grid.marks("P")] = HALLWAY
    tiles[grid.cells == BLANK] = WALL
    regions = _regions(tiles)
    player_x, player_y = grid.only("P", "player")
    return Plan(
        seed=seed,
        tiles=tiles,
        regions=regions,
        floors=STYLES[: regions.max() + 1],
        rooms=(),
        hallways=(),
        openings=(),
        obstacles=tuple(Obstacle("furniture", Rect(x, y, 1, 1)) for x, y in _tiles_of(tiles == OBSTACLE)),
        exit=grid.only("E", "exit"),
        spawn=(player_x + 0.5, player_y + 0.5),
        spawn_heading=0.0,
        zombies=tuple(
            Zombie(ZOMBIE_LETTERS[chr(grid.cells[y, x])], x + 0.5, y + 0.5)
            for x, y in _tiles_of(grid.marks("".join(ZOMBIE_LETTERS)))
        ),
        plates=tuple((x + 0.5, y + 0.5) for x, y in _tiles_of(grid.marks("_"))),
        relic=next(((x + 0.5, y + 0.5) for x, y in _tiles_of(grid.marks("*"))), None),
    )


def _checked(numbered_lines: Iterable[tuple[int, str]], file: Path | str) -> Grid:
    grid = parse_grid(numbered_lines, ALPHABET, file)
    grid.only("P", "player")
    grid.only("E", "exit")
    if grid.marks("_*").any():
        _check_relic(grid)
    outside = np.pad(grid.cells == BLANK, 1, constant_values=True)
    by_outside = outside[:-2, 1:-1] | outside[2:, 1:-1] | outside[1:-1, :-2] | outside[1:-1, 2:]
    grid.refuse_any(
        by_outside & ~grid.marks("#oE "),
        "the floor is open to the outside",
        "Close it with #; a space, or the end of a short row, is outside the house",
    )
    return grid


def _check_relic(grid: Grid) -> None:
    x, y = grid.only("*", "relic")
    plates = np.count_nonzero(grid.marks("_"))
    if plates not in (2, 3):
        cause = f"{plates} plate{'' if plates == 1 else 's'} for the relic"
        raise grid.fault(x, y, cause, "Mark two or three with _")


def _tiles_of(marked: Bools) -> list[Tile]:
    return [(x, y) for y, x in np.argwhere(marked).tolist()]


def _regions(tiles: Bytes) -> Ints:
    """The biggest patches of room or hallway floor each start a wing, which spreads over the floor beside it.

    Floor that is walled off from every wing takes the first style.
    """
    patches = np.full(tiles.shape, NO_REGION, np.int32)
    sizes: list[int] = []
    for surface in (tiles == ROOM, tiles == HALLWAY):
        for x, y in _tiles_of(surface):
            if patches[y, x] == NO_REGION:
                patches[y, x] = len(sizes)
                sizes.append(_spread(patches, [(x, y)], surface))
    biggest, *others = sorted(range(len(sizes)), key=lambda patch: -sizes[patch])[: len(STYLES)]
    regions = np.full(tiles.shape, NO_REGION, np.int32)
    for wing, patch in enumerate([biggest, *(patch for patch in others if sizes[patch] >= SMALLEST_WING)]):
        regions[patches == patch] = wing
    _spread(regions, _tiles_of(regions != NO_REGION), is_floor(tiles))
    regions[is_floor(tiles) & (regions == NO_REGION)] = 0
    return regions


def _spread(labels: Array, starts: list[Tile], over: Bools) -> int:
    """Copy labels from `starts` to the unlabelled tiles of `over`, nearest first, and count all visited."""
    height, width = labels.shape
    waiting, visited = deque(starts), 0
    while waiting:
        x, y = waiting.popleft()
        visited += 1
        for step_x, step_y in STEPS:
            to_x, to_y = x + step_x, y + step_y
            if (
                0 <= to_x < width
                and 0 <= to_y < height
                and over[to_y, to_x]
                and labels[to_y, to_x] == NO_REGION
            ):
                labels[to_y, to_x] = labels[y, x]
                waiting.append((to_x, to_y))
    return visited
