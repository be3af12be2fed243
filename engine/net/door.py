"""`Door`: who may come in, and which of the world's players they are."""

import hashlib
from collections.abc import Mapping
from typing import Protocol

from engine.net.endings import Ending
from engine.net.link import ProtocolError
from engine.net.messages import PROTOCOL, Hello
from engine.net.texts import folded_name, is_a_name

MOST_PLAYERS = 96
VISITOR = "visitor "  # begins the key of a player who is not to be saved


class Keeper(Protocol):
    """Where claims are kept, such as a `Shelf`."""

    def read(self, name: str) -> bytes:
        """An item, which is empty if there is none."""

    def put(self, name: str, item: bytes) -> None:
        """Replace an item."""


class Door:
    """A name belongs to the token that first came with it, and so does the player who is saved under it.

    With no `shelf` it is a door within one process, where a player's key is simply their name.
    """

    def __init__(
        self,
        shelf: Keeper | None = None,
        most: int = MOST_PLAYERS,
        world: int = 0,
        description: bytes = b"",
        pin: bytes = b"",
    ) -> None:
        """A client builds the world from its `description`, and must find the same checksum, `world`.

        Tokens are made for one server's `pin`, so with a new key all names are free again.
        """
        self._claims = f"name {pin.hex()}"
        self._shelf, self._most, self._world, self.description = shelf, most, world, description
        self.owners: dict[bytes, str] = {}  # the tokens of the server's own people, and their keys

    def player_for(self, hello: Hello, present: Mapping[str, str], only_asking: bool = False) -> str:
        """The key of a client's player, given the names of those `present`. Raises `ProtocolError` to refuse."""
        if hello.protocol != PROTOCOL or not (only_asking or hello.world == self._world):
            raise ProtocolError(Ending.VERSION)
        if not is_a_name(hello.name):
            raise ProtocolError(Ending.BAD_NAME)
        name, proof = folded_name(hello.name), hashlib.sha256(hello.token).digest()
        if self._shelf is None:
            player, is_taken = hello.name, hello.name in present
        else:
            player = f"guest {name}" if hello.lasting else VISITOR + proof[:8].hex()
            player = self.owners.get(hello.token, player)
            is_taken = self._shelf.read(f"{self._claims} {name}") not in (b"", proof)
        if is_taken or any(folded_name(other) == name for key, other in present.items() if key != player):
            raise ProtocolError(Ending.NAME_TAKEN)
        if len(present) >= self._most and player not in present:
            raise ProtocolError(Ending.FULL)
        if self._shelf and hello.lasting and not only_asking:
            self._shelf.put(f"{self._claims} {name}", proof)
        return player
