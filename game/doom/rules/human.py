"""Turns typed lines into commands."""

from collections.abc import Iterable, Iterator

from game.doom.choices import Order

INVALID = "Invalid command. Use HELLO, GOLD, MOVE N, MOVE S, MOVE E, MOVE W, PICKUP, LOOK or QUIT"
_BY_SPELLING = {order.value: order for order in Order}


class Human:
    """Somebody who types. Each line is read only when its command is wanted."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    def __iter__(self) -> Iterator[Order | None]:
        """A command for each line, or None where it is none. The end of input is a `QUIT`."""
        yield from map(self.order_in, self._lines)
        yield Order.QUIT

    @staticmethod
    def order_in(line: str) -> Order | None:
        """The command that a line spells, in any letter case and with any spacing."""
        return _BY_SPELLING.get(" ".join(line.upper().split()))
