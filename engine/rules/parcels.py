"""Entities as plain data in which everything goes by name, so that it opens under a later definition too."""

import msgspec
import numpy as np

from engine.core.arrays import Array, Ints
from engine.rules import limits
from engine.rules.lives import LAST_ID
from engine.rules.properties import NEVER
from engine.rules.table import Table
from engine.rules.vocabulary.behaviours import Every
from engine.rules.world import World
from engine.sim.snapshot import Columns, require

VERSION = 1


class Parcel(msgspec.Struct):
    """Some entities. A property that is left out has its starting value."""

    version: int
    now: int  # the tick that timers are counted from
    ids: Array
    types: Array  # indices into `type_names`
    type_names: list[str]
    look_names: list[str]  # what the column `look` indexes
    columns: Columns


def wrap(world: World, rows: Ints) -> Parcel:
    """A copy of some rows, which ascend."""
    table, definition = world.table, world.definition
    columns = dict(zip(table.slots, table.data.take(rows, axis=1), strict=True))
    ids, types = table.ids[rows], table.types[rows]
    return Parcel(VERSION, world.now, ids, types, definition.type_names, definition.look_names, columns)


def unwrap(parcel: Parcel, world: World, table: Table, now: int) -> Ints:
    """Add a parcel's entities to a table at the tick `now`, and return their ids.

    Types, properties and looks that the definition no longer has are left out. A parcel that is damaged, or holds an
    id that is in use, raises `ValueError` and changes nothing.
    """
    definition = world.definition
    _check(parcel)
    require(~np.isin(parcel.ids, table.ids[: table.count]), "an id that is in use")
    types = _indices(parcel.type_names, definition.type_names)[parcel.types]
    require((types == 0) == (parcel.ids == 0), "the game entity")
    kept = types >= 0
    columns = {name: values[kept] for name, values in parcel.columns.items() if name in definition.starting}
    if "look" in columns:
        looks, worn = (
            _indices(parcel.look_names, definition.look_names),
            columns["look"].clip(-1).astype(np.int64),
        )
        usual = definition.starting["look"][types[kept]]
        columns["look"] = np.where(worn < 0, -1.0, np.where(looks[worn] < 0, usual, looks[worn]))
    for name in columns.keys() & {rule.memory for rule in definition.rules_of(Every)}:
        due = columns[name]
        columns[name] = np.where((due > 0) & (due < NEVER), np.clip(due + (now - parcel.now), 1, NEVER), due)
    size = table.count + kept.sum()
    require(
        size <= table.most and size * len(table.slots.keys() | columns) <= limits.VALUES, "so many entities"
    )
    rows = table.append(parcel.ids[kept], types[kept])
    for name, values in columns.items():
        slot = table.slot(name)
        table.data[slot, rows] = values
    table.sort()
    return parcel.ids[kept]


def _check(parcel: Parcel) -> None:
    if parcel.version > VERSION:
        raise ValueError(f"the entities are of version {parcel.version}, which is newer than this program")
    ids, shape = parcel.ids, (parcel.ids.size,)
    require(
        [(each.dtype, each.shape) == (np.int64, shape) for each in (ids, parcel.types)],
        "the list of entities",
    )
    require(np.diff(ids, prepend=-1) > 0, "the order of ids")
    require(
        (ids >= 0) & (ids < LAST_ID) & (parcel.types >= 0) & (parcel.types < len(parcel.type_names)),
        "an entity",
    )
    require(0 <= parcel.now < NEVER, "the time")
    for name, values in parcel.columns.items():
        require((values.dtype, values.shape) == (np.float64, shape), f"the column {name!r}")
        require(np.abs(values) <= limits.LARGEST, f"a value of {name!r}")
    require(parcel.columns.get("look", np.zeros(0)) < len(parcel.look_names), "a look")


def _indices(stored: list[str], present: list[str]) -> Ints:
    """Where each stored name is now, or -1. One more -1 follows, so that there is always a last."""
    places = {name: index for index, name in enumerate(present)}
    return np.array([*(places.get(name, -1) for name in stored), -1])
