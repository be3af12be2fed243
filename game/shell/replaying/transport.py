"""The attendant of a replay: it takes the mouse, the keys and a gamepad, each of which can do everything."""

from dataclasses import replace

from engine.app.attendant import Attendant, Showing
from engine.input.bindings import Bindings, Slots, holder
from engine.input.events import DeviceEvent, FocusLost, Pointer, Press, Scroll
from engine.scene.overlay import joined
from engine.scene.scene import Camera, Scene, Viewport
from engine.sim.tick import TICKS_PER_SECOND
from engine.ui.prompts import Prompts
from game.shell.replaying import free_camera
from game.shell.replaying.bar import TRACK, Bar, Display, bar_height
from game.shell.replaying.deck import Deck
from game.shell.replaying.free_camera import FreeCamera
from game.shell.replaying.session import Replay

BINDINGS = Bindings(
    {
        "toggle": Slots("space", "k", "pad_a"),
        "earlier": Slots("left", "j", "pad_dpad_left"),
        "later": Slots("right", "l", "pad_dpad_right"),
        "step_back": Slots("comma", pad="pad_left_bumper"),
        "step": Slots("period", pad="pad_right_bumper"),
        "slower": Slots("down", "minus", "pad_dpad_down"),
        "faster": Slots("up", "equal", "pad_dpad_up"),
        "start": Slots("home"),
        "end": Slots("end"),
        "difference": Slots("n", pad="pad_back"),
        "camera": Slots("c", pad="pad_y"),
        "hud": Slots("h", pad="pad_x"),
        "leave": Slots("escape", "pad_start", "pad_b"),
        **free_camera.BINDINGS.inputs,
    },
    drag="mouse_left",
)
SKIP = 5 * TICKS_PER_SECOND
REPEAT_DELAY = 0.4  # seconds
REPEAT_INTERVALS = {"earlier": 0.12, "later": 0.12, "step_back": 0.05, "step": 0.05}
LINGER, FADE = 3.0, 0.3  # seconds that the bar stays after it was last used, and takes to go


class Transport(Attendant):
    """The game is given no input. Leaving sets `done`."""

    wants_pointer = True

    def __init__(self, replay: Replay) -> None:
        self.deck, self.bar = Deck(replay), Bar()
        self.hud = True
        self.free_camera: FreeCamera | None = None
        self._view_camera: Camera | None = None
        self._pointer: tuple[float, float] | None = None  # pixels
        self._repeating: tuple[str, str] | None = None  # the input that is held, and its action
        self._repeats_in = self._idle = 0.0

    def begin(self, showing: Showing) -> None:
        """Take charge of the run."""
        super().begin(showing)
        self._prompts = Prompts(BINDINGS, showing.screen.key_label)
        self.deck.attach(showing.run)

    def handle(self, event: DeviceEvent) -> bool:
        """What the bar has no use for goes to the free camera."""
        self._prompts.watch(event)
        match event:
            case Pointer(x, y):
                self._pointer, self._idle = (x, y), 0.0
                self._follow_drag()
            case Press("mouse_left", True) if part := self.bar.part_at(self._pointer):
                self._press("mouse_left", part)
            case Press(name, True) if (bound := holder(BINDINGS, name)) and not holder(
                free_camera.BINDINGS, name
            ):
                self._press(name, bound[0])
            case Scroll(_, up) if not self.free_camera:
                self.deck.seek(self.deck.tick + round(up * TICKS_PER_SECOND))
                self._idle = 0.0
            case _:
                self._release(event)
                if self.free_camera:
                    self.free_camera.feed(event)
        return True

    def update(self, seconds: float) -> None:
        """Repeat what is held, seek, and fly."""
        self._repeats_in -= seconds
        if self._repeating and self._repeats_in <= 0:
            self._repeats_in = REPEAT_INTERVALS[self._repeating[1]]
            self._obey(self._repeating[1])
        self.speed, self.muted = self.deck.update(seconds), self.deck.muted
        if self.free_camera:
            self.free_camera.fly(seconds)
        # With the HUD off, a paused picture is left clean too, to be photographed.
        is_wanted = self.deck.held or self.bar.part_at(self._pointer) or (self.hud and not self.deck.playing)
        self._idle = 0.0 if is_wanted else self._idle + min(seconds, FADE)

    def viewport(self, viewport: Viewport) -> Viewport:
        """With the viewer's camera and HUD, which rises to stand on the bar."""
        camera = self.free_camera.camera(viewport.width / viewport.height) if self.free_camera else None
        bottom = bar_height((viewport.width, viewport.height)) * self._opacity
        return replace(viewport, camera=camera, hud=self.hud, covered=(0, 0, bottom))

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """With the bar over it."""
        self._view_camera = scene.camera
        if not (opacity := self._opacity):
            return scene
        display = Display(self.deck, bool(self.free_camera), self.hud, self._pointer, self._prompts)
        return replace(scene, overlay=joined(scene.overlay, self.bar.overlay(size, display, opacity)))

    def end(self) -> None:
        """Close the deck."""
        self.deck.close()

    @property
    def _opacity(self) -> float:
        return min(max((LINGER + FADE - self._idle) / FADE, 0.0), 1.0)

    def _press(self, name: str, action: str) -> None:
        self._repeating = (name, action) if action in REPEAT_INTERVALS else None
        self._repeats_in = REPEAT_DELAY
        self._obey(action)

    def _release(self, event: DeviceEvent) -> None:
        if event in (FocusLost(), Press("mouse_left", False)):
            self.deck.held = False
        if self._repeating and event in (FocusLost(), Press(self._repeating[0], False)):
            self._repeating = None

    def _follow_drag(self) -> None:
        if self.deck.held and self._pointer:
            self.deck.seek(round(self.bar.share_at(self._pointer) * self.deck.playback.length))

    def _obey(self, action: str) -> None:
        deck, self._idle = self.deck, 0.0
        match action:
            case "toggle":
                deck.toggle()
            case "earlier" | "later":
                deck.seek(deck.tick + (SKIP if action == "later" else -SKIP))
            case "step_back" | "step":
                deck.step(1 if action == "step" else -1)
            case "slower" | "faster":
                deck.change_speed(1 if action == "faster" else -1)
            case "start" | "end":
                deck.seek(deck.playback.length if action == "end" else 0)
            case "difference" if deck.playback.differs_at is not None:
                deck.step(deck.playback.differs_at - deck.tick)
            case "camera" if self._view_camera:
                feel = self.showing.controls.feel
                self.free_camera = None if self.free_camera else FreeCamera(self._view_camera, feel)
            case "hud":
                self.hud = not self.hud
            case "leave":
                self.done = True
            case _ if action == TRACK:
                deck.held = True
                self._follow_drag()
