"""Recordings: how a game was set up, every command, and a hash of the state after each.

The file is one gzipped MessagePack map, with the fields of `Recording`.
"""

import gzip
import io
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.core.errors import UserError
from engine.core.files import read_bytes
from engine.sim.events import Events
from engine.sim.tick import Command, Simulation

FORMAT, VERSION = "afterimage recording", 1
LARGEST_RECORDING = 256 * 2**20  # bytes, packed or unpacked: over a day of play
TICK_ROW = np.dtype([("axes", "<f8", 4), ("buttons", "<u4"), ("hash", "<u4")])


class _Label(msgspec.Struct):
    format: str
    version: int


class Recording(_Label):
    """A run that can be played again."""

    game: str
    setup: dict[str, Any]  # all that the game needs to start the same way: its seed, settings and map
    first_hash: int  # of the starting state
    ticks: bytes  # rows of `TICK_ROW`

    @property
    def rows(self) -> Array:
        """Each tick's command, and the hash after it."""
        return np.frombuffer(self.ticks, TICK_ROW)


class Recorder:
    """Keeps a run's commands and hashes as it goes."""

    def __init__(self, game: str, setup: dict[str, Any], simulation: Simulation) -> None:
        self._game, self._setup, self._simulation = game, setup, simulation
        self._first_hash, self._ticks = simulation.state_hash(), bytearray()

    def after_tick(self, command: Command, events: Events) -> None:
        """Add the tick that has just run."""
        self._ticks += np.array(
            (command[:4], command.buttons, self._simulation.state_hash()), TICK_ROW
        ).tobytes()

    def file_contents(self) -> bytes:
        """The run so far, for `read_recording`."""
        recording = Recording(FORMAT, VERSION, self._game, self._setup, self._first_hash, bytes(self._ticks))
        return gzip.compress(msgspec.msgpack.encode(recording), compresslevel=6, mtime=0)


def read_recording(path: Path) -> Recording:
    """Read and check a recording."""
    cure = "Give a whole file that --record wrote"
    try:
        contents = gzip.open(io.BytesIO(read_bytes(path, LARGEST_RECORDING))).read(LARGEST_RECORDING + 1)  # noqa: SIM115
        if len(contents) > LARGEST_RECORDING:
            raise UserError(f"unpacks to more than the limit of {LARGEST_RECORDING:,} bytes", cure, path)
        label = msgspec.msgpack.decode(contents, type=_Label)
        if label.format == FORMAT and label.version > VERSION:
            raise UserError(
                f"is a recording of version {label.version}", "Update Afterimage to play it", path
            )
        recording = msgspec.msgpack.decode(contents, type=Recording)
        axes = recording.rows["axes"]
    except (OSError, EOFError, ValueError, RecursionError, zlib.error, msgspec.DecodeError):
        raise UserError("is not a recording, or is damaged or cut short", cure, path) from None
    if label.format != FORMAT or not np.isfinite(axes).all() or (np.abs(axes[:, :2]) > 1).any():
        raise UserError("holds something other than a player's commands", cure, path)
    return recording


class Playback:
    """A source of commands from a recording, which notes the first tick at which the state is not as recorded."""

    def __init__(self, recording: Recording) -> None:
        self._rows, self._first_hash, self._tick = recording.rows, recording.first_hash, 0
        self.differs_at: int | None = None

    def begin(self, simulation: Simulation) -> None:
        """Name the simulation to be checked, which has just started."""
        self._simulation = simulation
        if simulation.state_hash() != self._first_hash:
            self.differs_at = 0

    def command(self) -> Command:
        """The next tick's command."""
        forward, right, turn, tilt = self._rows["axes"][self._tick].tolist()
        return Command(forward, right, turn, tilt, int(self._rows["buttons"][self._tick]))

    def after_tick(self, command: Command, events: Events) -> None:
        """Compare the state's hash with the recorded one."""
        as_recorded = self._simulation.state_hash() == self._rows["hash"][self._tick]
        self._tick += 1
        if self.differs_at is None and not as_recorded:
            self.differs_at = self._tick
