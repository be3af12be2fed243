"""`Folk`: the system that peoples the sectors and runs the minds."""

import math
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Array, Ints
from engine.core.chance import stream
from engine.core.row_buffer import RowBuffer
from game.city.body.roster import roster
from game.city.plan.sector import SIDE, Inhabitant
from game.city.rules.folk import minds as m
from game.city.rules.folk.alarm import hear
from game.city.rules.folk.errands import CLOSING, OPENING, UNSEEN
from game.city.rules.folk.minds import MIND, MOST_CORNERS, PARISH, SPOT, Now, Town
from game.city.rules.folk.neighbours import CELLS_ACROSS, MOST_NEIGHBOURS
from game.city.rules.folk.population import RESIDENTS, bodies_like, bustle, heading_of, role_of, those_out
from game.city.rules.folk.spots import MOST_SPOTS, spots_of
from game.city.rules.folk.tick import think
from game.city.rules.system import System

if TYPE_CHECKING:
    from game.city.rules.world import World

TICKS_A_DOOR = 4  # so often, one sector in turn may have somebody come out
FIRST_PAUSE = 240  # ticks, at most, before a new sector's people set out: they cannot all ask the way at once


class Folk(System):
    """Nobody is saved with a sector: each visit meets new people. `minds` lies beside the table of people."""

    name = "folk"

    def __init__(self, world: "World") -> None:
        super().__init__(world)
        people, slots = world.people.rows, len(world.land.keys)
        self.minds = world.people.beside(self.name, MIND)
        self._town = Town(
            people,
            self.minds,
            roster().bodies,
            world.land,
            np.zeros((slots, MOST_SPOTS), SPOT),
            np.zeros(slots, PARISH),
            np.zeros(CELLS_ACROSS**2, np.int32),
            np.zeros(len(people), np.int32),
            RowBuffer.with_room_for(len(people), np.dtype(np.int64)),
            world.log,
        )
        self._scratch = np.zeros(MOST_NEIGHBOURS, np.int64)
        self._passers_by: dict[int, list[Inhabitant]] = {}

    def enter(self, slot: int, share: bytes | None, exact: bool) -> None:
        """As many of its inhabitants as are out at this hour."""
        world, sector = self.world, self.world.sectors[slot]
        spots = spots_of(sector)
        self._passers_by[slot] = [each for each in sector.inhabitants if role_of(each) not in RESIDENTS]
        self._town.spots[slot, : len(spots)] = spots
        self._town.parishes[slot] = len(spots), len(self._passers_by[slot]), 0
        if not exact:
            chance = stream(world.seed, "folk", *sector.key, world.tick)
            self._add(slot, those_out(sector.inhabitants, world.hour, chance), chance, FIRST_PAUSE)

    def leave(self, slot: int) -> None:
        """Its people go with it."""
        self._passers_by.pop(slot, None)

    def before_moving(self) -> None:
        """Everybody thinks. Then at most one is shown the way, one goes indoors and one comes out."""
        world = self.world
        now = Now(world.tick, world.hour, bustle(world.hour))
        asker, indoors = think(self._town, len(world.people.used), now, self._scratch)
        if asker >= 0:
            self._show_the_way(asker)
        if indoors >= 0:
            world.people.remove([indoors])
        if world.tick % TICKS_A_DOOR == 0:
            self._come_out(world.tick // TICKS_A_DOOR % len(self._town.parishes), now)

    def hear(self, events: Array, left: Ints) -> None:
        """Heads turn, and those in danger flee."""
        hear(
            self._town,
            len(self.world.people.used),
            events,
            np.ascontiguousarray(left, np.int64),
            self.world.tick,
        )

    def rehearse(self) -> None:
        """With nobody, and nothing to hear."""
        world = self.world
        think(self._town, 0, Now(0, 0.0, 0.0), self._scratch)
        self.hear(world.log.rows[:0], np.zeros((0, 0), np.int64))
        for slot, sector in list(world.sectors.items())[:1]:
            tile = np.argwhere(sector.walkable & world.land.walkable[slot])[0, ::-1]
            world.nav(slot).path(tile, tile)

    def _add(self, slot: int, inhabitants: Sequence[Inhabitant], chance: random.Random, pause: int) -> None:
        bodies = [chance.choice(bodies_like(each.description)) for each in inhabitants]
        places = np.reshape([each.position for each in inhabitants], (-1, 2))
        rows = self.world.add_people(slot, bodies, places, [heading_of(each.facing) for each in inhabitants])
        minds = self.minds
        minds["stage"][rows], minds["errand"][rows] = m.STAYING, m.MEETING
        minds["goal_x"][rows], minds["goal_z"][rows] = places[: len(rows)].T
        minds["until"][rows] = [self.world.tick + int(pause * chance.random() ** 2) for _ in rows]
        minds["draws"][rows] = [chance.getrandbits(30) for _ in rows]
        minds["until"][rows[roster().bodies["role"][bodies[: len(rows)]] == m.TRADER]] = (
            0  # to claim their stalls
        )

    def _show_the_way(self, row: int) -> None:
        """Within their own sector. A goal beyond its border is reached from the nearest tile on this side."""
        world = self.world
        person, mind = world.people.rows[row], self.minds[row]
        west, north = origin = world.sectors[person["slot"]].origin
        start = math.floor(person["x"]) - west, math.floor(person["z"]) - north
        goal = math.floor(mind["goal_x"]) - west, math.floor(mind["goal_z"]) - north
        corners = world.nav(int(person["slot"])).path(start, (min(max(each, 0), SIDE - 1) for each in goal))
        mind["stage"] = m.LOST if corners is None else m.SHOWN_THE_WAY
        if corners is not None:
            corners = corners[1 : MOST_CORNERS + 1] + origin
            mind["corners"][: len(corners)], mind["corner_count"] = corners, len(corners)

    def _come_out(self, slot: int, now: Now) -> None:
        """From a door that no player is near, if a sector is short of people, or a stall of its keeper."""
        world, (count, wanted, present) = self.world, self._town.parishes[slot].item()
        if slot not in self._passers_by or present + 1 > wanted * now.bustle * 0.9:
            return
        chance, spots = stream(world.seed, "door", now.tick), self._town.spots[slot, :count]
        if not len(doors := spots[spots["errand"] == m.HOME]):
            return
        _, _, x, z, inward_x, inward_z, _ = doors[chance.randrange(len(doors))].item()
        players = world.people.rows[list(world.players.values())]
        is_unseen = np.hypot(players["x"] - x, players["z"] - z).min(initial=math.inf) > UNSEEN
        if is_unseen:
            who = chance.choice(self._passers_by[slot]).description
            if OPENING <= now.hour < CLOSING and self._is_a_stall_empty(slot, spots):
                who = "trader"
            self._add(slot, [Inhabitant(who, (x, z), (-inward_x, -inward_z))], chance, 0)

    def _is_a_stall_empty(self, slot: int, spots: Array) -> bool:
        people = self.world.people.used
        keepers = (people["slot"] == slot) & (self.minds["errand"][: len(people)] == m.KEEP)
        return bool(keepers.sum() < (spots["errand"] == m.KEEP).sum())
