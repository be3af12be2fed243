"""Lays out the tiles round the player: bright in view, dimmed where remembered, and absent where unknown.

Only a window of the map is ever looked at, so a vast one costs the same a frame as a small one.
"""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.maths import upright_transforms
from engine.scene.batch import Batch
from game.common.props import prop_model
from game.doom.choices import SIGHT
from game.doom.rules.map import EXIT, GOLD, WALL
from game.doom.simulation import DoomSimulation
from game.doom.view.pieces import VARIANTS, WALL_HEIGHT, fitted, flagstone, grate, stairwell, wall

REACH = np.array((14, 11))  # tiles east and south of the player, at which the board has faded away
REMEMBERED = np.array((0.58, 0.7, 0.95))  # the tint of what is out of view
RISE = 0.7  # metres through which a tile comes up as it is discovered
CANDLE_HEIGHT = 0.36
_ORNAMENT_ODDS = 17  # one wall in so many has a candle, and as many have each other ornament


class Spots(NamedTuple):
    """Things of one kind that shine."""

    positions: Floats  # [n, 3]
    lit: Floats  # [n]: 1 in view, falling to 0 outside it


class Layout(NamedTuple):
    """The board, for one position of the player."""

    batches: list[Batch]
    gold: Spots
    exits: Spots
    candles: Spots


def in_view(offsets: Floats) -> Floats:
    """How far things at `[n, 2]` offsets from the player are in view: all of the way on the tiles of a `LOOK`."""
    return np.clip(SIGHT + 1 - np.abs(offsets).max(axis=1), 0, 1)


class Board:
    """It is laid out anew only when the player has moved, or the tiles have changed."""

    def __init__(self, simulation: DoomSimulation, detailed: bool) -> None:
        self._simulation = simulation
        self._floors = [flagstone(variant, detailed) for variant in range(VARIANTS)]
        self._walls = [wall(variant, detailed) for variant in range(VARIANTS)]
        self._chest = fitted(prop_model("treasure_chest", detailed), 0.6)
        self._stairwell, self._grate = stairwell(detailed), grate()
        ornaments = {"candlestick": CANDLE_HEIGHT, "crates": 0.45, "barrel": 0.4}
        self._ornaments = [fitted(prop_model(name, detailed), size) for name, size in ornaments.items()]
        self.models = [
            *self._floors,
            *self._walls,
            self._chest,
            self._stairwell,
            self._grate,
            *self._ornaments,
        ]
        self.snap()

    def snap(self) -> None:
        """Show all that has been seen, with nothing still to rise."""
        self._risen = self._simulation.map.as_grid(self._simulation.seen).astype(np.float16)
        self._laid_for: object = None

    def layout(self, x: float, z: float) -> Layout:
        """With the player's figure there."""
        logic = self._simulation.logic
        if (key := (x, z, logic.moves, logic.gold)) != self._laid_for:
            self._laid_for, self._layout = key, self._lay_out(np.array((x, z)))
        return self._layout

    def _lay_out(self, player: Floats) -> Layout:
        simulation = self._simulation
        left, top = first = np.maximum(player.astype(int) + SIGHT - REACH, 0)
        right, bottom = player.astype(int) + SIGHT + REACH + 1
        rows, columns = np.nonzero(simulation.map.as_grid(simulation.seen)[top:bottom, left:right])
        rows, columns = rows + first[1], columns + first[0]
        kinds = simulation.map.as_grid(simulation.logic.tiles)[rows, columns]
        middles = np.column_stack((columns, rows)) + 0.5 - SIGHT
        lit = in_view(middles - player)
        self._risen[rows, columns] = risen = np.maximum(self._risen[rows, columns], lit)

        lots = (columns * 7919 + rows * 104_729) ** 2 % 9973  # each tile's own, and always the same
        near = np.clip((REACH - np.abs(middles - player)).min(axis=1) / 3, 0, 1)
        tints = np.zeros((len(lit), 4), np.float32)
        tints[:, :3] = (REMEMBERED + np.outer(lit, 1 - REMEMBERED)) * (risen * near)[:, None]
        positions = np.insert(middles, 1, -RISE * (1 - risen) ** 2, axis=1)
        on_walls = np.add(positions, (0, WALL_HEIGHT, 0))
        turned = upright_transforms(positions, 90 * (lots // VARIANTS % 4))
        square = upright_transforms(positions, np.full(len(lit), 270))
        askew = upright_transforms(on_walls, lots % 360)
        underfoot = np.clip(1 - np.abs(middles - player).max(axis=1), 0, 1)
        beside_feet = positions + np.outer(underfoot, (0.28, 0, 0.2))  # a chest makes room for the player
        aside = upright_transforms(beside_feet, 250 + lots % 40, 1 - 0.3 * underfoot)

        shown = risen > 0
        is_wall, is_gold, is_exit = (shown & (kinds == kind) for kind in (WALL, GOLD, EXIT))
        is_floor, variants, ornaments = (
            shown & ~is_wall & ~is_exit,
            lots % VARIANTS,
            lots // 12 % _ORNAMENT_ODDS,
        )
        placings = [
            *((model, turned, is_floor & (variants == each)) for each, model in enumerate(self._floors)),
            *((model, square, is_wall & (variants == each)) for each, model in enumerate(self._walls)),
            *((model, askew, is_wall & (ornaments == each)) for each, model in enumerate(self._ornaments)),
            (self._chest, aside, is_gold),
            (self._stairwell, square, is_exit),
            (self._grate, square, is_exit & (simulation.logic.gold < simulation.map.gold_needed)),
        ]
        batches = [
            Batch(model, transforms[chosen], tints[chosen], casts_shadow=model not in self._floors)
            for model, transforms, chosen in placings
            if chosen.any()
        ]

        def spots(places: Floats, chosen: Bools) -> Spots:
            return Spots(places[chosen], lit[chosen])

        candles = spots(on_walls, is_wall & (ornaments == 0) & (lit > 0))
        return Layout(batches, spots(beside_feet, is_gold), spots(positions, is_exit), candles)
