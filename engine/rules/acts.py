"""`Act`: the entities that an event, condition or behaviour is applied to, all at once."""

from typing import TYPE_CHECKING, Any

import numpy as np

from engine.core.arrays import Array, Ints

if TYPE_CHECKING:
    from engine.rules.world import World

Numbers = Any
"""One number for each entity of an act, or a single float that holds for them all. Anything but 0 is true."""

NO_ROWS: Ints = np.zeros(0, np.int64)


class Act:
    """Three equally long arrays of table rows. A row may come more than once.

    `rows` are the targets, which are acted on. `selves` are those whose behaviour this is, and `others` are those
    that they met or were signalled by. Rows hold until the tick ends.
    """

    __slots__ = ("others", "rows", "selves", "world")

    def __init__(
        self, world: "World", rows: Ints, selves: Ints | None = None, others: Ints | None = None
    ) -> None:
        self.world, self.rows = world, rows
        self.selves = rows if selves is None else selves
        self.others = rows if others is None else others

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, name: str) -> Numbers:
        """A property of the targets."""
        return self.world.table.read(name, self.rows)

    def __setitem__(self, name: str, values: Numbers) -> None:
        self.world.table.write(name, self.rows, values)

    def where(self, wanted: Numbers) -> "Act":
        """The part of it for which something is true."""
        if type(wanted) is not np.ndarray:
            return self if wanted else Act(self.world, NO_ROWS)
        return self.at(wanted.nonzero()[0])

    def at(self, places: Ints) -> "Act":
        """The entries at these places, in that order."""
        rows = self.rows[places]
        selves = rows if self.selves is self.rows else self.selves[places]
        return Act(self.world, rows, selves, rows if self.others is self.rows else self.others[places])

    def upon(self, rows: Ints) -> "Act":
        """The same selves and others, with one new target each."""
        return Act(self.world, rows, self.selves, self.others)

    def upon_each(self, rows: Ints) -> "Act":
        """Every entry in turn, upon every one of `rows`."""
        count, times = len(rows), len(self.rows)
        if count == 1 == times:
            return Act(self.world, rows, self.selves, self.others)
        self.world.guard.spend(count * times)
        targets = rows if times == 1 else np.tile(rows, times)
        return Act(self.world, targets, self.selves.repeat(count), self.others.repeat(count))

    def once_each(self) -> "Act":
        """One entry for each pair of self and other, whatever their targets were."""
        if self.rows is self.selves or len(self.rows) == 1:
            return self
        return self.at(np.unique(self.selves * self.world.table.count + self.others, return_index=True)[1])

    def spread(self, values: Numbers) -> Array:
        """`Numbers` as a new array, with one for each entry."""
        spread = np.empty(len(self.rows))
        spread[:] = values
        return spread
