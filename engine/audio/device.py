"""The sound card, through PortAudio. Its thread runs compiled code only, so Python cannot hold it up."""

import atexit
import contextlib
import functools
import subprocess
import sys
import threading
import time
from types import ModuleType
from typing import Any, Self

import numba
import numpy as np

from engine.audio.mixer import Mixer
from engine.audio.mixing import mix
from engine.audio.state import BLOCK, STATE
from engine.core.errors import UserError
from engine.core.kernels import c_callback

LATENCY = 0.04  # seconds of sound queued ahead of the speakers
START_TIME = 8.0  # seconds to wait for PortAudio to start
STALL_TIME = 3.0  # seconds without a request for sound, after which a device counts as lost
CLOSE_TIME = 1.0  # seconds to wait for a device to close

_REPAIR = "Restart the system's sound service, or install it again (on Linux, ALSA too)"
_OUTPUT_UNDERFLOW = 4  # PortAudio's paOutputUnderflow
_CONTINUE = 0  # paContinue


def _fill(_input: Any, output: Any, frames: int, _times: Any, flags: int, mixer: Any) -> int:
    """A `PaStreamCallback`, whose user data is the mixer's memory."""
    states = numba.carray(mixer, 1, STATE)
    mix(states, numba.carray(output, (frames, 2), np.float32))
    states[0].frames_played += frames
    if flags & _OUTPUT_UNDERFLOW:
        states[0].missed_blocks += 1
    return _CONTINUE


@functools.cache
def stream_callback() -> Any:
    """The compiled C function that PortAudio calls for each block."""
    pointer, unsigned_long = numba.types.voidptr, numba.types.ulong
    return c_callback(
        _fill, numba.types.intc, pointer, pointer, unsigned_long, pointer, unsigned_long, pointer
    )


@functools.cache
def _trial() -> subprocess.Popen[bytes]:
    """A process that starts PortAudio and ends.

    PortAudio aborts its whole process where ALSA has no configuration, and hangs on a frozen sound server.
    """
    nowhere = subprocess.DEVNULL
    return subprocess.Popen([sys.executable, "-P", "-c", "import sounddevice"], stdin=nowhere, stderr=nowhere)


def _survives_trial() -> bool:
    try:
        return _trial().wait(START_TIME) >= 0  # not killed: a plain error is explained when we meet it here
    except subprocess.TimeoutExpired:
        _trial().kill()
        return False


def _portaudio() -> ModuleType:
    if not _survives_trial():
        raise UserError("PortAudio crashes or hangs as it starts", _REPAIR)
    try:
        import sounddevice
    except OSError:
        cure = "Install it (Debian and Ubuntu: sudo apt install libportaudio2; Fedora: sudo dnf install portaudio)"
        raise UserError("The PortAudio library is missing", cure) from None
    except Exception as error:  # a PortAudioError, whose class is lost with the failed import
        raise UserError(f"PortAudio cannot start ({error})", _REPAIR) from None
    return sounddevice


def _open(mixer: Mixer) -> Any:
    """A stream on the default output, not yet started."""
    sounddevice = _portaudio()
    try:
        # The public streams wrap their callback in Python, which would need the GIL.
        return sounddevice._StreamBase(
            "output",
            samplerate=mixer.rate,
            blocksize=BLOCK,
            channels=2,
            dtype="float32",
            latency=LATENCY,
            callback=stream_callback().address,
            wrap_callback=None,
            userdata=sounddevice._ffi.cast("void *", mixer.states.ctypes.data),
        )
    except sounddevice.PortAudioError as error:
        raise _no_device(error) from None


def _no_device(error: Exception) -> UserError:
    cure = "Connect speakers or headphones, and choose them in the system's sound settings"
    return UserError(f"No sound device can be opened ({error.args[0]})", cure)


def probe() -> str:
    """Open the default output as a game would, and describe it. Raises `UserError` if that fails."""
    sounddevice = _portaudio()
    with contextlib.closing(_open(Mixer())) as stream:
        name = sounddevice.query_devices(stream.device)["name"]
        version = sounddevice.get_portaudio_version()[1].partition(",")[0]
        return f"'{name}' at {stream.samplerate:.0f} Hz, {stream.latency:.3f} s ahead, through {version}"


class SoundDevice:
    """Within a `with` block, plays a mixer on the default output.

    Where it cannot, or the device goes away, it says why once on standard error and the game goes on.
    """

    def __init__(self, mixer: Mixer) -> None:
        self.playing = False
        """Whether sound is going out, as of the last `check`."""
        self._mixer = mixer
        self._state = mixer.states[0]
        self._stream: Any = None
        self._last_progress = (0, 0.0)  # frames played, and when

    @staticmethod
    def prepare() -> None:
        """Try PortAudio out, and compile the callback or load it, so that opening a device need not wait."""
        _trial()
        stream_callback()

    @property
    def frames_played(self) -> int:
        """How many frames the device has taken from the mixer."""
        return int(self._state["frames_played"])

    @property
    def missed_blocks(self) -> int:
        """How often the device has run out of sound."""
        return int(self._state["missed_blocks"])

    def __enter__(self) -> Self:
        try:
            self._start()
        except UserError as error:
            self._fall_silent(error)
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._stream is None:
            return
        closer = threading.Thread(target=self._close, name="close sound device", daemon=True)
        closer.start()
        closer.join(CLOSE_TIME)
        if closer.is_alive():  # PortAudio is stuck on a dead device, and would be again as Python exits
            atexit.unregister(_portaudio()._exit_handler)
        self.playing = False

    def check(self) -> None:
        """Notice a device that has gone away. Call it about once a frame."""
        frames, since = self._last_progress
        if self.frames_played != frames:
            self._last_progress = self.frames_played, time.monotonic()
        elif self.playing and time.monotonic() - since > STALL_TIME:
            self._fall_silent(UserError("The sound device has stopped", "Connect it and restart the game"))

    def _start(self) -> None:
        if self._state["streaming"]:
            raise RuntimeError("a sound device is already playing this mixer")
        self._stream = _open(self._mixer)
        self._state["streaming"] = True
        try:
            self._stream.start()
        except _portaudio().PortAudioError as error:
            raise _no_device(error) from None
        self.playing = True
        self._last_progress = self.frames_played, time.monotonic()

    def _fall_silent(self, error: UserError) -> None:
        self.playing = False
        print(f"{error} Playing without sound.", file=sys.stderr)

    def _close(self) -> None:
        was_paused, self._mixer.paused = self._mixer.paused, True
        time.sleep(LATENCY)  # to fade out: a sound cut short would click
        self._stream.stop()
        self._stream.close()
        self._stream, self._state["streaming"], self._mixer.paused = None, False, was_paused
