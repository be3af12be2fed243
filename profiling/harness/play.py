"""Times a game as players run it: through a `Theatre`, with its rules, view, renderer and sound."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from engine.app.attendant import Doorman
from engine.app.game import Game, RunOptions, View
from engine.app.loop import AfterTick, Run
from engine.app.meter import Frame, FrameMeter
from engine.audio import Mixer
from engine.audio.device import SoundDevice
from engine.platform.screen import Screen
from engine.scene.scene import Scene, Viewport
from engine.sim.events import Events
from engine.sim.tick import TICK, Command, CommandSource, Simulation
from harness.frames import FRAMES_FILE, SpillingMeter, read_frames, record_frame_figures
from harness.results import Point
from harness.scene import Bench, NotMeasurableError
from harness.screens import UNDRAWN_DEVICE, InlineMixing, device_name, is_software, open_screen


@dataclass(frozen=True)
class Staging:
    """How a game is shown while it is timed."""

    size: tuple[int, int] = (1280, 720)
    quality: str | None = "high"  # None lets the game choose its preset and render scale
    paced: bool = False  # at 60 frames a second; otherwise as fast as they come
    ticks_a_frame: int = 1  # when not paced
    real_window: bool = False
    real_sound: bool = False  # through the sound device, and not mixed within each frame
    refuse: Callable[[str], str | None] = lambda device: None  # why a device would make it meaningless


@dataclass
class _HurriedRun(Run):
    """Runs several ticks for each that the main loop asks for, as a slow machine's frames do."""

    ticks_a_frame: int = 1

    def tick(self) -> None:
        for _ in range(self.ticks_a_frame):
            super().tick()


class Bystander:
    """A player who touches nothing."""

    def __init__(self, simulation: Simulation) -> None:
        pass

    def command(self) -> Command:
        """No key and no button."""
        return Command()


class WatchedView:
    """A game's view, which keeps the last frame that it described."""

    def __init__(self, view: View) -> None:
        self._view, self.models = view, view.models
        self.frames = self.figures_drawn = 0

    def observe(self, events: Events) -> None:
        """Pass the tick on."""
        self._view.observe(events)

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """The view's own frame."""
        self.last_scene = self._view.scene(blend, viewport)
        self.frames += 1
        self.figures_drawn += sum(len(batch.transforms) for batch in self.last_scene.batches)
        return self.last_scene


class Performance:
    """One run of a game. `run` and `view` are there from its first tick."""

    def __init__(self, game: Game, make_source: Callable[[Any], CommandSource], staging: Staging) -> None:
        self._game, self._make_source, self.staging = game, make_source, staging
        self.observers: dict[str, AfterTick] = {}
        self.frames: list[Frame] = []  # those that `play` measured

    def perform(
        self, screen: Screen, is_over: Callable[[Run], bool], meter: FrameMeter | None = None
    ) -> None:
        """Load the game, and play it until `is_over`, which is asked between ticks and between frames."""
        from engine.app.theatre import Theatre  # it imports OpenGL

        staging = self.staging

        def make_run(simulation: Simulation, devices: CommandSource) -> Run:
            source, observers = self._make_source(simulation), dict(self.observers)
            self.run = _HurriedRun(
                simulation, source, is_over, observers, ticks_a_frame=staging.ticks_a_frame
            )
            return self.run

        options = RunOptions(uncapped=not staging.paced, size=staging.size)
        game = replace(self._game, make_view=self._make_view)
        with Theatre(screen, meter, self._make_sound_device) as theatre:
            theatre.picture.quality = staging.quality
            theatre.show(game, options, make_run, Doorman())

    def _make_view(self, simulation: Simulation, detail: float) -> View:
        self.view = WatchedView(self._game.make_view(simulation, detail))
        return self.view

    def _make_sound_device(self, mixer: Mixer) -> SoundDevice:
        inline = InlineMixing(mixer, lambda: self.run.ticks * TICK)
        self.sound = SoundDevice(mixer) if self.staging.real_sound else inline
        return self.sound


def play(
    bench: Bench,
    game: Game,
    make_source: Callable[[Any], CommandSource],
    ticks: int,
    warm_up: int = 60,
    staging: Staging = Staging(),
    point: Point | None = None,
    observers: dict[str, AfterTick] | None = None,
) -> Performance:
    """Play `warm_up` ticks and then `ticks` more, and record the figures of the frames that show the latter.

    `make_source` takes the simulation and gives its player. The frames' CPU time goes on the curve of `point`.
    """
    performance = Performance(game, make_source, staging)
    performance.observers |= observers or {}
    unfinished = bench.folder / f"{FRAMES_FILE}.part"
    with open_screen(staging.size, staging.real_window) as screen, unfinished.open("wb") as file:
        device = device_name()
        if reason := staging.refuse(device):
            raise NotMeasurableError(reason)
        meter = SpillingMeter(file, lambda: performance.run.ticks > warm_up)
        performance.perform(screen, lambda run: run.ticks >= warm_up + ticks, meter)
        if screen.closing:
            raise NotMeasurableError("Its window was closed")
        meter.spill_all()
        bench.findings.conditions |= _conditions(staging, device, screen.size)

    performance.frames = frames = read_frames(unfinished.rename(bench.folder / FRAMES_FILE))
    record_frame_figures(bench, frames, point)
    bench.record("figures drawn", performance.view.figures_drawn / performance.view.frames, "a frame")
    if performance.sound.frames_played:
        bench.record("missed sound blocks", sum(frame.missed_blocks for frame in frames), "", "lower")
    return performance


def _conditions(staging: Staging, device: str, size: tuple[int, int]) -> dict[str, str]:
    conditions = {
        "device": "none: nothing is drawn" if device == UNDRAWN_DEVICE else device,
        "picture": f"{size[0]}x{size[1]}, " + ("in a window" if staging.real_window else "off the screen"),
        "quality": staging.quality or "the game's own choice",
        "pace": "up to 60 fps" if staging.paced else f"uncapped, ticks a frame: {staging.ticks_a_frame}",
    }
    if is_software(device):
        conditions["passes"] = "rough: a software rasteriser's timers miss most of its work"
    return conditions
