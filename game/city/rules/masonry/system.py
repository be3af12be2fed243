"""`Masonry`: burns fuses, takes in what each blast does, and keeps the tiles in step with the blocks."""

import contextlib
import importlib
import zlib
from functools import cache, partial
from typing import Annotated

import msgspec
import numpy as np

from engine.core.arrays import Array, Bools, Ints
from engine.core.errand import Errand
from engine.sim.snapshot import pack, require, unpack
from game.city.plan.sector import Sector
from game.city.rules.events import BLAST, CRASH, DANGER, NOISE, emit
from game.city.rules.land import slot_at
from game.city.rules.masonry.blocks import NOTE, STANDING, TICKS_A_FRAME, Blocks, Fall
from game.city.rules.masonry.events import BLOCKS_LANDED, EXPLODED, FUSE_LIT, FUSE_TICKS
from game.city.rules.system import System
from game.city.rules.world import World
from game.common.regions import label_regions

MOST_FUSES = 256  # in a sector
FEARED_WITHIN, TICKS_A_WARNING = (
    16.0,
    90,
)  # metres from a burning fuse, and how often people are reminded of it
LARGEST_POCKET = 24  # tiles: rubble that shuts in no more than these fills them, so that nobody is trapped
TICKS_A_LOOK = 30  # for a player among blocks

_Metres = Annotated[float, msgspec.Meta(gt=-1e5, lt=1e5)]
_Whole = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class _Fuse(msgspec.Struct, frozen=True):
    charge: _Whole  # a thing's id
    place: tuple[_Metres, _Metres, _Metres]
    kilograms: Annotated[float, msgspec.Meta(gt=0, le=1e4)]
    due: _Whole  # a tick


class _Share(msgspec.Struct):
    blocks: bytes | None  # None: as planned
    fuses: list[_Fuse]  # in the order in which they were lit


