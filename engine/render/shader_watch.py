"""Notices that a shader has been saved, by looking at a few files on each frame. It makes no GL call."""

import math
import os
from pathlib import Path

ROUND_SECONDS = 0.4  # to look at every file once
SETTLE_SECONDS = 0.1  # an editor may empty a file, or rename it away, before it writes the new text
_SUFFIXES = (".vert", ".geom", ".frag", ".glsl")

_Stamp = tuple[int, int, int] | None


class ShaderWatch:
    """Watches the shaders under a folder. It watches the folders too, whose stamps change as files come and go."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._settling: dict[str, _Stamp] | None = None
        self._wait = self._turn = 0.0
        self._accept(self._survey())

    def has_changed(self, seconds: float) -> bool:
        """Call it on each frame, with the time since the last. True once for each save, when that is complete."""
        if self._settling is None:
            if self._sees_a_change(seconds):
                self._settling, self._wait = self._survey(), SETTLE_SECONDS
            return False
        self._wait -= seconds
        if self._wait > 0:
            return False
        if (stamps := self._survey()) != self._settling:
            self._settling, self._wait = stamps, SETTLE_SECONDS
            return False
        changes, self._settling = stamps.items() ^ set(self._stamps), None
        self._accept(stamps)
        return any(path.endswith(_SUFFIXES) for path, _ in changes)

    def _sees_a_change(self, seconds: float) -> bool:
        count, first = len(self._stamps), math.floor(self._turn)
        self._turn += count * min(seconds / ROUND_SECONDS, 1)
        due = (self._stamps[turn % count] for turn in range(first, math.floor(self._turn)))
        return any(_stamp(path) != stamp for path, stamp in due)

    def _accept(self, stamps: dict[str, _Stamp]) -> None:
        self._stamps = list(stamps.items())

    def _survey(self) -> dict[str, _Stamp]:
        paths = [str(self._folder)]
        for folder, folders, files in os.walk(self._folder):
            names = [*folders, *(name for name in files if name.endswith(_SUFFIXES))]
            paths += [f"{folder}{os.sep}{name}" for name in names]
        return {path: _stamp(path) for path in paths}


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116 (a `Path` would treble the cost)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
