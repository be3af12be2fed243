"""The mixer as a game sees it: clips, voices and a listener."""

import math
import operator
import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from engine.audio import orders
from engine.audio.mixing import mix
from engine.audio.orders import MAX_COORDINATE, MAX_GAIN, MAX_PITCH, MIN_PITCH
from engine.audio.state import MAX_VOICES, ORDER, new_state
from engine.audio.voices import GUARD_SAMPLES
from engine.core.arrays import Array, Floats
from engine.core.kernels import unchecked
from engine.scene.sound import Group

MIN_RATE, MAX_RATE, MAX_CLIP_RATE = 8_000, 96_000, 192_000
MAX_SAMPLE = 1e6

_NO_PLACE = f"must be finite, and within {MAX_COORDINATE:g} m of the origin"


def _within(name: str, value: float, least: float, most: float) -> float:
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least:g} to {most:g}, not {value}")
    return float(value)


def _point(position: Sequence[float] | Floats) -> tuple[float, float, float]:
    if len(position) != 3:
        raise ValueError(f"position must be (x, y, z), not {position}")
    x, y, z = map(float, position)
    if not abs(x) + abs(y) + abs(z) <= MAX_COORDINATE:
        raise ValueError(f"position {_NO_PLACE}, not {position}")
    return x, y, z


