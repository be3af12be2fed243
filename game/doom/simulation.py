"""The rules on the engine's loop, where a turn is a tick that carries a command."""

import zlib
from collections import deque
from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta

from engine.sim.events import EVENT, NO_EVENTS, NOBODY, Events
from engine.sim.snapshot import Snapshot, pack, require, unpack
from engine.sim.tick import Command
from game.common.grid_file import text_rows
from game.doom.choices import SIGHT, WAYS, BotName, Order
from game.doom.launch import AGAIN, BUTTONS
from game.doom.rules import Ending, GameLogic, Map
from game.doom.rules.map import FLOOR, GOLD, WALL, Place

BEGAN, WALKED, BUMPED, PICKED, FUMBLED, ASKED, ENDED = range(1, 8)  # the kinds of event
FIRST_REPEAT, NEXT_REPEAT = 22, 13  # ticks for which a direction is held before it moves again
ENDING_TICKS = 150  # in which an ending plays out
LOG_LENGTH = 24  # commands

_Count = Annotated[int, Meta(ge=0, le=2**40)]


class Exchange(msgspec.Struct, frozen=True):
    """A command and its reply."""

    order: Order
    reply: Annotated[tuple[Annotated[str, Meta(max_length=80)], ...], Meta(max_length=8)]


class _Stored(msgspec.Struct):
    """The state, but for what has a byte for each tile."""

    round: _Count
    moves: _Count
    gold: _Count
    player: Place
    bot: Place | None
    last_seen: Place | None
    ending: Ending | None
    log: list[Exchange]
    held: _Count
    repeating: Order | None
    wait: _Count


