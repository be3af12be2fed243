"""All that glows or flies: bursts, trails, halos, weather, moving lights, and the jolt of a heavy blow."""

import math
from collections.abc import Sequence

import numpy as np

from engine.assets.colours import as_colour, from_display
from engine.core.arrays import Array, Floats
from engine.rules.vocabulary.cues import Burst
from engine.rules.vocabulary.stage import Stage, Weather
from engine.scene.particles import Particles, Spray
from engine.scene.scene import Light
from engine.scene.sprites import Shape, sprites
from game.arcade.view.placing import Instances
from game.arcade.view.space import SPAN, Space
from game.arcade.view.wardrobe import HALOS, LIGHTS, SHADOWS

MOST_LIGHTS, MOST_TRAILS = 3, 64
_CONFETTI = ((1, 0.25, 0.2), (1, 0.8, 0.15), (0.2, 0.9, 0.5), (0.3, 0.6, 1))
_NOTHING = Spray(Shape.SPECK, 0, 0.0, (0, 0, 0), 0.0, 0.0, 0.0, 0.0)
_SETTLING = 9.0  # a second, by which a jolt dies away


class Effects:
    """Times are in seconds of the game."""

    def __init__(self, stage: Stage) -> None:
        self.particles = Particles(4096)
        self._weather = [
            (each, np.random.default_rng(each.line).random((each.amount, 5))) for each in stage.each(Weather)
        ]
        self._jolt, self._jolted_at = 0.0, 0.0
        self.particles.burst(_NOTHING, np.zeros((1, 3)), 0.0)  # so that the first real one compiles nothing

    def burst(self, cue: Burst, colour: Sequence[float], place: Floats, space: Space, time: float) -> None:
        """Chips, and a flash that is gone before them. `colour` is sRGB, and `place` is on the board."""
        light, unit = from_display(colour), space.unit
        centre = space.in_world(place + np.array((0, 0, 0.4)))[None]
        flight = (cue.speed * unit, cue.gravity * unit, cue.life, (0.25 * unit,) * 3)
        self.particles.burst(
            Spray(Shape.SPECK, cue.amount, cue.size / 2 * unit, as_colour(2 * light), 0.7, *flight),
            centre,
            time,
        )
        radius = min(0.5 + cue.amount / 25, 2.5) * unit
        self.particles.burst(
            Spray(Shape.HALO, min(cue.amount, 1), radius, as_colour(light), 0, 0, 0, 0.18), centre, time
        )
        if cue.shake > self._jolt * math.exp(-_SETTLING * (time - self._jolted_at)):
            self._jolt, self._jolted_at = cue.shake, time

    def celebrate(self, space: Space, time: float) -> None:
        """Confetti, over the whole board."""
        corner = abs(
            space.in_world((0, 0, 0)) - (middle := space.in_world((space.columns / 2, space.rows / 2, 3)))
        )
        for colour in _CONFETTI:
            spray = Spray(
                Shape.SPECK,
                60,
                0.04,
                as_colour(np.multiply(colour, 2)),
                0.8,
                5,
                1.2,
                1.8,
                as_colour(corner * 0.6),
            )
            self.particles.burst(spray, middle[None], time)

    def trail(self, instances: Instances, rack: int, figures: Array, space: Space, time: float) -> None:
        """Drop a mote behind each of a rack's instances that is moving."""
        rows = instances.of(rack)
        transforms = instances.transforms[rows][figures["motion"][instances.owners[rows]] > 0.5][:MOST_TRAILS]
        if len(transforms):
            radius, light = float(_widths(transforms[:1])[0]) / 2, as_colour(instances.tints[rows][0])
            self.particles.burst(
                Spray(Shape.SPECK, 1, radius, light, 0.1, space.unit, 0, 0.35), transforms[:, :, 3], time
            )

    def shake(self, time: float) -> Floats:
        """How far the picture is thrown to the right and up, in tiles."""
        since = max(time - self._jolted_at, 0)
        return (
            self._jolt * math.exp(-_SETTLING * since) * np.array((math.sin(53 * since), math.cos(41 * since)))
        )

    def sprites(self, instances: Instances, space: Space, time: float) -> Floats:
        """Contact shadows first, so that they darken nothing that glows."""
        shadows, halos = (
            instances.transforms[instances.of(SHADOWS)],
            instances.transforms[instances.of(HALOS)],
        )
        glow = instances.tints[instances.of(HALOS), :3]
        return np.concatenate(
            (
                sprites(Shape.BLOT, shadows[:, :, 3] + (0, 0.004, 0), _widths(shadows) / 2, 0, 0.6),
                sprites(Shape.HALO, halos[:, :, 3], _widths(halos) / 2, 0.7 * glow, 0),
                *(_motes(weather, chances, space, time) for weather, chances in self._weather),
                self.particles.sprites_at(time),
            )
        )


def lights_of(instances: Instances) -> list[Light]:
    """Those of the youngest entities, since a shot or a prize matters more than a lamp."""
    rows = instances.of(LIGHTS)
    transforms, tints = instances.transforms[rows][-MOST_LIGHTS:], instances.tints[rows][-MOST_LIGHTS:]
    return [
        Light(transform[:, 3].copy(), as_colour(2.4 * tint), reach, throw=reach / 3)
        for transform, tint, reach in zip(transforms, tints, _widths(transforms).tolist(), strict=True)
    ]


def _widths(transforms: Floats) -> Floats:
    return np.linalg.norm(transforms[:, :, 0], axis=1)


def _motes(weather: Weather, chances: Floats, space: Space, time: float) -> Floats:
    """They wander and twinkle in a box round the board, and wrap from its top to its bottom."""
    across, up, deep, pace, phase = chances.T
    tall, beat = SPAN * (1.3 if space.upright else 0.4), time * (0.5 + pace) + math.tau * phase
    height = (up + weather.rise * space.unit * (0.6 + 0.8 * pace) * time / tall) % 1
    places = np.stack(
        (
            (across - 0.5) * 2 * SPAN + 0.2 * np.sin(beat),
            height * tall + 0.08 * np.cos(1.3 * beat),
            deep - 0.5,
        ),
        1,
    )
    places = (
        places * (1, 1, 2) + (0, space.height - tall / 2, -0.6) if space.upright else places * (1, 1, SPAN)
    )
    strength = np.minimum(8 * height * (1 - height), 1) * (0.6 + 0.4 * np.sin(2 * beat))
    radii = weather.size / 2 * space.unit * (0.6 + 0.8 * pace)
    return sprites(Shape.SPECK, places, radii, strength[:, None] * from_display(weather.colour), 0)
