"""For a game whose whole state is one small `msgspec.Struct`: it needs to write only `step`."""

import zlib
from typing import Any, Generic, TypeVar

import msgspec

State = TypeVar("State", bound=msgspec.Struct)


class PlainSimulation(Generic[State]):
    """Hashes, traces, stores and restores `state`. Its annotations are the check on what is restored."""

    finished = False

    def __init__(self, state: State) -> None:
        self.state = state

    def check(self, state: State) -> None:
        """Raise `ValueError` if a state that is about to be restored is faulty in a way that its types allow."""

    def snapshot(self) -> dict[str, bytes]:
        """The state as JSON, which keeps every bit of a float."""
        return {"state": msgspec.json.encode(self.state)}

    def restore(self, snapshot: dict[str, bytes]) -> None:
        """Raises `ValueError`, and changes nothing, if that is no snapshot of this game."""
        try:
            state = msgspec.json.decode(snapshot.get("state", b""), type=type(self.state))
        except (msgspec.DecodeError, RecursionError) as fault:
            raise ValueError(str(fault)) from None
        self.check(state)
        self.state = state

    def state_hash(self) -> int:
        """A CRC-32 of the snapshot."""
        return zlib.crc32(msgspec.json.encode(self.state))

    def trace_header(self) -> dict[str, Any]:
        """Nothing, unless a game has something to add."""
        return {}

    def trace_state(self) -> dict[str, Any]:
        """Every field."""
        return msgspec.to_builtins(self.state)
