"""Tells apart the files that players bring, by name or by what they hold."""

import contextlib
import re
from enum import Enum, auto
from pathlib import Path

from engine.assets.formats import FOREIGN_SUFFIXES, IMAGE_SUFFIXES, MODEL_SUFFIXES
from engine.core.errors import UserError
from engine.core.files import read_lines
from engine.input.limits import LARGEST_SCRIPT
from game.arcade.shelf import only_definition_in
from game.city.plan.areas.files import LEGEND, file_in, folder_of
from game.common.grid_file import MAX_FILE_LINES
from game.doom.choices import HEADER

_GZIP_MAGIC = b"\x1f\x8b"
_SCRIPT_LINE = re.compile(r"\s*\d+\s+[a-z]{2}", re.IGNORECASE)
_NO_TILES = frozenset("ADFHIJKNQSTUVWXYZ")  # a line with two of these letters is words, and no row of a map


class FileKind(Enum):
    """What a file is meant to be. Whether it is sound is for its reader to say."""

    MODEL = auto()
    RECORDING = auto()
    INPUT_SCRIPT = auto()
    HOUSE_MAP = auto()
    CRAWL_MAP = auto()
    DOOM_MAP = auto()
    AREA = auto()
    DEFINITION = auto()
    POOL = auto()
    SETTINGS = auto()


_BY_SUFFIX = {
    ".xml": FileKind.DEFINITION,
    ".pool": FileKind.POOL,
    ".rec": FileKind.RECORDING,
    **dict.fromkeys((*MODEL_SUFFIXES, *FOREIGN_SUFFIXES), FileKind.MODEL),
}
_NOT_OPENED = {
    **dict.fromkeys(IMAGE_SUFFIXES, ("is an image", "Open the model or the game that names it")),
    ".mtl": ("holds a model's materials", "Open the .obj file that names it"),
    **dict.fromkeys((".save", ".sqlite"), ("is a save", "Leave it in the saves folder, and start its game")),
}


def kind_of(path: Path, in_doubt: FileKind = FileKind.HOUSE_MAP) -> FileKind:
    """Text that is nothing else is a map, and `in_doubt` if nothing shows whose. Raises `UserError` if unreadable."""
    if only_definition_in(path) and not file_in(path, LEGEND).exists():
        return FileKind.DEFINITION
    if folder_of(path):
        return FileKind.AREA
    if kind := _BY_SUFFIX.get(suffix := path.suffix.lower()):
        return kind
    if path.is_fifo() or path.is_char_device():  # looking at it would use it up
        raise UserError("is a pipe or a device", "Save what it gives to a file first", path)
    if _is_packed(path):
        return FileKind.RECORDING
    if suffix in _NOT_OPENED:
        raise UserError(*_NOT_OPENED[suffix], path)
    lines = read_lines(path, LARGEST_SCRIPT)[:MAX_FILE_LINES]
    if any('"courier pool"' in line for line in lines):
        return FileKind.POOL
    if suffix == ".json":
        return FileKind.SETTINGS
    events = sum(1 for line in lines if _SCRIPT_LINE.match(line))
    rows = [row for line in lines if (row := line.strip().upper()) and len(_NO_TILES.intersection(row)) < 2]
    if events and events >= sum(not _SCRIPT_LINE.match(row) for row in rows):
        return FileKind.INPUT_SCRIPT
    by_name = FileKind.CRAWL_MAP if suffix == ".dat" else in_doubt
    return _map_kind("".join(rows), any(map(HEADER.match, lines))) or by_name


def _is_packed(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:  # reading it whole will name the fault
        return file.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC
    return False


def _map_kind(tiles: str, has_header: bool) -> FileKind | None:
    """By the weight of the evidence, so that a few stray characters do not change whose map it is."""
    if tiles.count("*") > tiles.count("#") + 1:  # a house has one, for its relic
        return FileKind.CRAWL_MAP
    doom, house = (sum(map(tiles.count, own_signs)) for own_signs in ("GB", "O,RLM_*"))
    if has_header or doom >= max(house, 1):
        return FileKind.DOOM_MAP
    return FileKind.HOUSE_MAP if house else None
