"""Puts memory in order between loading and play."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def settled_memory() -> Iterator[None]:
    """Hand back what loading has freed, and keep the collector off what it has not, until the block ends.

    A full collection over all that numba has loaded would take several frames.
    """
    if platform.libc_ver()[0] == "glibc":  # it keeps what the decoding threads freed: about 40 MB
        ctypes.CDLL(None).malloc_trim(0)
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
