"""Where a player's own breeding is kept, and how pools get from a server to its clients."""

import sys
from collections.abc import Iterable
from pathlib import Path

from engine.core.atomic import write_atomically
from engine.core.errors import UserError
from engine.core.folders import saves_folder
from engine.net.messages import Parcel
from engine.net.server import Server
from game.city.breeding.couriers import couriers_of
from game.city.breeding.pool import SHIPPED, packed, read_pool, stored_pool, unpacked
from game.city.rules.world import World

PARCEL = "pool"  # its name on the way to a client
OWN_POOL, CHECKPOINT, PLOT, RECEIVED = "couriers.pool", "run.json", "progress.png", "received"


def kept(name: str) -> Path:
    """The path of one of those names."""
    return saves_folder() / "breeding" / name


def own_pool() -> bytes:
    """The best of the player's own couriers and the shipped ones. A damaged pool is reported, and passed over."""
    if kept(OWN_POOL).exists():
        try:
            own = stored_pool(kept(OWN_POOL))
            return packed(own.champions + (() if own.alone else read_pool(SHIPPED)))
        except UserError as fault:
            print(f"{fault} The shipped couriers run instead.", file=sys.stderr)
    return SHIPPED.read_bytes()


def hand_out(pool: bytes, server: Server, worlds: Iterable[World]) -> None:
    """Give a sound pool to a server's couriers, and to each client that joins it. Doing so again is quick."""
    others = [each for each in server.greetings if not (isinstance(each, Parcel) and each.name == PARCEL)]
    server.greetings = [*others, Parcel(PARCEL, pool)]
    for world in worlds:
        for couriers in couriers_of(world):
            if couriers.pool != pool:
                couriers.use(pool)


def keep_received(pool: bytes, pin: bytes) -> None:
    """Keep the pool of the server with this pin, in place of its last. Failing to does not stop the game."""
    try:
        write_atomically(kept(RECEIVED) / f"{pin[:4].hex()}.pool", packed(unpacked(pool)))
    except (ValueError, OSError) as fault:
        print(f"The server's couriers were not kept: {ascii(str(fault))[:200]}", file=sys.stderr)


def received_pools() -> list[Path]:
    """In the order of their names."""
    return sorted(kept(RECEIVED).glob("*.pool"))
