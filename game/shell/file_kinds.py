"""Tells apart the files that players bring, by name or by what they hold."""

import re
from enum import Enum, auto
from pathlib import Path

from engine.assets.formats import MODEL_SUFFIXES
from engine.core.files import read_bytes, read_lines
from engine.input.script import LARGEST_SCRIPT
from engine.sim.recording import LARGEST_RECORDING
from game.doom.choices import HEADER

_GZIP_MAGIC = b"\x1f\x8b"
_SCRIPT_LINE = re.compile(r"\s*\d+\s+[a-z]{2}", re.IGNORECASE)


class FileKind(Enum):
    """What a file is meant to be. Whether it is sound is for its reader to say."""

    MODEL = auto()
    RECORDING = auto()
    INPUT_SCRIPT = auto()
    HOUSE_MAP = auto()
    CRAWL_MAP = auto()
    DOOM_MAP = auto()


def kind_of(path: Path, in_doubt: FileKind = FileKind.HOUSE_MAP) -> FileKind:
    """Text that is nothing else is a map, and `in_doubt` if nothing shows whose. Raises `UserError` if unreadable."""
    if path.suffix.lower() in MODEL_SUFFIXES:
        return FileKind.MODEL
    if read_bytes(path, LARGEST_RECORDING).startswith(_GZIP_MAGIC):
        return FileKind.RECORDING
    lines = read_lines(path, LARGEST_SCRIPT)
    if any(map(_SCRIPT_LINE.match, lines)):
        return FileKind.INPUT_SCRIPT
    return _map_kind(lines) or (FileKind.CRAWL_MAP if path.suffix.lower() == ".dat" else in_doubt)


def _map_kind(lines: list[str]) -> FileKind | None:
    """By the weight of the evidence, so that a few stray characters do not change whose map it is."""
    text = "".join(lines)
    if text.count("*") > text.count("#") + 1:  # a house has one, for its relic
        return FileKind.CRAWL_MAP
    if any(map(HEADER.match, lines)):
        return FileKind.DOOM_MAP
    rows = "".join(
        line for line in lines if not re.search(r"[a-z]{3} [a-z]{2}", line)
    ).upper()  # less any prose
    doom, house = (sum(map(rows.count, own_signs)) for own_signs in ("GB", "O,RLM_*"))
    if doom != house:
        return FileKind.DOOM_MAP if doom > house else FileKind.HOUSE_MAP
    return FileKind.DOOM_MAP if doom else None
