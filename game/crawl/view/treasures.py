"""The treasures that are left, the sparks of one that is taken, and the fireworks for the last."""

import numpy as np

from engine.assets.model import Model
from engine.core.arrays import Floats
from engine.core.chance import stream
from engine.scene.batch import Batch
from engine.scene.particles import Particles, Spray
from engine.scene.sight import Sight
from engine.scene.sprites import Shape, sprites
from game.crawl.dungeon import Dungeon
from game.crawl.rules import State
from game.crawl.view.lamps import HUES
from game.crawl.view.things import middles, standing

GOLD = (1.0, 0.62, 0.16)
HOVER, BOB, SWAY = 0.05, 0.015, 35.0  # cells, cells and degrees
GLINTS = 7  # round each treasure
SPARKS = Spray(Shape.SPECK, 110, 0.007, (2.4, 1.4, 0.3), 0, 1.3, gravity=-0.25, life=1.2, scatter=(0.15,) * 3)
ROCKET = Spray(Shape.HALO, 150, 0.008, GOLD, 0, speed=0.62, gravity=0.09, life=1.4)  # as at one cell away
ROCKET_TICKS = range(0, 300, 20)  # after the last treasure


def launches_rocket(state: State) -> bool:
    """Whether a firework bursts on this tick."""
    return state.won_at is not None and state.ticks - state.won_at in ROCKET_TICKS


class Treasures:
    """They hover, and sway to face the viewer, among glints."""

    def __init__(self, dungeon: Dungeon, model: Model) -> None:
        self._dungeon, self.model, self.particles = dungeon, model, Particles()
        self._places = middles(dungeon, dungeon.treasures, 0.25)
        self._bounds = np.column_stack((self._places, np.full((len(self._places), 2), 0.4, np.float32)))
        self.particles.burst(SPARKS, self._places[:0], 0.0)  # so that nothing compiles in play

    def scatter(self, treasure: int, time: float) -> None:
        """Let one vanish in sparks."""
        self.particles.burst(SPARKS, self._places[treasure, None], time)

    def celebrate(self, state: State, eye: Floats, forward: Floats, time: float) -> None:
        """Burst a rocket if one is due: ahead, and no further off than the walls allow."""
        if launches_rocket(state):
            chance, walls = stream(state.ticks, "rocket"), self._dungeon.walls
            way = forward + [chance.uniform(low, 0.45) for low in (-0.45, -0.05, -0.45)]
            place = eye + 0.18 * way
            for _ in range(10):
                x, _, z = place + 0.5 * way
                place = place if walls[int(z), int(x)] else place + 0.25 * way
            red, green, blue = (HUES[chance.randrange(len(HUES))] * 5 + 0.25).tolist()
            far = float(np.linalg.norm(place - eye))
            rocket = ROCKET._replace(
                light=(red, green, blue),
                radius=ROCKET.radius * far,
                speed=ROCKET.speed * far,
                gravity=ROCKET.gravity * far,
            )
            self.particles.burst(rocket, place[None], time)

    def in_sight(self, sight: Sight, eye: Floats, taken: list[int], time: float) -> tuple[Batch, Floats]:
        """Their models; and as sprites, their shadows and glints."""
        shows = sight.sees(self._bounds, or_their_shadows=True)
        shows[taken] = False
        seen = np.flatnonzero(shows)
        east, _, south = (eye - self._places[seen]).T
        headings = np.degrees(np.arctan2(-south, east)) + SWAY * np.sin(0.8 * time + seen)
        cells, height = self._dungeon.treasures[seen], HOVER + BOB * np.sin(1.7 * time)
        transforms = standing(self._dungeon, cells, headings, height)
        age = (0.3 * time + np.arange(GLINTS) / GLINTS) % 1
        angle = 2.4 * np.arange(GLINTS) + 0.6 * time
        spiral = np.column_stack((0.24 * np.cos(angle), 0.45 * age - 0.15, 0.24 * np.sin(angle)))
        light = np.tile(np.outer(3 * np.sin(np.pi * age) ** 2, GOLD), (len(seen), 1))
        glints = sprites(Shape.HALO, self._places[seen, None] + spiral, 0.014, light, 0)
        feet = transforms[~self._dungeon.ramps[cells[:, 1], cells[:, 0]], :, 3] - (0, height - 0.005, 0)
        shadows = sprites(Shape.BLOT, feet, 0.36, 0, 0.7)
        tints = np.tile(np.array((1, 1, 1, 0), np.float32), (len(seen), 1))
        return Batch(self.model, transforms, tints), np.concatenate((shadows, glints))
