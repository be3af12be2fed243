"""The house's actors as animated figures. Ticks move them on, and each frame draws between the last two."""

from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.model import Model
from engine.core.arrays import Array, Bools, Floats
from engine.core.kernels import kernel
from engine.scene.batch import Batch
from engine.sim.events import EVENT, NOBODY, Events
from game.common.characters import Cast
from game.common.motion import FIGURE
from game.house.plan import Plan
from game.house.rules.actors import PAST, PLAYER_ROW, Actors
from game.house.view.acting import act
from game.house.view.gait import Gaits, blow_lands
from game.house.view.lantern import Lantern

CHARACTERS = ("survivor", "random", "line", "master")

# By kind: player, past, random, line, master.
_CHARACTER_OF_KIND = np.array((0, 0, 1, 2, 3))


class House(Protocol):
    """The part of a simulation that figures read."""

    @property
    def actors(self) -> Actors:
        """Everybody in the house now."""

    @property
    def masters(self) -> Array:
        """What each master is doing with its skills."""

    @property
    def plan(self) -> Plan:
        """The level that they are in."""


class Figures:
    """Keeps each actor's cross-fades, turning and flinches, none of which the rules know of."""

    def __init__(self, simulation: House) -> None:
        self._simulation = simulation
        self._gaits = Gaits()
        self._cast = Cast(CHARACTERS)
        self.models = [model for character in self._cast.characters for model in character.levels]
        self._lantern = Lantern(self._cast.characters[0])
        self.observe(np.zeros(0, EVENT))
        self.lands_blow(PLAYER_ROW)  # compiles it
        self.batches(1.0, np.zeros(len(self._now), np.bool_), (0.0, 0.0, 0.0), 1.0)

    @property
    def lantern(self) -> Floats:
        """Where the flame in the player's hand is in the world, as of the last `batches`."""
        return self._lantern.flame

    @property
    def struck(self) -> Bools:
        """Whom a blow landed on, or felled, on the last tick."""
        return self._now["flinched"] == 0

    def lands_blow(self, row: int) -> bool:
        """Whether an actor's swing reached its mark on the last tick, whatever it met."""
        return blow_lands(self._gaits.strides, row, int(self._simulation.actors.kind[row]))

    def observe(self, events: Events) -> bool:
        """Follow one tick, and return whether everybody started afresh. Call it after every step or jump."""
        actors = self._simulation.actors
        if afresh := self._gaits.advance(actors, events):
            self._cast.assign(_CHARACTER_OF_KIND[actors.kind], actors.kind == PAST)
            tables = np.zeros((3, len(actors.kind)), FIGURE)
            self._before, self._now, self._drawn = tables
            self._numbers = tables.view(np.float32)
            self._struck_by = np.full(len(actors.kind), NOBODY, np.int32)
            self._lantern.enter(self._simulation.plan.walkable)
        act(
            self._before,
            self._now,
            self._struck_by,
            actors,
            self._simulation.masters,
            self._gaits.strides,
            events,
            afresh,
        )
        self._lantern.follow(self._now, afresh)
        return afresh

    def positions(self, blend: float) -> Floats:
        """Where everybody is drawn `[n, 2]`, `blend` of the way from the last tick but one to the last."""
        _mix(self._numbers, float(blend))
        return self._numbers[2].reshape(len(self._drawn), -1)[:, :2].copy()

    def batches(self, blend: float, shown: Bools, eye: ArrayLike, detail: float) -> list[Batch]:
        """The `shown` actors, posed. `detail` is 1 for the high preset and 0.3 for the low."""
        _mix(self._numbers, float(blend))
        batches = self._cast.batches(self._drawn, shown, eye, detail)
        self._lantern.hang(*self._cast.hero(), blend)
        return batches

    def worn_by_masters(self, gear: Model) -> list[Batch]:
        """A model on the master's rig, posed with each master in the last `batches`."""
        return self._cast.worn(CHARACTERS.index("master"), gear)


@kernel
def _mix(numbers: Floats, blend: float) -> None:
    before, now, mixed, share = numbers[0], numbers[1], numbers[2], np.float32(blend)
    for index in range(len(mixed)):
        mixed[index] = before[index] + (now[index] - before[index]) * share
