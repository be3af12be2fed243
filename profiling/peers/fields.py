"""`NavGrid.distances` against dijkstra3d, from seeded tiles."""

from collections.abc import Iterator
from pathlib import Path

import dijkstra3d
import numpy as np

from engine.nav import NavGrid
from peers.maps import Map, load_maps
from peers.race import Result, Runner, race

TARGETS = {"open": 10.0, "rooms": 10.0, "maze": 8.0, "noise": 6.0}
SOURCES = 4
NOTE = "dijkstra3d cuts corners, and is written for volumes"


def races(maps: list[Path]) -> Iterator[Result]:
    """One race for each of the MovingAI `maps`, or for generated maps if there are none."""
    for course in load_maps(maps):
        yield _race_on(course)


def _race_on(course: Map) -> Result:
    tiles = course.pick_tiles(SOURCES)
    exact, cutting_corners = course.true_distances(tiles), course.true_distances(tiles, cut_corners=True)
    sources = [tuple(tile) for tile in tiles.tolist()]
    grid = NavGrid(course.walkable)
    by_columns = course.walkable.T  # the order that dijkstra3d would otherwise copy it into
    ours = Runner(
        "NavGrid",
        lambda: [grid.distances(source) for source in sources],
        lambda fields: np.allclose(fields, exact, rtol=1e-6),
    )
    peer = Runner(
        "dijkstra3d",
        lambda: [dijkstra3d.euclidean_distance_field(by_columns, source).T for source in sources],
        lambda fields: np.allclose(fields, cutting_corners, rtol=1e-3),
    )
    return race(f"Distance field, {course.name}", ours, [peer], TARGETS[course.kind], NOTE, units=SOURCES)
