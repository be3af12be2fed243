"""A sector's blocks of masonry: where each is, and the film of those that are falling."""

from typing import Self

import msgspec
import numpy as np

from engine.core.arrays import Bools, Floats
from engine.sim.snapshot import pack, require, unpack
from game.city.plan.sector import SIDE, Sector, Structure

NOTE = "masonry"  # what clients know a sector's `Blocks` by; there is none while they stand as planned
BLOCK_SIDE, LUMP_SIDE = 0.5, 0.2  # metres: a whole block, and what a hard fall leaves of it
STANDING, LOOSE, BROKEN = range(3)
TICKS_A_FRAME, MOST_FRAMES = 4, 75
HEADROOM = 2.0  # metres: people pass under blocks higher than this
_FILM_SCALE = np.repeat(np.array((256, 32_767), np.float32), (3, 4))  # a film's numbers are int16
_FARTHEST = 1e5  # metres


class Fall(msgspec.Struct):
    """How some blocks came to where they lie."""

    rows: np.ndarray  # int32 [m]: which
    film: np.ndarray  # int16 [frames, m, 7]: each pose, less the place where it ends
    broken_at: np.ndarray  # int32 [m]: the frame from which each is a lump; `MOST_FRAMES` if it stays whole
    began: int = 0  # a tick

    @classmethod
    def filmed(cls, rows: np.ndarray, poses: Floats, broken_at: np.ndarray) -> Self:
        """From the poses `[frames, m, 7]` in the world."""
        film = np.concatenate([poses[..., :3] - poses[-1, :, :3], poses[..., 3:]], axis=2)
        return cls(
            rows.astype(np.int32), np.rint(film * _FILM_SCALE).astype(np.int16), broken_at.astype(np.int32)
        )

    @property
    def ends(self) -> int:
        """The tick on which all is still."""
        return self.began + (len(self.film) - 1) * TICKS_A_FRAME


class Blocks(msgspec.Struct):
    """Every block of a sector, structure by structure, as it lies once any `fall` has ended."""

    poses: np.ndarray  # float32 [n, 7]: the centre in the world, then a quaternion x, y, z, w
    states: np.ndarray  # uint8 [n]
    fall: Fall | None = None

    @classmethod
    def of(cls, sector: Sector, stored: bytes | None) -> "Blocks":
        """As `to_bytes` left them, or with None as the plan has them. Damaged bytes raise `ValueError`."""
        centres = np.concatenate([np.empty((0, 3)), *map(centres_of, sector.masonry)])
        if stored is None:
            poses = np.hstack([centres, np.tile((0, 0, 0, 1), (len(centres), 1))])
            return cls(poses.astype(np.float32), np.full(len(centres), STANDING, np.uint8))
        blocks = unpack({"masonry": stored}, "masonry", cls)
        blocks._check(len(centres))
        return blocks

    def to_bytes(self) -> bytes:
        """For a save, a snapshot or a client."""
        return pack(self)

    def at(self, tick: float) -> tuple[Floats, Bools]:
        """Each block's pose at a time, and whether it is a lump by then."""
        poses, broken = self.poses, self.states == BROKEN
        if (fall := self.fall) and tick < fall.ends:
            frame, share = divmod(max(tick - fall.began, 0) / TICKS_A_FRAME, 1)
            before, after = fall.film[int(frame) : int(frame) + 2] / _FILM_SCALE
            between = before + (after - before) * share
            between[:, :3] += poses[fall.rows, :3]
            between[:, 3:] /= np.linalg.norm(between[:, 3:], axis=1, keepdims=True) + 1e-9
            poses = poses.copy()
            poses[fall.rows], broken[fall.rows] = between, fall.broken_at <= frame
        return poses, broken

    def tiles_filled(self, sector: Sector, among: Bools) -> Bools:
        """The tiles in which a whole one of the blocks `among` is in a walker's way."""
        centres = self.poses[among & (self.states != BROKEN), :3]
        columns, rows = np.clip(centres[:, ::2] - sector.origin, 0, SIDE - 1).astype(int).T
        low = centres[:, 1] < sector.tops[rows, columns] + HEADROOM
        filled = np.zeros((SIDE, SIDE), bool)
        filled[rows[low], columns[low]] = True
        return filled & sector.walkable

    def _check(self, count: int) -> None:
        require((self.poses.shape, self.poses.dtype) == ((count, 7), np.float32), "the blocks' poses")
        require(np.abs(self.poses) < _FARTHEST, "a block's place")
        require((self.states.shape, self.states.dtype) == ((count,), np.uint8), "the blocks' states")
        require(self.states <= BROKEN, "a block's state")
        if fall := self.fall:
            require(
                fall.rows.ndim == 1 and fall.rows.dtype == fall.broken_at.dtype == np.int32, "a fall's blocks"
            )
            require((fall.rows >= 0) & (fall.rows < count), "a falling block")
            require(fall.broken_at.shape == fall.rows.shape, "a fall's breaks")
            require(
                fall.film.shape[1:] == (len(fall.rows), 7) and 2 <= len(fall.film) <= MOST_FRAMES, "a film"
            )


def centres_of(structure: Structure) -> Floats:
    """The middle of each of its blocks in the world, in the order of `grid_of`."""
    return structure.corner + (np.argwhere(grid_of(structure)) + 0.5) * BLOCK_SIDE


def grid_of(structure: Structure) -> Bools:
    """Its blocks as `[x, y, z]`."""
    return structure.blocks.transpose(2, 0, 1)
