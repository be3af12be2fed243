"""`NavGrid.path` against pyastar2d and w9-pathfinding, between seeded pairs of tiles."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyastar2d
from w9_pathfinding import envs, pf

from engine.core.arrays import Array, Floats
from engine.nav import NavGrid
from peers.maps import Map, load_maps
from peers.race import Result, Runner, race

TARGETS = {"open": 15.0, "rooms": 5.0, "maze": 2.0, "noise": 2.0}
STARTS, GOALS = 6, 8
NOTE = "pyastar2d cuts corners and counts a diagonal as 1, so its paths are not optimal"


def races(maps: list[Path]) -> Iterator[Result]:
    """One race for each of the MovingAI `maps`, or for generated maps if there are none."""
    for course in load_maps(maps):
        yield _race_on(course)


def _race_on(course: Map) -> Result:
    tiles = course.pick_tiles(STARTS + STARTS * GOALS)
    starts, goals = tiles[:STARTS], tiles[STARTS:]
    which = np.arange(len(goals)) % STARTS
    shortest = course.true_distances(starts)[which, goals[:, 1], goals[:, 0]]
    ends = np.stack((starts[which], goals), axis=1)
    pairs = [(tuple(start), tuple(goal)) for start, goal in ends.tolist()]

    def join_the_ends(paths: list[Array]) -> bool:
        return np.array_equal([(path[0], path[-1]) for path in paths], ends)

    def are_optimal(paths: list[Array]) -> bool:
        return join_the_ends(paths) and np.allclose([_length(path) for path in paths], shortest)

    def are_walkable(paths: list[Array]) -> bool:
        on_open_tiles = all(course.walkable[tuple(path.T)].all() for path in paths)
        return on_open_tiles and join_the_ends([path[:, ::-1] for path in paths])

    def w9_runner(finder: pf.AStar | pf.BiAStar) -> Runner:
        name = f"w9-pathfinding {type(finder).__name__}"
        return Runner(name, lambda: [finder.find_path(*pair) for pair in pairs], are_optimal)

    grid = NavGrid(course.walkable)
    weights = np.where(course.walkable, 1, np.inf).astype(np.float32)
    w9_grid = envs.Grid(
        np.where(course.walkable, 1, -1).tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=np.sqrt(2),
    )
    ours = Runner("NavGrid", lambda: [grid.path(*pair) for pair in pairs], are_optimal)
    pyastar = Runner(
        "pyastar2d",
        lambda: [pyastar2d.astar_path(weights, start[::-1], goal[::-1], True) for start, goal in pairs],
        are_walkable,
    )
    peers = [pyastar, w9_runner(pf.AStar(w9_grid)), w9_runner(pf.BiAStar(w9_grid))]
    return race(f"One path, {course.name}", ours, peers, TARGETS[course.kind], NOTE, laps=3, units=len(pairs))


def _length(path: Array) -> Floats:
    return np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
