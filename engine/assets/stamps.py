"""Telling, without reading it, whether a file has changed."""

import os
import time

Stamp = tuple[int, int, int, int] | None  # None where there is no such file
Stamps = dict[str, Stamp]  # by absolute path
NEVER_CURRENT = (0, 0, -1, 0)

# A file system's clock moves in steps, and two edits within one step would leave the same stamp.
_FINE_STEP, _COARSE_STEP = 0.02, 2.0


def stamp_of(path: str) -> Stamp:
    """The times of change, size and number of a file or folder."""
    try:
        status = os.stat(path)  # noqa: PTH116, as making a Path takes longer than the call
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino % 2**63


def settled_stamp(path: str) -> Stamp:
    """A stamp that any later edit will change. For a file saved a moment ago, that takes a short wait."""
    if stamp := stamp_of(path):
        latest = max(stamp[:2])
        step = _FINE_STEP if latest % 10**9 else _COARSE_STEP
        if 0 <= (age := (time.time_ns() - latest) / 1e9) < step:
            time.sleep(step - age)
    return stamp
