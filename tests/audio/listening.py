"""Test signals, and measurements of what comes out."""

import numpy as np

RATE = 48_000
LEFT, RIGHT = 0, 1


def tone(hertz, seconds=1.0, rate=RATE, amplitude=0.5):
    """A cosine, which starts and ends at its peak: the worst case for clicks."""
    return (amplitude * np.cos(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)).astype(
        np.float32
    )


def hiss(seconds=1.0, amplitude=0.1):
    return (amplitude * np.random.default_rng(1).standard_normal(round(seconds * RATE))).astype(np.float32)


def decibels(sound):
    """The RMS level of each channel."""
    return 10 * np.log10(np.mean(np.square(sound, dtype=np.float64), axis=0) + 1e-30)


def power_spectrum(sound, rate=RATE):
    """Frequencies, and the power at each, summed over channels."""
    frames = sound.reshape(len(sound), -1) * np.hanning(len(sound))[:, None]
    return np.fft.rfftfreq(len(sound), 1 / rate), np.square(np.abs(np.fft.rfft(frames, axis=0))).sum(axis=1)


def strongest_hertz(sound, rate=RATE):
    hertz, power = power_spectrum(sound, rate)
    return hertz[power.argmax()]


def treble(sound):
    """The share of the power that is above 2 kHz, in decibels."""
    hertz, power = power_spectrum(sound)
    return 10 * np.log10(power[hertz > 2000].sum() / power.sum())


def sharpest_bend(sound):
    """The largest second difference. A step of height h gives h, and a 200 Hz tone only 0.0007 of its own."""
    return np.abs(np.diff(sound, n=2, axis=0)).max()


def right_ear_lag(sound):
    """How many frames later the right ear hears what the left does."""
    lags = np.arange(-60, 61)
    return lags[np.argmax([sound[:, LEFT] @ np.roll(sound[:, RIGHT], -lag) for lag in lags])]
