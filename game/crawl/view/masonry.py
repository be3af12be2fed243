"""A dungeon's floors, walls and risers, as meshes in world space."""

from dataclasses import replace

import numpy as np

from engine.assets.meshes import joined
from engine.assets.model import Material, Mesh, Model, Part
from engine.assets.transforms import normalised
from engine.core.arrays import Bools, Floats
from game.common.surfaces import surface_material
from game.common.tile_mesh import OUTWARD, RIGHTWARD, Faces, grid_triangles, stamped, swept, wall_faces
from game.crawl.dungeon import Dungeon
from game.crawl.view.measures import COPING, FLOOR_SHEET, RISE, WALL_SHEET

FOOTING = 0.03  # by which walls and risers go on under the floor, so that no crack shows
PLINTH = ((0.035, -FOOTING), (0.035, COPING - 0.03), (0, COPING - 0.005))  # profiles of (outset, height)
CORNICE = ((0, -COPING), (0.07, -0.002))
PIER_WIDTH = 0.22
PIER = (
    (0, -WALL_SHEET[1]),
    (0, -0.36),
    (0.07, -0.33),
    (0.07, -COPING),
    (0.26, -0.06),
    (0.26, 0),
)  # outsets in widths
UPRIGHT = swept(((0, 0), (0, 1)))
CORNERS = np.array(((0, 1), (1, 1), (0, 0), (1, 0)))  # of a cell: east along each row, and rows northward
WAX, STONE = (1.8, 0.95), (1.0, 0.25)  # gloss, past 1 for a mirror-like coat; and the usual value of its map


def masonry(dungeon: Dungeon, faces: Faces, top: float, detailed: bool) -> tuple[Part, ...]:
    """`faces` are those of the walls, which all end at the height `top`."""
    parts = [
        Part(_floor(dungeon, ~dungeon.walls & ~dungeon.ramps), _material("dungeon_floor", detailed, *WAX)),
        Part(_floor(dungeon, dungeon.ramps), _material("library_floor", False, *WAX)),
    ]
    risers = _riser_faces(dungeon)
    for parity, name in enumerate(("dungeon_ashlar", "dungeon_brick")):  # east-west, then north-south
        walls, steps = (each.chosen(each.facings % 2 == parity) for each in (faces, risers))
        mesh = joined([*_walls(dungeon, walls, top), _risers(dungeon, steps)])
        parts.append(Part(mesh, _material(name, detailed, *STONE)))
    return tuple(map(_for_sharp_lamps, parts))


def pier(detailed: bool) -> Model:
    """A square column for a corner. Its top is at the origin, and it is as long as the tallest wall."""
    around = wall_faces(np.pad([[True]], 1))
    mesh = stamped(swept(PIER), around.chosen((around.backs == 1).all(axis=1)), WALL_SHEET[0])
    mesh.positions[:, ::2] = (mesh.positions[:, ::2] - 1.5) * PIER_WIDTH
    mesh.uvs[:, 0] = (mesh.uvs[:, 0] + 0.5 / WALL_SHEET[0]) / 4  # one rosette of the frieze to each side
    _hang_texture(mesh, 0)
    return Model((_for_sharp_lamps(Part(mesh, _material("dungeon_ashlar", detailed, *STONE))),))


def _for_sharp_lamps(part: Part) -> Part:
    """Each triangle began on its corner of least u and v, and `Scenery.sharp_lamps` wants that corner last."""
    return Part(replace(part.mesh, triangles=np.roll(part.mesh.triangles, -1, axis=1)), part.material)


def _material(name: str, gloss_mapped: bool, gloss: float, usual_share: float) -> Material:
    material = replace(surface_material(name, detailed=True), gloss=gloss)
    return material if gloss_mapped else replace(material, gloss=gloss * usual_share, gloss_map=None)


def _floor(dungeon: Dungeon, which: Bools) -> Mesh:
    cells = np.argwhere(which)[:, ::-1]
    corners = cells[:, None] + CORNERS
    x, y, z = corners[..., 0], dungeon.planes_at(cells, corners) * RISE, corners[..., 1]
    normals = normalised(np.insert(dungeon.slopes[which] * -RISE, 1, 1, axis=1))
    triangles = grid_triangles(2, 2) + 4 * np.arange(len(cells), dtype=np.uint32)[:, None, None]
    return Mesh(
        np.stack((x, y, z), -1).reshape(-1, 3).astype(np.float32),
        normals.astype(np.float32).repeat(4, axis=0),
        (np.stack((x, -z), -1).reshape(-1, 2) / FLOOR_SHEET).astype(np.float32),
        triangles.reshape(-1, 3),
    )


def _walls(dungeon: Dungeon, faces: Faces, top: float) -> list[Mesh]:
    ends = faces.middles[:, None] + RIGHTWARD[faces.facings, None] * ((-0.5,), (0.5,))
    feet = (dungeon.planes_at(faces.fronts, ends) * RISE).astype(np.float32)  # at the left and the right
    plinth, cornice = (stamped(swept(profile), faces, WALL_SHEET[0]) for profile in (PLINTH, CORNICE))
    _hang_texture(plinth, COPING)
    plinth.positions[:, 1] += np.tile(feet, 2 * len(PLINTH) - 2).ravel()
    _hang_texture(cornice, 0)
    cornice.positions[:, 1] += top
    return [plinth, cornice, _upright(faces, feet, np.full_like(feet, top - COPING), top)]


def _riser_faces(dungeon: Dungeon) -> Faces:
    level, found = ~dungeon.walls & ~dungeon.ramps, []
    for facing, outward in enumerate(OUTWARD):
        is_level, behind = np.roll(level, outward, (1, 0)), np.roll(dungeon.floors, outward, (1, 0))
        fronts = np.argwhere(level & is_level & (behind > dungeon.floors))[:, ::-1]
        found.append(Faces(fronts + 0.5 - outward / 2, np.full(len(fronts), facing), np.zeros_like(fronts)))
    return Faces.joined(found)


def _risers(dungeon: Dungeon, faces: Faces) -> Mesh:
    """Each hangs the texture from its own edge, which so gets a band of dressed stone."""
    feet, edges = (dungeon.floors[y, x, None].repeat(2, 1) * RISE for x, y in (faces.fronts.T, faces.backs.T))
    return _upright(faces, feet, edges, edges.repeat(2, axis=1).ravel())


def _upright(faces: Faces, feet: Floats, heads: Floats, texture_top: float | Floats) -> Mesh:
    mesh = stamped(UPRIGHT, faces, WALL_SHEET[0])
    mesh.positions[:, 1] = np.hstack((feet - FOOTING, heads)).ravel()
    _hang_texture(mesh, texture_top)
    return mesh


def _hang_texture(mesh: Mesh, top: float | Floats) -> None:
    mesh.uvs[:, 1] = 1 - (top - mesh.positions[:, 1]) / WALL_SHEET[1]
