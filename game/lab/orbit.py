"""What the viewer and the lab have in common: a camera that circles a point, and a clock that can be held."""

from typing import Annotated

import msgspec
from msgspec import Meta

from engine.core.maths import direction
from engine.input.bindings import USUAL_INPUTS, Bindings, Slots
from engine.sim.tick import TICK, Command

PLAY, FRAME, PAN, FIRST_FREE_BUTTON = 1, 2, 4, 8
STEEPEST, LEAST_ZOOM, MOST_ZOOM, FURTHEST_PAN = 85.0, 0.25, 256.0, 4.0
ORBIT_SPEED, ZOOM_SPEED = 120.0, 1.2  # degrees, and doublings, a second
PAN_A_DEGREE = 0.01

_Pan = Annotated[float, Meta(ge=-FURTHEST_PAN, le=FURTHEST_PAN)]


class Orbit(msgspec.Struct, kw_only=True):
    """Lengths are in radii of whatever is being looked at."""

    heading: Annotated[float, Meta(ge=0, le=360)]
    pitch: Annotated[float, Meta(ge=-STEEPEST, le=STEEPEST)]
    zoom: Annotated[float, Meta(ge=LEAST_ZOOM, le=MOST_ZOOM)] = 1.0
    pan: tuple[_Pan, _Pan, _Pan] = (0.0, 0.0, 0.0)  # from its middle to the point that the camera circles
    time: Annotated[float, Meta(ge=0, le=1e12)] = 0.0  # seconds
    playing: bool = True
    buttons: Annotated[int, Meta(ge=0)] = 0  # those held on the last tick

    def obey(self, command: Command) -> int:
        """Move the camera, and return the buttons that have just gone down."""
        pressed, self.buttons = command.buttons & ~self.buttons, command.buttons
        turn, tilt = command.turn + command.right * ORBIT_SPEED * TICK, command.tilt
        if command.buttons & PAN:
            self.slide(turn * PAN_A_DEGREE, -tilt * PAN_A_DEGREE)
        else:
            self.heading, self.pitch = (self.heading + turn) % 360, _within(self.pitch + tilt, STEEPEST)
        self.magnify(command.forward * ZOOM_SPEED * TICK)
        self.playing ^= bool(pressed & PLAY)
        if pressed & FRAME:
            self.frame()
        return pressed

    def magnify(self, doublings: float) -> None:
        """Move toward the point, or away from it."""
        self.zoom = min(max(self.zoom * 2 ** _within(doublings, 16), LEAST_ZOOM), MOST_ZOOM)

    def slide(self, right: float, up: float) -> None:
        """Move the point across the picture, by that many halves of its height."""
        step = direction(self.heading - 90) * right + direction(self.heading, self.pitch + 90) * up
        x, y, z = (_within(place, FURTHEST_PAN) for place in (self.pan + step / self.zoom).tolist())
        self.pan = x, y, z

    def frame(self) -> None:
        """Bring the whole into view again."""
        self.zoom, self.pan = 1.0, (0.0, 0.0, 0.0)


def orbit_bindings(**more: tuple[int, Slots]) -> Bindings:
    """The camera's and the clock's, and `more` actions, each with its button. Arrows are left to the panel."""
    actions = {
        "pan": (PAN, Slots("left_shift", "right_shift", "pad_left_trigger")),
        "frame": (FRAME, Slots("f", pad="pad_y")),
        "play": (PLAY, Slots("space", pad="pad_x")),
        **more,
    }
    return Bindings(
        inputs={action: slots._replace(second="") for action, slots in USUAL_INPUTS.items()}
        | {action: slots for action, (_, slots) in actions.items()},
        buttons={action: button for action, (button, _) in actions.items()},
        degrees_per_count=0.3,
        drag="mouse_left",
    )


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
