"""Every kind of interpolation between two keys, as a cubic Bézier curve through time and value."""

import numpy as np

from engine.core.arrays import Array, Floats

STRAIGHT = ("LINEAR", "STEP")
CURVED = ("BEZIER", "HERMITE", "CARDINAL", "BSPLINE")


def control_points(
    times: Floats, values: Floats, kinds: Array, tangents: tuple[Floats, Floats] | None
) -> Floats:
    """`[4, segments, columns, time or value]`, for keys `values` `[k, columns]` whose segments are of `kinds`.

    The in and out `tangents`, `[k, columns, 2 or 1]`, give a time and a value or, in older files, a value alone.
    """
    keys = np.stack(np.broadcast_arrays(times[:, None], values), axis=-1)
    first, last = keys[:-1], keys[1:]
    points = np.stack((first, (2 * first + last) / 3, (first + 2 * last) / 3, last))
    # Past each end, the keys are taken to carry straight on.
    padded = np.concatenate(([2 * values[0] - values[1]], values, [2 * values[-1] - values[-2]]))
    is_spline, is_cardinal = kinds == "BSPLINE", kinds == "CARDINAL"
    smoothed = (padded[:-2] + 4 * values + padded[2:]) / 6
    points[0, is_spline, :, 1], points[3, is_spline, :, 1] = smoothed[:-1][is_spline], smoothed[1:][is_spline]
    if tangents is None:  # a cardinal spline with no tension: Catmull and Rom's
        slopes: Floats = (padded[2:] - padded[:-2])[..., None] / 2
        entering, leaving, is_bezier, is_hermite = (
            slopes[1:],
            slopes[:-1],
            np.zeros_like(is_spline),
            is_cardinal,
        )
    else:
        entering, leaving = tangents[0][1:], tangents[1][:-1]
        is_bezier, is_hermite = kinds == "BEZIER", is_cardinal | (kinds == "HERMITE")
    given = slice(2 - leaving.shape[-1], 2)
    points[1, is_bezier, :, given], points[2, is_bezier, :, given] = leaving[is_bezier], entering[is_bezier]
    points[1, is_hermite, :, given] = (first[..., given] + leaving / 3)[is_hermite]
    points[2, is_hermite, :, given] = (last[..., given] - entering / 3)[is_hermite]
    return points


def bezier_at(points: Floats, times: Floats) -> Floats:
    """The values of cubics `[4, ..., time or value]` at `times`, found by halving their parameter's range."""

    def along(axis: int, share: Floats) -> Floats:
        first, second, third, last = points[..., axis]
        rest = 1 - share
        return rest * rest * (rest * first + 3 * share * second) + share * share * (
            3 * rest * third + share * last
        )

    share = np.full(points.shape[1:-1], 0.5)
    for halving in range(2, 26):
        share += np.where(along(0, share) < times, 0.5**halving, -(0.5**halving))
    return along(1, share)
