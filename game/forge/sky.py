"""Paints Hilly Dungeon's sky dome, seen from below as `shaders/sky.frag` reads it: stars, aurora, clouds and a moon."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from engine.core.arrays import Floats
from engine.core.files import asset_path
from engine.core.maths import direction
from game.forge.surfaces.canvas import Canvas, mix, ramp, rgb, save_map

SIDE = 2048
MOON, MOON_RADIUS = direction(104, 24), 0.042  # radians
CURTAINS = (
    (1.5, 0.3, 1.0),
    (-1.3, 0.9, 0.8),
    (2.4, -1.1, 0.7),
    (-2.0, -0.8, 0.6),
)  # how far off, which way, how bright


def build(names: Sequence[str]) -> None:
    """Write `textures/sky.jpg`."""
    canvas = Canvas("sky", (2, 2), (SIDE, SIDE))
    east, north = canvas.x - 1, canvas.y - 1
    squared = east**2 + north**2
    rays = np.dstack((2 * east, 1 - squared, -2 * north)) / (1 + squared[..., None])
    up = rays[..., 1].clip(0.02)
    from_moon = np.linalg.norm(rays - MOON.astype(np.float32), axis=2)

    sky = mix("#2c4468", "#1c2750", up**0.6)
    galaxy = np.exp(-(((east * 0.8 + north * 0.5 + 0.1) / 0.17) ** 2)) * ramp(
        canvas.noise(0.2, smoothness=0.9), -2, 2
    )
    sky += galaxy[..., None] * rgb("#2a2436") + _stars(canvas, 0.4 + galaxy) * ramp(up, 0.05, 0.3)[..., None]
    sky += _aurora(canvas, rays[..., 0] / up, -rays[..., 2] / up) * ramp(up, 0.08, 0.25)[..., None]
    sky += (0.42 * np.exp(-from_moon * 7))[..., None] * rgb("#a0b8e0")
    seas = ramp(canvas.noise(0.03, smoothness=1.1), -0.2, 1.2)
    sky = mix(sky, mix("#fffcf4", "#c0c4cc", seas), ramp(from_moon, MOON_RADIUS, MOON_RADIUS - 0.003))
    wisps = canvas.noise(0.3, 0.1, smoothness=1.15) + 1.3 - 4 * up
    cloud = mix("#1c2840", "#b4c0d8", 0.7 * np.exp(-from_moon * 4.5) * ramp(wisps, 2.4, 0.4) + 0.08)
    save_map(
        mix(sky, cloud, 0.85 * ramp(wisps, 0.2, 1.6) * ramp(from_moon, -0.02, 0.14)),
        asset_path("textures", "sky.jpg"),
    )


def _stars(canvas: Canvas, density: Floats) -> Floats:
    is_star = canvas.random.random(density.shape) < 0.0035 * density
    points = is_star * (0.25 + 5 * canvas.random.random(density.shape) ** 9)
    return ndimage.gaussian_filter(points, 0.6)[..., None] * mix("#b8ccff", "#ffe4c0", canvas.noise(0.02))


def _aurora(canvas: Canvas, east: Floats, north: Floats) -> Floats:
    """Upright sheets of light, summed over level slices. `east` and `north` are where rays meet the lowest."""
    light, folds = np.zeros_like(canvas.colour), canvas.noise(0.012, smoothness=0.9)[0]
    for distance, angle, strength in CURTAINS:
        along = (east * np.cos(angle) + north * np.sin(angle)).clip(-30, 30)
        across = north * np.cos(angle) - east * np.sin(angle)
        for share in np.linspace(0, 1, 48, dtype=np.float32):
            s, t = along * (1 + 0.9 * share), across * (1 + 0.9 * share)
            fold = distance + 0.36 * np.sin(1.1 * s + 5 * angle) + 0.13 * np.sin(3.1 * s + distance)
            streaks = 1 + 0.3 * folds[(s * 60).astype(int) % SIDE]
            sheet = (
                np.exp(-(((t - fold) / 0.07) ** 2) - (s / 5) ** 2) * streaks * strength * (1 - share) ** 1.4
            )
            light += (
                sheet.astype(np.float32)[..., None] * mix("#28f0a0", "#a040f0", np.array(share * 1.5)) * 0.13
            )
    return 0.75 * np.tanh(light / 0.75)
