"""The model viewer, as a game: its state is where the camera is, which clip has played how far, and what shows."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from engine.anim.inspection import clip_at
from engine.app.attendant import Attendant
from engine.app.game import Game, View
from engine.assets import load_model
from engine.core.files import legible
from engine.input.bindings import Slots
from engine.sim.events import NO_EVENTS, Events
from engine.sim.plain import PlainSimulation
from engine.sim.tick import TICK, Command
from game.lab.choices import LAYERS, Layer
from game.lab.orbit import FIRST_FREE_BUTTON, Orbit, orbit_bindings

MOST_COPIES = 20_000
SLOWEST, FASTEST = 0.1, 2.0
ALL_JOINTS = -1

NEXT_CLIP, EARLIER, LATER, *_LAYER_BUTTONS = (FIRST_FREE_BUTTON << bit for bit in range(3 + len(LAYERS)))
BINDINGS = orbit_bindings(
    next_clip=(NEXT_CLIP, Slots("tab", pad="pad_back")),
    earlier=(EARLIER, Slots("comma", pad="pad_left_bumper")),
    later=(LATER, Slots("period", pad="pad_right_bumper")),
    **{layer: (_LAYER_BUTTONS[place], Slots(str(place + 1))) for place, layer in enumerate(LAYERS)},
)


class ViewerSetup(msgspec.Struct, frozen=True):
    """The model's file, how many copies to show, any time in its timeline to hold, and what to draw over it."""

    path: str
    count: Annotated[int, Meta(ge=1, le=MOST_COPIES)] = 1
    time: Annotated[float, Meta(ge=0)] | None = None
    layers: tuple[Layer, ...] = ()
    joint: Annotated[int, Meta(ge=ALL_JOINTS)] = ALL_JOINTS


class ViewerState(Orbit):
    """`time` is from the start of the clip."""

    clip: Annotated[int, Meta(ge=0)]
    joint: Annotated[int, Meta(ge=ALL_JOINTS)]  # whose weights show
    skeleton: bool
    weights: bool
    normals: bool
    wireframe: bool
    speed: Annotated[float, Meta(ge=SLOWEST, le=FASTEST)] = 1.0


class Viewer(PlainSimulation[ViewerState]):
    """An `engine.sim.tick.Simulation` that never finishes. A model with nothing but joints starts with them shown."""

    def __init__(self, setup: ViewerSetup) -> None:
        self.setup, self.model = setup, load_model(Path(setup.path))
        self.joint_names = self.model.skeleton.names if self.model.skeleton else ()
        clip, time = clip_at(self.model, setup.time or 0.0)
        self.state = ViewerState(
            heading=115.0,
            pitch=-12.0 if setup.count == 1 else -32.0,
            playing=setup.time is None,
            clip=clip,
            joint=min(setup.joint, len(self.joint_names) - 1),
            skeleton="skeleton" in setup.layers or not (self.model.parts or self.model.lines),
            weights="weights" in setup.layers,
            normals="normals" in setup.layers,
            wireframe="wireframe" in setup.layers,
        )
        self.seek(time)

    @property
    def duration(self) -> float:
        """The clip's, in seconds."""
        return self.model.clips[self.state.clip].duration if self.model.clips else 0.0

    def seek(self, time: float) -> None:
        """Go to that moment of the clip, or to its nearer end."""
        self.state.time = min(max(time, 0.0), self.duration)

    def step(self, command: Command) -> Events:
        """Move the camera, and the clip if it is playing. Stepping through it by hand holds it."""
        state = self.state
        pressed = state.obey(command)
        if steps := bool(command.buttons & LATER) - bool(command.buttons & EARLIER):
            state.playing = False
            self.seek(state.time + steps * TICK * state.speed / 2)
        elif state.playing and self.duration:
            state.time = (state.time + TICK * state.speed) % self.duration
        if pressed & NEXT_CLIP and self.model.clips:
            state.clip, state.time = (state.clip + 1) % len(self.model.clips), 0.0
        for layer, button in zip(LAYERS, _LAYER_BUTTONS, strict=True):
            if pressed & button:
                setattr(state, layer, not getattr(state, layer))
        return NO_EVENTS

    def check(self, state: ViewerState) -> None:
        """The file may have changed since the state was stored."""
        if state.clip >= max(len(self.model.clips), 1) or state.joint >= len(self.joint_names):
            raise ValueError("it names a clip or a joint that the model lacks")

    def trace_header(self) -> dict[str, Any]:
        """The set-up and the names of the clips."""
        clips = [clip.name for clip in self.model.clips]
        return {**msgspec.to_builtins(self.setup), "path": legible(self.setup.path), "clips": clips}


def viewer_game(setup: ViewerSetup) -> Game:
    """The viewer, not yet started."""
    title, plain = Path(setup.path).name, msgspec.to_builtins(setup)
    return Game("view", title, plain, BINDINGS, lambda: Viewer(setup), _make_view, make_panel=_make_panel)


def _make_view(viewer: Viewer, detail: float) -> View:
    from game.lab.stage import Stage

    return Stage(viewer)


def _make_panel() -> Attendant:
    from game.lab.viewer_panel import ViewerPanel

    return ViewerPanel()
