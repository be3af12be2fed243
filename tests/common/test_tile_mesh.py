from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis.extra.numpy import arrays

from game.common.tile_mesh import level_sheet, stamped, swept, wall_faces

GRIDS = arrays(bool, (5, 6))
RAIL = swept(((0, 0), (0.1, 0.5), (0.1, 0.7), (0, 1)))


def areas_of(mesh):
    first, second, third = np.moveaxis(mesh.positions[mesh.triangles], 1, 0)
    return np.cross(second - first, third - first) / 2


@given(GRIDS)
def test_there_is_a_face_wherever_open_meets_solid(solid):
    padded = np.pad(solid, 1, constant_values=True)
    faces = wall_faces(solid)
    assert len(faces.middles) == np.diff(padded, axis=0).sum() + np.diff(padded, axis=1).sum()
    assert not solid[faces.fronts[:, 1], faces.fronts[:, 0]].any()


@given(GRIDS)
def test_a_moulding_closes_round_every_corner(solid):
    mesh = stamped(RAIL, wall_faces(solid), 4)
    corners = np.round(mesh.positions[mesh.triangles] * 1000).astype(int).tolist()
    edges = Counter(
        (tuple(triangle[side - 1]), tuple(triangle[side])) for triangle in corners for side in range(3)
    )
    unmatched = [(start, end) for start, end in edges if edges[start, end] != edges[end, start]]
    assert all(start[1] == end[1] and start[1] in (0, 1000) for start, end in unmatched)
    assert (np.sum(areas_of(mesh) * mesh.normals[mesh.triangles[:, 0]], axis=1) > 0).all()


def test_a_texture_runs_on_unbroken_along_a_wall():
    faces = wall_faces(np.zeros((1, 9), bool))
    mesh = stamped(swept(((0, 0), (0, 1))), faces.chosen(faces.facings == 0), 4)
    laps = mesh.uvs[:, 0] - mesh.positions[:, 0] / 4
    assert np.allclose((laps - laps[0] + 0.5) % 1, 0.5)


@given(GRIDS)
def test_floors_face_up_and_ceilings_down_over_the_marked_tiles(tiles):
    for upward, sign in ((True, 1), (False, -1)):
        mesh = level_sheet(tiles, 2, upward, 3, divisions=2)
        x, _, z = mesh.positions[mesh.triangles].mean(1).astype(int).T
        assert tiles[z, x].all()
        assert np.isclose(areas_of(mesh)[:, 1].sum(), sign * tiles.sum())
        assert len(np.unique(mesh.positions, axis=0)) == len(mesh.positions)
