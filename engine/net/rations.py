"""`Ration`: the one way in which rates are limited."""


class Ration:
    """A token bucket, on whatever clock its user has. It begins full."""

    def __init__(self, rate: float, most: float) -> None:
        self._rate, self._most = rate, most
        self._left, self._at = most, 0.0

    def left(self, now: float) -> float:
        """It is negative after more was spent than there was."""
        self._left, self._at = min(self._left + max(now - self._at, 0) * self._rate, self._most), now
        return self._left

    def spend(self, amount: float) -> None:
        """Whether or not there is that much. The debt is never more than a full ration."""
        self._left = max(self._left - amount, -self._most)

    def allows(self, now: float) -> bool:
        """Spend one, if there is one."""
        if is_allowed := self.left(now) >= 1:
            self._left -= 1
        return is_allowed
