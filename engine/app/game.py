"""What a game hands to the engine to be run, and the options that every run takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from engine.input.controls import Bindings
from engine.sim.events import Events
from engine.sim.tick import Simulation

if TYPE_CHECKING:  # a headless run imports none of these
    from engine.app.attendant import Attendant
    from engine.assets.model import Material, Model
    from engine.scene.scene import Scene, Viewport
    from engine.scene.sound import Soundscape


class View(Protocol):
    """Shows a simulation, and never changes it."""

    @property
    def models(self) -> Sequence["Model"]:
        """Every model that its batches may hold, to be uploaded before play."""

    def observe(self, events: Events) -> None:
        """Catch up with the tick that has just run. It is also called once before the first."""

    def scene(self, blend: float, viewport: "Viewport") -> "Scene":
        """The frame `blend` (0 to 1) of the way from the tick before to the last."""


class Sounds(Protocol):
    """Says what a simulation sounds like, and never changes it."""

    def hear(self, events: Events) -> "Soundscape":
        """The sound of the tick that has just run."""


@dataclass(frozen=True)
class Game:
    """A game, set up and ready to start. The makers import what they need, so a run pays only for what it uses."""

    name: str  # its command, which recordings keep
    title: str
    setup: dict[str, Any]  # plain data that sets it up the same way again
    bindings: Bindings
    start: Callable[[], Simulation]
    make_view: Callable[[Any, float], View]  # takes the simulation, and the preset's detail
    make_sounds: Callable[[Any], Sounds] | None = None
    make_panel: Callable[[], "Attendant"] | None = None  # controls of its own, which only a window shows
    # From the simulation, the least preset that can show it just now. A preset that the player names still wins.
    least_quality: Callable[[Any], str] = lambda simulation: "low"
    film: Path | None = None  # plays while it loads in a window, if PyAV is installed
    outdoor_materials: Callable[[], tuple["Material", ...]] = tuple  # its scenes', to be decoded as it starts

    def starting_from(self, snapshot: dict[str, bytes]) -> "Game":
        """This game, taken up where a snapshot left it. Starting raises `ValueError` if that is damaged."""

        def start() -> Simulation:
            simulation = self.start()
            simulation.restore(snapshot)
            return simulation

        return replace(self, start=start)


@dataclass(frozen=True)
class RunOptions:
    """The command line's common options; `docs/commands.md` describes each."""

    ticks: int | None = None
    headless: bool = False
    uncapped: bool = False
    trace: Path | None = None  # "-" is standard output
    screenshot: Path | None = None
    wav: Path | None = None
    record: Path | None = None
    video: Path | None = None  # only with no window
    size: tuple[int, int] = (1280, 720)
    quality: str | None = None
