"""Applies commands, and words the replies."""

import random
from enum import StrEnum

from game.doom.choices import SIGHT, BotName, Order
from game.doom.rules.bot import Bot
from game.doom.rules.map import BOT, EXIT, FLOOR, GOLD, PLAYER, WALL, Map
from game.doom.rules.starts import choose_starts


class Ending(StrEnum):
    """How a game has ended."""

    ESCAPED = "escaped"
    CAUGHT = "caught"
    QUIT = "quit"


_LAST_LINES = {
    Ending.ESCAPED: "WIN: you escaped with {gold} gold",
    Ending.CAUGHT: "LOSE: the bot caught you",
    Ending.QUIT: "LOSE: you quit, and keep nothing",
}


class GameLogic:
    """One game. The same seed and commands give the same replies."""

    def __init__(self, dungeon: Map, seed: int, bot: BotName = "hunter") -> None:
        self.map, self.seed = dungeon, seed
        self.tiles = bytearray(dungeon.tiles)  # less the gold that has been picked up
        self.gold = self.moves = 0
        self.ending: Ending | None = None
        self.player, bot_start = choose_starts(dungeon, self._chance(), with_bot=bot != "none")
        self.bot = None if bot_start is None else Bot(dungeon, bot_start, hunts=bot == "hunter")
        if self.bot:
            self.bot.look(self.player)

    @property
    def sees_bot(self) -> bool:
        """Whether `LOOK` would show it."""
        return self.bot is not None and self.map.in_view(self.player, self.bot.place)

    def apply(self, order: Order) -> list[str]:
        """Carry out a command in a game that has not ended, and return the lines of its reply."""
        reply = self._reply_to(order)
        return [*reply, _LAST_LINES[self.ending].format(gold=self.gold)] if self.ending else reply

    def _reply_to(self, order: Order) -> list[str]:
        match order:
            case Order.HELLO:
                return [f"Gold: {self.map.gold_needed}"]
            case Order.GOLD:
                return [f"Gold owned: {self.gold}"]
            case Order.PICKUP:
                return [f"{_verdict(self._pick_up())}. Gold owned: {self.gold}"]
            case Order.LOOK:
                return self._look()
            case Order.QUIT:
                self.ending, self.gold = Ending.QUIT, 0
                return []
            case _:
                return [_verdict(self._move(self.map.steps[order]))]

    def _pick_up(self) -> bool:
        if is_gold := self.tiles[self.player] == GOLD:
            self.tiles[self.player] = FLOOR
            self.gold += 1
        return is_gold

    def _look(self) -> list[str]:
        view = self.map.view_from(self.player)
        rows = [self.tiles[row] for row in view]
        for row, span in zip(rows, view, strict=True):
            if self.bot and span.start <= self.bot.place < span.stop:
                row[self.bot.place - span.start] = BOT
        rows[SIGHT][SIGHT] = PLAYER
        return [row.decode() for row in rows]

    def _move(self, step: int) -> bool:
        """An exit on which the bot stands is no way out."""
        self.moves += 1
        if is_open := self.tiles[self.player + step] != WALL:
            self.player += step
        if self.bot and self.bot.place == self.player:
            self.ending = Ending.CAUGHT
        elif is_open and self.tiles[self.player] == EXIT and self.gold >= self.map.gold_needed:
            self.ending = Ending.ESCAPED
        elif self.bot:
            self.bot.move(self.player, self._chance())
            self.ending = Ending.CAUGHT if self.bot.place == self.player else None
        return is_open

    def _chance(self) -> random.Random:
        """This move's own, so that a stored game needs no generator's state."""
        return random.Random(f"{self.seed}/{self.moves}")


def _verdict(succeeded: bool) -> str:
    return "Success" if succeeded else "Fail"
