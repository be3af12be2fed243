"""Each frame in a window: waiting for it, reading the devices, pausing, drawing and measuring."""

from dataclasses import replace
from typing import NamedTuple

from engine.app.frame_graph import FRAMES, FrameGraph
from engine.app.game import Game, RunOptions, View
from engine.app.meter import WAITING, FrameMeter
from engine.app.pacing import Pacer
from engine.app.render_scale import RenderScale
from engine.audio import Mixer
from engine.audio.device import SoundDevice
from engine.core.timing import stopwatch
from engine.input.controls import Controls, DeviceEvent, Press
from engine.platform.screen import Screen
from engine.render.renderer import Renderer
from engine.render.targets import Target
from engine.ui.screens import pause_screen

_ESCAPE, _CLICK, _QUIT, _GRAPH = (Press(name, True) for name in ("escape", "mouse_left", "q", "f3"))


class Devices(NamedTuple):
    """What a player sees, hears and holds."""

    screen: Screen
    renderer: Renderer
    mixer: Mixer
    sound: SoundDevice
    controls: Controls


class WindowFrontend:
    """Escape, or losing focus, frees the mouse. That pauses the game too, unless it has a set number of ticks."""

    def __init__(
        self, game: Game, options: RunOptions, view: View, devices: Devices, meter: FrameMeter | None
    ) -> None:
        """Every frame is measured into `meter`. With none, frames are measured only while F3's graph shows."""
        self._game, self._options, self._view, self._meter = game, options, view, meter
        self._screen, self._renderer, self._mixer, self._sound, self._controls = devices
        # A smaller picture would not make a 50 Hz screen any faster.
        self._scale = RenderScale(
            max(self._renderer.quality.slowest_frame, 1.1 * self._screen.refresh_seconds)
        )
        self._pacer = Pacer(capped=not options.uncapped)
        self._graph: FrameGraph | None = None
        self._measuring: FrameMeter | None = None  # the meter of this frame
        self._quitting = False
        self._set_attending(True)

    @property
    def _paused(self) -> bool:
        return not self._attending and self._options.ticks is None

    def begin_frame(self) -> int | None:
        """Wait until a frame is due, and return how many ticks to run in it, or None to stop."""
        self._measuring = meter = self._meter or (self._graph.meter if self._graph else None)
        self._renderer.timers.report = meter.begin_frame(self._sound.missed_blocks).gpu if meter else None
        self._pacer.wait_for_frame()
        stopwatch.lap(WAITING)
        for event in self._screen.poll():
            self._handle(event)
        if self._screen.lost_focus and self._game.bindings.drag is None:
            self._set_attending(False)
        stopwatch.lap("input")
        self._sound.check()
        stopwatch.lap("sound")
        if self._quitting or self._screen.closing:
            return None
        if self._paused:
            return 0
        if not self._options.quality:
            self._scale.note_frame(self._pacer.frame_seconds)
        return self._pacer.take_ticks()

    def end_frame(self) -> None:
        """Draw and show the frame."""
        size = self._screen.size
        scene = self._view.scene(self._pacer.blend, self._renderer.viewport(size))
        if self._paused:
            scene = replace(scene, overlay=pause_screen(size, self._game.hints))
        stopwatch.lap("scene")
        if self._graph:
            scene = replace(scene, overlay=self._graph.over(scene.overlay, size))
            stopwatch.lap("graph")
        self._renderer.draw(scene, Target(size), self._scale.scale)
        self._screen.show_frame()
        stopwatch.lap("present")
        if self._measuring:
            self._measuring.end_frame(self._sound.missed_blocks, self._scale.scale)

    def _handle(self, event: DeviceEvent) -> None:
        if event == _ESCAPE or (event == _CLICK and not self._attending):
            self._set_attending(not self._attending)
        elif event == _GRAPH:
            self._graph = None if self._graph else FrameGraph(self._meter or FrameMeter(FRAMES))
        elif event == _QUIT and self._paused:
            self._quitting = True
        elif not self._paused or (isinstance(event, Press) and not event.down):
            self._controls.feed(event)

    def _set_attending(self, attending: bool) -> None:
        self._attending = attending
        self._screen.capture_mouse(attending and self._game.bindings.drag is None)
        self._mixer.paused = self._paused
