"""`Shelf`: what has changed in a world, by name, in one SQLite file that a kill cannot leave half written."""

import sqlite3
import threading
import zlib
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

from engine.core.errors import UserError

VERSION = 1
LARGEST_ITEM = 16 * 2**20  # bytes, unpacked
_DISK_FAULTS = sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR


class InUseError(UserError):
    """Another game or server has the file open."""


class Items(Protocol):
    """As much of a `Shelf` as a running world needs."""

    def read(self, name: str) -> bytes:
        """An item, from any thread. It is empty if there is none."""

    def put(self, name: str, item: bytes) -> None:
        """Replace an item. An empty one is removed."""

    def commit(self) -> None:
        """All that has been put is of one moment, and may be written."""


class Shelf:
    """Items are read back at once, but reach the disk only with `commit`, all together or not at all.

    So the file always holds the world of one moment: nothing that was being carried is in two sectors, or in none.
    """

    def __init__(self, path: Path | None = None) -> None:
        """With no `path` the file is temporary. One that is damaged, newer or in use raises `UserError`."""
        self.path = path
        self.trouble: str | None = None  # why the last commit failed. The next will try its items again
        self.damaged: list[str] = []  # the names of items that could not be read
        self._unwritten: dict[str, bytes] = {}
        self._for_items, self._for_file = threading.Lock(), threading.Lock()
        self._writer = ThreadPoolExecutor(1, "shelf")
        self._writing: Future[None] | None = None
        self._file = _opened(path)

    def read(self, name: str) -> bytes:
        """An item, from any thread. It is empty if there is none, or if it is damaged."""
        with self._for_items:
            if name in self._unwritten:
                return self._unwritten[name]
        try:
            with self._for_file:
                row = self._file.execute("SELECT data FROM items WHERE name = ?", (name,)).fetchone()
            return _unpacked(row[0]) if row else b""
        except (sqlite3.Error, zlib.error, TypeError):
            self.damaged = sorted({*self.damaged, name})
            return b""

    def put(self, name: str, item: bytes) -> None:
        """Replace an item. An empty one is removed."""
        with self._for_items:
            self._unwritten[name] = item

    def commit(self) -> None:
        """Write all that has been put, in the background. While the disk is busy with the last, it does nothing."""
        if self._writing is None or self._writing.done():
            with self._for_items:
                self._writing = self._writer.submit(self._write, dict(self._unwritten))

    def close(self) -> None:
        """Write all that has been put, wait for that, and let go of the file."""
        self._writer.shutdown()
        self._write(dict(self._unwritten))
        with self._for_file:
            self._file.close()

    def _write(self, items: dict[str, bytes]) -> None:
        packed = [(name, zlib.compress(item)) for name, item in items.items() if item]
        gone = [(name,) for name, item in items.items() if not item]
        try:
            with self._for_file, self._file:
                self._file.executemany("INSERT OR REPLACE INTO items VALUES (?, ?)", packed)
                self._file.executemany("DELETE FROM items WHERE name = ?", gone)
        except sqlite3.Error as fault:
            self.trouble = str(fault)
            return
        self.trouble = None
        with self._for_items:
            self._unwritten = {
                name: new for name, new in self._unwritten.items() if new is not items.get(name)
            }


def refuse_if_in_use(path: Path) -> None:
    """Raise `InUseError` now, and leave any other fault to whoever opens it. No file is made."""
    try:
        if path.exists():
            _opened(path).close()
    except InUseError:
        raise
    except UserError:
        pass


def _unpacked(data: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    item = unpacker.decompress(data, LARGEST_ITEM)
    if not unpacker.eof:
        raise zlib.error("it is cut short, or too large")
    return item


def _opened(path: Path | None) -> sqlite3.Connection:
    file = None
    try:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        file = sqlite3.connect(path or "", timeout=0, check_same_thread=False)
        file.execute("PRAGMA locking_mode = EXCLUSIVE")  # two worlds in one file would hand out the same ids
        file.execute("PRAGMA cache_size = -256")  # kB
        file.execute("BEGIN EXCLUSIVE")
        if (version := file.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            file.close()
            raise UserError(f"is a saved world of version {version}", "Update Afterimage to open it", path)
        if path and path.stat().st_size % file.execute("PRAGMA page_size").fetchone()[0]:
            raise sqlite3.DatabaseError("it is cut short")  # SQLite would read zeros, and find nothing in it
        file.execute("CREATE TABLE IF NOT EXISTS items (name TEXT PRIMARY KEY, data BLOB NOT NULL)")
        file.execute("SELECT name, data FROM items LIMIT 1").fetchall()
        if version < VERSION:  # or else nothing is written, so it opens on a full disk too
            file.execute(f"PRAGMA user_version = {VERSION}")
        file.commit()
    except (OSError, sqlite3.Error) as fault:
        if file:
            file.close()
        if getattr(fault, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise InUseError("is a saved world that is in use", "Close the other game first", path) from None
        is_the_disks = (
            isinstance(fault, OSError) or getattr(fault, "sqlite_errorcode", 0) % 256 in _DISK_FAULTS
        )
        cure = (
            "Check that it can be written to, and that the disk has room" if is_the_disks else "Start afresh"
        )
        cause = getattr(fault, "strerror", fault)
        raise UserError(f"cannot be opened as a saved world ({cause})", cure, path) from None
    return file