class DoomSimulation:
    """An `engine.sim.tick.Simulation`. `AGAIN` begins another round on the same map, with the next seed."""

    log: deque[Exchange]

    def __init__(self, dungeon: Map, seed: int, bot: BotName) -> None:
        self.map, self.seed, self.bot_name = dungeon, seed, bot
        self._held = self._wait = 0
        self._repeating: Order | None = None
        self._begin(0)

    @property
    def finished(self) -> bool:
        """Whether the game has been won or lost."""
        return self.logic.ending is not None

    def step(self, command: Command) -> Events:
        """Carry out the command whose button has gone down, if any has."""
        pressed, self._held = command.buttons & ~self._held, command.buttons
        if pressed & AGAIN:
            self._begin(self.round + 1)
            return _events(BEGAN)
        order = self._order(pressed)
        return self._take_turn(order) if order and not self.finished else NO_EVENTS

    def state_hash(self) -> int:
        """What is on the tiles follows from the rest, so a vast map costs no more."""
        return zlib.crc32(pack(self._stored([])))

    def snapshot(self) -> Snapshot:
        """The small state, and three layers over the map."""
        logic = self.logic
        layers = {
            "tiles": logic.tiles,
            "seen": self.seen,
            "explored": logic.bot.explored if logic.bot else b"",
        }
        return {"state": pack(self._stored([*self.log]))} | {
            name: bytes(each) for name, each in layers.items()
        }

    def restore(self, snapshot: Snapshot) -> None:
        """Raises `ValueError`, and changes nothing, if that is no snapshot of a game on this map."""
        stored, count = unpack(snapshot, "state", _Stored), len(self.map.tiles)
        tiles, seen, explored = (bytearray(snapshot.get(name, b"")) for name in ("tiles", "seen", "explored"))
        logic = GameLogic(self.map, self.seed + stored.round, self.bot_name)
        gilt = bytes.maketrans(bytes([GOLD]), bytes([FLOOR]))
        require(tiles.translate(gilt) == self.map.tiles.translate(gilt), "the tiles")
        require(len(seen) == count and len(explored) == (count if logic.bot else 0), "what has been seen")
        require((stored.bot is None) == (logic.bot is None), "the bot")
        for place in (stored.player, stored.bot, stored.last_seen):
            require(place is None or (0 <= place < count and tiles[place] != WALL), "a place")
        logic.tiles, logic.player, logic.ending = tiles, stored.player, stored.ending
        logic.moves, logic.gold = stored.moves, stored.gold
        if logic.bot and stored.bot is not None:
            logic.bot.place, logic.bot.last_seen, logic.bot.explored = stored.bot, stored.last_seen, explored
        self.round, self.logic, self.seen, self.log = stored.round, logic, seen, deque(stored.log, LOG_LENGTH)
        self._held, self._repeating, self._wait = stored.held, stored.repeating, stored.wait

    def trace_header(self) -> dict[str, Any]:
        """The map, as the round began."""
        rows = text_rows(self.map.as_grid(self.map.tiles)[SIGHT:-SIGHT, SIGHT:-SIGHT])
        needed = self.map.gold_needed
        return {
            "seed": self.logic.seed,
            "name": self.map.name,
            "win": needed,
            "bot": self.bot_name,
            "tiles": rows,
        }

    def trace_state(self) -> dict[str, Any]:
        """Positions are the middles of tiles. `command` and `reply` are the latest."""
        logic, last = self.logic, self.log[-1] if self.log else None
        return {
            **self._middle(logic.player),
            "bot": self._middle(logic.bot.place) if logic.bot else None,
            "gold": logic.gold,
            "moves": logic.moves,
            "status": "playing" if not logic.ending else "won" if logic.ending == Ending.ESCAPED else "lost",
            "command": last.order if last else None,
            "reply": last.reply if last else [],
        }

    def _begin(self, number: int) -> None:
        self.round, self.logic = number, GameLogic(self.map, self.seed + number, self.bot_name)
        self.seen = bytearray(len(self.map.tiles))  # 1 for each place that the player has had in view
        self.map.note_view(self.seen, self.logic.player)
        self.log = deque(maxlen=LOG_LENGTH)

    def _order(self, pressed: int) -> Order | None:
        """A new press, or else the direction that is still held."""
        if pressed and (order := next((order for order, bit in BUTTONS.items() if pressed & bit), None)):
            self._repeating, self._wait = order if order in WAYS else None, FIRST_REPEAT
            return order
        if self._repeating is None or not self._held & BUTTONS[self._repeating]:
            self._repeating, self._wait = None, 0
            return None
        is_due = self._wait <= 1
        self._wait = NEXT_REPEAT if is_due else self._wait - 1
        return self._repeating if is_due else None

    def _take_turn(self, order: Order) -> Events:
        logic = self.logic
        place, gold, saw_bot = logic.player, logic.gold, logic.sees_bot
        self.log.append(Exchange(order, tuple(logic.apply(order))))
        self.map.note_view(self.seen, logic.player)
        if order in WAYS:
            kind = BUMPED if logic.player == place else WALKED
        else:
            kind = ASKED if order != Order.PICKUP else PICKED if logic.gold > gold else FUMBLED
        if kind == BUMPED or (logic.sees_bot and not saw_bot):
            self._repeating = None  # a held key must not give the bot free moves, or run into it
        return _events(kind, ENDED) if logic.ending else _events(kind)

    def _stored(self, log: list[Exchange]) -> _Stored:
        logic, bot = self.logic, self.logic.bot
        places = logic.player, bot.place if bot else None, bot.last_seen if bot else None
        buttons = self._held, self._repeating, self._wait
        return _Stored(self.round, logic.moves, logic.gold, *places, logic.ending, log, *buttons)

    def _middle(self, place: Place) -> dict[str, float]:
        x, y = self.map.tile(place)
        return {"x": x + 0.5, "y": y + 0.5}


class Fingers:
    """An `engine.sim.tick.CommandSource` that presses a button for each command, at a pace that can be watched."""

    def __init__(self, orders: Iterable[Order], ticks_a_move: int = 16) -> None:
        self._orders, self._ticks_a_move = iter(orders), ticks_a_move
        self._next: Order | None = None
        self._rest, self._last_rest = 0, ENDING_TICKS

    @property
    def is_done(self) -> bool:
        """Whether the last command has been given and has played out. Asking may wait for the next."""
        if not self._rest and not self._next:
            self._next = next(self._orders, None)
            if not self._next:
                self._rest, self._last_rest = self._last_rest, 0
        return not self._rest and not self._next

    def command(self) -> Command:
        """The next tick's."""
        if self.is_done or not (order := self._next):
            self._rest = max(self._rest - 1, 0)
            return Command()
        self._next, self._rest = None, self._ticks_a_move - 1 if order in (*WAYS, Order.PICKUP) else 1
        return Command(buttons=BUTTONS[order])


def _events(*kinds: int) -> Events:
    return np.array([(kind, NOBODY, NOBODY, 0.0) for kind in kinds], EVENT)
