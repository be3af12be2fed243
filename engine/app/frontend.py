"""Each frame in a window: waiting for it, reading the devices, pausing, and drawing."""

from dataclasses import replace

from engine.app.game import Game, RunOptions, View
from engine.app.pacing import Pacer
from engine.app.render_scale import RenderScale
from engine.audio.device import SoundDevice
from engine.input.controls import Controls, DeviceEvent, Press
from engine.platform.window import Window
from engine.render.renderer import Renderer
from engine.render.targets import Target
from engine.ui.screens import pause_screen

_ESCAPE, _CLICK, _QUIT = Press("escape", True), Press("mouse_left", True), Press("q", True)


class WindowFrontend:
    """Escape, or losing focus, frees the mouse. That pauses the game too, unless it has a set number of ticks."""

    def __init__(
        self,
        game: Game,
        options: RunOptions,
        window: Window,
        renderer: Renderer,
        view: View,
        controls: Controls,
        device: SoundDevice,
    ) -> None:
        self._game, self._options, self._window = game, options, window
        self._renderer, self._view, self._controls, self._device = renderer, view, controls, device
        self._scale = None if options.quality else RenderScale(renderer.quality.slowest_frame)
        self._pacer = Pacer(capped=not options.uncapped)
        self._quitting = False
        self._set_attending(True)

    @property
    def _paused(self) -> bool:
        return not self._attending and self._options.ticks is None

    def begin_frame(self) -> int | None:
        """Wait until a frame is due, and return how many ticks to run in it, or None to stop."""
        self._pacer.wait_for_frame()
        for event in self._window.poll():
            self._handle(event)
        if self._window.lost_focus and self._game.bindings.drag is None:
            self._set_attending(False)
        self._device.check()
        if self._quitting or self._window.closing:
            return None
        if self._paused:
            return 0
        if self._scale:
            self._scale.note_frame(self._pacer.frame_seconds)
        return self._pacer.take_ticks()

    def end_frame(self) -> None:
        """Draw and show the frame."""
        size = self._window.size
        scene = self._view.scene(self._pacer.blend, self._renderer.viewport(size))
        if self._paused:
            scene = replace(scene, overlay=pause_screen(size, self._game.hints))
        self._renderer.draw(scene, Target(size), self._scale.scale if self._scale else 1.0)
        self._window.show_frame()

    def _handle(self, event: DeviceEvent) -> None:
        if event == _ESCAPE or (event == _CLICK and not self._attending):
            self._set_attending(not self._attending)
        elif event == _QUIT and self._paused:
            self._quitting = True
        elif not self._paused or (isinstance(event, Press) and not event.down):
            self._controls.feed(event)

    def _set_attending(self, attending: bool) -> None:
        self._attending = attending
        self._window.capture_mouse(attending and self._game.bindings.drag is None)
        self._device.mixer.paused = self._paused
