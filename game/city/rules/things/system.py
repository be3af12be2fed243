"""`Things`: the objects' part in the city's tick, and in its saves."""

import math
import zlib

import numpy as np

from engine.core.arrays import Array, Ints
from engine.sim.snapshot import pack
from game.city.body.roster import roster
from game.city.motion import acts
from game.city.motion.commands import begin, hand_over
from game.city.plan.kinds import OBJECTS
from game.city.rules.folk.events import DROPPED, FETCHED, HANDED, STOWED
from game.city.rules.masonry.events import EXPLODED
from game.city.rules.system import System
from game.city.rules.things import storage
from game.city.rules.things.blows import HEARD_FROM, Blows
from game.city.rules.things.events import KNOCKED
from game.city.rules.things.flight import GONE, move
from game.city.rules.things.hands import Hands
from game.city.rules.things.kinds import FLYING, INDOORS, KINDS, NAMES
from game.city.rules.things.offers import rehearse_offers
from game.city.rules.things.reactions import Reactions
from game.city.rules.things.stock import Stock, place_of
from game.city.rules.world import World


class Things(System):
    """A tick touches only those that are held or flying. A thing belongs to the sector that it is in."""

    name = "things"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.stock = stock = Stock(world)
        self.reactions = Reactions(stock)
        self.blows = Blows(stock, self.reactions)
        self.hands = Hands(stock, self.reactions, self.blows)
        self._knocks = np.zeros(len(stock.rows))

    def enter(self, slot: int, share: bytes | None, exact: bool) -> None:
        """Timers go on from where they were."""
        self.stock.stir()
        if share:
            storage.take_back(self.stock, self.reactions, slot, share)
        else:
            self.stock.add_planned(slot)
        self.stock.bar_tiles(slot)

    def put_away(self, slot: int, exact: bool) -> bytes | None:
        """All but what the folk have fetched."""
        return storage.put_away(self.stock, self.reactions, slot, exact)

    def leave(self, slot: int) -> None:
        """Their entities go with them."""
        self.reactions.forget(self.stock.in_slot(slot))
        self.stock.stir()

    def before_moving(self) -> None:
        """Players begin their deeds."""
        for row in self.world.players.values():
            self.hands.obey(row)
        self.blows.recover()

    def after_moving(self) -> None:
        """Deeds are done, things fly, and timers run."""
        world, stock = self.world, self.stock
        for row in world.players.values():
            self.hands.finish(row)
        rows = stock.moving
        for row in rows[stock.more["cause"][rows] != 0].tolist():
            if stock.rows["state"][row] == FLYING and stock.more["cause"][row]:
                self.blows.meet(row)
        self._advance(stock.moving)
        self.reactions.tick()

    def hasten(self, row: int, ticks: int) -> None:
        """Let a flying thing make up the ticks that it spent between two servers."""
        thing = self.stock.rows[row]
        for _ in range(ticks):
            if thing["state"] == FLYING and self.stock.more["cause"][row]:
                self.blows.meet(row)
            if thing["state"] == FLYING:
                self._advance(np.array([row]))

    def hear(self, events: Array, left: Ints) -> None:
        """Of blasts, and of what the folk have done with their hands."""
        people = self.world.people
        for kind, subject, other, amount, x, y, z, _ in events.tolist():
            if kind == EXPLODED:
                self.blows.blast(subject, amount, (x, y, z))
            elif kind in (FETCHED, HANDED, STOWED, DROPPED) and (row := people.row_of(subject)) is not None:
                self._serve(kind, row, other)

    def checksum(self) -> int:
        """Of the properties that the XML has changed. It is asked often, so it looks only once a second."""
        if self.world.tick % 60:
            return 0
        return zlib.crc32(pack(self.reactions.put_away(np.arange(len(self.world.things.used)))))

    def rehearse(self) -> None:
        """On nothing, or on nobody."""
        world, nobody = self.world, np.zeros(1, self.world.people.rows.dtype)[0]
        self._move(self.stock.moving[:0])
        self.blows.rehearse()
        begin(nobody, acts.NO_ACT, 0, 0.0, 0.0, 0.0)
        hand_over(nobody, nobody, roster().bodies, 0)
        for row in world.players.values():
            rehearse_offers(self.hands.around(row))

    def _advance(self, rows: Ints) -> None:
        if self._move(rows):
            self.stock.stir()
            knocks = self._knocks[: len(rows)]
            for index in np.flatnonzero((knocks == GONE) | (knocks >= HEARD_FROM)).tolist():
                self._land(int(rows[index]), float(knocks[index]))

    def _move(self, rows: Ints) -> bool:
        world, stock = self.world, self.stock
        return move(world.land, world.people.used, stock.rows, stock.more, KINDS, rows, self._knocks)

    def _land(self, row: int, knock: float) -> None:
        stock, thing = self.stock, self.stock.rows[row]
        if knock != GONE:
            stock.more["cause"][row] = 0
            self.blows.strike(row, knock)
        elif thing["state"] == INDOORS:
            stock.tell(KNOCKED, row, math.hypot(thing["vx"], thing["vz"]))
            self._discard(row)
        elif stock.more["ambient"][row]:
            self._discard(row)
        else:
            self._drop(row)

    def _serve(self, deed: int, row: int, other: int) -> None:
        stock, people = self.stock, self.world.people
        person = people.rows[row]
        if (held := stock.held_by(person)) is None:
            if deed == FETCHED:
                self._fetch(row, NAMES.index(OBJECTS[other]))
        elif deed == STOWED:
            self._discard(held)
        elif deed == DROPPED:
            stock.shift(held, (float(person["x"]), person["y"] + 1.0, float(person["z"])))
            self._drop(held)
        elif deed == HANDED and (taker := people.row_of(other)) is not None:
            self.hands.pass_to(people.rows[taker], held)

    def _fetch(self, row: int, kind: int) -> None:
        stock, person = self.stock, self.world.people.rows[row]
        for new in stock.add(person["slot"], [kind], np.add([place_of(person)], (0, 1, 0)), [0]).tolist():
            stock.more["ambient"][new] = 1
            if not self.hands.pass_to(person, new):
                stock.remove(new)

    def _drop(self, row: int) -> None:
        self.stock.release(row, place_of(self.stock.rows[row]))
        self.reactions.signal("lost" if self.stock.more["ambient"][row] else "released", row)

    def _discard(self, row: int) -> None:
        self.reactions.forget([row])
        self.stock.remove(row)
