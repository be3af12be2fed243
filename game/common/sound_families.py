"""Families: one sound in several variants, `sounds/NAME_1.ogg` and so on."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.core.files import asset_path
from engine.scene.sound import ANY_CHANNEL, Group, Sound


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


def bank_of(families: Iterable[Family]) -> tuple[Sound, ...]:
    """Every variant of each in turn, for a soundscape."""
    return tuple(
        Sound(asset_path("sounds", file), family.group, family.loop)
        for family in families
        for file in family.files
    )
