"""A camera that flies anywhere, in the clock's time, so that it also moves in a paused game."""

from dataclasses import replace

import numpy as np

from engine.core.formulas import heading_toward, pitch_toward
from engine.core.maths import direction
from engine.input.bindings import USUAL_INPUTS, Bindings, Slots
from engine.input.controls import Controls
from engine.input.events import DeviceEvent, Motion, Press, Scroll
from engine.input.feel import Feel
from engine.scene.scene import Camera
from engine.sim.tick import TICK

RISE, SINK, HURRY = 1, 2, 4
BINDINGS = Bindings(
    inputs={
        **{action: slots._replace(second="") for action, slots in USUAL_INPUTS.items()},  # the arrows seek
        "rise": Slots("e", pad="pad_right_trigger"),
        "sink": Slots("q", pad="pad_left_trigger"),
        "hurry": Slots("left_shift", "right_shift", "pad_left_thumb"),
    },
    buttons={"rise": RISE, "sink": SINK, "hurry": HURRY},
)
SPEED, HURRIED_SPEED = 3.0, 10.0  # metres a second
NOTCH = 0.5  # metres that the wheel moves it
DEGREES_PER_COUNT = 0.2
STEEPEST = 89.0  # degrees
LONGEST_STEP = 0.1  # seconds


class FreeCamera:
    """Starts where the view's camera was. A drag with any button turns it."""

    def __init__(self, camera: Camera, feel: Feel) -> None:
        self._lens, self._feel, self._eye = camera, feel, camera.eye.astype(np.float64)
        x, y, z = camera.forward.tolist()
        self._heading, self._pitch = heading_toward(x, z), pitch_toward(x, y, z)
        self._controls = Controls(BINDINGS, feel)
        self._dragging = False

    def feed(self, event: DeviceEvent) -> None:
        """Take an event that the bar has no use for."""
        match event:
            case Press("mouse_left" | "mouse_right" | "mouse_middle", down):
                self._dragging = down
            case Motion(right, down):
                degrees = DEGREES_PER_COUNT * self._feel.mouse_sensitivity * self._dragging
                self._turn(
                    degrees * (right if self._feel.invert_x else -right),
                    degrees * (down if self._feel.invert_y else -down),
                )
            case Scroll(_, up):
                self._eye += NOTCH * up * direction(self._heading, self._pitch)
            case _:
                self._controls.feed(event)

    def fly(self, seconds: float) -> None:
        """Move for one frame."""
        seconds, command = min(seconds, LONGEST_STEP), self._controls.command()
        self._turn(command.turn * seconds / TICK, command.tilt * seconds / TICK)
        rise = bool(command.buttons & RISE) - bool(command.buttons & SINK)
        aside = command.right * direction(self._heading - 90) + (0, rise, 0)
        speed = HURRIED_SPEED if command.buttons & HURRY else SPEED
        self._eye += speed * seconds * (command.forward * direction(self._heading, self._pitch) + aside)

    def camera(self, aspect: float) -> Camera:
        """For a viewport."""
        eye = self._eye.astype(self._lens.eye.dtype)  # as the view's kernels were compiled for
        forward = direction(self._heading, self._pitch).astype(self._lens.forward.dtype)
        return replace(self._lens, eye=eye, forward=forward, aspect=aspect)

    def _turn(self, left: float, up: float) -> None:
        self._heading += left
        self._pitch = min(max(self._pitch + up, -STEEPEST), STEEPEST)
