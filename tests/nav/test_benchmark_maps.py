"""The MovingAI scenarios, which publish each optimal length. AFTERIMAGE_ALL_SCENARIOS=1 runs every one."""

import os

import numpy as np
import pytest

from engine.nav import NavGrid
from tests.nav.answers import checked_length

SAMPLE = 100


@pytest.mark.parametrize("name", ["arena", "8room_000", "maze512-1-0", "random512-10-0"])
def test_paths_and_fields_have_the_published_lengths(outside_data, name):
    file = outside_data / "movingai" / f"{name}.map"
    walkable = np.isin([list(row) for row in file.read_text().splitlines()[4:]], list(".GS"))
    scenarios = np.loadtxt(f"{file}.scen", skiprows=1, usecols=range(4, 9))
    if not os.environ.get("AFTERIMAGE_ALL_SCENARIOS"):
        scenarios = scenarios[:: len(scenarios) // SAMPLE]
    grid = NavGrid(walkable)
    for *ends, length in scenarios:
        start, goal = map(tuple, np.array(ends, int).reshape(2, 2))
        published = pytest.approx(length, rel=5e-6)  # some are given to six figures
        assert checked_length(walkable, grid.path(start, goal), start, goal) == published
        assert grid.distances(start)[goal[::-1]] == published
