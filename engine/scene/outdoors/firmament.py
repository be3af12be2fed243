"""The stars and the clouds, made up at load."""

import numpy as np

from engine.core.arrays import Bytes, Floats

FAINT_STARS, CLOUD_SIDE = 2600, 256
BLUE_STAR, RED_STAR = np.array((0.7, 0.82, 1.0)), np.array((1.0, 0.72, 0.48))

# Right ascension in hours, declination in degrees, magnitude, and redness from 0 to 1.
# fmt: off
_BRIGHT_STARS = (
    (2.53, 89.3, 2.0, 0.4),  # Polaris
    (6.75, -16.7, -1.5, 0.1), (7.65, 5.2, 0.4, 0.4), (5.28, 46.0, 0.1, 0.6),  # Sirius, Procyon, Capella
    (4.60, 16.5, 0.9, 0.9), (7.58, 31.9, 1.6, 0.2), (7.76, 28.0, 1.1, 0.7),  # Aldebaran, Castor, Pollux
    (10.14, 12.0, 1.4, 0.1), (13.42, -11.2, 1.0, 0.0), (14.26, 19.2, 0.0, 0.8),  # Regulus, Spica, Arcturus
    (18.62, 38.8, 0.0, 0.1), (20.69, 45.3, 1.3, 0.2), (19.85, 8.9, 0.8, 0.3),  # Vega, Deneb, Altair
    (16.49, -26.4, 1.1, 1.0), (22.96, -29.6, 1.2, 0.2),  # Antares, Fomalhaut
    (5.92, 7.4, 0.5, 1.0), (5.42, 6.3, 1.6, 0.0), (5.24, -8.2, 0.1, 0.1), (5.80, -9.7, 2.1, 0.0),  # Orion
    (5.53, -0.3, 2.2, 0.0), (5.60, -1.2, 1.7, 0.0), (5.68, -1.9, 1.8, 0.0),  # its belt
    (11.06, 61.8, 1.8, 0.7), (11.03, 56.4, 2.4, 0.2), (11.90, 53.7, 2.4, 0.2), (12.26, 57.0, 3.3, 0.2),  # the Plough
    (12.90, 56.0, 1.8, 0.2), (13.40, 54.9, 2.2, 0.2), (13.79, 49.3, 1.9, 0.0),  # its handle
    (0.15, 59.1, 2.3, 0.4), (0.68, 56.5, 2.2, 0.8), (0.95, 60.7, 2.4, 0.0), (1.43, 60.2, 2.7, 0.2),  # Cassiopeia
    (1.91, 63.7, 3.4, 0.0),
)
# fmt: on


def stars() -> Floats:
    """`[n, 6]`: each one's direction in equatorial space, and its light. The bright ones are real."""
    hours, declinations, magnitudes, redness = np.transpose(_BRIGHT_STARS)
    chance = np.random.default_rng(1).random((4, FAINT_STARS))
    around = np.concatenate((np.radians(hours * 15), chance[0] * 2 * np.pi))
    up = np.concatenate((np.radians(declinations), np.arcsin(chance[1] * 2 - 1)))
    # Each magnitude has about three times the stars of the one before.
    magnitudes = np.concatenate((magnitudes, np.maximum(5.6 + np.log(chance[2]) / np.log(3), 2.5)))
    colours = BLUE_STAR + np.concatenate((redness, chance[3] ** 2))[:, None] * (RED_STAR - BLUE_STAR)
    light = colours * 1.9 ** -magnitudes[:, None]  # not 2.512: a screen has less range than the eye
    directions = (np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up))
    return np.column_stack((*directions, light)).astype(np.float32)


def cloud_map() -> Bytes:
    """Greys `[y, x]` that repeat with no seam: noise whose larger features are the stronger."""
    frequencies = np.fft.fftfreq(CLOUD_SIDE, 1 / CLOUD_SIDE)
    strengths = (3.0**2 + frequencies[:, None] ** 2 + frequencies**2) ** -0.88
    noise = np.fft.ifft2(np.fft.fft2(np.random.default_rng(2).normal(size=strengths.shape)) * strengths).real
    return np.clip(128 + 42 * (noise - noise.mean()) / noise.std(), 0, 255).astype(np.uint8)
