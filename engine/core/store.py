"""A file of settings or progress that outlasts kills, full disks, careless edits and other releases."""

import errno
import itertools
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import StrEnum, auto
from pathlib import Path
from typing import Generic, NamedTuple

import msgspec

from engine.core.atomic import write_atomically
from engine.core.store_formats import Format, LaterVersionError, Value

# One thread keeps every store's work in order. Python waits for its queue before it exits.
_clerk = ThreadPoolExecutor(1, "store")


def finish_saving() -> None:
    """Wait until every store's saves are on the disk, or have failed."""
    _clerk.submit(lambda: None).result()


class Trouble(StrEnum):
    """What a player should be told of a file."""

    SET_ASIDE = auto()  # it was damaged, and there was no good copy
    RECOVERED = auto()  # it was damaged and set aside, and the last good copy is in use
    LATER_VERSION = auto()  # it is left alone, so nothing is saved
    UNREADABLE = auto()  # likewise
    NOT_SAVED = auto()  # the disk is full, the folder is read-only, or the value is over the limit


class Notice(NamedTuple):
    """Trouble with a file."""

    kind: Trouble
    path: Path  # where the file is now
    cause: str = ""  # in English, for a terminal


class Store(Generic[Value]):
    """One struct in one file, with a spare copy beside it. No fault of the file or the disk is raised."""

    def __init__(self, path: Path, kind: type[Value], form: Format, version: int = 1) -> None:
        """`form` is `EDITABLE` or `CHECKED`, from `engine.core.store_formats`. Nothing is read yet."""
        self.path, self._spare = path, path.with_name(f"{path.name}.spare")
        self._kind, self._form, self._version = kind, form, version
        self._notices: deque[Notice] = deque()
        self._saving: Future[None] | None = None
        self._hands_off = False  # the file holds something that we have not seen, and must not replace
        self._failing = False  # the last save failed, and that has been said

    def load(self) -> Value | None:
        """What was last saved, or None if there is nothing that can be used."""
        return _clerk.submit(self._guarded, self._sound_value).result()

    def save(self, value: Value) -> None:
        """Encode `value` now, and write it on another thread, in place of any save that is still waiting."""
        contents = self._form.encode(value, self._version)
        if self._saving:
            self._saving.cancel()
        self._saving = _clerk.submit(self._write, contents)

    def flush(self) -> None:
        """Wait until the last save is on the disk, or has failed."""
        if self._saving:
            self._saving.result()

    def set_aside(self, cause: str = "") -> Value | None:
        """Treat the file as damaged, since what it holds proved unusable. Gives the spare, if that differs."""
        return _clerk.submit(self._guarded, lambda: self._recover(self._read(self.path), cause)).result()

    def take_notices(self) -> list[Notice]:
        """Those since the last call. It is cheap enough for every frame."""
        return [self._notices.popleft() for _ in range(len(self._notices))]

    def _guarded(self, reading: Callable[[], Value | None]) -> Value | None:
        try:
            return reading()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except LaterVersionError:
            self._notices.append(Notice(Trouble.LATER_VERSION, self.path))
        except OSError as error:
            self._notices.append(Notice(Trouble.UNREADABLE, self.path, error.strerror or ""))
        self._hands_off = True
        return None

    def _sound_value(self) -> Value | None:
        contents = self._read(self.path)
        try:
            return self._decode(contents)
        except ValueError as fault:
            return self._recover(contents, str(fault))

    def _read(self, path: Path) -> bytes:
        with path.open("rb") as file:
            return self._within_limit(file.read(min(os.fstat(file.fileno()).st_size, self._form.limit) + 1))

    def _within_limit(self, contents: bytes) -> bytes:
        if len(contents) > self._form.limit:
            raise OSError(errno.EFBIG, f"Larger than the limit of {self._form.limit:,} bytes")
        return contents

    def _decode(self, contents: bytes) -> Value:
        try:
            return self._form.decode(contents, self._kind, self._version)
        except (msgspec.DecodeError, RecursionError) as fault:
            raise ValueError(str(fault)) from None

    def _recover(self, damaged: bytes, cause: str) -> Value | None:
        """The damaged file is copied, not moved, so that a kill half-way leaves it to be found again."""
        try:
            spare = self._read(self._spare)
            value = None if spare == damaged else self._decode(spare)
        except (OSError, ValueError, LaterVersionError):
            value = None
        try:
            aside = self._copy_aside(damaged)
            if value is None:
                self.path.unlink(missing_ok=True)
            else:
                write_atomically(self.path, spare)
        except OSError as error:
            self._hands_off = True
            self._notices.append(Notice(Trouble.UNREADABLE, self.path, f"{cause}; {error.strerror}"))
        else:
            self._notices.append(
                Notice(Trouble.SET_ASIDE if value is None else Trouble.RECOVERED, aside, cause)
            )
        return value

    def _copy_aside(self, contents: bytes) -> Path:
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in itertools.count(1))
        while True:
            try:
                (aside := next(names)).touch(exist_ok=False)  # claims the name against another process
            except FileExistsError:
                continue
            try:
                write_atomically(aside, contents)
            except OSError:
                aside.unlink()
                raise
            return aside

    def _write(self, contents: bytes) -> None:
        if not self._hands_off:
            self._guarded(self._sound_value)  # it may have been edited, or another release may be running
        if self._hands_off:
            return
        try:
            write_atomically(self.path, self._within_limit(contents))
            write_atomically(self._spare, contents)
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._notices.append(Notice(Trouble.NOT_SAVED, self.path, error.strerror or ""))
            self._failing = True
