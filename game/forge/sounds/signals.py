"""The workbench: noise, curves, filters and mixing. A signal is mono float64 at `RATE`; times are in seconds."""

from collections.abc import Sequence

import numpy as np
from scipy import interpolate
from scipy import signal as filters

from engine.core.arrays import Floats
from engine.core.kernels import kernel

RATE = 32_000
Random = np.random.Generator


def frames(seconds: float) -> int:
    """The number of samples in a span of time."""
    return round(seconds * RATE)


def clock(seconds: float) -> Floats:
    """The time of each sample."""
    return np.arange(frames(seconds)) / RATE


def decibels(level: float) -> float:
    """A level in decibels as a factor of amplitude."""
    return 10 ** (level / 20)


def at_level(signal: Floats, level: float = 0.0) -> Floats:
    """The signal, scaled so that its loudest twentieth of a second has an RMS of `level` decibels."""
    window = frames(0.05)
    power = filters.fftconvolve(signal**2, np.full(window, 1 / window))
    return signal * decibels(level) / np.sqrt(power.max())


def curve(seconds: float, values: Sequence[float], at: Sequence[float] | None = None) -> Floats:
    """A smooth line through `values` that never overshoots. They lie evenly, or `at` shares of the time."""
    shares = np.linspace(0, 1, len(values)) if at is None else at
    line = interpolate.PchipInterpolator(shares, values)(np.linspace(0, 1, frames(seconds)))
    return line.clip(min(values), max(values))


def wander(random: Random, seconds: float, turns_a_second: float) -> Floats:
    """A smooth random line between -1 and 1."""
    return curve(seconds, random.uniform(-1, 1, int(seconds * turns_a_second) + 2).tolist())


def strike(seconds: float, attack: float, decay: float) -> Floats:
    """The envelope of something struck, which has fallen by 60 dB after `decay`."""
    time = clock(seconds)
    return -np.expm1(-((time / attack) ** 2)) * 0.001 ** (time / decay)


def swell(seconds: float, peak_at: float = 0.5) -> Floats:
    """An envelope that rises from silence and returns to it."""
    return curve(seconds, (0, 1, 0), (0, peak_at, 1)) ** 2


def lowpass(signal: Floats, cutoff: float, order: int = 2) -> Floats:
    """A Butterworth filter, which falls by 6 dB an octave for each order."""
    return filters.sosfilt(filters.butter(order, cutoff, "lowpass", fs=RATE, output="sos"), signal)


def highpass(signal: Floats, cutoff: float, order: int = 2) -> Floats:
    """The opposite of `lowpass`."""
    return filters.sosfilt(filters.butter(order, cutoff, "highpass", fs=RATE, output="sos"), signal)


def coloured(signal: Floats, centre: float, octaves: float) -> Floats:
    """The part of a signal around a frequency: a bell, 9 dB down at `octaves` apart. It treats it as a loop."""
    hertz = np.fft.rfftfreq(len(signal), 1 / RATE).clip(1)
    bell = np.exp(-((2 * np.log2(hertz / centre) / octaves) ** 2)) / np.sqrt(hertz)
    return np.fft.irfft(np.fft.rfft(signal) * bell, len(signal))


def noise(random: Random, seconds: float, centre: float, octaves: float) -> Floats:
    """A band of noise with an RMS of 1."""
    band = coloured(random.standard_normal(frames(seconds + 0.25)), centre, octaves)
    return (band / band.std())[: frames(seconds)]


def crackle(random: Random, seconds: float, a_second: float | Floats) -> Floats:
    """Random ticks, most of them faint and a few loud, as from grit or splinters."""
    count = frames(seconds)
    return (random.random(count) < a_second / RATE) * random.laplace(size=count).clip(-3, 3)


def cycles(hertz: Floats) -> Floats:
    """How many cycles a changing frequency has been through, at each sample."""
    return np.cumsum(hertz) / RATE


def tone(hertz: Floats) -> Floats:
    """A sine wave of changing frequency."""
    return np.sin(2 * np.pi * cycles(hertz))


@kernel
def _state_variable_filter(signal: Floats, tuning: Floats, damping: Floats) -> tuple[Floats, Floats]:
    """Low-pass and band-pass outputs of a two-pole filter that stays stable as it is retuned."""
    low, band = np.empty_like(signal), np.empty_like(signal)
    low_state = band_state = 0.0
    for frame, sample in enumerate(signal):
        step = tuning[frame]
        band[frame] = (band_state + step * (sample - low_state)) / (1 + step * (step + damping[frame]))
        low[frame] = low_state + step * band[frame]
        band_state, low_state = 2 * band[frame] - band_state, 2 * low[frame] - low_state
    return low, band * damping


def _tuned(signal: Floats, hertz: float | Floats, width: float | Floats) -> tuple[Floats, Floats]:
    hertz = np.broadcast_to(hertz, signal.shape)
    return _state_variable_filter(signal, np.tan(np.pi * hertz / RATE), width / hertz)


def formant(signal: Floats, hertz: float | Floats, width: float | Floats) -> Floats:
    """A moving resonance, `width` hertz wide, that lets all below it through."""
    return _tuned(signal, hertz, width)[0]


def resonance(signal: Floats, hertz: float | Floats, width: float | Floats) -> Floats:
    """A moving resonance, `width` hertz wide, and nothing else."""
    return _tuned(signal, hertz, width)[1]


def mixed(*layers: Floats) -> Floats:
    """The sum of signals of any lengths."""
    total = np.zeros(max(map(len, layers)))
    for layer in layers:
        total[: len(layer)] += layer
    return total


def after(seconds: float, signal: Floats) -> Floats:
    """The signal, started late."""
    return np.pad(signal, (frames(seconds), 0))


def saturated(signal: Floats, drive: float) -> Floats:
    """The signal with its peaks rounded off, which thickens it. A `drive` of 1 is gentle, and 5 is harsh."""
    return np.tanh(drive * signal / np.abs(signal).max())


def in_a_hall(random: Random, signal: Floats, decay: float, wet: float) -> Floats:
    """The signal with reverberation that is `wet` times as strong, and whose treble dies first."""
    response = sum(
        noise(random, decay, centre, 2.5) * strike(decay, 0.02, decay * lasts) * np.sqrt(centre)
        for centre, lasts in ((120, 1.0), (500, 0.9), (2000, 0.6), (7000, 0.3))
    )
    return mixed(signal, wet * filters.fftconvolve(signal, response / np.linalg.norm(response)))


def folded(signal: Floats, seconds: float) -> Floats:
    """A loop, in which whatever rings on past the end is heard over the start."""
    length = frames(seconds)
    return np.pad(signal, (0, -len(signal) % length)).reshape(-1, length).sum(axis=0)


def overlapped(signal: Floats, seconds: float) -> Floats:
    """A steady signal, a little longer than `seconds`, faded at each end so that it folds into an even loop."""
    rise = np.sin(np.linspace(0, np.pi / 2, len(signal) - frames(seconds)))
    return signal * np.concatenate((rise, np.ones(len(signal) - 2 * len(rise)), rise[::-1]))
