"""Models kept on disk as plain arrays, so that a file is parsed only once."""

import contextlib
import functools
import hashlib
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from engine.assets.model import Model
from engine.core.atomic import write_atomically
from engine.core.files import cache_path
from engine.core.kernels import source_stamp

_CHECKSUM_BYTES = 4


class CachedModel:
    """The cache's entry for one file. It holds only while that file and the loader are both unchanged."""

    def __init__(self, path: Path, contents: bytes) -> None:
        self._file = cache_path("models", hashlib.sha256(bytes(path.absolute())).hexdigest()[:32])
        stamp = hashlib.sha256(source_stamp(Path(__file__).with_name("collada") / "reader.py").encode())
        stamp.update(contents)
        self._stamp = stamp.digest()

    def _header(self, body: bytes | memoryview) -> bytes:
        return self._stamp + zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)

    def read(self) -> Model | None:
        """The stored model, or None if it is absent, stale or damaged."""
        try:
            stored = memoryview(self._file.read_bytes())
        except OSError:
            return None
        split = len(self._stamp) + _CHECKSUM_BYTES
        return _decoder().decode(stored[split:]) if stored[:split] == self._header(stored[split:]) else None

    def write(self, model: Model) -> Model:
        """Store the model if the disk allows, and return it just as `read` would."""
        body = msgspec.msgpack.encode(model, enc_hook=_encode)
        with contextlib.suppress(OSError):
            write_atomically(self._file, self._header(body) + body)
        return _decoder().decode(body)


@functools.cache
def _decoder() -> msgspec.msgpack.Decoder[Model]:
    return msgspec.msgpack.Decoder(Model, dec_hook=_decode)


def _encode(value: Any) -> Any:
    if isinstance(value, Path):
        return str(value)
    array = np.asarray(value)
    return (array.dtype.str, array.shape, array.tobytes()) if array.ndim else array.item()


def _decode(kind: Any, stored: Any) -> Any:
    if kind is Path:
        return Path(stored)
    dtype, shape, data = stored
    return np.frombuffer(bytearray(data), dtype).reshape(shape)
