"""Ways to get about the city quickly, and a system that leaves marks in it."""

import functools
import itertools

import numpy as np

from engine.sim.tick import Command
from game.city.launch import CitySetup, atlas_of
from game.city.plan.kinds import Feature
from game.city.rules.realm import TICKS_A_SECTOR
from game.city.rules.system import System
from game.city.rules.terrain import key_at
from game.city.simulation import PLAYER, CitySimulation

IDLE, WALK = Command(), Command(forward=1)


@functools.cache
def atlas():
    return atlas_of(CitySetup())


class Chalk(System):
    """A sector's share is whatever was written on it."""

    name = "chalk"

    def __init__(self, world):
        super().__init__(world)
        self.marks, self.heard = {}, []

    def enter(self, slot, share, exact):
        self.marks[slot] = share

    def put_away(self, slot, exact):
        return self.marks[slot]

    def hear(self, events, left):
        self.heard.append({self.world.sectors[slot].key for slot in np.flatnonzero(left[0] >= 0)})


def bare_city(shelf=None, **options):
    """With nobody in it but the player."""
    return CitySimulation(atlas(), shelf, systems=(Chalk,), **options)


def player_of(simulation):
    return simulation.world.people.rows[simulation.world.players[PLAYER]]


def run(simulation, ticks, command=IDLE):
    """Returns the events."""
    return np.concatenate([simulation.step(command) for _ in range(ticks)])


def put(simulation, x, z, heading=0.0):
    """Into a loaded sector."""
    player = player_of(simulation)
    player["x"], player["z"], player["heading"] = x, z, heading
    player["slot"] = simulation.world.terrain.slots[key_at(x, z)]


def travel(simulation, key):
    """From portal to portal, waiting at each for the sectors to come and go."""
    world = simulation.world
    for _ in range(80):
        here = world.sectors[player_of(simulation)["slot"]]
        if here.key == key:
            return
        portal = min(here.portals, key=lambda each: abs(each.to[0] - key[0]) + abs(each.to[1] - key[1]))
        put(simulation, *(np.mean([portal.start, portal.end], axis=0) + np.subtract(portal.to, here.key)))
        run(simulation, 11 * TICKS_A_SECTOR)
    raise AssertionError(f"{key} was not reached")


def doorways():
    """Each, with the place and heading of somebody who stands before it."""
    for key in sorted(
        itertools.product(range(8), repeat=2), key=lambda key: np.hypot(key[0] - 3, key[1] - 4)
    ):
        features = atlas().library.get(key).features
        for doorway in features[features["kind"] == Feature.DOORWAY]:
            east, south = doorway["facing"]
            x, z = doorway["position"][::2] + doorway["facing"]
            yield int(doorway["variant"]), (x, z, np.degrees(np.arctan2(south, -east)) % 360)
