"""Described bodies on a small piece of land, moved as the server would and posed as the view would."""

import math

import numpy as np

from engine.anim.limbs import PLACE
from engine.sim.tick import TICK
from game.city.body.row import BODY
from game.city.body.words import describe
from game.city.motion import commands
from game.city.motion.cadence import stride_on
from game.city.motion.hits import Hits
from game.city.motion.poser import Builds, Poser
from game.city.rules.land import Land, slope_height
from game.city.rules.tables import PERSON
from game.common.rig import JOINTS

START = 20.0  # x and z


def land_rising(rise=0.0, stairs=False):
    """Level up to x = 22, then climbing by `rise` a metre for eight metres."""
    land = Land.with_room_for(1)
    land.directory[0, 0] = 0
    land.heights[0] = np.clip(np.arange(65) - 22, 0, 8) * rise
    land.stairs[0, :, 22:30] = stairs
    land.walkable[:] = True
    return land


class Stage:
    def __init__(self, *descriptions, land=None):
        self.bodies = np.array([describe(text) for text in descriptions or ["man, 30y, traveller"]], BODY)
        builds, count = Builds.of(self.bodies), len(self.bodies)
        self.land, self.tick = land or land_rising(), 0
        self.poser, self.hits = Poser(builds, count), Hits(builds)
        self.people = np.zeros(count, PERSON)
        self.people["id"], self.people["body"] = np.arange(count) + 1, np.arange(count)
        self.people["x"] = self.people["z"] = START
        self.person, self.body = self.people[0], self.bodies[0]

    def step(self, vx=0.0, vz=0.0):
        """A tick in which the first person moves at a velocity."""
        person = self.person
        person["vx"], person["vz"] = vx, vz
        person["x"] += vx * TICK
        person["z"] += vz * TICK
        person["y"] = slope_height(self.land, float(person["x"]), float(person["z"]))
        stride_on(self.people, self.bodies)
        self.tick += 1
        self.poser.pose(self.people, np.arange(len(self.people)), self.land, self.tick)
        return self.poser.frames[0].copy()

    def run(self, ticks, vx=0.0, vz=0.0):
        """The first person's frames at each tick."""
        return np.array([self.step(vx, vz) for _ in range(ticks)])

    def begin(self, act, ahead=3.0, up=1.6, left=0.0):
        angle = math.radians(self.person["heading"])
        x = self.person["x"] + ahead * math.cos(angle) - left * math.sin(angle)
        z = self.person["z"] - ahead * math.sin(angle) - left * math.cos(angle)
        return commands.begin(self.person, act, self.tick, float(x), float(self.person["y"] + up), float(z))


def place(frames, joint):
    return frames[..., JOINTS.index(joint), PLACE, :]
