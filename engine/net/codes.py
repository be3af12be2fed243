"""`JoinCode`: where a server is, how to know it, and the secret that it asks for, as one word to paste."""

import base64
import ipaddress
import itertools
import re
import struct
import unicodedata
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.errors import UserError

Address = tuple[str, int]  # a host's number or name, and a UDP port

FORM = 1  # the first byte of every code
PIN_BYTES, SECRET_BYTES, LONGEST_HOST = 16, 10, 253
_HEAD, _CHECK = struct.Struct(f"<BH{PIN_BYTES}s{SECRET_BYTES}s?"), struct.Struct("<I")
_BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: I, L and O are read as 1, 1 and 0
_WRITTEN, _READ = str.maketrans(_BASE32, _DIGITS, "="), str.maketrans(f"{_DIGITS}ILOU", f"{_BASE32}BBA!")
_HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}", re.IGNORECASE | re.ASCII)
_BEGINNING = re.compile("[0O]([4-7]|$)")  # of a word, if a code of this form begins there
_LONGEST_PASTE, _SHORTEST_CODE, _LONGEST_CODE = 4000, 56, 460  # characters
_MOST_TRIES = 5000


class JoinCode(NamedTuple):
    """`str` writes it."""

    address: Address
    pin: bytes  # the start of the SHA-256 of the server's public key
    secret: bytes

    def __str__(self) -> str:
        host, port = self.address
        is_name = not is_host_number(host)
        packed = host.encode() if is_name else ipaddress.ip_address(host).packed
        data = _HEAD.pack(FORM, port, self.pin, self.secret, is_name) + packed
        return base64.b32encode(data + _CHECK.pack(zlib.crc32(data))).decode().translate(_WRITTEN)


def read_code(pasted: str) -> JoinCode:
    """Spaces, line ends, dashes, quotes and case do not matter, nor do words around it. Raises `UserError`.

    Of several codes, as in a copied conversation, the last counts.
    """
    text = (
        unicodedata.normalize("NFKC", pasted[-_LONGEST_PASTE:])
        .upper()
        .replace("\N{MULTIPLICATION SIGN}", "X")
    )
    for digits in itertools.islice(_spellings(re.findall("[0-9A-Z]+", text)), _MOST_TRIES):
        if (data := _checked(digits)) is not None:
            return _unpacked(data)
    raise UserError("That join code is mistyped or cut short", "Copy the whole of it, and paste it again")


def is_host_number(host: str) -> bool:
    """Whether it is an IPv4 or IPv6 address."""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return "%" not in host


def is_host(host: str) -> bool:
    """Whether it is that, or a name that could be looked up."""
    return is_host_number(host) or (len(host) <= LONGEST_HOST and bool(_HOST_NAME.fullmatch(host)))


def written(address: Address) -> str:
    """As `HOST:PORT`."""
    host, port = address
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _spellings(words: list[str]) -> Iterator[str]:
    """Each run of words that could be a code, the last first."""
    for first in reversed(range(len(words))):
        most = (
            _LONGEST_CODE if _BEGINNING.match(words[first]) else 1
        )  # one word may be a code of a later form
        for digits in itertools.accumulate(words[first : first + most]):
            if len(digits) > _LONGEST_CODE:
                break
            if len(digits) >= _SHORTEST_CODE:
                yield digits


def _checked(digits: str) -> bytes | None:
    try:
        data = base64.b32decode(digits.translate(_READ) + "=" * (-len(digits) % 8))
    except ValueError:
        return None
    body, check = data[: -_CHECK.size], data[-_CHECK.size :]
    is_exact = base64.b32encode(data).decode().rstrip("=") == digits.translate(_READ)  # in its spare bits too
    return body if body and is_exact and check == _CHECK.pack(zlib.crc32(body)) else None


def _unpacked(data: bytes) -> JoinCode:
    if data[0] == FORM and len(data) > _HEAD.size:
        (_, port, pin, secret, is_name), packed = _HEAD.unpack_from(data), data[_HEAD.size :]
        is_number = not is_name and len(packed) in (4, 16)
        host = str(ipaddress.ip_address(packed)) if is_number else packed.decode("latin-1")
        if port and is_host(host):
            return JoinCode((host, port), pin, secret)
    raise UserError("That join code is from another version of the game", "Use the same version as the host")
