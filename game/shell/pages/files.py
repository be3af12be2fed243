"""A page on which any device can walk through folders and choose a file, and the button that opens it on maps."""

import functools
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from engine.ui.menus import Button, Layout, Menu, Page, Paragraph, Widget
from engine.ui.phrasebook import Phrasebook
from game.shell.file_kinds import FileKind

if TYPE_CHECKING:
    from game.shell.launcher import Launcher

say = Phrasebook(__file__)

MAP_SUFFIXES = ("", ".txt", ".dat", ".map")
ROWS_A_PAGE = 100
_LONGEST_PATH = 120  # characters, of which the last are shown


def open_map_button(launcher: "Launcher", kind: FileKind) -> Widget:
    """For a game's first page. A map opens in the game that it is for, or in that of `kind` if it would suit two."""
    chooser = FileChooser(launcher.menu, functools.partial(launcher.open_file, in_doubt=kind))
    return Button(say("open"), chooser.open, help=say("open_help"))


class FileChooser:
    """It opens where the player last was, and at first in the current folder."""

    _last_folder = Path()

    def __init__(
        self, menu: Menu, choose: Callable[[Path], None], suffixes: tuple[str, ...] = MAP_SUFFIXES
    ) -> None:
        self._menu, self._choose, self._suffixes = menu, choose, suffixes

    def open(self, folder: Path | None = None) -> None:
        """Open its page over the menu's, in a `folder` if one is given."""
        self._push(folder or FileChooser._last_folder.resolve())

    def _push(self, folder: Path, skipped: int = 0, came_from: Path | None = None) -> None:
        FileChooser._last_folder = folder
        self._menu.push(
            functools.partial(self._page, folder, _listing(folder, self._suffixes), skipped, came_from)
        )

    def _page(
        self, folder: Path, listing: list[tuple[Path, bool]] | None, skipped: int, came_from: Path | None
    ) -> Page:
        def way_to(label: str, place: Path, note: str = "", skipping: int = 0) -> Widget:
            go = functools.partial(self._push, place, skipping, folder)
            return Button(
                label,
                go,
                note=note,
                closes=True,
                first=place == came_from and place.parent == folder != place,
            )

        if folder.parent != folder:
            widgets = [way_to(say("up"), folder.parent)]
        else:  # on Windows, each drive is a root of its own
            roots = {Path(Path(disk.mountpoint).anchor) for disk in psutil.disk_partitions()} - {folder}
            widgets = [way_to(str(root), root) for root in sorted(roots)]
        widgets += [way_to(say("home"), Path.home())] * (folder != Path.home())
        rest = (listing or [])[skipped:]
        rows = [
            way_to(_printable(path.name), path, say("folder"))
            if is_folder
            else Button(_printable(path.name), functools.partial(self._choose, path))
            for path, is_folder in rest[:ROWS_A_PAGE]
        ]
        if rows and not any(row.first for row in rows):
            rows[0].first = True
        if rest[ROWS_A_PAGE:]:
            rows.append(way_to(say("more", count=len(rest) - ROWS_A_PAGE), folder, "", skipped + ROWS_A_PAGE))
        none = say("empty", suffixes=", ".join(filter(None, self._suffixes)))
        widgets += rows or [Paragraph(say("unreadable") if listing is None else none, quiet=True)]
        where = _printable(str(folder))
        where = where if len(where) <= _LONGEST_PATH else f"…{where[-_LONGEST_PATH:]}"
        title = say("title") if self._suffixes == MAP_SUFFIXES else say("any_title")
        return Page(title, widgets, Layout.PANEL, subtitle=say("where", path=where))


def _listing(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[Path, bool]] | None:
    """Those files and then the folders, each with whether it is one. None if it cannot be read."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return None
    paths.sort(key=lambda path: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), path.name.casefold()))
    # Unlike `Path`'s, these tests pass over what may not be looked at.
    maps = [path for path in paths if path.suffix.lower() in suffixes and os.path.isfile(path)]  # noqa: PTH113
    folders = [path for path in paths if os.path.isdir(path)]  # noqa: PTH112
    return [(path, False) for path in maps] + [(path, True) for path in folders]


def _printable(name: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in name)
