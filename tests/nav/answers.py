"""Grids to search, and slow, plain answers about them."""

import itertools
import math

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

SHAPES = [(1, 1), (1, 70), (70, 1), (2, 2), (7, 31), (31, 7), (20, 20), (5, 64), (65, 3), (9, 130)]


def drawn(*rows):
    return np.array([[tile != "#" for tile in row] for row in rows])


def random_grid(seed):
    """A grid of one of the awkward shapes, from empty to nearly closed, and the generator that made it."""
    random = np.random.default_rng(seed)
    return random.random(SHAPES[seed % len(SHAPES)]) >= random.choice([0, 0.05, 0.15, 0.3, 0.45]), random


def random_tile(random, walkable):
    return int(random.integers(walkable.shape[1])), int(random.integers(walkable.shape[0]))


def can_move(walkable, x, y, dx, dy):
    height, width = walkable.shape
    inside = 0 <= x + dx < width and 0 <= y + dy < height
    return inside and all(walkable[y + down, x + right] for down in (0, dy) for right in (0, dx))


def plain_distances(walkable, sources):
    """Textbook Dijkstra over every legal move, from the nearest source."""
    height, width = walkable.shape
    graph = sparse.dok_array((walkable.size, walkable.size))
    for y, x, (dx, dy) in itertools.product(range(height), range(width), [(1, 0), (0, 1), (1, 1), (-1, 1)]):
        if can_move(walkable, x, y, dx, dy):
            graph[y * width + x, (y + dy) * width + x + dx] = math.hypot(dx, dy)
    fields = csgraph.dijkstra(graph.tocsr(), directed=False, indices=[y * width + x for x, y in sources])
    return np.where(walkable, fields.min(axis=0).reshape(height, width), np.inf)


def checked_length(walkable, path, start, goal):
    """The length of a path, which must join its ends by legal moves and turn at every corner."""
    assert (tuple(path[0]), tuple(path[-1])) == (start, goal)
    legs = np.diff(path, axis=0)
    steps, moves = np.abs(legs).max(axis=1), np.sign(legs)
    assert np.array_equal(moves * steps[:, None], legs) and steps.all()
    assert np.diff(moves, axis=0).any(axis=1).all()
    x, y = np.cumsum([start, *np.repeat(moves, steps, axis=0)], axis=0).T
    assert min(x.min(), y.min()) >= 0
    assert walkable[y, x].all() and walkable[y[1:], x[:-1]].all() and walkable[y[:-1], x[1:]].all()
    return np.linalg.norm(legs, axis=1).sum()
