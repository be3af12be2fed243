"""`Stock`: the server's table of things, and every change to where one is or who has it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.anim.vectors import Vector
from engine.core.arrays import Ints
from game.city.motion.person import EMPTY, ON_HEAD, ON_SHOULDER, ONE_HAND, TWO_HANDS
from game.city.plan.sector import SIDE
from game.city.rules.events import TALK, emit
from game.city.rules.land import NO_SLOT, slot_at, top_height
from game.city.rules.things.flight import FASTEST, MORE
from game.city.rules.things.kinds import FLYING, HELD, KINDS, NAMES, RESTING
from game.city.rules.world import World

_WAYS_OF_THE_FOLK = ON_SHOULDER, TWO_HANDS, ON_HEAD


def place_of(record: Any) -> Vector:
    """A thing's middle, or a person's feet."""
    return float(record["x"]), float(record["y"]), float(record["z"])


class Stock:
    """Things go by their rows."""

    def __init__(self, world: World) -> None:
        self.world, self.rows, self.more = world, world.things.rows, world.things.beside("things", MORE)
        self._moving: Ints | None = None

    @property
    def moving(self) -> Ints:
        """Those that are not at rest: all that a tick touches."""
        if self._moving is None:
            self._moving = np.flatnonzero(self.world.things.used["state"])
        return self._moving

    def stir(self) -> None:
        """Say that some have come, gone, or changed their states."""
        self._moving = None

    def in_slot(self, slot: int) -> Ints:
        """A sector's."""
        used = self.world.things.used
        return np.flatnonzero((used["slot"] == slot) & (used["id"] != 0))

    def add(self, slot: int, kinds: ArrayLike, places: ArrayLike, headings: ArrayLike) -> Ints:
        """Rest new things with their middles at `places` `[n, 3]`. Returns the rows of those that fit."""
        things, rows = self.rows, self.world.things.add(np.size(kinds))
        fitting = slice(len(rows))
        things["kind"][rows], things["slot"][rows] = np.asarray(kinds)[fitting], slot
        things["x"][rows], things["y"][rows], things["z"][rows] = np.asarray(places)[fitting].T
        things["heading"][rows] = np.asarray(headings)[fitting] % 360
        things["tumble"][rows] = KINDS["rest"][things["kind"][rows]]
        return rows

    def add_planned(self, slot: int) -> None:
        """What a sector's plan has."""
        objects = self.world.sectors[slot].objects
        kinds = np.array([NAMES.index(name) for name in objects["kind"].tolist()], np.intp)
        places, (east, south) = objects["position"].copy(), objects["facing"].T
        places[:, 1] += KINDS["rise"][kinds]
        askew = ~KINDS["fixed"][kinds] * (places[:, 0] * 977 + places[:, 2] * 619)
        rows = self.add(slot, kinds, places, np.degrees(np.arctan2(-south, east)) + askew)
        self.more["planned"][rows] = 1

    def remove(self, row: int) -> None:
        """Out of the world, and out of any hand."""
        self._let_go(row)
        self.world.things.remove([row])

    def held_by(self, person: Any) -> int | None:
        """The row of what somebody holds. If that is no more, or has gone to another, their hands are emptied."""
        row = self.world.things.row_of(person["holding"]) if person["holding"] else None
        if person["holding"] and (row is None or self.rows[row]["holder"] != person["id"]):
            _empty_hands(person)
            return None
        return row

    def hold(self, row: int, person: Any) -> None:
        """Put a thing in somebody's empty hands, from wherever it was."""
        self._let_go(row)
        thing = self.rows[row]
        kind = KINDS[thing["kind"]]
        thing["state"], thing["holder"], thing["vx"], thing["vy"], thing["vz"] = HELD, person["id"], 0, 0, 0
        way = ONE_HAND if kind["hands"] < 2 else TWO_HANDS
        if kind["shouldered"]:
            way = (
                ON_SHOULDER if person["player"] else _WAYS_OF_THE_FOLK[person["id"] % len(_WAYS_OF_THE_FOLK)]
            )
        person["holding"], person["carry"] = thing["id"], way
        person["load"], person["bulk"] = kind["mass"], kind["width"] / 2
        self.more["ambient"][row] *= not person["player"]

    def release(self, row: int, place: Vector, velocity: Vector = (0.0, 0.0, 0.0), cause: int = 0) -> None:
        """Let a thing fly from a place, or if that is in a wall, from where it is. With a `cause` it can hit."""
        self._let_go(row)
        thing = self.rows[row]
        if place[1] + KINDS["rise"][thing["kind"]] + 0.2 >= top_height(self.world.land, place[0], place[2]):
            self.shift(row, place)
        thing["vx"], thing["vy"], thing["vz"] = np.clip(velocity, -FASTEST, FASTEST)
        thing["state"], self.more["cause"][row] = FLYING, cause

    def set_down(self, row: int, place: Vector) -> None:
        """Rest a thing with its middle at a place."""
        self._let_go(row)
        self.shift(row, place)
        thing = self.rows[row]
        thing["state"], thing["tumble"] = RESTING, KINDS["rest"][thing["kind"]]

    def shift(self, row: int, place: Vector) -> None:
        """Move a thing, unless that would take it out of the loaded sectors."""
        thing, (x, y, z) = self.rows[row], np.array(place, np.float32).tolist()
        if (slot := slot_at(self.world.land, x, z)) != NO_SLOT:
            thing["slot"], thing["x"], thing["y"], thing["z"] = slot, x, y, z

    def bar_tiles(self, slot: int) -> None:
        """Shut those of a sector in which a door stands shut, and no others."""
        things, tiles = self.rows[self.in_slot(slot)], np.zeros((SIDE, SIDE), bool)
        doors = things[KINDS["bars"][things["kind"]]]
        tiles[(doors["z"] % SIDE).astype(int), (doors["x"] % SIDE).astype(int)] = True
        self.world.close_tiles(slot, "things", tiles)

    def tell(self, event: int, row: int, amount: float = 0.0, reach: int = TALK) -> None:
        """Emit one of `things.events` about a thing."""
        thing = self.rows[row]
        emit(self.world.log, event, int(thing["id"]), int(thing["kind"]), amount, place_of(thing), reach)

    def _let_go(self, row: int) -> None:
        thing, people = self.rows[row], self.world.people
        holder = people.row_of(thing["holder"]) if thing["holder"] else None
        if holder is not None and people.rows[holder]["holding"] == thing["id"]:
            _empty_hands(people.rows[holder])
        thing["holder"] = self.more["planned"][row] = self.more["cause"][row] = 0
        self.stir()


def _empty_hands(person: Any) -> None:
    person["holding"], person["carry"], person["load"], person["bulk"] = 0, EMPTY, 0, 0
