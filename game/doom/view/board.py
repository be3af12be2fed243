"""Lays out the tiles round the player: bright in view, dimmed where remembered, and absent where unknown.

Only a window of the map is ever looked at, so a vast one costs the same a frame as a small one.
"""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Bytes, Floats, Ints
from engine.core.maths import upright_transforms
from engine.scene.batch import Batch
from engine.scene.scene import Camera
from engine.scene.scenery import OPEN_SPACE
from engine.scene.sight import Sight, sight_of
from game.common.props import prop_model
from game.common.tile_mesh import OUTWARD
from game.doom.choices import SIGHT
from game.doom.rules.map import EXIT, GOLD, WALL
from game.doom.simulation import DoomSimulation
from game.doom.view import pieces
from game.doom.view.pieces import VARIANTS, WALL_HEIGHT

REACH = np.array((14, 11))  # tiles east and south of the player, at which the board has faded away
REMEMBERED = np.array((0.58, 0.7, 0.95))  # the tint of what is out of view
RISE = 0.7  # metres through which a tile comes up as it is discovered
CANDLE_HEIGHT = 0.36
_PROP_SIZES = {"treasure_chest": 0.6, "candlestick": CANDLE_HEIGHT, "crates": 0.45, "barrel": 0.4}
_ORNAMENT_ODDS = 19  # one wall in so many has a candle, and as many have each other ornament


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


class _Tiles(NamedTuple):
    """Those that show, as columns. The nearest to the camera come first, so that less is drawn over."""

    kinds: Bytes
    positions: Floats  # [n, 3], of their middles
    lit: Floats
    tints: Floats  # [n, 4]
    lots: Ints  # each tile's own number, which is always the same
    bare: Bools  # [n, 4]: the sides, by facing, that no neighbour hides


