"""Each frame in a window: waiting for it, reading the devices, asking the attendant, drawing and measuring."""

from collections.abc import Iterable
from dataclasses import replace

from engine.app.attendant import Attendant, Showing
from engine.app.frame_graph import FRAMES, FrameGraph
from engine.app.meter import WAITING, FrameMeter
from engine.app.pacing import Pacer
from engine.app.picture import Picture
from engine.app.render_scale import RenderScale
from engine.app.sound_system import SoundSystem
from engine.core.timing import stopwatch
from engine.input.events import DeviceEvent, Press
from engine.render.quality import PRESETS
from engine.render.targets import Target

_GRAPH = Press("f3", True)


class WindowFrontend:
    """An `engine.app.loop.Frontend`. It stops when the picture wants another preset than the renderer's."""

    def __init__(
        self,
        showing: Showing,
        attendant: Attendant,
        picture: Picture,
        sound: SoundSystem,
        uncapped: bool,
        meter: FrameMeter | None,
    ) -> None:
        self._showing, self._screen, self._renderer = showing, showing.screen, showing.renderer
        self._attendant, self._picture, self._sound, self._meter = attendant, picture, sound, meter
        # A smaller picture would not make a 50 Hz screen any faster.
        self._scale = RenderScale(
            max(self._renderer.quality.slowest_frame, 1.1 * self._screen.refresh_seconds)
        )
        self._pacer = Pacer(capped=not uncapped)
        self._graph: FrameGraph | None = None
        self._measuring: FrameMeter | None = None  # the meter of this frame
        self._has_mouse: bool | None = None
        self._follow_attendant()

    def begin_frame(self) -> int | None:
        """Wait until a frame is due, and return how many ticks to run in it, or None to stop."""
        attendant, device = self._attendant, self._sound.device
        self._measuring = meter = self._meter or (self._graph.meter if self._graph else None)
        self._renderer.timers.report = meter.begin_frame(device.missed_blocks).gpu if meter else None
        self._pacer.wait_for_frame()
        stopwatch.lap(WAITING)
        self.handle(self._screen.poll())
        attendant.update(self._pacer.frame_seconds)
        self._follow_attendant()
        stopwatch.lap("input")
        device.check()
        stopwatch.lap("sound")
        if attendant.done or self._screen.closing or self._picture.preset is not self._renderer.quality:
            return None
        if attendant.speed == 1 and not self._picture.quality:  # a hurried game's frames are slow by choice
            self._scale.note_frame(self._pacer.frame_seconds)
        return self._pacer.take_ticks(attendant.speed)

    def handle(self, events: Iterable[DeviceEvent]) -> None:
        """Offer each to the attendant, and then to the game."""
        for event in events:
            if event == _GRAPH:
                self._graph = None if self._graph else FrameGraph(self._meter or FrameMeter(FRAMES))
            elif not self._attendant.handle(event):
                self._showing.controls.feed(event)
            self._showing.prompts.watch(event)

    def end_frame(self) -> None:
        """Draw and show the frame."""
        if self._screen.minimised:
            return
        attendant, size = self._attendant, self._screen.size
        scale = 1.0 if self._picture.quality else self._scale.scale
        scene = self._showing.view.scene(self._pacer.blend, attendant.viewport(self._renderer.viewport(size)))
        scene = self._picture.graded(attendant.decorate(scene, size))
        stopwatch.lap("scene")
        if self._graph:
            scene = replace(scene, overlay=self._graph.over(scene.overlay, size))
            stopwatch.lap("graph")
        self._renderer.draw(scene, Target(size), scale)
        self._screen.show_frame()
        stopwatch.lap("present")
        if self._measuring:
            self._measuring.end_frame(self._sound.device.missed_blocks, scale)

    def _follow_attendant(self) -> None:
        self._picture.least = PRESETS[self._showing.game.least_quality(self._showing.run.simulation)]
        self._sound.mixer.paused = self._attendant.muted
        has_mouse = not self._attendant.wants_pointer and self._showing.game.bindings.drag is None
        if has_mouse != self._has_mouse:
            self._has_mouse = has_mouse
            self._screen.capture_mouse(has_mouse)
