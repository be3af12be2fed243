"""The model viewer, as a game: its state is where the camera is, and which clip has played how far."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from engine.anim.inspection import clip_at
from engine.app.game import Game, View
from engine.assets import load_model
from engine.input.bindings import USUAL_INPUTS, Bindings, Slots
from engine.sim.events import NO_EVENTS, Events
from engine.sim.table import hash_columns
from engine.sim.tick import TICK, Command

MOST_COPIES = 20_000
PLAY, NEXT_CLIP = 1, 2
BINDINGS = Bindings(
    inputs={**USUAL_INPUTS, "play": Slots("space", pad="pad_a"), "next_clip": Slots("tab", pad="pad_x")},
    buttons={"play": PLAY, "next_clip": NEXT_CLIP},
    degrees_per_count=0.3,
    drag="mouse_left",
)
HINTS = (("Drag, A, D", "Orbit"), ("W, S", "Zoom"), ("Space", "Play or hold"), ("Tab", "Next clip"))
ORBIT_SPEED, ZOOM_SPEED = 120.0, 1.2  # degrees, and doublings, a second


class ViewerSetup(msgspec.Struct, frozen=True):
    """The model's file, how many copies to show, and the time in its timeline to hold, if any."""

    path: str
    count: Annotated[int, msgspec.Meta(ge=1, le=MOST_COPIES)] = 1
    time: Annotated[float, msgspec.Meta(ge=0)] | None = None


class Viewer:
    """An `engine.sim.tick.Simulation` that never finishes."""

    finished = False

    def __init__(self, setup: ViewerSetup) -> None:
        self.setup, self.model = setup, load_model(Path(setup.path))
        self.heading, self.pitch, self.zoom = 115.0, -12.0 if setup.count == 1 else -32.0, 1.0
        self.clip, self.time = clip_at(self.model, setup.time or 0.0)
        self.playing, self._buttons = setup.time is None, 0

    def step(self, command: Command) -> Events:
        """Move the camera, and the clip if it is playing."""
        pressed, self._buttons = command.buttons & ~self._buttons, command.buttons
        self.heading = (self.heading + command.turn + command.right * ORBIT_SPEED * TICK) % 360
        self.pitch = min(max(self.pitch + command.tilt, -85.0), 85.0)
        self.zoom = min(max(self.zoom * 2 ** (command.forward * ZOOM_SPEED * TICK), 0.25), 16.0)
        self.playing ^= bool(pressed & PLAY)
        self.time += TICK * self.playing
        if pressed & NEXT_CLIP and self.model.clips:
            self.clip, self.time = (self.clip + 1) % len(self.model.clips), 0.0
        return NO_EVENTS

    def state_hash(self) -> int:
        """A hash of the camera, the clip and the buttons."""
        return hash_columns(np.array((*self.trace_state().values(), self._buttons), np.float64))

    def trace_header(self) -> dict[str, Any]:
        """The set-up and the names of the clips."""
        return {**msgspec.to_builtins(self.setup), "clips": [clip.name for clip in self.model.clips]}

    def trace_state(self) -> dict[str, Any]:
        """The camera and the clip."""
        return {name: getattr(self, name) for name in ("heading", "pitch", "zoom", "clip", "time", "playing")}


def viewer_game(setup: ViewerSetup) -> Game:
    """The viewer, not yet started."""
    title = Path(setup.path).name
    return Game("view", title, msgspec.to_builtins(setup), BINDINGS, HINTS, lambda: Viewer(setup), _make_view)


def _make_view(viewer: Viewer, detail: float) -> View:
    from game.lab.stage import Stage

    return Stage(viewer)
