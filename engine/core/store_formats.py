"""The two ways in which a `Store` turns a struct into bytes. Each carries a version."""

import json
import struct
import zlib
from typing import Protocol, TypeVar

import msgspec

from engine.core.files import CTRL_Z

Value = TypeVar("Value", bound=msgspec.Struct)


class LaterVersionError(Exception):
    """The bytes are sound, but a later release wrote them."""


class Format(Protocol):
    """A later release must open every earlier version: it adds fields with defaults, and renames none."""

    limit: int  # bytes

    def encode(self, value: msgspec.Struct, version: int) -> bytes:
        """The contents of a file."""

    def decode(self, contents: bytes, kind: type[Value], version: int) -> Value:
        """The value, from `version` or an earlier one. Raises `LaterVersionError`, or `ValueError` if damaged."""


class _Versioned(msgspec.Struct):
    version: int = 1


class _Editable:
    """One JSON object of the struct's fields and `version`, in whichever encoding an editor saved it.

    Keys and strings are read in lower case, so it suits only values whose case means nothing.
    """

    limit = 2**20

    def encode(self, value: msgspec.Struct, version: int) -> bytes:
        fields = {"version": version, **msgspec.to_builtins(value)}
        return msgspec.json.format(msgspec.json.encode(fields)) + b"\n"

    def decode(self, contents: bytes, kind: type[Value], version: int) -> Value:
        # The standard parser knows byte-order marks and UTF-16, and names the line of a fault.
        written = json.loads(contents.removesuffix(CTRL_Z.encode()), parse_constant=str)
        fields = msgspec.convert(_in_lower_case(written), dict[str, object])
        if msgspec.convert(fields, _Versioned, strict=False).version > version:
            raise LaterVersionError
        fields.pop("version", None)
        return msgspec.json.decode(json.dumps(fields), type=kind, strict=False)  # refuses half a character


def _in_lower_case(value: object) -> object:
    match value:
        case str():
            return value.lower()
        case list():
            return [_in_lower_case(each) for each in value]
        case dict():
            return {key.lower(): _in_lower_case(each) for key, each in value.items()}
    return value


class _Checked:
    """A label, a CRC-32 of all that follows it, the version, and the struct as MessagePack."""

    limit = 64 * 2**20
    _LABEL = b"afterimage save\n"
    _NUMBER = struct.Struct("<I")

    def encode(self, value: msgspec.Struct, version: int) -> bytes:
        return self._sealed(self._NUMBER.pack(version) + msgspec.msgpack.encode(value))

    def decode(self, contents: bytes, kind: type[Value], version: int) -> Value:
        body = contents[len(self._LABEL) + self._NUMBER.size :]
        if len(body) < self._NUMBER.size or contents != self._sealed(body):
            raise ValueError("its checksum does not match")
        if self._NUMBER.unpack_from(body)[0] > version:
            raise LaterVersionError
        return msgspec.msgpack.decode(body[self._NUMBER.size :], type=kind)

    def _sealed(self, body: bytes) -> bytes:
        return self._LABEL + self._NUMBER.pack(zlib.crc32(body)) + body


EDITABLE: Format = _Editable()
"""JSON that people may edit, of at most 1 MiB."""

CHECKED: Format = _Checked()
"""Binary with a checksum, of at most 64 MiB."""
