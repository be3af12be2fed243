"""`Border`: packs up the people and things that have left a block, and unpacks those that come into it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from engine.core.arrays import Ints
from engine.net.cluster.post import Post
from engine.net.viewer import Outlook
from engine.sim.entities import LARGEST_ID
from engine.sim.snapshot import require
from game.city.rules.realm import CityRealm
from game.city.rules.things import storage
from game.city.rules.things.kinds import FLYING
from game.city.rules.things.stock import place_of
from game.city.rules.things.system import Things
from game.city.together.cluster.blocks import Blocks, SentKey
from game.city.together.cluster.sights import MOST_GUESSED, Sight
from game.city.together.cluster.touch import Touch

LINGERS = 4  # ticks after its receipt that a party is still shown from here, until the next picture of it


class Papers(msgspec.Struct):
    """A player's."""

    person: int  # their id
    moves: int  # how many borders they have crossed, this one too
    obeyed: int  # the number of their client's last command


class Party(msgspec.Struct, tag=True):
    """All who stepped, flew or were carried into one sector in one tick."""

    key: SentKey
    tick: int
    last_id: Annotated[int, msgspec.Meta(le=LARGEST_ID)]
    people: bytes
    things: bytes
    players: dict[str, Papers]
    flying: list[int]  # ids of things


class Departure(NamedTuple):
    """A party on its way. Clients go on seeing it as it left."""

    to: int
    number: int
    sight: Sight
    outlooks: dict[str, Outlook]  # of its players, with their ids for rows


class Border:
    """Each keeps its id, its mind and its timers. A thing that is held goes where its holder does."""

    def __init__(self, realm: CityRealm, blocks: Blocks, post: Post) -> None:
        self._realm, self._world, self._blocks, self._post = realm, realm.world, blocks, post
        self._things = next(system for system in realm.world.systems if isinstance(system, Things))
        self.touch = Touch(realm.world, self._things.hands, blocks, post.block)
        self.departures: list[Departure] = []
        self._arrived_at: dict[tuple[int, int], int] = {}  # the ticks of their receipts
        self._late: dict[int, int] = {}  # flying things that have just come, and the ticks when they left

    def see_out(self, papers: Mapping[str, tuple[int, int]]) -> dict[str, int]:
        """After a tick. Returns the blocks that players have gone to, given the `moves` and `obeyed` of each."""
        gone: dict[str, int] = {}
        if self._groups(lent := self.touch.lent()):
            self._gather_loads()
            for (slot, to), (people, things) in self._groups(lent).items():
                gone |= self._send(self._party(slot, people, things, papers), to, people, things)
        self._forget_arrived()
        return gone

    def abroad(self) -> list[Party]:
        """Those who are lent to this block, and their loads, which no sector of its own would save."""
        groups = self._groups({})
        return [self._party(slot, *rows, defaultdict(lambda: (0, 0))) for (slot, _), rows in groups.items()]

    def let_in(self, party: Party) -> bool:
        """Returns False, and adds nobody, until its sector is loaded and the tables have room.

        Raises `ValueError` at the first part of it that is damaged.
        """
        world, things = self._world, self._things
        if not world.streamer.fetch(party.key):
            return False
        slot, world.ids.last = world.terrain.slots[party.key], max(world.ids.last, party.last_id)
        if np.count_nonzero(world.people.rows["id"] == 0) < len(world.people.look_at(party.people)):
            return False
        if np.count_nonzero(world.things.rows["id"] == 0) < storage.count_in(things.stock, party.things):
            return False
        rows = world.take_back_people(party.people, slot)
        row_of = dict(zip(world.people.rows["id"][rows].tolist(), rows.tolist(), strict=True))
        require(all(papers.person in row_of for papers in party.players.values()), "a player")
        world.players.update({name: row_of[papers.person] for name, papers in party.players.items()})
        storage.take_back(things.stock, things.reactions, slot, party.things)
        things.stock.stir()
        self._late |= dict.fromkeys(party.flying, party.tick)
        return True

    def hasten(self) -> None:
        """Before a tick: let what has just flown in make up for lost time."""
        while self._late:
            thing, left_at = self._late.popitem()
            if (row := self._world.things.row_of(thing)) is not None:
                self._things.hasten(row, min(self._world.tick - left_at, MOST_GUESSED))

    def _gather_loads(self) -> None:
        """A thing that has just changed hands may not be in its holder's sector yet."""
        people, things = self._world.people.used, self._world.things.used
        loads = np.flatnonzero(things["holder"])
        _, found, holders = np.intersect1d(things["holder"][loads], people["id"], return_indices=True)
        is_apart = things["slot"][loads[found]] != people["slot"][holders]
        for row, holder in zip(loads[found][is_apart].tolist(), people[holders[is_apart]], strict=True):
            x, y, z = place_of(holder)
            self._things.stock.shift(row, (x, y + 1, z))

    def _groups(self, lent: Mapping[int, int]) -> dict[tuple[int, int], tuple[Ints, Ints]]:
        """The rows of the people and things that belong to other blocks, by their slots and those blocks."""
        world, own = self._world, self._post.block
        people, things = tables = world.people.used, world.things.used
        block_of = self._blocks.at(*world.land.keys.T)
        bound = [np.where(rows["id"], block_of[rows["slot"]], own) for rows in tables]
        for row, block in lent.items():
            bound[0][row] = bound[1][things["holder"] == people["id"][row]] = block
        groups = {
            (int(rows["slot"][row]), int(to[row]))
            for rows, to in zip(tables, bound, strict=True)
            for row in np.flatnonzero(to != own)
        }

        def rows_of(table: int, group: tuple[int, int]) -> Ints:
            return np.flatnonzero((tables[table]["slot"] == group[0]) & (bound[table] == group[1]))

        return {group: (rows_of(0, group), rows_of(1, group)) for group in sorted(groups)}

    def _party(self, slot: int, people: Ints, things: Ints, papers: Mapping[str, tuple[int, int]]) -> Party:
        world, stock = self._world, self._things.stock
        players = {name: row for name, row in world.players.items() if row in people}
        return Party(
            world.sectors[slot].key,
            world.tick,
            world.ids.last,
            world.people.put_away(people),
            storage.packed(stock, self._things.reactions, things),
            {name: Papers(int(world.people.rows["id"][row]), *papers[name]) for name, row in players.items()},
            stock.rows["id"][things[stock.rows["state"][things] == FLYING]].tolist(),
        )

    def _send(self, party: Party, to: int, people: Ints, things: Ints) -> dict[str, int]:
        world = self._world
        outlooks = {
            name: self._realm.outlook(name, world.terrain.slots)._replace(row=papers.person)
            for name, papers in party.players.items()
        }
        sight = Sight.of(world.tick, world.people.rows, people, world.things.rows, things)
        number = self._post.send(to, msgspec.msgpack.encode(party))
        self.departures.append(Departure(to, number, sight, outlooks))
        self._things.reactions.forget(things)
        self._things.stock.stir()
        world.things.remove(things)
        world.people.remove(people)
        for name in party.players:
            del world.players[name]
        return dict.fromkeys(party.players, to)

    def _forget_arrived(self) -> None:
        tick = self._world.tick
        for each in list(self.departures):
            if (
                self._post.has_arrived(*each[:2])
                and tick >= self._arrived_at.setdefault(each[:2], tick) + LINGERS
            ):
                self.departures.remove(each)
                del self._arrived_at[each[:2]]
