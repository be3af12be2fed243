"""Puts memory in order between one game and the next, and between loading and play."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

_IS_GLIBC = platform.libc_ver()[0] == "glibc"
_MMAP_THRESHOLD, _TRIM_THRESHOLD = -3, -1  # for `mallopt`
# Bytes from which a block goes back to the system as it is freed, and leaves no hole in the heap. In play that must be
# more than a frame's arrays, which would come from the system anew each time, but less than the meshes that stream.
_MAPPED_IN_LOADING, _MAPPED_IN_PLAY = 2**17, 2**20
_SPARE_HEAP = 2**25
_OBJECTS_A_COLLECTION = 50_000  # in loading, which makes a million that last and hardly any garbage


@contextmanager
def loading_memory(after_a_game: bool) -> Iterator[None]:
    """Free what the last game left, and leave no holes in the heap where images were decoded.

    A game's menus and views are in cycles, which the next game would freeze.
    """
    if after_a_game:
        gc.collect()
    with _collecting_seldom(), _leaving_no_holes() if _IS_GLIBC else nullcontext():
        yield


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def _leaving_no_holes() -> Iterator[None]:
    libc = ctypes.CDLL(None)
    libc.malloc_trim(0)
    libc.mallopt(_MMAP_THRESHOLD, _MAPPED_IN_LOADING)
    try:
        yield
    finally:
        libc.mallopt(_MMAP_THRESHOLD, _MAPPED_IN_PLAY)
        libc.mallopt(_TRIM_THRESHOLD, _SPARE_HEAP)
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
