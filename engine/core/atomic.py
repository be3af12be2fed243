"""Writing a file so that a reader, a kill or a power cut finds the old one or the new, never part of either."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_DRAFT = re.compile(r"\.afterimage-(?P<process>[0-9]{1,9})-[0-9a-f]{16}\.part")


def write_atomically(path: Path, contents: bytes) -> None:
    """Replace the file in one step, as `replacing` does."""
    with replacing(path) as file:
        file.write(contents)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path`, and reaches the disk, only if the block ends well.

    Its folder is made. A link is followed, permissions are kept, and a read-only file is refused. A device or
    a pipe cannot be replaced, so it is written to. An `OSError` names `path`, and not the draft.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".afterimage-{os.getpid()}-{os.urandom(8).hex()}.part")
    try:
        with path.open("wb") if path.exists() and not path.is_file() else _drafted(draft, target) as file:
            yield file
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


@contextmanager
def _drafted(draft: Path, target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    target.parent.mkdir(parents=True, exist_ok=True)
    _sweep_drafts(target.parent)
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there is no old file, or this disk has no permissions
            shutil.copymode(target, draft)
        draft.replace(target)
        _sync_folder(target.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def _sweep_drafts(folder: Path) -> None:
    """Remove what killed writers have left."""
    for draft in folder.glob(".afterimage-*.part"):
        if named := _DRAFT.fullmatch(draft.name):
            import psutil

            if not psutil.pid_exists(int(named["process"])):
                with suppress(OSError):
                    draft.unlink()


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
