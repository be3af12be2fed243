"""The world as a whole, as plain data: a `Head` for a save, and that with every loaded sector for a snapshot."""

from typing import Annotated

import msgspec
import numpy as np

from engine.core.errors import UserError
from engine.sectors.shelf import Items, Shelf
from engine.sim.entities import LARGEST_ID
from engine.sim.snapshot import Snapshot, pack, require, unpack
from game.city.rules.land import DIRECTORY_SIDE
from game.city.rules.tables import FASTEST
from game.city.rules.world import World

HEAD = "city"
_Count = Annotated[int, msgspec.Meta(ge=0, le=LARGEST_ID)]
_Coordinate = Annotated[int, msgspec.Meta(gt=-DIRECTORY_SIDE // 2, lt=DIRECTORY_SIDE // 2)]


class Head(msgspec.Struct):
    """What belongs to no sector. A later release may add fields, with defaults."""

    tick: _Count
    first_hour: Annotated[float, msgspec.Meta(ge=0, le=24)]
    last_id: _Count
    sectors: list[tuple[_Count, _Coordinate, _Coordinate]] = []  # slot and key; only in a snapshot
    players: dict[str, _Count] = {}  # their rows; the same


def save(world: World, shelf: Items) -> None:
    """Put on the shelf the head, and each loaded sector that has changed."""
    shelf.put(HEAD, pack(Head(world.tick, world.first_hour, world.ids.last)))
    world.streamer.shelve()


def resume(world: World, shelf: Shelf) -> None:
    """Give an empty world the head that is on the shelf, if there is one."""
    if (stored := shelf.read(HEAD)) or HEAD in shelf.damaged:
        try:
            _take_head(world, unpack({HEAD: stored}, HEAD, Head))
        except ValueError:
            shelf.close()  # so that it can be put aside
            raise UserError(
                "is a saved city that is damaged", "Start afresh (--afresh)", shelf.path
            ) from None


def snapshot_of(world: World) -> Snapshot:
    """All of it, exactly."""
    slots = sorted(world.sectors)
    sectors = [(slot, *world.sectors[slot].key) for slot in slots]
    head = Head(world.tick, world.first_hour, world.ids.last, sectors, world.players)
    return {HEAD: pack(head)} | {f"slot {slot}": world.put_away(slot, exact=True) for slot in slots}


def restore(world: World, snapshot: Snapshot) -> None:
    """Fill an empty world from a snapshot, or raise `ValueError`."""
    head = unpack(snapshot, HEAD, Head)
    _take_head(world, head)
    for slot, column, row in head.sectors:
        is_free = slot < len(world.hops) and slot not in world.sectors and (column, row) not in world.notes
        require(is_free and f"slot {slot}" in snapshot, "a sector")
        world.streamer.place((column, row), slot, snapshot[f"slot {slot}"], exact=True)
    require(
        sorted(head.players.values()) == np.flatnonzero(world.people.used["player"]).tolist(), "the players"
    )
    players = world.people.rows[list(head.players.values())]
    require(np.hypot(players["wish_x"], players["wish_z"]) <= FASTEST, "a player's speed")
    world.players.update(head.players)


def _take_head(world: World, head: Head) -> None:
    world.tick, world.first_hour, world.ids.last = head.tick, head.first_hour, head.last_id
