"""All that shines on the board: the lantern, the gold, the exits, the candles and the bot's glare."""

import math

import numpy as np

from engine.core.arrays import Array, Floats
from engine.scene.marks import MARK, RING, MarkSheet, add_stamp
from engine.scene.particles import Particles, Spray
from engine.scene.scene import Light
from engine.scene.scenery import Vector
from engine.scene.sprites import Shape, sprites
from game.doom.view.board import CANDLE_HEIGHT, Layout, Spots
from game.doom.view.figures import BOT, PLAYER, Figures
from game.doom.view.pieces import POST_TOPS

LANTERN, GILT, EXIT_GREEN, GLARE = (1.0, 0.7, 0.42), (1.0, 0.66, 0.16), (0.25, 1.0, 0.4), (1.0, 0.1, 0.05)
FLAME = (1.0, 0.55, 0.2)
GLITTER = Spray(Shape.SPECK, 46, 0.018, (2.6, 1.4, 0.25), 0.0, 3.0, -0.8, 0.9, (0.15, 0.1, 0.15))
DEPARTURE = Spray(Shape.SPECK, 160, 0.024, (1.2, 6.0, 2.0), 0.0, 1.6, -1.6, 1.8, (0.25, 0.4, 0.25))
_EMBER_BOX = np.array((18.0, 6.0, 16.0))  # metres round the player, most of it beneath the board
_EMBERS = np.random.default_rng(0).random((110, 3)) * _EMBER_BOX


def _times(colour: Vector, strength: float) -> Vector:
    return colour[0] * strength, colour[1] * strength, colour[2] * strength


class Glow:
    """Lights, sprites and marks for a layout of the board."""

    def __init__(self) -> None:
        self.particles = Particles(512)
        self.particles.burst(GLITTER, np.zeros((0, 3), np.float32), 0.0)  # so that it is compiled before play
        self._sheet = MarkSheet.with_room_for(2, MARK)

    def lights(self, layout: Layout, figures: Figures, time: float) -> list[Light]:
        """The lantern's is from overhead, since the player sees over walls."""
        x, z = figures.positions[PLAYER].tolist()
        flicker = 1 + 0.03 * math.sin(7.3 * time) + 0.02 * math.sin(17.1 * time)
        lights = [Light((x + 0.4, 2.9, z + 0.75), _times(LANTERN, 21 * flicker), reach=6.2)]
        for spots, colour in ((layout.gold, GILT), (layout.exits, EXIT_GREEN)):
            if len(spots.lit):
                nearest = np.argmin(np.abs(spots.positions[:, ::2] - (x, z)).max(axis=1))
                above = np.add(spots.positions[nearest], (0, 0.8, 0.3))
                lights.append(Light(above, _times(colour, 0.5 + 0.9 * spots.lit[nearest]), reach=2.4))
        if seen := float(figures.visible[BOT]):
            bot_x, bot_z = figures.positions[BOT].tolist()
            lights.append(Light((bot_x, 1.3, bot_z + 0.6), _times(GLARE, 4 * seen), reach=2.6))
        return lights

    def sprites(self, layout: Layout, figures: Figures, time: float) -> Floats:
        """Halos, flames, particles, and a shadow under each figure."""
        feet = np.insert(figures.positions[: BOT + 1], 1, 0.02, axis=1)
        posts = Spots(
            (layout.exits.positions[:, None] + POST_TOPS).reshape(-1, 3), layout.exits.lit.repeat(4)
        )
        return np.concatenate(
            (
                sprites(Shape.BLOT, feet, 0.36, 0, 0.5 * figures.visible[: BOT + 1]),
                _shining(Shape.HALO, layout.gold, 0.3, 0.5, _times(GILT, 0.2 + 0.06 * math.sin(3 * time))),
                _shining(Shape.HALO, layout.exits, 0.1, 0.6, _times(EXIT_GREEN, 0.3)),
                _shining(Shape.HALO, posts, 0.09, 0.17 + 0.015 * math.sin(5 * time), _times(EXIT_GREEN, 4)),
                _embers(figures.positions[PLAYER], time),
                _shining(Shape.HALO, layout.candles, CANDLE_HEIGHT + 0.04, 0.3, _times(FLAME, 0.5)),
                _shining(Shape.FLAME, layout.candles, CANDLE_HEIGHT + 0.04, 0.07, _times(FLAME, 8)),
                self.particles.sprites_at(time),
            )
        )

    def marks(self, figures: Figures, gathered: float) -> Array:
        """The player's ring fills as the share of gold is `gathered`."""
        self._ring(figures.positions[PLAYER], GILT, figures.visible[PLAYER], gathered)
        self._ring(figures.positions[BOT], _times(GLARE, 2), figures.visible[BOT], 1.0)
        return self._sheet.drain()

    def _ring(self, place: Floats, colour: Vector, strength: float, share: float) -> None:
        pose = (float(place[0]), float(place[1]), 90.0)
        add_stamp(self._sheet, RING, pose, colour, float(strength), (0.4, float(share), 0.0, 0.0))


def _embers(player: Floats, time: float) -> Floats:
    """They rise out of the dark that the board hangs in."""
    corner = np.array((player[0], 1.5, player[1])) - _EMBER_BOX * (0.5, 1, 0.55)
    drift = np.outer(np.sin(0.6 * time + 9 * _EMBERS[:, 1]), (0.25, 0, 0.1))
    drift[:, 1] = 0.3 * time
    within = (_EMBERS + drift - corner) % _EMBER_BOX
    glow = np.sin(np.pi * within / _EMBER_BOX).prod(axis=1)
    return sprites(Shape.HALO, corner + within, 0.05, np.outer(glow, _times(FLAME, 2.5)), 0)


def _shining(shape: Shape, spots: Spots, height: float, radius: float, light: Vector) -> Floats:
    lights = np.outer(0.35 + 0.65 * spots.lit, light)
    return sprites(shape, np.add(spots.positions, (0, height, 0)), radius, lights, 0)
