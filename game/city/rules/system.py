"""`System`: one part of the city's rules, such as what people want or what things do."""

from typing import TYPE_CHECKING

from engine.core.arrays import Array, Ints

if TYPE_CHECKING:
    from game.city.rules.world import World


class System:
    """As they stand here, the methods do nothing. Each is called on every system in turn, in the order of `SYSTEMS`.

    A system keeps no state but in the tables and in what it puts away of each sector. That one mechanism serves for
    unloading, saves and snapshots.
    """

    name: str  # of its part of a sector's share

    def __init__(self, world: "World") -> None:
        self.world = world

    def enter(self, slot: int, share: bytes | None, exact: bool) -> None:
        """Take in a sector, with what `put_away` gave, or with None as the plan has it.

        Its stored people are there already. It may come from a damaged file: then raise `ValueError`.
        """

    def put_away(self, slot: int, exact: bool) -> bytes | None:
        """What should last of a sector, or None if it is as planned. If `exact`, all that can affect later ticks."""
        return None

    def leave(self, slot: int) -> None:
        """Forget a sector, even one that never finished entering. Its rows of the tables are emptied afterwards."""

    def before_moving(self) -> None:
        """The players have given their commands. Say what everybody else wishes."""

    def after_moving(self) -> None:
        """Everybody has moved."""

    def hear(self, events: Array, left: Ints) -> None:
        """React to this tick's events, if there were any. `left[event, slot]` is negative where one is not heard."""

    def checksum(self) -> int:
        """Of its state outside the tables."""
        return 0

    def rehearse(self) -> None:
        """Call each kernel that a first tick would not, so that none compiles in play. It must change nothing."""
