"""Timing our code and its peers on the same work, turn and turn about, with every answer checked."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Runner:
    """One side of a race. Only `run` is timed; `check` says whether what it returned is right."""

    name: str
    run: Callable[[], Any]
    check: Callable[[Any], bool]


@dataclass(frozen=True)
class Result:
    """The CPU seconds that we and the fastest peer take for one unit of work.

    `target` is the ratio to reach, if one is set, and `note` says where the peer's work differs from ours.
    """

    name: str
    our_seconds: float
    peer: str
    peer_seconds: float
    target: float | None
    note: str

    @property
    def ratio(self) -> float:
        """How many times as fast as the peer we are."""
        return self.peer_seconds / self.our_seconds

    @property
    def met(self) -> bool:
        """Whether the ratio reaches the target, or there is none."""
        return self.target is None or self.ratio >= self.target


class WrongAnswerError(Exception):
    """A runner's answer failed its check, so its time means nothing."""


def race(
    name: str,
    ours: Runner,
    peers: Sequence[Runner],
    target: float | None,
    note: str = "",
    laps: int = 5,
    units: int = 1,
) -> Result:
    """Run everybody once to warm up, then `laps` times in turn, and compare their best laps.

    One `run` does `units` of work. Time is the process's CPU time, so a peer's threads count.
    """
    runners = [ours, *peers]
    best = [math.inf] * len(runners)
    for lap in range(laps + 1):
        for lane, runner in enumerate(runners):
            start = time.process_time()
            answer = runner.run()
            seconds = (time.process_time() - start) / units
            if not runner.check(answer):
                raise WrongAnswerError(f"{name}: {runner.name} gave a wrong answer")
            if lap > 0:
                best[lane] = min(best[lane], seconds)
    peer_seconds, peer = min(zip(best[1:], (peer.name for peer in peers), strict=True))
    return Result(name, best[0], peer, peer_seconds, target, note)
