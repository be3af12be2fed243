"""A frame while it is being put together, and what adds to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from engine.assets.model import Model
from engine.core.arrays import Array, Floats
from engine.scene.batch import Batch
from engine.scene.outdoors.sky import Sky
from engine.scene.overlay import Overlay
from engine.scene.scene import Camera, Light, Viewport
from engine.scene.sight import Sight
from engine.sim.events import Events
from game.city.view.crowd.crowd import Crowd


@dataclass(eq=False)
class Shot:
    """The first fields are given, with the crowd already posed. Exhibits add to the rest."""

    viewport: Viewport
    camera: Camera
    sight: Sight
    sky: Sky
    blend: float  # 0 to 1, from the tick before to the last
    ticks: float  # the same moment, on the server's count
    people: Array  # at that moment
    crowd: Crowd
    batches: list[Batch] = field(default_factory=list)
    sprites: list[Floats] = field(default_factory=list)
    lights: list[Light] = field(default_factory=list)  # four at most; the low preset has none
    overlay: Overlay | None = None


class Exhibit(Protocol):
    """Shows one side of the city. It is made from the client and the preset's detail."""

    @property
    def models(self) -> Sequence[Model]:
        """Every model that its batches may hold."""

    def observe(self, events: Events) -> None:
        """Catch up with the tick that has just run, or with a jump."""

    def show(self, shot: Shot) -> None:
        """Add to a frame. The first call must reach every kernel that a later one may."""
