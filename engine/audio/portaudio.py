"""Streams to the sound card, through PortAudio. Its thread runs compiled code only, so Python cannot hold it up."""

import atexit
import contextlib
import functools
import subprocess
import sys
from types import ModuleType
from typing import Any

import numba
import numpy as np

from engine.audio.mixer import Mixer
from engine.audio.mixing import mix
from engine.audio.state import BLOCK, STATE
from engine.core.errors import UserError
from engine.core.kernels import c_callback

LATENCY = 0.04  # seconds of sound queued ahead of the speakers
START_TIME = 8.0  # seconds to wait for PortAudio to start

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
    trial = subprocess.Popen(
        [sys.executable, "-P", "-c", "import sounddevice"], stdin=nowhere, stderr=nowhere
    )
    atexit.register(_end, trial)
    return trial


def _end(trial: subprocess.Popen[bytes]) -> None:
    trial.kill()
    trial.wait()


def _survives_trial() -> bool:
    try:
        return _trial().wait(START_TIME) in (0, 1)  # a plain error is explained when we meet it here
    except subprocess.TimeoutExpired:
        _end(_trial())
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


def prepare() -> None:
    """Try PortAudio out, and compile the callback or load it, so that opening a stream need not wait."""
    _trial()
    stream_callback()


def open_stream(mixer: Mixer) -> Any:
    """One on the default output, not yet started. Raises `UserError`."""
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


def start(stream: Any) -> None:
    """Raises `UserError`."""
    try:
        stream.start()
    except _portaudio().PortAudioError as error:
        raise _no_device(error) from None


def look_again() -> None:
    """PortAudio finds devices only as it starts, so restart it. No stream may be open. Raises `UserError`."""
    sounddevice = _portaudio()
    try:
        sounddevice._exit_handler()
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise _no_device(error) from None


def abandon() -> None:
    """For when it is stuck on a dead device, as it would be again when Python exits."""
    atexit.unregister(_portaudio()._exit_handler)


def _no_device(error: Exception) -> UserError:
    cure = "Connect speakers or headphones, and choose them in the system's sound settings"
    return UserError(f"No sound device can be opened ({error.args[0]})", cure)


def probe() -> str:
    """Open the default output as a game would, and describe it. Raises `UserError` if that fails."""
    sounddevice = _portaudio()
    with contextlib.closing(open_stream(Mixer())) as stream:
        name = sounddevice.query_devices(stream.device)["name"]
        version = sounddevice.get_portaudio_version()[1].partition(",")[0]
        return f"'{name}' at {stream.samplerate:.0f} Hz, {stream.latency:.3f} s ahead, through {version}"
