"""`Couriers`: the system that keeps a few bred bots running errands near each player."""

import contextlib
import math
import random
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.core.arrays import Array, Bools, Floats, Ints
from engine.core.chance import stream
from game.city.body.roster import roster
from game.city.breeding.brain import CELLS, brains_of
from game.city.breeding.errand import ARRIVED, ERRAND, RESTING, RUNNING, goals_from, run_errands
from game.city.breeding.pool import SHIPPED, best_of, pool_in
from game.city.motion import acts
from game.city.motion.commands import begin, is_busy
from game.city.plan.kinds import OBJECTS, Place
from game.city.rules.events import BLAST, DANGER, HURT, TALK, emit
from game.city.rules.folk.alarm import STARTLES
from game.city.rules.folk.errands import UNSEEN
from game.city.rules.folk.events import DROPPED, FETCHED, STOWED
from game.city.rules.folk.population import heading_of
from game.city.rules.system import System

if TYPE_CHECKING:
    from game.city.rules.world import World

A_PLAYER, MOST_COURIERS = 3, 24
NEAR, TOO_FAR = 50.0, 80.0  # metres from a player: to count as theirs, and to go
TICKS_A_TURN, TICKS_A_MUSTER = 10, 60  # so often, one courier is seen to, and one player's are counted
GOALS_CONSIDERED = 3  # the nearest to a player is taken, so that couriers are met
PARCEL = OBJECTS.index("bread")
ARM, HAND_HEIGHT = 0.55, 1.1  # metres


