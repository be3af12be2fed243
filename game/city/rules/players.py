"""`Arrivals`: how players come into the city, where they last were, and go out of it."""

import functools
import math

from engine.sectors.graph import Key
from engine.sectors.shelf import Shelf
from engine.sim.snapshot import require
from game.city.body.roster import roster
from game.city.rules.land import DIRECTORY_SIDE
from game.city.rules.terrain import key_at
from game.city.rules.world import World


class Arrivals:
    """A player is put away under their name. One whose record is missing or damaged begins at the city's start."""

    def __init__(self, world: World, shelf: Shelf) -> None:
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
            stored = world.inbox.take(_item(name), functools.partial(self._shelf.read, _item(name)))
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
            self.shelve()
            self._world.people.remove([self._world.players.pop(name)])

    def shelve(self) -> None:
        """Put every player on the shelf."""
        for name, row in self._world.players.items():
            self._shelf.put(_item(name), self._world.people.put_away([row]))

    def _with_sector(self, stored: bytes) -> tuple[bytes, Key]:
        try:
            (player,) = self._world.people.look_at(stored)
            key = key_at(player["x"], player["z"])
            require(max(map(abs, key)) < DIRECTORY_SIDE // 2, "a player's place")
        except ValueError:
            return b"", self._world.plan.start_key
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
            (x, _, z), (east, south) = world.plan.start, world.plan.start_facing
            body = travellers[len(world.players) % len(travellers)]
            rows = world.add_people(slot, [body], [(x, z)], [math.degrees(math.atan2(-south, east)) % 360])
        for row in rows.tolist():  # none, if the city is full
            world.players[name], people["player"][row] = row, 1
            for field in ("wish_x", "wish_z", "vx", "vz", "buttons", "pressed"):
                people[field][row] = 0


def _item(name: str) -> str:
    return f"player {name}"
