"""How a lane gets from one level to another."""

import itertools
import random

COMFORTABLE = 3  # steps in a metre. Where that is not enough, there are more


def flight(start: int, end: int, length: int, chance: random.Random | None = None) -> list[int]:
    """The levels at the edges of `length` tiles: long shallow steps, or flights with a landing.

    With no `chance`, the steps are spread evenly.
    """
    steps = abs(end - start)
    if chance is None or steps >= COMFORTABLE * (length - 1):
        return [start + round((end - start) * edge / length) for edge in range(length + 1)]
    pitch = max(chance.choice((1, 2, 2, 3)), -(-steps // max(length - 1, 1)))
    risers = [min(pitch, steps - done) for done in range(0, steps, pitch)]
    if pitch == 1 and 2 * steps <= length:
        risers = [1, 0] * steps
    elif 4 <= len(risers) <= length - 2:
        risers[len(risers) // 2 : len(risers) // 2] = 0, 0
    before = chance.randint(0, length - len(risers))
    risers = [0] * before + risers + [0] * (length - before - len(risers))
    return list(itertools.accumulate((riser if end > start else -riser for riser in risers), initial=start))
