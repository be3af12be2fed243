"""The player and the bot, who run from tile to tile, and the afterimage of the bot where it was last seen."""

import math
from collections import deque

import numpy as np

from engine.core.arrays import Floats
from engine.core.formulas import heading_toward
from engine.scene.batch import Batch
from engine.sim.tick import TICK
from game.common.characters import Cast
from game.common.motion import FIGURE
from game.doom.choices import WAYS
from game.doom.rules import Ending
from game.doom.rules.map import Place
from game.doom.simulation import BUMPED, ENDED, FUMBLED, PICKED, DoomSimulation
from game.doom.view.board import in_view

PLAYER, BOT, AFTERIMAGE = range(3)  # the rows
SIZES = (0.74, 0.66, 0.66)
SPEED = 4.4  # tiles a second, for each tile that a figure has yet to go
STRIDE = 2.0  # tiles to a cycle of two steps
ARMS_LENGTH = 0.62  # tiles between the two, when one has caught the other
AFTERIMAGE_MOVES = 5  # for which it lingers
BLOW_LANDS, SWING_SECONDS, IDLE_SECONDS, DEPARTURE_SECONDS = 0.55, 1.0, 3.0, 1.2
_LONG_AGO = 9.0  # seconds
_AFTERIMAGE_RED = (1.0, 0.22, 0.15)

Point = tuple[float, float]


