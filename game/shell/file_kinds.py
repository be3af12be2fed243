"""Tells apart the files that players bring, by name or by their first bytes."""

import re
from enum import Enum, auto
from pathlib import Path

from engine.assets.formats import MODEL_SUFFIXES
from engine.core.files import read_bytes, read_lines
from engine.input.script import LARGEST_SCRIPT
from engine.sim.recording import LARGEST_RECORDING

_GZIP_MAGIC = b"\x1f\x8b"
_SCRIPT_LINE = re.compile(r"\s*\d+\s+[a-z]", re.IGNORECASE)


class FileKind(Enum):
    """What a file is meant to be. Whether it is sound is for its reader to say."""

    MODEL = auto()
    RECORDING = auto()
    INPUT_SCRIPT = auto()
    HOUSE_MAP = auto()


def kind_of(path: Path) -> FileKind:
    """Text that is nothing else is taken for a map. Raises `UserError` if it cannot be read."""
    if path.suffix.lower() in MODEL_SUFFIXES:
        return FileKind.MODEL
    if read_bytes(path, LARGEST_RECORDING).startswith(_GZIP_MAGIC):
        return FileKind.RECORDING
    is_script = any(map(_SCRIPT_LINE.match, read_lines(path, LARGEST_SCRIPT)))
    return FileKind.INPUT_SCRIPT if is_script else FileKind.HOUSE_MAP
