"""The file of a recording: how a game was set up, every command with a hash of what it led to, and stored states.

It is one gzipped MessagePack map, with the fields of `Recording`. `engine.sim.recorder` makes one, and
`engine.sim.playback` plays it.
"""

import gzip
import io
import itertools
import os
import re
import zlib
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.core.atomic import write_atomically
from engine.core.errors import UserError
from engine.core.files import read_bytes
from engine.sim.snapshot import Snapshot

FORMAT, VERSION = "afterimage recording", 1
LARGEST_RECORDING = 256 * 2**20  # bytes, packed or unpacked
LARGEST_STATE = 64 * 2**20
LARGEST_SETUP, LARGEST_INDEX = 4 * 2**20, 32 * 2**20  # these grow many times over as they are decoded
MOST_PIECES, MOST_ARRIVALS = 2**21, 2**20
LARGEST_TURN = 1e12  # degrees in a tick; sums of much larger ones would overflow
TICK_ROW = np.dtype([("axes", "<f8", 4), ("buttons", "<u4"), ("hash", "<u4")])
_FILE_NAME = 1  # a MessagePack extension
_UNDECODED = re.compile(r"[\ud800-\udfff]")  # how Python holds the bytes of a name that it cannot decode
_CURE = "Give a whole file that --record wrote"

_Count = Annotated[int, msgspec.Meta(ge=0)]


class StoredState(msgspec.Struct):
    """A snapshot of the simulation after `tick` ticks."""

    tick: _Count
    hash: _Count
    parts: dict[str, list[_Count]]  # each as the pieces that are joined to make it
    cut: bool = False  # no command led here: the run began here, or its state was replaced


class Arrival(msgspec.Struct):
    """What was worked out elsewhere, and entered through the simulation's inbox."""

    tick: _Count  # how many had been played before the one in which it did
    name: str
    result: bytes


class Recording(msgspec.Struct):
    """A run that can be played again. It has no states only if its game crashed before it had started."""

    format: str
    version: int
    game: str
    setup: dict[str, Any]  # all that the game needs to start the same way: its seed, settings and map
    ticks: bytes = b""  # rows of `TICK_ROW`
    states: list[StoredState] = []  # in order, from tick 0
    pieces: Annotated[list[bytes], msgspec.Meta(max_length=MOST_PIECES)] = []
    crashed: bool = False  # the last tick never finished, so its hash means nothing
    arrivals: Annotated[list[Arrival], msgspec.Meta(max_length=MOST_ARRIVALS)] = []

    @property
    def rows(self) -> Array:
        """Each tick's command, and the hash after it."""
        return np.frombuffer(self.ticks, TICK_ROW)

    def snapshot(self, state: StoredState) -> Snapshot:
        """One of its states, for `Simulation.restore`."""
        return {name: b"".join(map(self.pieces.__getitem__, part)) for name, part in state.parts.items()}


class _Outline(msgspec.Struct):
    """What is looked at before the rest is decoded."""

    format: str
    version: int
    setup: msgspec.Raw = msgspec.Raw()
    states: msgspec.Raw = msgspec.Raw()


def write_recording(path: Path, recording: Recording) -> None:
    """Replace the file in one step."""
    setup = {name: _storable(value) for name, value in recording.setup.items()}
    contents = msgspec.msgpack.encode(msgspec.structs.replace(recording, setup=setup))
    write_atomically(path, gzip.compress(contents, compresslevel=3, mtime=0))


def read_recording(path: Path) -> Recording:
    """Read a recording, and check all but what is inside its set-up and states, which only its game can judge."""
    try:
        with gzip.open(io.BytesIO(read_bytes(path, LARGEST_RECORDING))) as file:
            contents = file.read(LARGEST_RECORDING + 1)
        _check_size("unpacks to", len(contents), LARGEST_RECORDING, path)
        outline = msgspec.msgpack.decode(contents, type=_Outline)
        if outline.format != FORMAT:
            raise ValueError(outline.format)
        if outline.version > VERSION:
            raise UserError(
                f"is a recording of version {outline.version}", "Update Afterimage to play it", path
            )
        _check_size("has a set-up of", len(outline.setup), LARGEST_SETUP, path)
        _check_size("has an index of", len(outline.states), LARGEST_INDEX, path)
        recording = msgspec.msgpack.decode(contents, type=Recording, ext_hook=_file_name)
        axes = np.abs(recording.rows["axes"])
        _check_size("has a state of", _largest_state(recording), LARGEST_STATE, path)
    except (OSError, EOFError, ValueError, IndexError, RecursionError, zlib.error, msgspec.DecodeError):
        raise UserError("is not a recording, or is damaged or cut short", _CURE, path) from None
    if not (axes <= (1, 1, LARGEST_TURN, LARGEST_TURN)).all():
        raise UserError("holds something other than a player's commands", _CURE, path)
    if not _states_are_in_order(recording):
        raise UserError("has states that are missing or out of order", _CURE, path)
    return recording


def _storable(value: Any) -> Any:
    """A file's name need not be UTF-8, as MessagePack's strings must."""
    if isinstance(value, str) and _UNDECODED.search(value):
        return msgspec.msgpack.Ext(_FILE_NAME, os.fsencode(value))
    return value


def _file_name(code: int, name: memoryview) -> str | None:
    return os.fsdecode(bytes(name)) if code == _FILE_NAME else None


def _check_size(what: str, size: int, limit: int, path: Path) -> None:
    if size > limit:
        raise UserError(f"{what} more than the limit of {limit:,} bytes", _CURE, path)


def _largest_state(recording: Recording) -> int:
    """Raises `IndexError` if one names a piece that is not there."""
    sizes = list(map(len, recording.pieces))
    pieces_of_each = (itertools.chain(*state.parts.values()) for state in recording.states)
    return max((sum(map(sizes.__getitem__, pieces)) for pieces in pieces_of_each), default=0)


def _states_are_in_order(recording: Recording) -> bool:
    ticks = [state.tick for state in recording.states]
    if not ticks:
        return not recording.ticks
    return ticks[0] == 0 and ticks[-1] <= len(recording.rows) and ticks == sorted(set(ticks))
