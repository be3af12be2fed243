"""What changed between two reports, beyond their noise."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from harness.formulas import noise
from harness.results import PASS, SYSTEM, Figure, Report, SceneResult

ASSUMED_NOISE = 0.25  # as a share of the earlier figure, where a side has one repeat and so no spread


@dataclass(frozen=True)
class Change:
    """One figure, in both reports. `noise` is in the figure's own unit."""

    scene: str
    name: str
    before: Figure
    after: Figure
    noise: float
    verdict: Literal["regression", "improvement", "steady"]

    def as_share(self, amount: float) -> float:
        """An amount, as a share of the earlier figure."""
        if self.before.median:
            return amount / abs(self.before.median)
        return math.copysign(math.inf, amount) if amount else 0.0


def changes(before: Report, after: Report, threshold: float) -> list[Change]:
    """Every figure that both have and that has a better direction.

    It has changed if its median moved by more than the noise plus a `threshold` share of what it was.
    """
    return [
        _change(scene, name, old, new, threshold)
        for scene, earlier, later in _shared_scenes(before, after)
        for name, old in earlier.figures.items()
        if old.better and (new := later.figures.get(name))
    ]


def _change(scene: str, name: str, old: Figure, new: Figure, threshold: float) -> Change:
    has_spread = min(len(old.values), len(new.values)) > 1
    doubt = noise(old.values, new.values) if has_spread else ASSUMED_NOISE * abs(old.median)
    rise = new.median - old.median
    if abs(rise) <= doubt + threshold * abs(old.median):
        return Change(scene, name, old, new, doubt, "steady")
    is_worse = (rise > 0) == (old.better == "lower")
    return Change(scene, name, old, new, doubt, "regression" if is_worse else "improvement")


def newly_failing(before: Report, after: Report) -> list[str]:
    """The scenes that used to run, and now fail. Each counts as a regression."""
    return [
        scene
        for scene, earlier, later in _shared_scenes(before, after)
        if later.failed and not earlier.failed
    ]


def biggest_mover(before: SceneResult, after: SceneResult) -> tuple[str, float] | None:
    """The system or pass whose time changed most, and by how many milliseconds."""
    moves = {
        name: figure.median - (before.figures[name].median if name in before.figures else 0)
        for name, figure in after.figures.items()
        if name.startswith((SYSTEM, PASS))
    }
    return max(moves.items(), key=lambda move: abs(move[1]), default=None)


def cautions(before: Report, after: Report) -> Iterator[str]:
    """Reasons why the two may not be of the same work on the same machine."""
    yield from _differences("The machines differ", before.machine, after.machine)
    yield from _differences("The settings differ", before.settings, after.settings)
    for scene, earlier, later in _shared_scenes(before, after):
        if earlier.figures and later.figures and before.machine == after.machine:
            yield from _differences(f"{scene} differs", earlier.conditions, later.conditions)
    for side, report, other in (("A", before, after), ("B", after, before)):
        yield from (f"{side}: {caution}" for caution in report.cautions)
        measured = {name for name, scene in other.scenes.items() if scene.figures}
        if alone := [name for name, scene in report.scenes.items() if scene.figures and name not in measured]:
            yield f"Only {side} measured {', '.join(alone)}."


def _differences(heading: str, before: dict[str, str], after: dict[str, str]) -> Iterator[str]:
    for name in before | after:
        if before.get(name) != after.get(name):
            yield f"{heading} in {name}: {before.get(name, 'none')} in A, and {after.get(name, 'none')} in B."


def _shared_scenes(before: Report, after: Report) -> list[tuple[str, SceneResult, SceneResult]]:
    return [
        (name, scene, after.scenes[name]) for name, scene in before.scenes.items() if name in after.scenes
    ]
