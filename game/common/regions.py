"""Finds which tiles can be reached from which, in whole-array steps: a million take a tenth of a second."""

import numpy as np

from engine.core.arrays import Bools, Ints

NO_REGION = 0


def label_regions(is_open: Bools) -> Ints:
    """A number for each tile `[y, x]`, which is the same where steps north, south, east and west join them.

    Closed tiles are `NO_REGION`, and the first column must be closed.
    """
    begins = is_open & ~np.roll(is_open, 1, axis=1)
    runs = np.cumsum(begins, dtype=np.int32).reshape(is_open.shape) * is_open  # each stretch of a row
    joins = is_open[:-1] & is_open[1:] & (begins[:-1] | begins[1:])
    upper, lower = runs[:-1][joins], runs[1:][joins]
    roots = np.arange(runs.max() + 1, dtype=np.int32)
    while len(upper):
        # Hang each tree under the least that it touches, and then flatten them all.
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(roots, nearer := roots[roots]):
            roots = nearer
        upper, lower = roots[upper], roots[lower]
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    return roots[runs]
