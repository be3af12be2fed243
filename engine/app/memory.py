"""Puts memory in order between one game and the next, and between loading and play."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_IS_GLIBC = platform.libc_ver()[0] == "glibc"
_MMAP_THRESHOLD, _TRIM_THRESHOLD = -3, -1  # for `mallopt`
_SMALL, _LARGE = 2**17, 2**25  # bytes


@contextmanager
def loading_memory(after_a_game: bool) -> Iterator[None]:
    """Free what the last game left, and leave no holes in the heap where images were decoded.

    A game's menus and views are in cycles, which the next game would freeze.
    """
    if after_a_game:
        gc.collect()
    if not _IS_GLIBC:
        yield
        return
    libc = ctypes.CDLL(None)
    libc.malloc_trim(0)
    libc.mallopt(_MMAP_THRESHOLD, _SMALL)  # larger blocks go back to the system as they are freed
    try:
        yield
    finally:
        libc.mallopt(_MMAP_THRESHOLD, _LARGE)  # but a frame's arrays should not come from it anew each time
        libc.mallopt(_TRIM_THRESHOLD, _LARGE)
        libc.malloc_trim(0)


@contextmanager
def settled_memory() -> Iterator[None]:
    """Keep the collector off what has been loaded, until the block ends.

    A full collection over all that numba has loaded would take several frames.
    """
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
