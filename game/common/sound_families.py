"""Families: one sound in several variants, `sounds/NAME_1.ogg` and so on."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.core.files import asset_path
from engine.scene.sound import ANY_CHANNEL, UNPLACED, Group, Sound

_ROW = np.dtype([("first", np.int64), ("variants", np.int64), ("channel", np.int64), ("gain", np.float64)])


class Family(NamedTuple):
    """Variants of one sound."""

    name: str
    variants: int
    gain: float = 1.0
    channel: int = ANY_CHANNEL
    group: Group = Group.EFFECTS
    loop: bool = False

    @property
    def files(self) -> list[str]:
        """The variants' file names."""
        return [f"{self.name}_{number}.ogg" for number in range(1, self.variants + 1)]


class Bank:
    """A game's families, with every variant of each numbered in turn, as a soundscape wants them."""

    def __init__(self, families: Iterable[Family], folder: str = "") -> None:
        """The files are in that `folder` of `sounds`."""
        self._families = {family.name: family for family in families}
        listed = self._families.values()
        self.sounds = tuple(
            Sound(asset_path("sounds", folder, file), each.group, each.loop)
            for each in listed
            for file in each.files
        )
        spans = itertools.pairwise(itertools.accumulate((each.variants for each in listed), initial=0))
        self.sounds_of = {each.name: range(*span) for each, span in zip(listed, spans, strict=True)}
        self.number_of = {each.name: number for number, each in enumerate(listed)}
        rows = [(self.sounds_of[each.name].start, each.variants, each.channel, each.gain) for each in listed]
        self.table = np.array(rows, _ROW)  # the families by number, for kernels

    def cue(
        self, name: str, variant: int, source: int = UNPLACED, gain: float = 1.0, pitch: float = 1.0
    ) -> tuple[int, int, int, float, float]:
        """A row of `CUE`, at `gain` times the family's own. `variant` may be any integer."""
        family = self._families[name]
        return (
            self.sounds_of[name][variant % family.variants],
            source,
            family.channel,
            family.gain * gain,
            pitch,
        )