class Masonry(System):
    """A blast harms the masonry of its own sector. One that comes due while blocks are falling waits for them."""

    name = "masonry"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._shares: dict[int, _Share] = {}  # by slot
        self._blocks: dict[int, Blocks] = {}  # of the sectors that have any
        self._busy: set[int] = set()  # the slots with a fuse or a fall

    def enter(self, slot: int, share: bytes | None, exact: bool) -> None:
        """Fuses burn on from where they were."""
        stored = unpack({NOTE: share}, NOTE, _Share) if share else _Share(None, [])
        require(len(stored.fuses) <= MOST_FUSES, "the number of fuses")
        self._shares[slot] = stored
        if self.world.sectors[slot].masonry:
            self._set_blocks(slot, Blocks.of(self.world.sectors[slot], stored.blocks), stored.blocks)
        if stored.fuses or stored.blocks:
            self._busy.add(slot)

    def put_away(self, slot: int, exact: bool) -> bytes | None:
        """The blocks, if any has moved, and the fuses."""
        share = self._shares[slot]
        return pack(share) if share.blocks or share.fuses else None

    def leave(self, slot: int) -> None:
        """Its fuses wait for its return."""
        self._shares.pop(slot, None)
        self._blocks.pop(slot, None)
        self._busy.discard(slot)

    def after_moving(self) -> None:
        """Let blocks land, and fuses burn."""
        if self.world.tick % TICKS_A_LOOK == 0 and not self.world.inbox.may_wait and self._is_visited():
            _import_solvers()
        for slot in sorted(self._busy):
            fuses, blocks = self._shares[slot].fuses, self._blocks.get(slot)
            for fuse in fuses:
                if (fuse.due - self.world.tick) % TICKS_A_WARNING == (FUSE_TICKS - 1) % TICKS_A_WARNING:
                    self._emit(DANGER, fuse, FEARED_WITHIN, NOISE)
            if blocks and blocks.fall:
                self._watch(slot, blocks, blocks.fall)
            elif fuses:
                self._burn(slot, fuses[0], blocks)
            else:
                self._busy.remove(slot)

    def hear(self, events: Array, left: Ints) -> None:
        """Take up the fuses that have just been lit."""
        for lit in events[events["kind"] == FUSE_LIT]:
            x, y, z = float(lit["x"]), float(lit["y"]), float(lit["z"])
            if (slot := slot_at(self.world.land, x, z)) in self._shares:
                fuse = _Fuse(
                    int(lit["subject"]), (x, y, z), float(lit["amount"]), self.world.tick + FUSE_TICKS
                )
                self._shares[slot].fuses.append(fuse)
                self._busy.add(slot)

    def checksum(self) -> int:
        """Of the blocks' states, and the fuses."""
        states = sum(zlib.crc32(blocks.states.data) for blocks in self._blocks.values())
        return states + sum(fuse.due for slot in self._busy for fuse in self._shares[slot].fuses)

    def rehearse(self) -> None:
        """Both kernels, as they are called here."""
        slot_at(self.world.land, 0.0, 0.0)
        emit(
            self.world.log.with_room_for(1, self.world.log.rows.dtype), DANGER, 0, 0, 0.0, (0.0, 0.0, 0.0), 0
        )

    def _is_visited(self) -> bool:
        return any(self.world.people.rows["slot"][row] in self._blocks for row in self.world.players.values())

    def _burn(self, slot: int, fuse: _Fuse, blocks: Blocks | None) -> None:
        world, sector = self.world, self.world.sectors[slot]
        if blocks:
            name = f"blast {fuse.charge} {fuse.due}"
            work = partial(_stored_after_blast, sector, blocks, fuse)
            world.inbox.start(name, work)
            if world.tick < fuse.due or (outcome := world.inbox.take(name, work)) is None:
                return
            with contextlib.suppress(ValueError):  # from a damaged recording, which then fails to verify
                blocks = Blocks.of(sector, outcome)
            if blocks.fall:
                blocks.fall.began = world.tick
                self._set_blocks(slot, blocks, blocks.to_bytes())
        if world.tick >= fuse.due:
            del self._shares[slot].fuses[0]
            self._emit(EXPLODED, fuse, fuse.kilograms, BLAST)
            self._emit(DANGER, fuse, 3 * FEARED_WITHIN, CRASH)

    def _watch(self, slot: int, blocks: Blocks, fall: Fall) -> None:
        frame, ticks = divmod(self.world.tick - fall.began, TICKS_A_FRAME)
        if ticks == 0 and len(landed := fall.rows[fall.broken_at == frame]):
            x, y, z = blocks.at(self.world.tick)[0][landed, :3].mean(axis=0).tolist()
            emit(self.world.log, BLOCKS_LANDED, 0, 0, float(len(landed)), (x, y, z), NOISE)
        if self.world.tick >= fall.ends:
            still = Blocks(blocks.poses, blocks.states)
            self._set_blocks(slot, still, still.to_bytes())

    def _set_blocks(self, slot: int, blocks: Blocks, stored: bytes | None) -> None:
        """Rubble shuts no tile until it has come to rest."""
        sector = self.world.sectors[slot]
        self._blocks[slot], self._shares[slot].blocks = blocks, stored
        filled = blocks.tiles_filled(sector, (blocks.states == STANDING) | (blocks.fall is None))
        self.world.close_tiles(slot, self.name, _with_pockets(sector.walkable, filled))
        self.world.publish(slot, NOTE, stored)

    def _emit(self, kind: int, fuse: _Fuse, amount: float, reach: int) -> None:
        emit(self.world.log, kind, fuse.charge, 0, amount, fuse.place, reach)


@cache
def _import_solvers() -> None:
    """In the background, ahead of any fuse. They take 0.4 s and 50 MB, which a visit with no blast is spared."""
    Errand(partial(importlib.import_module, "game.city.rules.masonry.collapse"))


def _stored_after_blast(sector: Sector, blocks: Blocks, fuse: _Fuse) -> bytes:
    from game.city.rules.masonry.collapse import after_blast
    from game.city.rules.masonry.failure import Charge

    return after_blast(sector, blocks, Charge(fuse.place, fuse.kilograms)).to_bytes()


def _with_pockets(walkable: Bools, filled: Bools) -> Bools:
    """`filled`, and the small patches of ground that it cuts off from the rest of the sector and from its borders."""
    patches = label_regions(np.pad(walkable & ~filled, ((0, 0), (1, 0))))[:, 1:]
    is_pocket = np.bincount(patches.ravel()) <= LARGEST_POCKET
    is_pocket[[0, *patches[[0, -1]].ravel(), *patches[:, [0, -1]].ravel()]] = False
    return filled | is_pocket[patches]
