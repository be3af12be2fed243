"""The last steps for every sound: a common level, clean ends, and Ogg Vorbis."""

import io
from pathlib import Path

import numpy as np
import soundfile
from scipy.signal import resample

from engine.core.arrays import Floats
from game.forge.sounds import signals
from game.forge.sounds.signals import RATE, decibels, frames

REFERENCE_LEVEL = -14.0  # dBFS of a recipe's 0 dB
CEILING = 0.85  # leaves room for the encoder to overshoot
RUMBLE_CUTOFF = 28.0  # hertz
TAIL_LEVEL = -54.0  # decibels below the peak, at which a sound is over
LEAD_IN, FADE_OUT = 0.004, 0.03  # seconds; the lead-in is silence for the mixer to fade in over
COMPRESSION = 0.45  # 0 is the best quality, and 1 the smallest file
SEAM_STEP = 101  # samples
WRITE_BLOCK = RATE  # libsndfile crashes on one long write


def _one_shot(signal: Floats) -> Floats:
    signal = signals.highpass(signal, RUMBLE_CUTOFF)
    last = np.flatnonzero(np.abs(signal) > np.abs(signal).max() * decibels(TAIL_LEVEL))[-1]
    signal = signal[:last]
    signal[-frames(FADE_OUT) :] *= signals.curve(FADE_OUT, (1, 0))
    return signals.after(LEAD_IN, signal)


def _loop(signal: Floats) -> Floats:
    """Filtered on its second time round, so that the end still leads into the start."""
    return signals.highpass(np.tile(signal, 2), RUMBLE_CUTOFF)[len(signal) :]


def _encoded(signal: Floats, compression: float, rate: int) -> bytes:
    if rate != RATE:
        signal = resample(signal, len(signal) * rate // RATE)  # which keeps a loop a loop
    rounded = signal / (1 + (signal / CEILING) ** 4) ** 0.25  # touches only the tallest peaks
    memory = io.BytesIO()
    with soundfile.SoundFile(
        memory, "w", rate, channels=1, format="OGG", compression_level=compression
    ) as file:
        for start in range(0, len(rounded), WRITE_BLOCK):
            file.write(rounded[start : start + WRITE_BLOCK])
    return memory.getvalue()


def _is_seamless(encoded: bytes) -> bool:
    """Whether the decoded loop bends no more sharply at its seam than it often does nearby."""
    samples, _ = soundfile.read(io.BytesIO(encoded))
    near = frames(0.1)
    bends = np.abs(np.diff(np.concatenate((samples[-near:], samples[:near])), n=2))
    return bool(bends[near - 2 : near].max() <= np.percentile(bends, 98))


def _encoded_loop(signal: Floats, compression: float, rate: int) -> bytes:
    """The encoder's errors at the two ends do not match, so the seam is moved on until they happen to."""
    for shift in range(0, len(signal), SEAM_STEP):
        if _is_seamless(encoded := _encoded(np.roll(signal, -shift), compression, rate)):
            return encoded
    raise ValueError("the loop has no place for a seam")


def write_sound(
    signal: Floats, loop: bool, path: Path, compression: float = COMPRESSION, rate: int = RATE
) -> None:
    """Master a recipe's signal and save it. A lower `rate` makes a smaller file of what has no treble."""
    signal = signal * decibels(REFERENCE_LEVEL)
    encode, finish = (_encoded_loop, _loop) if loop else (_encoded, _one_shot)
    path.write_bytes(encode(finish(signal), compression, rate))