class Figures:
    """Stepped by ticks, so that every run looks the same. Drawing mixes the last two."""

    def __init__(self, simulation: DoomSimulation) -> None:
        self._simulation, self._cast = simulation, Cast(["survivor", "master"])
        self._cast.assign([0, 1, 1], [False, False, True])
        self.models = [level for character in self._cast.characters for level in character.levels]
        self.snap()

    def snap(self) -> None:
        """Stand both where the rules have them."""
        self._places = self._places_now()
        self._ways: list[deque[Point]] = [deque(), deque()]
        self._facings = [270.0, 270.0]
        self._sighted_on = -AFTERIMAGE_MOVES
        self._now = now = np.zeros(len(SIZES), FIGURE)
        now["size"], now["heading"], now["flinched"] = SIZES, 270, _LONG_AGO
        for row, place in enumerate(self._places):
            now["x"][row], now["z"][row] = self._middle(place)
        self.ended_for = _LONG_AGO if self._simulation.finished else 0.0  # seconds
        now["x"][BOT] += ARMS_LENGTH * (self._simulation.logic.ending == Ending.CAUGHT)
        self.observe([])
        self._before = now.copy()

    def observe(self, kinds: list[int]) -> None:
        """Follow one tick, which had events of those kinds."""
        logic, now = self._simulation.logic, self._now
        self._before = now.copy()
        if kinds:
            self._begin_turn(kinds)
        for row in (PLAYER, BOT):
            self._run(row)
        if logic.sees_bot and not self._ways[BOT]:  # it glares at the player
            east, south = (float(now[axis][PLAYER] - now[axis][BOT]) for axis in "xz")
            self._facings[BOT] = heading_toward(east, south)
        now["idle"] += TICK / IDLE_SECONDS
        now["flinched"] += TICK
        if logic.ending:
            self.ended_for += TICK
            self._act_out(logic.ending)
        age = logic.moves - self._sighted_on
        afterimage = 0.0 if logic.sees_bot or logic.ending else max(1 - age / AFTERIMAGE_MOVES, 0.0)
        now["alpha"][AFTERIMAGE] += 0.15 * (afterimage - now["alpha"][AFTERIMAGE])

    @property
    def running_at(self) -> Point | None:
        """Where the player's figure is, if it has moved on the last tick."""
        now, before = (tuple(each[["x", "z"]][PLAYER].tolist()) for each in (self._now, self._before))
        return now if now != before else None

    def mix(self, blend: float) -> None:
        """Work out `positions` `[rows, 2]`, and how far each is `visible`, for one frame."""
        before, now = self._before.view(np.float32), self._now.view(np.float32)
        self._mixed = mixed = (before + (now - before) * np.float32(blend)).view(FIGURE)
        self.positions: Floats = np.column_stack((mixed["x"], mixed["z"]))
        self.visible = in_view(self.positions - self.positions[PLAYER])
        self.visible[BOT] *= self._simulation.logic.bot is not None
        self.visible[AFTERIMAGE] = mixed["alpha"][AFTERIMAGE]
        if self._simulation.logic.ending == Ending.ESCAPED:
            self.visible[PLAYER] = min(max(2 - 2 * self.ended_for / DEPARTURE_SECONDS, 0), 1)

    def batches(self, detail: float) -> list[Batch]:
        """The figures as last mixed."""
        mixed = self._mixed
        for colour, share in zip(("red", "green", "blue"), _AFTERIMAGE_RED, strict=True):
            mixed[colour] = 1.0, self.visible[BOT], share
        mixed["size"][PLAYER] *= max(self.visible[PLAYER], 0.01)
        x, z = self.positions[PLAYER]
        return self._cast.batches(mixed, self.visible > 0.02, (x, 0, z + 4), detail)

    def _places_now(self) -> list[Place]:
        logic = self._simulation.logic
        return [logic.player, logic.bot.place if logic.bot else logic.player]

    def _middle(self, place: Place) -> Point:
        x, y = self._simulation.map.tile(place)
        return x + 0.5, y + 0.5

    def _begin_turn(self, kinds: list[int]) -> None:
        logic, now, places = self._simulation.logic, self._now, self._places_now()
        last_mover = BOT if places[BOT] != self._places[BOT] else PLAYER
        for row, (old, new) in enumerate(zip(self._places, places, strict=True)):
            is_catch = ENDED in kinds and logic.ending == Ending.CAUGHT and row == last_mover
            if old != new:
                start, end = np.array((self._middle(old), self._middle(new)))
                self._ways[row].append(tuple((end + (start - end) * ARMS_LENGTH * is_catch).tolist()))
        self._places = places
        if BUMPED in kinds:
            self._facings[PLAYER] = heading_toward(*WAYS[self._simulation.log[-1].order])
        if {BUMPED, PICKED, FUMBLED}.intersection(kinds):
            now["flinched"][PLAYER] = self._before["flinched"][PLAYER] = 0
        if logic.sees_bot:
            self._sighted_on = logic.moves
            for figures in (now, self._before):
                figures["x"][AFTERIMAGE], figures["z"][AFTERIMAGE] = self._middle(places[BOT])
                figures["heading"][AFTERIMAGE] = self._facings[BOT]

    def _run(self, row: int) -> None:
        figure, way = self._now[row], self._ways[row]
        if way:
            east, south = way[0][0] - float(figure["x"]), way[0][1] - float(figure["z"])
            distance = max(math.hypot(east, south), 1e-6)
            step = min(SPEED * TICK * len(way), distance)
            figure["x"] += east * step / distance
            figure["z"] += south * step / distance
            figure["stride"] += step / STRIDE
            self._facings[row] = heading_toward(east, south)
            if distance - step < 1e-3:
                figure["x"], figure["z"] = way.popleft()
        figure["walking"] = figure["running"] = min(max(figure["walking"] + (0.25 if way else -0.1), 0), 1)
        figure["heading"] += 0.3 * math.remainder(self._facings[row] - figure["heading"], 360)

    def _act_out(self, ending: Ending) -> None:
        player, bot = self._now[PLAYER], self._now[BOT]
        if ending == Ending.CAUGHT:
            if not any(self._ways):
                self._facings[PLAYER] = self._facings[BOT] + 180
            bot["swing"] = min(self.ended_for / SWING_SECONDS, 0.999)
            bot["attacking"] = min(max(6 * min(self.ended_for, 1.2 * SWING_SECONDS - self.ended_for), 0), 1)
        if ending != Ending.ESCAPED:
            player["fell"] = max(self.ended_for - BLOW_LANDS * (ending == Ending.CAUGHT), 0)