class Couriers(System):
    """Their pool enters through the inbox, so a recording holds it. Like passers-by, they are not saved."""

    name = "couriers"

    def __init__(self, world: "World") -> None:
        super().__init__(world)
        self.errands = world.people.beside(self.name, ERRAND)
        self.find_pool: Callable[[], bytes] = SHIPPED.read_bytes  # on another thread, if it is given none
        self.pool, self._brains, self._cells = b"", brains_of([]), np.zeros(CELLS)
        self._are_wary = False
        self._bodies = roster().with_role("courier").tolist()  # one for each place in a pool

    def use(self, pool: bytes) -> None:
        """Think with these genomes from now on. Raises `ValueError`, and changes nothing, if it is unsound."""
        read = pool_in(pool)
        self._brains = brains_of([each.genome for each in best_of(read.champions)])
        self.pool, self._are_wary = pool, read.wary

    def enter(self, slot: int, share: bytes | None, exact: bool) -> None:
        """A snapshot's first sector brings the pool."""
        if share:
            self.use(share)

    def put_away(self, slot: int, exact: bool) -> bytes | None:
        """The pool, once in a snapshot."""
        return self.pool if exact and self.pool and slot == min(self.world.sectors) else None

    def before_moving(self) -> None:
        """Each gives the command that a player would."""
        world = self.world
        if not self.pool:
            self._take_pool()
            return
        if world.tick % TICKS_A_TURN == 0 and world.players:
            self._manage()
        self._run(world.people.used)

    def hear(self, events: Array, left: Ints) -> None:
        """One who is hurt flinches, and drops what it carries. One in danger runs from it."""
        people = self.world.people
        for index in np.flatnonzero((events["kind"] == DANGER) | (events["reach"] >= BLAST)).tolist():
            self._take_fright(events[index], left[index] >= 0)
        for _, subject, _, _, x, y, z, _ in events[events["kind"] == HURT].tolist():
            if (row := people.row_of(subject)) is not None and self.errands["stage"][row]:
                begin(people.rows[row], acts.FLINCH, self.world.tick, x, y, z)
                self._tell(DROPPED, people.rows[row])

    def checksum(self) -> int:
        """Of the pool."""
        return zlib.crc32(self.pool)

    def rehearse(self) -> None:
        """On nobody."""
        world, nobody = self.world, np.zeros(1, self.world.people.rows.dtype)[0]
        self._run(world.people.rows[:0])
        begin(nobody, acts.NO_ACT, 0, 0.0, 0.0, 0.0)
        is_busy(nobody, 0)
        emit(world.log._replace(rows=world.log.rows[:0]), 0, 0, 0, 0.0, (0.0, 0.0, 0.0), 0)
        for slot in list(world.sectors)[:1]:
            world.nav(slot).distances((0, 0))

    def _take_pool(self) -> None:
        if (pool := self.world.inbox.take("pool", self.find_pool)) is not None:
            with contextlib.suppress(ValueError):  # from a damaged recording, which then fails to verify
                self.use(pool)

    def _run(self, people: Array) -> None:
        world = self.world
        run_errands(world.land, people, self.errands, self._brains, len(people), world.tick, self._cells)

    def _rows(self) -> Ints:
        bodies = self.world.people.used["body"]
        return np.flatnonzero((bodies >= self._bodies[0]) & (bodies <= self._bodies[-1]))

    def _manage(self) -> None:
        world, rows = self.world, self._rows()
        if world.tick % TICKS_A_MUSTER == 0:
            self._muster(rows)
        elif len(idle := rows[self.errands["stage"][rows] != RUNNING]):
            self._see_to(int(idle[world.tick // TICKS_A_TURN % len(idle)]))

    def _muster(self, rows: Ints) -> None:
        """Those far from every player go, and one may come out of a door for the player whose turn it is."""
        world, players = self.world, list(self.world.players.values())
        turn = world.tick // TICKS_A_MUSTER % len(players)
        away = self._from_players(self._places(rows))
        world.people.remove(rows[away.min(axis=1) > TOO_FAR])
        if len(rows) >= MOST_COURIERS or (away[:, turn] < NEAR).sum() >= A_PLAYER:
            return
        slot = int(world.people.rows["slot"][players[turn]])
        doors = world.sectors[slot].places[world.sectors[slot].places["kind"] == int(Place.HOME)]
        away = self._from_players(doors["position"][:, ::2])
        if len(doors := doors[(away.min(axis=1) > UNSEEN) & (away[:, turn] < NEAR)]):
            chance = stream(world.seed, self.name, world.tick)
            door, taken = doors[chance.randrange(len(doors))], world.people.rows["body"][rows].tolist()
            body = min(self._bodies, key=taken.count)
            world.add_people(slot, [body], [door["position"][::2]], [heading_of(-door["facing"])])

    def _see_to(self, row: int) -> None:
        """One who has arrived hands its parcel in, or takes one up. Then it is sent on."""
        world, person = self.world, self.world.people.rows[row]
        if is_busy(person, world.tick):
            return
        if self.errands["stage"][row] != ARRIVED or person["fear"]:
            person["fear"] = 0
            self._send(row, stream(world.seed, self.name, world.tick))
            return
        (x, y, z), heading = person[["x", "y", "z"]].item(), math.radians(person["heading"])
        hand = x + ARM * math.cos(heading), y + HAND_HEIGHT, z - ARM * math.sin(heading)
        begin(person, acts.REACH, world.tick, *hand)
        self._tell(STOWED if person["holding"] else FETCHED, person)
        self.errands["stage"][row] = RESTING

    def _send(self, row: int, chance: random.Random) -> None:
        """On a new errand in the sector that it is in. If there is none, it waits."""
        if len(goals := self._goals_of(row)):
            goals = goals[chance.choices(range(len(goals)), k=GOALS_CONSIDERED)]
            self._set_out(row, goals[self._from_players(goals).min(axis=1).argmin()], chance.getrandbits(32))

    def _take_fright(self, event: Any, is_heard: Bools) -> None:
        """A blast startles, and from within a danger's radius they run for the place most straight away."""
        people, threat = self.world.people.rows, np.array(event[["x", "z"]].item())
        rows = self._rows()[: None if self._are_wary else 0]
        for row in rows[is_heard[people["slot"][rows]]].tolist():
            person, place = people[row], self._places([row])[0]
            if event["kind"] != DANGER:
                if math.dist(place, threat) < STARTLES:
                    begin(person, acts.FLINCH, self.world.tick, *event[["x", "y", "z"]].item())
            elif math.dist(place, threat) < event["amount"] and len(goals := self._goals_of(row)):
                away = (goals - place) @ (place - threat) / np.linalg.norm(goals - place, axis=1)
                self._set_out(row, goals[away.argmax()], int(person["id"]))
                person["fear"] = 1

    def _goals_of(self, row: int) -> Floats:
        world, person = self.world, self.world.people.rows[row]
        slot = int(person["slot"])
        return goals_from(world.sectors[slot], world.nav(slot), person[["x", "z"]].item())

    def _set_out(self, row: int, goal: Floats, luck: int) -> None:
        brain = self._bodies.index(self.world.people.rows["body"][row])
        self.errands[row] = RUNNING, brain, 0, luck, *goal, 0, 0

    def _places(self, rows: Ints | list[int]) -> Floats:
        people = self.world.people.rows
        return np.column_stack([people["x"][rows], people["z"][rows]])

    def _from_players(self, places: Floats) -> Floats:
        """Metres, as `[place, player]`."""
        return np.linalg.norm(places[:, np.newaxis] - self._places(list(self.world.players.values())), axis=2)

    def _tell(self, kind: int, person: Any) -> None:
        emit(self.world.log, kind, int(person["id"]), PARCEL, 0.0, person[["x", "y", "z"]].item(), TALK)


def couriers_of(world: "World") -> list[Couriers]:
    """Its one such system, or none if it runs without."""
    return [system for system in world.systems if isinstance(system, Couriers)]
