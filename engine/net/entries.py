"""The bytes of a snapshot.

A datagram is a `HEAD`, the player's own state, and then for each table a `SECTION` and its entries. An entry is a
seat, a tag, a mask of fields and the code of each, all as varints. With the id in its mask it is whole, and fields
that it leaves out are 0. Otherwise it holds what has changed, for the entity whose id ends in the tag.
"""

import struct

from engine.core.arrays import Bytes
from engine.core.kernels import kernel

HEAD = struct.Struct("<IIIB")  # its number, the tick, the last command obeyed, and the own state's length
SECTION = struct.Struct("<BH")  # the table, and the number of entries
TICKS_A_SNAPSHOT = 3
OWN_SEAT = 0  # in the first table
TAGS = 128
LONGEST_VARINT = 8  # bytes
MALFORMED = -1


@kernel(_nrt=False, forceinline=True)
def write_varint(data: Bytes, at: int, number: int) -> int:
    """Write a number that is not negative, seven bits a byte, and return where it ends."""
    while number >= 128:
        data[at] = number & 127 | 128
        number >>= 7
        at += 1
    data[at] = number
    return at + 1


@kernel(_nrt=False)
def read_varint(data: Bytes, at: int) -> tuple[int, int]:
    """A number and where it ends, which is `MALFORMED` if it is cut short or too long, or if `at` was."""
    number = 0
    if at != MALFORMED:
        for place in range(min(LONGEST_VARINT, len(data) - at)):
            number |= (data[at + place] & 127) << 7 * place
            if data[at + place] < 128:
                return number, at + place + 1
    return 0, MALFORMED


@kernel(_nrt=False, forceinline=True)
def folded(code: int) -> int:
    """0, -1, 1, -2 ... as 0, 1, 2, 3 ..., so that small codes of either sign are short."""
    return 2 * code if code >= 0 else -2 * code - 1


@kernel(_nrt=False, forceinline=True)
def unfolded(number: int) -> int:
    """The reverse of `folded`."""
    return -(number >> 1) - 1 if number & 1 else number >> 1