class Board:
    """It is laid out anew only when the player or the camera has moved, or the tiles have changed."""

    def __init__(self, simulation: DoomSimulation, detailed: bool) -> None:
        self._simulation = simulation
        self._floors = [pieces.flagstone(variant, detailed) for variant in range(VARIANTS)]
        self._copings = [pieces.coping(variant, detailed) for variant in range(VARIANTS)]
        self._brickwork, self._footing = pieces.brickwork(detailed), pieces.footing(detailed)
        self._stairwell, self._grate = pieces.stairwell(detailed), pieces.grate()
        self._chest, *self._ornaments = (
            pieces.fitted(prop_model(name, detailed), size) for name, size in _PROP_SIZES.items()
        )
        self.models = [
            *(*self._floors, *self._copings, *self._ornaments),
            *(self._brickwork, self._footing, self._stairwell, self._grate, self._chest),
        ]
        self.snap()

    def snap(self) -> None:
        """Show all that has been seen, with nothing still to rise."""
        self._risen = self._simulation.map.as_grid(self._simulation.seen).astype(np.float16)
        self._laid_for: object = None

    def uncover(self, x: float, z: float) -> None:
        """Raise the tiles that come into view as the player's figure passes there."""
        left, top = (
            int(x - 0.5),
            int(z - 0.5),
        )  # of the tiles in view, which the map's margin shifts by `SIGHT`
        risen = self._risen[top : top + 2 * SIGHT + 2, left : left + 2 * SIGHT + 2]
        offsets = np.indices(risen.shape)[::-1].reshape(2, -1).T + np.array((left - x, top - z)) + 0.5 - SIGHT
        np.maximum(risen, in_view(offsets).reshape(risen.shape), out=risen)

    def layout(self, x: float, z: float, camera: Camera) -> Layout:
        """With the player's figure there. What the camera cannot see is left out, with a margin for it to creep."""
        logic, player = self._simulation.logic, np.array((x, z))
        outlook = np.round((*camera.eye * 8, *camera.forward * 200, camera.aspect * 100)).tolist()
        if (key := (x, z, logic.moves, logic.gold, outlook)) != self._laid_for:
            tiles = self._tiles_round(player, sight_of(camera, OPEN_SPACE))
            self._laid_for, self._layout = key, self._lay_out(tiles, player)
        return self._layout

    def _tiles_round(self, player: Floats, sight: Sight) -> _Tiles:
        simulation, middle = self._simulation, player.astype(int) + SIGHT
        (left, top), (right, bottom) = np.maximum(middle - REACH, 0), middle + REACH + 1
        window = np.s_[top:bottom, left:right]
        seen, kinds = (
            simulation.map.as_grid(each)[window] for each in (simulation.seen, simulation.logic.tiles)
        )
        rows, columns = np.argwhere(seen)[::-1].T
        bounds = np.tile(np.array((0, 0, 0, 1.1, 0.9), np.float32), (len(rows), 1))
        bounds[:, 0], bounds[:, 2] = columns + (left + 0.5 - SIGHT), rows + (top + 0.5 - SIGHT)
        lit, risen = in_view(bounds[:, :3:2] - player), self._risen[window]
        shown = sight.sees(bounds) & (risen[rows, columns] > 0)
        rows, columns, lit, positions = rows[shown], columns[shown], lit[shown], bounds[shown, :3]
        presence = risen[rows, columns].astype(np.float32)
        positions[:, 1] = -RISE * (1 - presence) ** 2

        near = np.clip((REACH - np.abs(positions[:, ::2] - player)).min(axis=1) / 3, 0, 1)
        tints = np.zeros((len(lit), 4), np.float32)
        tints[:, :3] = (REMEMBERED + np.outer(lit, 1 - REMEMBERED)) * (presence * near)[:, None]
        storeys = np.zeros(np.add(seen.shape, 2), np.uint8)  # 1 for floor and 2 for wall, once it is up
        storeys[1:-1, 1:-1] = (risen == 1) * (1 + (kinds == WALL))
        beside = storeys[rows[:, None] + 1 + OUTWARD[:, 1], columns[:, None] + 1 + OUTWARD[:, 0]]
        kinds, lots = kinds[rows, columns], ((columns + left) * 7919 + (rows + top) * 104_729) ** 2 % 9973
        return _Tiles(kinds, positions, lit, tints, lots, beside <= (kinds == WALL)[:, None])

    def _lay_out(self, tiles: _Tiles, player: Floats) -> Layout:
        kinds, positions, lit, tints, lots, bare = tiles
        is_wall, is_gold, is_exit = (kinds == kind for kind in (WALL, GOLD, EXIT))
        variants, ornaments = lots % VARIANTS, np.where(is_wall, lots // 12 % _ORNAMENT_ODDS, -1)
        on_walls = np.add(positions, (0, WALL_HEIGHT, 0))
        underfoot = np.clip(1 - np.abs(positions[:, ::2] - player).max(axis=1), 0, 1)
        beside_feet = positions + np.outer(underfoot, (0.28, 0, 0.2))  # a chest makes room for the player
        turned = upright_transforms(positions, 270 + 90 * (lots // VARIANTS % 4) * ~(is_wall | is_exit))
        props = upright_transforms(
            np.where(is_wall[:, None], on_walls, beside_feet), 250 + lots % 40, 1 - 0.3 * underfoot
        )
        is_locked = self._simulation.logic.gold < self._simulation.map.gold_needed
        placings = [
            *((model, props, ornaments == each) for each, model in enumerate(self._ornaments)),
            *((model, turned, is_wall & (variants == each)) for each, model in enumerate(self._copings)),
            (self._chest, props, is_gold),
            (self._grate, turned, is_exit & is_locked),
            (self._stairwell, turned, is_exit),
            *(
                (model, turned, ~(is_wall | is_exit) & (variants == each))
                for each, model in enumerate(self._floors)
            ),
        ]
        batches = [
            Batch(model, transforms[chosen], tints[chosen], casts_shadow=model not in self._floors)
            for model, transforms, chosen in placings
            if chosen.any()
        ]
        for model, chosen in ((self._brickwork, is_wall), (self._footing, ~is_wall)):
            owners, facings = np.nonzero(bare & chosen[:, None])
            batches.append(
                Batch(model, upright_transforms(positions[owners], 270 + 90 * facings), tints[owners])
            )
        shining = (beside_feet, is_gold), (positions, is_exit), (on_walls, (ornaments == 0) & (lit > 0))
        return Layout(batches, *(Spots(places[chosen], lit[chosen]) for places, chosen in shining))
