"""A city with only its objects and masonry, and ways to set a scene in it."""

import math

import numpy as np

from engine.sim.tick import Command
from game.city.rules.land import ground_height
from game.city.rules.masonry.system import Masonry
from game.city.rules.things.kinds import KINDS, NAMES
from game.city.rules.things.offers import offers
from game.city.rules.things.sighting import BESIDE, PIVOT_HEIGHT, TILT
from game.city.rules.things.stock import place_of
from game.city.rules.things.system import Things
from game.city.simulation import PLAYER, CitySimulation
from tests.city.world.wandering import atlas, player_of, put, run


def quiet_city(shelf=None):
    return CitySimulation(atlas(), shelf, systems=(Things, Masonry))


def things_of(city):
    return next(system for system in city.world.systems if system.name == "things")


def rows_of(city, name):
    return np.flatnonzero(city.world.things.used["kind"] == NAMES.index(name))


def nearest(city, name):
    player = place_of(player_of(city))
    return min(rows_of(city, name), key=lambda row: math.dist(place_of(city.world.things.rows[row]), player))


def lay(city, name, ahead=1.0):
    """A new thing on the ground before the player. Returns its row."""
    player, kind = player_of(city), NAMES.index(name)
    heading = math.radians(player["heading"])
    x, z = float(player["x"]) + ahead * math.cos(heading), float(player["z"]) - ahead * math.sin(heading)
    y = ground_height(city.world.land, x, z) + KINDS["rise"][kind]
    return int(things_of(city).stock.add(player["slot"], [kind], [(x, y, z)], [0.0])[0])


def hand(city, name):
    things_of(city).stock.hold(row := lay(city, name), player_of(city))
    return row


def stand_before(city, row, away):
    """Facing a thing's front."""
    thing = city.world.things.rows[row]
    heading = math.radians(thing["heading"])
    x, z = thing["x"] + away * math.cos(heading), thing["z"] - away * math.sin(heading)
    put(city, x, z, (thing["heading"] + 180) % 360)
    run(city, 1)


def aim_at(player, target):
    """The heading and pitch that put a place under the dot."""
    x, y, z = place_of(player)
    away = max(math.hypot(target[0] - x, target[2] - z), BESIDE + 0.1)
    heading = math.atan2(z - target[2], target[0] - x) + math.asin(BESIDE / away)
    pitch = math.atan2(target[1] - y - PIVOT_HEIGHT, math.sqrt(away**2 - BESIDE**2))
    return math.degrees(heading) % 360, math.degrees(pitch) + TILT


def press(city, button, ticks=80):
    """Returns the events."""
    return np.concatenate((run(city, 1, Command(buttons=button)), run(city, ticks)))


def offered(city):
    found = offers(things_of(city).hands.around(city.world.players[PLAYER]))
    return {offer.deed: offer.refusal for offer in found}
