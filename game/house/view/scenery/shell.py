"""Builds the floors, walls, ceilings and joists, with occlusion and grime in their vertex colours."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

import numpy as np

from engine.assets.meshes import joined
from engine.assets.model import Mesh, Part
from engine.core.arrays import Bools, Floats, Ints
from game.common.surfaces import surface_material
from game.common.tile_mesh import Faces, level_sheet, stamped, wall_faces
from game.house.plan.plan import EXIT
from game.house.view.scenery import measures, trim
from game.house.view.scenery.measures import CEILING
from game.house.view.scenery.site import Site

SAMPLES = 2  # of shade, to a metre

# The lantern is close to the floor and lamps are close to the ceiling, so both are dimmed to match the walls.
CEILING_SHADE, JOIST_SHADE = 0.42, 0.78
FLOOR_SHADE = ((0, 0.5, 1), (0.12, 0.4, 0.78))  # shares of open floor nearby, and the brightness at each
CORNER_SHADE = ((0.25, 0.5), (0.5, 1))  # the same for walls
WALL_SHADE = ((0, 0.4, 1.9, CEILING), (0.8, 1, 1, 0.7))  # heights, and the brightness at each
GRIME_WAVES = ((0.9, 0.37), (-0.41, 1.13), (1.7, -1.3))  # radians a metre, east and south
DEEPEST_GRIME = 0.25


def surfaces(site: Site, gaps: Ints, detailed: bool) -> tuple[Part, ...]:
    """One part for each texture. `gaps` holds a `trim.Gap` for each of the site's faces."""
    grime = _grime(site.walls.shape)
    meshes: dict[str, list[Mesh]] = defaultdict(list)
    for name, mesh in chain(_floors_and_ceilings(site, grime, detailed), _walls(site, gaps, grime, detailed)):
        meshes[name].append(mesh)
    joists = stamped(trim.joist_template(detailed), _joist_lengths(site), measures.TIMBER_REPEAT[0])
    meshes["timber"].append(_shaded(joists, grime * JOIST_SHADE))
    wall_tops = level_sheet(site.walls, CEILING, True, measures.CEILING_REPEAT)  # for a camera that flies
    meshes["timber"].append(_shaded(wall_tops, grime))
    parts = (Part(joined(pieces), surface_material(name, detailed)) for name, pieces in meshes.items())
    return tuple(part for part in parts if len(part.mesh.triangles))


def _floors_and_ceilings(site: Site, grime: Floats, detailed: bool) -> Iterator[tuple[str, Mesh]]:
    floor_shade = grime * np.interp(_openness(site.walls | site.obstacles), *FLOOR_SHADE)
    ceiling_shade = grime * CEILING_SHADE * _openness(site.walls)
    for wing, style in enumerate(site.styles):
        tiles = (site.wings == wing) & ~site.walls
        floor = level_sheet(tiles, 0, True, measures.FLOOR_REPEAT, SAMPLES if detailed else 1)
        ceiling = level_sheet(tiles & ~site.doorways, CEILING, False, measures.CEILING_REPEAT)
        yield f"{style.name}_floor", _shaded(floor, floor_shade)
        yield style.ceiling, _shaded(ceiling, ceiling_shade)


def _walls(site: Site, gaps: Ints, grime: Floats, detailed: bool) -> Iterator[tuple[str, Mesh]]:
    shade = grime * np.interp(_openness(site.walls), *CORNER_SHADE)
    jambs = _jambs(site)
    faces = Faces.joined((site.faces, jambs))
    gaps, wings = np.append(gaps, np.full(len(jambs.middles), trim.Gap.HEAD)), site.wings_of(faces)
    for (wing, style), gap in product(enumerate(site.styles), trim.Gap):
        template = trim.wall_template(style.wall if detailed else trim.FLAT, gap)
        wall = stamped(template, faces.chosen((wings == wing) & (gaps == gap)), measures.WALL_REPEAT)
        yield f"{style.name}_wall", _shaded(wall, shade, np.interp(wall.positions[:, 1], *WALL_SHADE))


def _jambs(site: Site) -> Faces:
    """The sides of the plan's openings. They stop square, since door frames cover their ends."""
    faces = wall_faces(site.walls)
    x, y = faces.fronts.T
    jambs = faces.chosen(site.doorways[y, x] & (site.plan.tiles[y, x] != EXIT))
    return jambs._replace(corners=np.zeros_like(jambs.corners))


def _joist_lengths(site: Site) -> Faces:
    """Each metre of the joists that span every space."""
    poses = [
        joist.moved(metre + 0.5 - space.breadth / 2, 0)
        for space in site.spaces
        for joist in space.bays(shift=0.5)
        for metre in range(space.breadth)
    ]
    rows = np.reshape(poses, (-1, 3))
    return Faces(rows[:, :2], rows[:, 2].astype(int), np.zeros((len(rows), 2), int))


def _openness(solid: Bools) -> Floats:
    """The share of open floor within about a metre of each point of the shade lattice."""
    cells: Floats = np.pad(~solid.repeat(SAMPLES, 0).repeat(SAMPLES, 1), 2).astype(np.float32)
    for _ in range(2):
        cells = ((cells[:-3] + 3 * cells[1:-2] + 3 * cells[2:-1] + cells[3:]) / 8).T
    return cells


def _grime(shape: tuple[int, ...]) -> Floats:
    """Slow waves of dirt over the shade lattice, out of step with every texture's repeat."""
    z, x = np.indices((shape[0] * SAMPLES + 1, shape[1] * SAMPLES + 1), np.float32) / SAMPLES
    waves = np.mean([np.sin(x * east + z * south) for east, south in GRIME_WAVES], axis=0)
    return 1 - DEEPEST_GRIME * (waves + 1) / 2


def _shaded(mesh: Mesh, lattice: Floats, brightness: Floats | float = 1.0) -> Mesh:
    columns, rows = (mesh.positions[:, ::2].T * SAMPLES + 0.5).astype(np.intp)
    shade = (lattice[rows, columns] * brightness).astype(np.float32)
    return replace(mesh, colours=shade[:, None].repeat(3, axis=1))
