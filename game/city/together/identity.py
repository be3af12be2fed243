"""Who a player is to a server, and where a server keeps its own key."""

import secrets
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.core.folders import saves_folder
from engine.core.store import Store
from engine.core.store_formats import CHECKED
from engine.net.credentials import SEED_BYTES, derived, stored_seed
from engine.net.messages import PROTOCOL, Hello
from engine.net.texts import folded_name, is_a_name


class Identity(NamedTuple):
    """One that is `lasting` keeps its name on a server, and its player is saved there."""

    name: str
    seed: bytes
    lasting: bool

    def hello(self, pin: bytes, world: int = 0) -> Hello:
        """Its token is of use on no other server, so no host can pass for a guest elsewhere."""
        token = derived(self.seed, pin + folded_name(self.name).encode())
        return Hello(PROTOCOL, self.name, token, self.lasting, world)


class Card(msgspec.Struct, frozen=True):
    """Version 1 of `player.card`."""

    name: str = ""
    code: str = ""  # the last that was given in the launcher


def card_store() -> Store[Card]:
    """Where the player's name is kept, and the code of their friend."""
    return Store(saves_folder() / "player.card", Card, CHECKED)


def own_identity(name: str | None = None) -> Identity:
    """This computer's player, under the name that they chose unless another is given."""
    seed, chosen = stored_seed(saves_folder() / "player.key"), name or (card_store().load() or Card()).name
    return Identity(chosen if is_a_name(chosen) else _made_up_name(seed, "Traveller "), seed, True)


def visitor(name: str | None = None, calling: str = "Visitor ") -> Identity:
    """Somebody new, of whom nothing is read or kept."""
    seed = secrets.token_bytes(SEED_BYTES)
    return Identity(name or _made_up_name(seed, calling), seed, False)


def server_key_path() -> Path:
    """Whoever has this file can pass for the server."""
    return saves_folder() / "server.key"


def _made_up_name(seed: bytes, calling: str) -> str:
    """It is not translated, since a saved player goes by it."""
    return f"{calling}{int.from_bytes(derived(seed, b'name')) % 900_000 + 100_000}"