class Mixer:
    """Mixes mono clips, placed around a listener, into stereo. It opens no device.

    Every change takes effect within a block of 512 frames, and is spread over one so that it does not click.
    The output never passes ±0.95. Bad arguments raise `ValueError`.
    Any thread may add clips; all else is for one thread at a time.
    """

    def __init__(self, rate: int = 48_000, voices: int = 256) -> None:
        """The listener starts at the origin, facing -z with +x to its right, and hears at any distance."""
        self.rate = int(_within("rate", operator.index(rate), MIN_RATE, MAX_RATE))
        self.voices = int(_within("voices", operator.index(voices), 1, MAX_VOICES))
        self.states = new_state()
        """The memory that the kernels work on, for a `Speaker` and a `SoundDevice`."""
        self._state = state = self.states[0]
        self._listener = self.states["listener"]
        state["rate"], state["voice_count"], state["volumes"], state["limiter"]["gain"] = rate, voices, 1, 1
        state["latest"]["handle"][:voices] = np.arange(-voices, 0)
        state["latest"]["stopped"] = True
        state["voices"]["order"]["handle"] = orders.NO_VOICE
        self._clips: list[tuple[Floats, float]] = []
        self._adding_clip = threading.Lock()
        self.listen((0.0, 0.0, 0.0))
        self._mix = unchecked(mix, self.states, np.empty((0, 2), np.float32))

    def add_clip(self, samples: ArrayLike, rate: int) -> int:
        """Keep a copy of mono `samples`, of about -1 to 1 at `rate` hertz. Returns the clip's number."""
        samples = np.asarray(samples)
        if samples.ndim != 1 or samples.size == 0 or samples.dtype.kind != "f":
            raise ValueError(
                f"samples must be floats of shape [n], not {samples.dtype} {list(samples.shape)}"
            )
        if not np.abs(samples).max() <= MAX_SAMPLE:
            raise ValueError("samples must be finite, and about -1 to 1")
        stride = _within("rate", rate, 1, MAX_CLIP_RATE) / self.rate
        wrapped = samples.take(range(GUARD_SAMPLES), mode="wrap")
        stored = np.concatenate((samples, wrapped), dtype=np.float32)
        with self._adding_clip:
            self._clips.append((stored, stride))
            return len(self._clips) - 1

    def order_for(self, clip: int, loop: bool, group: Group) -> Array:
        """One row of `ORDER` that plays a clip as it is, for kernels that start voices themselves."""
        if not 0 <= operator.index(clip) < len(self._clips):
            raise ValueError(f"clip must be a number from this mixer's add_clip, not {clip}")
        samples, stride = self._clips[clip]
        order = np.zeros(1, ORDER)
        order["samples"], order["length"] = samples.ctypes.data, len(samples) - GUARD_SAMPLES
        order["stride"], order["pitch"], order["gain"] = stride, 1, 1
        order["loop"], order["group"] = loop, Group(group)
        return order

    def play(
        self,
        clip: int,
        position: Sequence[float] | Floats | None = None,
        pitch: float = 1.0,
        loop: bool = False,
        gain: float = 1.0,
        group: Group = Group.EFFECTS,
    ) -> int:
        """Start a voice and return its handle, which is harmless to use after the voice has gone.

        With no `position` it is heard equally in both ears. If no voice is free, the quietest gives way.
        """
        order = self.order_for(clip, loop, group)[0]
        order["pitch"] = _within("pitch", pitch, MIN_PITCH, MAX_PITCH)
        order["gain"] = _within("gain", gain, 0, MAX_GAIN)
        if position is not None:
            order["position"], order["placed"] = _point(position), True
        return orders.start(self._state, order)

    def move(self, voices: ArrayLike, positions: ArrayLike) -> None:
        """Put `voices` `[n]` at `positions` `[n, 3]`."""
        voices, positions = np.asarray(voices), np.asarray(positions)
        if voices.ndim != 1 or (voices.dtype.kind not in "iu" and voices.size):
            raise ValueError(f"voices must be integers of shape [n], not {voices.dtype} {list(voices.shape)}")
        if positions.shape != (len(voices), 3):
            raise ValueError(f"positions must have shape [{len(voices)}, 3], not {list(positions.shape)}")
        handles = np.ascontiguousarray(voices, np.int64)
        if not orders.move_all(self.states, handles, np.ascontiguousarray(positions, np.float32)):
            raise ValueError(f"positions {_NO_PLACE}")

    def change(self, voice: int, gain: float, pitch: float = 1.0) -> None:
        """Give a voice a new gain and pitch."""
        gain, pitch = _within("gain", gain, 0, MAX_GAIN), _within("pitch", pitch, MIN_PITCH, MAX_PITCH)
        orders.change(self._state, operator.index(voice), gain, pitch)

    def stop(self, voice: int) -> None:
        """Fade a voice out and free it."""
        orders.stop(self._state, operator.index(voice))

    def is_playing(self, voice: int) -> bool:
        """Whether a voice has neither ended, nor been stopped, nor given way to another."""
        return orders.is_playing(self._state, operator.index(voice))

    def listen(
        self,
        position: Sequence[float] | Floats,
        heading: float = 90.0,
        hearing: float = math.inf,
        reverberation: float = 0.0,
    ) -> None:
        """Place the listener, facing `heading` degrees anticlockwise from +x as seen from above.

        Voices `hearing` metres away or more are silent. `reverberation` is 0 in the open, 1 in a stone hall.
        """
        angle = math.radians(_within("heading", heading, -MAX_COORDINATE, MAX_COORDINATE))
        self._listener[0] = (
            _point(position),
            (math.cos(angle), -math.sin(angle)),
            min(_within("hearing", hearing, 0, math.inf), 10 * MAX_COORDINATE),
            _within("reverberation", reverberation, 0, 1),
        )

    def set_volume(self, group: Group, volume: float) -> None:
        """Scale every voice of a group by 0 to 1."""
        self._state["volumes"][Group(group)] = _within("volume", volume, 0, 1)

    @property
    def paused(self) -> bool:
        """While this is set, every voice is silent and keeps its place."""
        return bool(self._state["paused"])

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._state["paused"] = paused

    def render(self, frames: int) -> Floats:
        """The next `frames` of sound, as float32 `[frames, 2]`: left, then right."""
        if self._state["streaming"]:
            raise RuntimeError("a sound device is playing this mixer: render from another")
        _within("frames", operator.index(frames), 0, math.inf)
        out = np.empty((frames, 2), np.float32)
        self._mix(self.states, out)
        return out
