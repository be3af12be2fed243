"""`Arrivals`: how players come into the city, where they last were, and go out of it."""

import functools
import math

import numpy as np

from engine.core.formulas import heading_toward
from engine.net.door import VISITOR
from engine.sectors.graph import Key
from engine.sectors.shelf import Items
from engine.sim.snapshot import require
from game.city.body.roster import roster
from game.city.plan.sector import Point
from game.city.rules.land import DIRECTORY_SIDE
from game.city.rules.terrain import key_at
from game.city.rules.world import World

ELBOW_ROOM, NEAREST_WAY = 0.9, 1.4  # metres between a newcomer and anybody; tiles from the player they join
CONSIDERED = 200  # tiles
FIRST_PITCH = 6.0  # degrees up, which shows the tower's dome from the market


class Arrivals:
    """A player is put away under their name. One with no sound record begins beside the others, or at the start."""

    def __init__(self, world: World, shelf: Items) -> None:
        self._world, self._shelf = world, shelf
        self._waiting: dict[str, tuple[bytes, Key]] = {}  # as they were put away, and where

    def centres(self) -> list[Key]:
        """The sectors that have players in them, or waiting for them."""
        people, sectors = self._world.people.rows, self._world.sectors
        present = [sectors[people["slot"][row]].key for row in self._world.players.values()]
        return present + [key for _, key in self._waiting.values()]

    def admit(self, name: str) -> bool:
        """Work toward having a player in the world, through its inbox, and return whether they are."""
        world = self._world
        if name in world.players:
            return True
        if name not in self._waiting:
            stored = world.inbox.take(item_of(name), functools.partial(self._shelf.read, item_of(name)))
            if stored is None:
                return False
            self._waiting[name] = self._with_sector(stored)
        if world.streamer.fetch(self._waiting[name][1]):
            self._bring_in(name, *self._waiting.pop(name))
        return name in world.players

    def dismiss(self, name: str) -> None:
        """Put a player away, and take them out."""
        self._waiting.pop(name, None)
        if name in self._world.players:
            self._shelve(name)
            self._world.people.remove([self._world.players.pop(name)])

    def shelve(self) -> None:
        """Put every player on the shelf."""
        for name in self._world.players:
            self._shelve(name)

    def _shelve(self, name: str) -> None:
        if not name.startswith(VISITOR):
            self._shelf.put(item_of(name), self._world.people.put_away([self._world.players[name]]))

    def _with_sector(self, stored: bytes) -> tuple[bytes, Key]:
        try:
            (player,) = self._world.people.look_at(stored)
            key = key_at(player["x"], player["z"])
            require(max(map(abs, key)) < DIRECTORY_SIDE // 2, "a player's place")
        except ValueError:
            return b"", next(iter(self.centres()), self._world.plan.start_key)
        return stored, key

    def _bring_in(self, name: str, stored: bytes, key: Key) -> None:
        world, people = self._world, self._world.people.rows
        slot = world.terrain.slots[key]
        if stored:
            try:
                # An area that has been removed is open country again, which has no way out.
                require(len(world.sectors[slot].portals), "a player's place")
                rows = world.take_back_people(stored, slot)
            except ValueError:
                self._waiting[name] = b"", world.plan.start_key
                return
        else:
            travellers = roster().with_role("traveller")
            slot, place, heading = self._first_place(slot)
            body = travellers[len(world.players) % len(travellers)]
            rows = world.add_people(slot, [body], [place], [heading])
            people["pitch"][rows] = FIRST_PITCH
        for row in rows.tolist():  # none, if the city is full
            world.players[name], people["player"][row] = row, 1
            for field in ("wish_x", "wish_z", "vx", "vz", "buttons", "pressed"):
                people[field][row] = 0

    def _first_place(self, start_slot: int) -> tuple[int, Point, float]:
        """A free tile a few steps from the player who has been here longest, facing as they do."""
        world = self._world
        if not world.players:
            (x, _, z), (east, south) = world.plan.start, world.plan.start_facing
            return start_slot, (x, z), heading_toward(east, south) % 360
        host = world.people.rows[next(iter(world.players.values()))]
        slot, (x, z), origin = int(host["slot"]), host[["x", "z"]].item(), world.sectors[host["slot"]].origin
        steps = world.nav(slot).distances((math.floor(x) - origin[0], math.floor(z) - origin[1]))
        tiles = np.argwhere(np.isfinite(steps) & (steps >= NEAREST_WAY))
        places = tiles[steps[*tiles.T].argsort(kind="stable")[:CONSIDERED], ::-1] + np.add(origin, 0.5)
        others = world.people.used[world.people.used["slot"] == slot]
        room = np.hypot(places[:, :1] - others["x"], places[:, 1:] - others["z"]).min(axis=1)
        x, z = next(iter(places[room >= ELBOW_ROOM].tolist()), (x, z))
        return slot, (x, z), float(host["heading"])


def item_of(name: str) -> str:
    """A player's name on the shelf."""
    return f"player {name}"
