"""`Play`: a definition as a game, with keys, levels and endings. It is the `Simulation`, and needs no window."""

import zlib
from typing import Any, Literal

import msgspec
import numpy as np

from engine.core.errors import UserError
from engine.rules import limits
from engine.rules.definition import Definition
from engine.rules.host import Host
from engine.rules.keys import AGAIN, BUTTONS, RESTART
from engine.rules.news import BEGAN, LOST, WON
from engine.rules.properties import GAME, KEYS
from engine.rules.vocabulary.endings import Sequel, Win
from engine.rules.world import GAME_ROW
from engine.sim.events import Events
from engine.sim.snapshot import Snapshot, pack, require, unpack
from engine.sim.tick import Command

LEAN = 0.5  # of `Command.forward` or `right` that counts as an arrow key


class Progress(msgspec.Struct):
    """How the game stands."""

    level: int
    status: Literal["playing", "won", "lost"] = "playing"
    sequel: Sequel = "end"
    wait: int = 0  # ticks until that
    since: int = 0  # ticks since the status or the level changed
    finished: bool = False
    opening: dict[str, float] = {}  # the game's properties as the level began


class Play(Host):
    """All that `Host` offers works here too, so a bot or a test can look at anything and change it."""

    def __init__(self, definition: Definition, seed: int = 0, level: int = 1) -> None:
        """`level` counts from 1, and goes round the file's levels."""
        if not definition.levels:
            raise UserError("has no <level>", "Add one, with a row or more of symbols", definition.path)
        self.progress = Progress(level)
        super().__init__(definition, seed)

    @property
    def finished(self) -> bool:
        """Whether the whole game has ended."""
        return self.progress.finished

    @property
    def status(self) -> str:
        """`playing`, or else `won` or `lost`: the level, during the pause after it, or the game."""
        return self.progress.status

    @property
    def level(self) -> int:
        """From 1. It goes on rising when the levels go round."""
        return self.progress.level

    @property
    def since(self) -> int:
        """Ticks since the status or the level changed."""
        return self.progress.since

    @property
    def title(self) -> str:
        """The level's."""
        return self.definition.levels[(self.level - 1) % len(self.definition.levels)].title

    def get(self, place: str) -> float:
        """A property of the first of a type, such as `game.score` or `ball.x`. 0 if there is none."""
        kind, _, name = place.partition(".")
        return float(self.read(self.ids(kind)[:1], name).sum())

    def hold(self, *keys: str, ticks: int = 1) -> None:
        """Step with these keys down, and the others up. Holding a key again without a tick between is one press."""
        command = Command(buttons=sum(BUTTONS[key] for key in set(keys)))
        for _ in range(ticks):
            self.step(command)

    def step(self, command: Command) -> Events:
        """Advance by one tick. A definition that runs away raises `UserError`."""
        progress, world = self.progress, self.world
        progress.since += 1
        self._press(command)
        with self._acting():
            if command.buttons & AGAIN:
                self._open(1, {name: float(values[0]) for name, values in self.definition.starting.items()})
            elif command.buttons & RESTART and not progress.finished:
                self._open(progress.level, progress.opening)
            elif progress.status == "playing":
                world.step()
                self._end()
            elif not progress.finished:
                self._go_on()
        return world.news()

    def state_hash(self) -> int:
        """A 32-bit hash of all that can affect later ticks."""
        progress = self.progress
        return zlib.crc32(f"{progress.level}{progress.status}{progress.wait}".encode(), super().state_hash())

    def snapshot(self) -> Snapshot:
        """The whole state."""
        return super().snapshot() | {"progress": pack(self.progress)}

    def restore(self, snapshot: Snapshot) -> None:
        """Take the state of a snapshot. One that is damaged raises `ValueError`, and changes nothing."""
        progress = unpack(snapshot, "progress", Progress)
        numbers = (progress.level, progress.since, *progress.opening.values())
        require([abs(number) <= limits.LARGEST for number in numbers], "the game's progress")
        require(not (progress.finished and progress.status == "playing"), "the game's ending")
        super().restore(snapshot)
        self.progress, self.world.ending = progress, None

    def trace_header(self) -> dict[str, Any]:
        """The game's title and seed."""
        return {"game": self.definition.title, "seed": self.world.seed, "levels": len(self.definition.levels)}

    def trace_state(self) -> dict[str, Any]:
        """Every entity, the game first."""
        return {"level": self.level, "status": self.status, "entities": self.entities()}

    def _begin(self) -> None:
        self._open(self.level, {})

    def _press(self, command: Command) -> None:
        keys, buttons = self.world.keys, command.buttons
        if command.right or command.forward:
            leans = -command.right, command.right, command.forward, -command.forward
            buttons |= sum(bit for bit, lean in zip(BUTTONS.values(), leans, strict=False) if lean >= LEAN)
        if buttons or any(keys.values()):
            for name, bit in BUTTONS.items():
                keys[name] = keys[name] + 1 if buttons & bit else 0
            self.world.alarms.touch(KEYS)

    def _end(self) -> None:
        """Act on any `<win>` or `<lose>` that has run."""
        progress, world, ending = self.progress, self.world, self.world.ending
        if not ending:
            return
        progress.status, progress.since = "won" if isinstance(ending, Win) else "lost", 0
        progress.sequel, progress.wait = ending.sequel, round(world.ticks_in(ending.pause))
        world.ending = None
        is_last = progress.level % len(self.definition.levels) == 0
        progress.finished = ending.sequel == "end" or (ending.sequel == "next" and is_last)
        world.report(WON if progress.status == "won" else LOST, GAME_ROW)

    def _go_on(self) -> None:
        self.progress.wait -= 1
        if self.progress.wait <= 0:
            self._open(self.level + (self.progress.sequel != "restart"), {})

    def _open(self, number: int, properties: dict[str, float]) -> None:
        """Lay out a level. The game takes `properties`, and then the level's own."""
        world, definition, table = self.world, self.definition, self.world.table
        level = world.guard.running = definition.levels[(number - 1) % len(definition.levels)]
        world.lives.drop(np.arange(1, table.count))
        for name, value in (properties | level.values | {"level": number}).items():
            if name in definition.properties and value != world.get(GAME, name):
                table.write(name, GAME_ROW, value)
        opening = {name: world.get(GAME, name) for name in definition.properties}
        self.progress = Progress(number, opening=opening)
        world.began, world.frozen, world.ending = world.now, 0, None
        drawings = [*(definition.layouts[name] for name in level.layouts), level]
        columns, rows = (max(1, *sides) for sides in zip(*(each.size for each in drawings), strict=True))
        world.extent = columns, rows
        for drawing in drawings:
            world.lives.make(*drawing.entities, reported=False)
        world.report(BEGAN, GAME_ROW)
        world.lives.forget(GAME_ROW, definition.rules)
        world.lives.start(np.arange(table.count))
        world.lives.bury()
        self._end()
