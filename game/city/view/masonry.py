"""Shows the quarry's blocks, standing, falling and fallen, and the fire and dust of a blast."""

from typing import NamedTuple

import numpy as np

from engine.assets.transforms import rotation_matrices
from engine.core.arrays import Floats
from engine.scene.batch import Batch
from engine.scene.particles import Particles, Spray
from engine.scene.scene import Light
from engine.scene.sprites import LIGHT, Shape
from engine.sectors.graph import Key
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from engine.ui.audience import audience
from game.city.client import CityClient
from game.city.plan.sector import Sector
from game.city.rules.masonry.blocks import BLOCK_SIDE, LUMP_SIDE, NOTE, Blocks
from game.city.rules.masonry.events import BLOCKS_LANDED, EXPLODED
from game.city.view.shot import Shot
from game.city.view.townscape.objects import object_model

FIRE = Spray(Shape.HALO, 3, 1.6, (6.0, 2.6, 0.7), 0.6, 5.0, -4.0, 0.2, (0.3, 0.2, 0.3))
TONGUES = Spray(Shape.FLAME, 22, 0.9, (1.5, 0.4, 0.05), 0.9, 15.0, -5.0, 0.38, (0.4, 0.3, 0.4))
SPARKS = Spray(Shape.SPECK, 70, 0.03, (14.0, 6.0, 1.5), 0.0, 26.0, 7.0, 0.9)
SMOKE = Spray(Shape.HALO, 22, 2.6, (0.6, 0.53, 0.42), 0.95, 12.0, -0.6, 3.4, (0.9, 0.5, 0.9))
DUST = Spray(Shape.HALO, 1, 1.5, (0.56, 0.49, 0.38), 0.7, 5.0, -0.2, 2.0, (1.2, 0.2, 1.2))
FLASH, FLASH_SECONDS = np.array((260.0, 130.0, 45.0)), 0.35
LUMP = LUMP_SIDE / BLOCK_SIDE * np.array((1.7, 1.15, 1.45))  # of its model
LIMESTONES = np.array(
    ((1.2, 1.2, 1.2), (1.1, 1.06, 1.0), (1.15, 1.02, 0.84), (1.05, 0.92, 0.82), (0.92, 0.9, 0.88))
)


class _Known(NamedTuple):
    note: bytes | None
    blocks: Blocks
    tints: Floats
    turns: Floats  # what each one's axes are multiplied by
    cylinders: Floats  # for culling
    transforms: Floats  # once all is still
    is_whole: np.ndarray


class MasonryExhibit:
    """An `Exhibit`."""

    def __init__(self, client: CityClient, detail: float) -> None:
        self._client, self._known = client, dict[Key, _Known]()
        self.models = [object_model("block"), object_model("lump")]
        self._fire, self._dust, self._flash = Particles(256), Particles(64), (np.zeros(3), -np.inf)
        self._dust.burst(DUST, np.empty((0, 3)), 0.0)

    def observe(self, events: Events) -> None:
        """Set off fire and dust."""
        seconds = self._client.tick * TICK
        for event in (
            events[np.isin(events["kind"], (JUMPED, EXPLODED, BLOCKS_LANDED))] if len(events) else ()
        ):
            if event["kind"] == JUMPED:
                self._fire.clear()
                self._dust.clear()
                self._flash = np.zeros(3), -np.inf
                continue
            place = np.array([(event["x"], event["y"] + 0.4, event["z"])])
            if event["kind"] == BLOCKS_LANDED:
                self._dust.burst(DUST, place, seconds)
                continue
            for particles, spray in (
                (self._dust, SMOKE),
                *((self._fire, each) for each in (SPARKS, TONGUES, FIRE)),
            ):
                particles.burst(
                    spray._replace(speed=spray.speed * np.cbrt(event["amount"] / 5)), place, seconds
                )
            self._flash = place[0], seconds

    def show(self, shot: Shot) -> None:
        """Add the blocks that are in sight, and what is in the air."""
        sectors = [sector for sector in self._client.sectors.values() if sector.masonry]
        self._known = {sector.key: self._know(sector) for sector in sectors}
        for known in self._known.values():
            self._show_blocks(known, shot)
        seconds, (place, flashed) = shot.ticks * TICK, self._flash
        dust = self._dust.sprites_at(seconds)
        dust[:, LIGHT] *= shot.sky.on_dust
        shot.sprites += [dust, self._fire.sprites_at(seconds)]
        if audience.flashes and (glare := 1 - (seconds - flashed) / FLASH_SECONDS) > 0:
            shot.lights.append(Light(place, tuple(FLASH * min(glare, 1) ** 2), reach=25))

    def _know(self, sector: Sector) -> _Known:
        note, known = self._client.notes.get(sector.key, {}).get(NOTE), self._known.get(sector.key)
        if known and known.note is note:
            return known
        blocks = Blocks.of(sector, note)
        tints, turns = (known.tints, known.turns) if known else _bond(sector)
        poses, is_lump = blocks.at(np.inf)
        return _Known(
            note, blocks, tints, turns, _cylinders(poses), _transforms(poses, turns, is_lump), ~is_lump
        )

    def _show_blocks(self, known: _Known, shot: Shot) -> None:
        _, blocks, tints, turns, cylinders, transforms, is_whole = known
        if is_falling := blocks.fall is not None and shot.ticks < blocks.fall.ends:
            poses, is_lump = blocks.at(shot.ticks)
            cylinders, transforms, is_whole = _cylinders(poses), _transforms(poses, turns, is_lump), ~is_lump
        seen = shot.sight.sees(cylinders, or_their_shadows=True)
        for model, shown in zip(self.models, (seen & is_whole, seen & ~is_whole), strict=True):
            if shown.any():
                shot.batches.append(Batch(model, transforms[shown], tints[shown], settled=not is_falling))


def _bond(sector: Sector) -> tuple[Floats, Floats]:
    """The tints and turns that pair the blocks off as long stones, with the joints of each course staggered."""
    places = Blocks.of(sector, None).at(np.inf)[0][:, :3]
    east, up, south = np.rint((places - places[0]) / BLOCK_SIDE).astype(int).T
    stone, half = np.divmod(east + up + south, 2)
    shades = np.random.default_rng(0).choice(LIMESTONES, (16, 16))[up % 16, stone % 16]
    return np.pad(shades, ((0, 0), (0, 1))).astype(np.float32), 1 - np.outer(half, (2, 0, 2))


def _transforms(poses: Floats, turns: Floats, is_lump: np.ndarray) -> Floats:
    axes = rotation_matrices(poses[:, 3:]) * np.where(is_lump[:, np.newaxis], LUMP, turns)[:, np.newaxis]
    return np.concatenate([axes, poses[:, :3, np.newaxis]], axis=2).astype(np.float32)


def _cylinders(poses: Floats) -> Floats:
    return np.pad(poses[:, :3], ((0, 0), (0, 2)), constant_values=BLOCK_SIDE)
