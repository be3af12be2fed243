"""The bodies that walk the city. Server and client make the same list, so a person's body travels as an index."""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Ints
from game.city.body.row import BODY, ROLES
from game.city.body.words import describe, vocabulary


class Roster(NamedTuple):
    """Descriptions, and the row of `BODY` for each. The first are travellers, for the players."""

    texts: tuple[str, ...]
    bodies: Array

    def with_role(self, role: str) -> Ints:
        """The indices of the bodies with one of `ROLES`."""
        return np.flatnonzero(self.bodies["role"] == ROLES.index(role))


@cache
def roster() -> Roster:
    """Variants of each description under `[[roster]]` in `words.toml`."""
    groups = vocabulary()["roster"]
    plain = [text for group in groups for text in group["descriptions"] * group["each"]]
    texts = tuple(f"{text}, #{seed}" for seed, text in enumerate(plain))
    return Roster(texts, np.array([describe(text) for text in texts], BODY))
