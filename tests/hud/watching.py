"""Plays small houses under a HUD with no renderer, and reads what it shows."""

import math
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from engine.core.maths import direction
from engine.scene.overlay import BOX, COLOUR, OUTLINE, SHAPE, Shape
from engine.scene.scene import Camera, Viewport
from engine.sim.events import JUMP
from engine.sim.tick import Command
from engine.ui.canvas import Canvas
from engine.ui.direction import plain
from game.house.rules import HouseSimulation
from game.house.rules.buttons import GIVE_UP
from game.house.view.hud import Hud

IDLE = Command()
HALL = """
    ####################
    #,,,,,_,,,,,,,,,,,,#
    #,,P,,,,*,,,,,,,,,,E
    #,,,,,_,,,,,,,,,,,,#
    ####################
"""
NORTH_PLATE, SOUTH_PLATE, RELIC, EXIT = (6.5, 1.5), (6.5, 3.5), (8.5, 2.5), (19.5, 2.5)


class Writing(NamedTuple):
    text: str
    box: tuple  # left, top, right and bottom of its glyphs, in pixels


class Watch:
    def __init__(self, picture=HALL, level=1, seed=1, **settings):
        self.simulation = HouseSimulation(seed, level, settings, picture and picture.split())
        self.hud, self.size, self.covered = Hud(self.simulation), (1280, 720), (0, 0, 0)
        self.hud.observe(JUMP)

    def run(self, ticks, command=IDLE):
        for _ in range(ticks):
            self.hud.observe(self.simulation.step(command))

    def walk_to(self, place):
        while math.dist(here := self.simulation.actors.position[0], place) > 0.1 and not self.simulation.won:
            bearing = math.degrees(math.atan2(here[1] - place[1], place[0] - here[0]))
            self.run(
                1, Command(forward=1, turn=(bearing - self.simulation.actors.heading[0] + 180) % 360 - 180)
            )

    def give_up(self):
        life = self.simulation.life
        self.run(2)
        while self.simulation.life == life:
            self.run(1, Command(buttons=GIVE_UP))

    @property
    def prompt(self):
        """The key of the prompt, once it has had time to change."""
        self.run(26)
        return self.hud.notices.prompt and self.hud.notices.prompt.phrase

    def quads(self):
        """From two metres straight behind the player's head."""
        actors = self.simulation.actors
        forward, (x, y) = direction(actors.heading[0]), actors.position[0]
        camera = Camera(np.array((x, 1.7, y)) - 2 * forward, forward, self.size[0] / self.size[1])
        shown = np.ones(len(actors.kind), bool)
        return self.hud.overlay(
            Viewport(*self.size, covered=self.covered), camera, actors.position, shown
        ).quads

    def boxes(self, colour, shape=Shape.BOX, hollow=False):
        """Those of the shapes of one colour."""
        quads = self.quads()
        is_like = (quads[:, SHAPE] == shape) & ((quads[:, OUTLINE] > 0) == hollow)
        return quads[is_like & np.isclose(quads[:, COLOUR], colour).all(axis=1), BOX]

    def writings(self):
        self.quads()
        written, write = [], Canvas.text

        def spy(canvas, text, *arguments, **options):
            alone = Canvas(canvas.size)
            alone.mirrored = canvas.mirrored
            write(alone, text, *arguments, **options)
            glyphs = alone.overlay().quads[:, BOX]
            written.append(
                Writing(plain(text), (*glyphs[:, :2].min(0), *(glyphs[:, :2] + glyphs[:, 2:]).max(0)))
            )
            return write(canvas, text, *arguments, **options)

        def afresh(_canvas, _key, draw, _opacity=1):
            return draw()

        with patch.object(Canvas, "text", spy), patch.object(Canvas, "remember", afresh):
            self.quads()
        return written

    def text(self):
        return " | ".join(writing.text for writing in self.writings())
