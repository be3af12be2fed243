"""A model among ordinary files. It may name an image anywhere, but any other file only within its own folder."""
# os.path answers False, where pathlib raises, for a name that no file could have.
# ruff: noqa: PTH113, PTH118, PTH208

import contextlib
import os
from pathlib import Path

from engine.assets import limits
from engine.assets.formats import IMAGE_SUFFIXES
from engine.assets.stamps import settled_stamp
from engine.assets.surroundings import Surroundings, folded
from engine.core.files import read_bytes


class Folder(Surroundings):
    """Stamps each file and folder that it looks at, there or not, since any may change what is found."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._listings: dict[str, dict[str, str]] = {}
        self.stamps[str(path.absolute())] = settled_stamp(str(path))
        self.name, self.contents = path.name, read_bytes(path, limits.FILE_BYTES)
        self._root = path.absolute().parent.resolve()

    def _watched(self, name: str) -> str:
        path = os.path.normpath(os.path.join(self._root, name))
        if path not in self.stamps:
            self.stamps[path] = settled_stamp(path)
        return path

    def _listing(self, folder: str) -> dict[str, str]:
        if folder not in self._listings:
            self._listings[folder] = {}
            with contextlib.suppress(OSError):
                names = sorted(os.listdir(self._watched(folder)))
                self._listings[folder] = {folded(name): name for name in names}
        return self._listings[folder]

    def _is_own_file(self, name: str) -> bool:
        path = self._watched(name)
        return os.path.isfile(path) and Path(path).resolve().is_relative_to(self._root)

    def _is_image(self, name: str) -> bool:
        path = self._watched(name)
        is_named_so = os.path.isfile(path) and os.path.realpath(path).lower().endswith(IMAGE_SUFFIXES)
        return is_named_so or self._is_own_file(name)

    def _read(self, name: str) -> bytes:
        return read_bytes(Path(self._watched(name)), limits.FILE_BYTES)

    def _image_file(self, name: str) -> Path:
        return Path(self._watched(name))
