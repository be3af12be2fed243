"""Models kept on disk as plain arrays, so that a file is parsed only once.

An entry is a checksum, the length of its index, the index in MessagePack, and then the arrays' bytes. Reading
a small one takes so few microseconds that making a `Path` would show, so paths here are strings.
"""
# ruff: noqa: PTH109, PTH117, PTH123

import contextlib
import hashlib
import os
import struct
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from engine.assets.cache_room import trim_at_exit
from engine.assets.model import Model
from engine.assets.stamps import Stamp, Stamps, stamp_of
from engine.core.arrays import Array, Bytes
from engine.core.files import cache_path

FOLDER = str(cache_path("models"))
# Each checksum starts from this, so that an entry made by another loader reads as damaged.
LOADER = zlib.crc32(
    repr([stamp_of(str(source)) for source in sorted(Path(__file__).parent.rglob("*.py"))]).encode()
)
_HEADER = struct.Struct("<II")
_CHECKED_FROM = 4
_ALIGNMENT = 16
_NAMES = "utf-8", "surrogatepass"  # a model may name files that could not exist here


def cached_model(path: str | os.PathLike[str]) -> Model | None:
    """The stored model, or None if there is none, or it is damaged, or any file that it came from has changed."""
    try:
        with open(_entry_for(path), "rb", buffering=0) as file:
            entry = np.empty(os.fstat(file.fileno()).st_size, np.uint8)
            file.readinto(entry.data)
        checksum, index_size = _HEADER.unpack_from(entry.data)
    except (OSError, ValueError, struct.error):
        return None
    if zlib.crc32(entry.data[_CHECKED_FROM:], LOADER) != checksum:
        return None
    stamps, model = _decode(entry, index_size)
    return model if all(stamp_of(name.decode(*_NAMES)) == stamp for name, stamp in stamps) else None


def keep_model(path: str | os.PathLike[str], model: Model, stamps: Stamps) -> Model:
    """Store the model if the disk allows, and return it just as `cached_model` would."""
    arrays: dict[int, Array] = {}  # by their offsets
    size = 0

    def encode(value: Any) -> Any:
        nonlocal size
        if isinstance(value, Path):
            return bytes(value)
        if not (array := np.asarray(value)).ndim:
            return array.item()
        offset, size = size, _aligned(size + array.nbytes)
        arrays[offset] = array
        return array.shape, array.dtype.str, offset

    named = [(name.encode(*_NAMES), stamp) for name, stamp in stamps.items()]
    index = msgspec.msgpack.encode((named, model), enc_hook=encode)
    start = _aligned(_HEADER.size + len(index))
    entry = np.zeros(start + size, np.uint8)
    struct.pack_into(f"{_HEADER.format}{len(index)}s", entry.data, 0, 0, len(index), index)
    for offset, array in arrays.items():
        np.ndarray(array.shape, array.dtype, entry, start + offset)[:] = array
    _HEADER.pack_into(entry.data, 0, zlib.crc32(entry.data[_CHECKED_FROM:], LOADER), len(index))
    # Its checksum shows up an entry that is half written, so it need not be flushed and renamed as a save is.
    with contextlib.suppress(OSError):
        Path(FOLDER).mkdir(parents=True, exist_ok=True)
        trim_at_exit(FOLDER)
        with open(_entry_for(path), "wb") as file:
            file.write(entry.data)
    return _decode(entry, len(index))[1]


def _entry_for(path: str | os.PathLike[str]) -> str:
    name = os.fspath(path)
    whole = name if os.path.isabs(name) else f"{os.getcwd()}{os.sep}{name}"
    return f"{FOLDER}{os.sep}{hashlib.blake2b(os.fsencode(whole), digest_size=16).hexdigest()}"


def _aligned(offset: int) -> int:
    return -(-offset // _ALIGNMENT) * _ALIGNMENT


_Index = tuple[list[tuple[bytes, Stamp]], Model]


def _decode(entry: Bytes, index_size: int) -> _Index:
    start = _aligned(_HEADER.size + index_size)

    def decode(kind: Any, stored: Any) -> Any:
        if kind is Path:
            return Path(os.fsdecode(stored))
        shape, dtype, offset = stored
        return np.ndarray(shape, dtype, entry, start + offset)

    index = entry.data[_HEADER.size : _HEADER.size + index_size]
    return msgspec.msgpack.decode(index, type=_Index, dec_hook=decode)
