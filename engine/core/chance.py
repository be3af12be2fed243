"""Seeded random numbers that are the same on every machine and in every release."""

import random

import numpy as np

from engine.core.kernels import kernel


def stream(seed: int, *purpose: str | int) -> random.Random:
    """A generator for set-up work. Each `purpose` gets its own, so that one never disturbs another."""
    return random.Random("/".join(map(str, (seed, *purpose))))


@kernel
def _scramble(bits: np.uint64) -> np.uint64:
    """The SplitMix64 finaliser (Steele, Lea and Flood, 2014)."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def uniform(key: int, draw: int) -> float:
    """The `draw`-th number in [0, 1) of the stream named by `key`.

    It holds no state: an entity keeps a key and a count of draws, and rewinds by resetting the count.
    """
    golden = np.uint64(0x9E3779B97F4A7C15)
    bits = _scramble(_scramble(np.uint64(key) + golden) + np.uint64(draw + 1) * golden)
    return float(bits >> np.uint64(11)) / 2.0**53
