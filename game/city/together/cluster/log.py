"""`Log`: tells a host what their server runs, and when NATS fails it."""

from collections.abc import Callable

from game.city.together.cluster.blocks import NAMES
from game.city.together.cluster.serving import ClusterServer


class Log:
    """Its `tick` runs the server's."""

    def __init__(self, city: ClusterServer, place: str, tell: Callable[[str], object]) -> None:
        """`place` is where NATS is."""
        self._city, self._place, self._tell = city, place, tell
        self._blocks: list[int] = []
        self._is_troubled = False

    def tick(self) -> None:
        """Each change is told once."""
        self._city.tick()
        member = self._city.member
        if (blocks := sorted(member.tenures)) != self._blocks:
            self._blocks = blocks
            self._tell(f"Running: {', '.join(NAMES[block] for block in blocks) or 'nothing'}.")
        if bool(member.trouble) != self._is_troubled:
            self._is_troubled = bool(member.trouble)
            self._tell(
                f"NATS at {self._place} cannot be used ({member.trouble}). The city stands still until it can."
                if member.trouble
                else f"NATS at {self._place} is back."
            )
