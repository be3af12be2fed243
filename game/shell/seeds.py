"""Where a run's seed comes from. A text game reads this, so it imports nothing heavy."""

import secrets
from argparse import Namespace


def new_seed() -> int:
    """A seed that is short enough to type."""
    return secrets.randbelow(10**9)


def chosen_seed(arguments: Namespace) -> int:
    """`--seed`, or a new one."""
    return new_seed() if arguments.seed is None else arguments.seed
