"""Plays the house with its view and sounds attached, and reads the scenes that come of it."""

from dataclasses import replace

import numpy as np

from engine.scene.scene import Camera, Viewport
from engine.sim.events import JUMP
from engine.sim.tick import Command
from game.house.rules.buttons import GIVE_UP
from game.house.view.sound_bank import BANK
from game.house.view.sounds import HouseSounds
from game.house.view.view import HouseView

VIEWPORT = Viewport(320, 180, detail=0.3, shadows=False, hud=False)
FROM_ABOVE = Camera(np.array((8.0, 30.0, 6.0)), np.array((0, -1, -1e-3)), 1.0, vertical_fov=80)
STILL = Command()


class Watcher:
    def __init__(self, simulation):
        self.simulation = simulation
        self.view, self.sounds, self.heard = (
            HouseView(simulation, VIEWPORT.detail),
            HouseSounds(simulation),
            [],
        )
        self.take(JUMP)

    def take(self, events):
        self.view.observe(events)
        self.heard += [
            BANK.sounds[sound].path.stem.rpartition("_")[0]
            for sound in self.sounds.hear(events).cues["sound"]
        ]

    def run(self, ticks, command=STILL):
        for _ in range(ticks):
            self.take(self.simulation.step(command))

    def run_until(self, condition, command=STILL):
        for _ in range(2000):
            if condition():
                return
            self.run(1, command)
        raise AssertionError("it never happened")

    def give_up(self):
        life = self.simulation.life
        self.run_until(lambda: self.simulation.life > life, Command(buttons=GIVE_UP))

    def scene(self, **changes):
        return self.view.scene(1.0, replace(VIEWPORT, **changes))

    def marks(self, shape):
        """Rows of: start x z and side, end x z and side, along and strength twice, light, shape, values."""
        numbers = self.scene(camera=FROM_ABOVE).marks["numbers"]
        return numbers[numbers[:, 15] == shape]

    def copies_of(self, name):
        """The batches, seen from above, of the models whose material is so called."""
        batches = self.scene(camera=FROM_ABOVE).batches
        return [batch for batch in batches if batch.model.parts[0].material.name.startswith(name)]


def middles(marks):
    return (marks[:, :2] + marks[:, 4:6]) / 2
