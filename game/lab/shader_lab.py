"""The shader lab, as a game: its state is the camera, the clock, the page, and what each page's controls say."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta

from engine.app.attendant import Attendant
from engine.app.game import Game, View
from engine.input.bindings import Slots
from engine.scene.scenery import Scenery
from engine.scene.study import NOT_ON_LOW, PASSES, Probe, Reading
from engine.sim.events import NO_EVENTS, Events
from engine.sim.plain import PlainSimulation
from engine.sim.tick import TICK, Command
from game.lab.choices import PAGES, PageName, Specimen
from game.lab.orbit import FIRST_FREE_BUTTON, Orbit, orbit_bindings
from game.lab.wording import say

VIEWPOINTS = {"frame": (62.0, -11.0), "shading": (90.0, -18.0)}  # heading and pitch

Decorator = Callable[[list[str], int, bool], Scenery]
"""Builds a room from the rows of a map, a seed, and whether to be detailed. The shell lends Zombie House's."""

NEXT_PAGE, EARLIER, LATER, NEXT_TARGET = (FIRST_FREE_BUTTON << bit for bit in range(4))
BINDINGS = orbit_bindings(
    next_page=(NEXT_PAGE, Slots("tab", pad="pad_back")),
    earlier_pass=(EARLIER, Slots("comma", pad="pad_left_bumper")),
    later_pass=(LATER, Slots("period", pad="pad_right_bumper")),
    next_target=(NEXT_TARGET, Slots("t", pad="pad_right_trigger")),
)

Item = TypeVar("Item")


class Dial(NamedTuple):
    """The range of one of the shading page's numbers."""

    start: float
    low: float
    high: float
    step: float


DIALS = {
    "segments": Dial(20, 4, 64, 2),
    "light_heading": Dial(-45, -180, 180, 5),  # degrees to the right of the side that first faces the camera
    "light_height": Dial(35, -90, 90, 5),
    "light_strength": Dial(1, 0, 2, 0.05),
    "hue": Dial(200, 0, 360, 5),
    "ambient": Dial(0.06, 0, 0.5, 0.01),
    "diffuse": Dial(0.8, 0, 1, 0.05),
    "specular": Dial(0.6, 0, 1, 0.05),
    "shininess": Dial(32, 1, 256, 1),
}


def starting_dials() -> dict[str, float]:
    """Where each stands at first."""
    return {name: float(dial.start) for name, dial in DIALS.items()}


class LabSetup(msgspec.Struct, frozen=True):
    """What to open on."""

    page: PageName = "frame"
    last_pass: Annotated[int, Meta(ge=0, lt=len(PASSES))] = len(PASSES) - 1
    target: Reading = Reading.OUTPUT
    specimen: Specimen = "sphere"


class LabState(Orbit):
    """`last_pass` is a place in `PASSES`, and `dials` has a number for each of `DIALS`."""

    page: PageName
    last_pass: Annotated[int, Meta(ge=0, lt=len(PASSES))]
    target: Reading
    specimen: Specimen
    dials: dict[str, float]


class ShaderLab(PlainSimulation[LabState]):
    """An `engine.sim.tick.Simulation` that never finishes."""

    def __init__(self, setup: LabSetup) -> None:
        self.setup = setup
        self.state = LabState(heading=0.0, pitch=0.0, dials=starting_dials(), **msgspec.structs.asdict(setup))
        self.turn_to(setup.page)

    def turn_to(self, page: PageName) -> None:
        """Open a page, seen from where it looks best."""
        self.state.page, (self.state.heading, self.state.pitch) = page, VIEWPOINTS[page]
        self.state.frame()

    def step(self, command: Command) -> Events:
        """Move the camera and the clock, and turn the page, pass or target."""
        state = self.state
        pressed = state.obey(command)
        state.time += TICK * state.playing
        if pressed & NEXT_PAGE:
            self.turn_to(_after(state.page, PAGES))
        if state.page == "frame":
            state.last_pass = (state.last_pass + bool(pressed & LATER) - bool(pressed & EARLIER)) % len(
                PASSES
            )
            if pressed & NEXT_TARGET:
                state.target = _after(state.target, list(Reading))
        return NO_EVENTS

    def least_quality(self) -> str:
        """The low preset is many times as fast with no GPU, but has no shadow map or bloom to show."""
        shown = Probe(PASSES[self.state.last_pass], self.state.target).shown
        return "medium" if self.state.page == "frame" and shown in NOT_ON_LOW else "low"

    def check(self, state: LabState) -> None:
        """Every dial must be there, and within its range."""
        if state.dials.keys() != DIALS.keys() or not all(
            dial.low <= state.dials[name] <= dial.high for name, dial in DIALS.items()
        ):
            raise ValueError("a slider is missing or out of range")

    def trace_header(self) -> dict[str, Any]:
        """The names of the passes."""
        return {"passes": PASSES}


def lab_game(setup: LabSetup, decorator: Decorator) -> Game:
    """The lab, not yet started."""
    return Game(
        "lab",
        say("lab.title"),
        msgspec.to_builtins(setup),
        BINDINGS,
        lambda: ShaderLab(setup),
        partial(_make_view, decorator),
        make_panel=_make_panel,
        least_quality=ShaderLab.least_quality,
    )


def _after(item: Item, items: Sequence[Item]) -> Item:
    return items[(items.index(item) + 1) % len(items)]


def _make_view(decorator: Decorator, lab: ShaderLab, detail: float) -> View:
    from game.lab.lab_view import LabView

    return LabView(lab, decorator, detail)


def _make_panel() -> Attendant:
    from game.lab.lab_panel import LabPanel

    return LabPanel()
