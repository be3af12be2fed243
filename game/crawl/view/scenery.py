"""All of a dungeon that stays put: masonry, columns, hangings, crates and the sky."""

import numpy as np

from engine.assets.model import Material, Model
from engine.core.files import asset_path
from engine.core.maths import upright_transforms
from engine.scene.scenery import Lamp, Props, Scenery
from game.common.props import prop_model
from game.common.tile_mesh import RIGHTWARD, STRAIGHT, Faces, quarter_turns, wall_faces
from game.crawl.dungeon import Dungeon
from game.crawl.view.masonry import masonry, pier
from game.crawl.view.measures import HEADROOM, RISE
from game.crawl.view.things import standing

SKY = Material("sky", colour_map=asset_path("textures", "sky.jpg"), glow=0.5, wrap=("clamp", "clamp"))
HANGINGS = ("banner_red", "arms", "banner_blue", "shackles", "banner_green")
HANGING_SCALE, HANGING_PITCH = 0.4, 3  # they are made at life size; one stretch of wall in so many has one
SEEPAGE = (
    0.12  # light gets no further past a wall than a column reaches, so none shows where two walls only touch
)


def dress(dungeon: Dungeon, lamps: tuple[Lamp, ...], crate: Model, detailed: bool) -> Scenery:
    """It depends on the dungeon alone."""
    faces, top = wall_faces(dungeon.walls), float(dungeon.floors.max()) * RISE + HEADROOM
    x, y = dungeon.crates.T
    crates = Props(crate, standing(dungeon, dungeon.crates, (x * 3 + y) * 90 + (x * 5 + y * 7) % 13 - 6))
    props = (_columns(faces, top, detailed), *_hangings(dungeon, faces, detailed), crates)
    return Scenery(
        dungeon.walls,
        np.where(dungeon.walls, top, dungeon.floors * RISE).astype(np.float32),
        top,
        masonry(dungeon, faces, top, detailed),
        tuple(kind for kind in props if len(kind.transforms)),
        lamps,
        sky=SKY,
        alcoves=SEEPAGE,
        sharp_lamps=True,
    )


def _columns(faces: Faces, top: float, detailed: bool) -> Props:
    """One at each corner. They hang from the top, and go on under the floor."""
    turning = faces.chosen(faces.corners[:, 0] != STRAIGHT)
    x, z = np.rint(turning.middles - RIGHTWARD[turning.facings] / 2).astype(int).T
    x, z = np.divmod(np.unique(x << 16 | z), 1 << 16)
    places = np.column_stack((x, np.full(len(x), top), z))
    return Props(pier(detailed), upright_transforms(places, np.full(len(x), 270)))


def _hangings(dungeon: Dungeon, faces: Faces, detailed: bool) -> list[Props]:
    x, y = faces.fronts.T
    is_due = (np.where(faces.facings % 2, y, x) % HANGING_PITCH == 0) & ~dungeon.ramps[y, x]
    faces = faces.chosen(is_due & (faces.corners == STRAIGHT).all(axis=1))
    x, y = faces.fronts.T
    feet = np.insert(faces.middles, 1, dungeon.floors[y, x] * RISE, axis=1)
    transforms = np.dstack((quarter_turns()[faces.facings] * HANGING_SCALE, feet)).astype(np.float32)
    kinds = (x * 2 + y * 3 + faces.facings) % len(HANGINGS)
    return [
        Props(prop_model(name, detailed), transforms[kinds == kind]) for kind, name in enumerate(HANGINGS)
    ]
