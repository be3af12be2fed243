"""Keeps a cache folder within bounds, by removing what has gone unused for longest."""

import atexit
import contextlib
import functools
import os

MOST_BYTES, MOST_FILES = 128 * 2**20, 2000


@functools.cache
def trim_at_exit(folder: str) -> None:
    """Call it on adding a file. Only at the end is it certain that no model in use needs what is removed."""
    atexit.register(trim, folder)


def trim(folder: str) -> None:
    """The latest file stays whatever its size, so that the largest model need not be parsed on every run."""
    with contextlib.suppress(OSError):  # there is no folder, or another process is trimming it
        files = [(entry.stat(), entry.path) for entry in list(os.scandir(folder))]
        files.sort(key=lambda file: max(file[0].st_atime_ns, file[0].st_mtime_ns), reverse=True)
        room = MOST_BYTES
        for newer, (status, path) in enumerate(files):
            if newer and (status.st_size > room or newer >= MOST_FILES):
                os.unlink(path)  # noqa: PTH108
            elif newer:
                room -= status.st_size
