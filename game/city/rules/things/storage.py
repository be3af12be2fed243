"""A sector's things as they are saved: by the names of their types and properties, so that later releases read them."""

import msgspec
import numpy as np

from engine.core.arrays import Array, Ints
from engine.rules.parcels import Parcel
from engine.sim.snapshot import pack, require, unpack
from game.city.plan.sector import SIDE
from game.city.rules.tables import THINGS
from game.city.rules.things.kinds import INDOORS, LOOKS, NAMES
from game.city.rules.things.reactions import Reactions
from game.city.rules.things.stock import Stock

VERSION = 1


class _Share(msgspec.Struct):
    version: int
    names: list[str]  # what `kind` indexes
    things: bytes
    entities: Parcel | None = None


def put_away(stock: Stock, reactions: Reactions, slot: int, exact: bool) -> bytes | None:
    """As `System.put_away`. If any thing has changed, all are stored."""
    rows = stock.in_slot(slot)
    if not exact:
        rows = rows[stock.more["ambient"][rows] == 0]
        if (
            np.count_nonzero(stock.more["planned"][rows])
            == len(rows)
            == len(stock.world.sectors[slot].objects)
        ):
            return None
    return packed(stock, reactions, rows)


def packed(stock: Stock, reactions: Reactions, rows: Ints) -> bytes:
    """Any things of one sector, for `take_back`."""
    return pack(_Share(VERSION, NAMES, stock.world.things.put_away(rows), reactions.put_away(rows)))


def count_in(stock: Stock, stored: bytes) -> int:
    """How many things were `packed`."""
    return len(stock.world.things.look_at(unpack({"things": stored}, "things", _Share).things))


def take_back(stock: Stock, reactions: Reactions, slot: int, stored: bytes) -> None:
    """Raises `ValueError` if they are damaged. Things of a type that is no more are left out."""
    share, key = unpack({"things": stored}, "things", _Share), stock.world.sectors[slot].key
    require(share.version == VERSION, "the things' version")
    kinds = np.array([NAMES.index(name) if name in NAMES else 0 for name in share.names], np.uint16)

    def check(things: Array) -> None:
        require((things["kind"] < len(kinds)) & (things["state"] <= INDOORS), "a thing's kind or state")
        things["kind"], things["slot"] = kinds[things["kind"]], slot
        THINGS.check(things)
        require((things["x"] // SIDE == key[0]) & (things["z"] // SIDE == key[1]), "a thing's place")

    rows = stock.world.things.take_back(share.things, check)
    if share.entities:
        reactions.take_back(share.entities, rows)
    unknown = [row for row in rows.tolist() if LOOKS[stock.rows["kind"][row]] is None]
    reactions.forget(unknown)
    stock.world.things.remove(unknown)
