"""What the city's signs say, which is in `signs.toml`."""

import functools
import random
import tomllib
from pathlib import Path

from game.city.plan.sector import Sign


@functools.cache
def _texts() -> dict:
    return tomllib.loads(Path(__file__).with_name("signs.toml").read_text("utf-8"))


def sign(name: str, arrow: int = 0) -> Sign:
    """The sign of a place, a trade or a game."""
    return Sign(tuple(_texts()["signs"][name]), arrow)


def street_sign(chance: random.Random) -> Sign:
    """The name of some lane."""
    return Sign(tuple(chance.choice(_texts()["streets"])))
