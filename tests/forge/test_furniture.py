import numpy as np
import pytest

from game.common import shapes
from game.common.props import prop_model, prop_path
from game.forge import furniture
from game.forge.furniture import atlas, coverings
from game.forge.furniture.occlusion import openness
from game.forge.furniture.workshop import Workshop
from game.house.view.scenery.styles import STYLES
from tests.house.rays import corners_of, look

MODELS = [
    (name, detailed)
    for name in furniture.RECIPES
    for detailed in (True, False)
    if detailed or name not in coverings.LITTER
]
PIECES = sorted(
    {piece for style in STYLES.values() for piece in style.furniture}, key=lambda piece: piece.name
)
SQUARE = np.array(((0, 0), (1, 0), (1, 1), (0, 1)), float)


def mesh_of(name, detailed):
    (part,) = prop_model(name, detailed).parts
    return part.mesh


def volume(mesh):
    return np.sum(shapes.face_areas(mesh) * corners_of(mesh)[:, 0]) / 3


@pytest.mark.parametrize(
    ("mesh", "expected"),
    [
        (shapes.bevelled_box(np.array((1, 2, 3)), 0.01), 48),
        (shapes.lathe(((0, 0), (1, 0), (1, 2), (0, 2)), 90), 2 * np.pi),
        (shapes.superellipsoid(np.array((1, 2, 3)), 1, 90), 8 * np.pi),
        (shapes.prism(np.array(((0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3))), 2), 10),
        (shapes.mitred(1, 2, ((-1, 0), (0, 0), (0, 3), (-1, 3))), 24),
    ],
)
def test_shapes_enclose_their_volume_and_their_normals_point_out(mesh, expected):
    assert volume(mesh) == pytest.approx(expected, rel=0.005)
    assert (np.sum(shapes.face_areas(mesh) * mesh.normals[mesh.triangles].sum(1), axis=1) > -1e-9).all()


def test_simplifying_keeps_corners_and_drops_ripples():
    profile = ((0, 0), (0.01, 0.5), (0, 1), (1, 1))
    assert shapes.simplified(profile, 0.05).tolist() == [[0, 0], [0, 1], [1, 1]]


def test_a_face_is_darker_under_an_overhang():
    floor = shapes.polygon(SQUARE, 0)
    assert openness(floor, above_floor=False).min() > 0.95
    assert openness(shapes.joined([floor, shapes.polygon(SQUARE, 0.1)]), above_floor=False)[:4].max() < 0.3


def test_a_mirrored_piece_still_faces_outward():
    shop = Workshop("pair", detailed=True)
    for _ in shop.both_sides():
        shop.box(atlas.OAK, (1, 1, 1), (2, 0, 0), bevel=0)
    assert volume(shop.finished(standing=False, on_wall=False).parts[0].mesh) == pytest.approx(2)


def test_swatches_fit_the_atlas_without_overlapping():
    covered = np.zeros((atlas.SIDE, atlas.SIDE), np.uint8)
    for name, (x, y) in atlas.corners().items():
        width, height = atlas.SWATCHES[name].pixels
        covered[y : y + height, x : x + width] += 1
    assert np.count_nonzero(covered) == sum(np.prod(swatch.pixels) for swatch in atlas.SWATCHES.values())


def test_the_folder_holds_each_recipe_and_nothing_else():
    assert set(prop_path("sofa", True).parent.iterdir()) == {prop_path(*model) for model in MODELS}


@pytest.mark.parametrize("name", ["sofa", "stove", "red_window", "chandelier", "handprints"])
def test_committed_models_are_what_their_recipes_make(name):
    for detailed in (True, False):
        made, kept = furniture.make(name, detailed).parts[0].mesh, mesh_of(name, detailed)
        assert np.allclose(corners_of(made), corners_of(kept), atol=1e-4)


@pytest.mark.parametrize("piece", PIECES, ids=lambda piece: piece.name)
def test_furniture_fills_its_footprint_and_has_room_for_its_candle(piece):
    for detailed in (True, False):
        mesh = mesh_of(piece.name, detailed)
        spare = np.array((piece.width, piece.depth)) / 2 - (
            mesh.positions.max(0)[::2],
            -mesh.positions.min(0)[::2],
        )
        assert -0.03 < spare.min() <= spare.max() < 0.16
        if piece.stand:
            stand = np.array(piece.stand) + 0.001
            landings, _ = look(corners_of(mesh), stand + np.array((0, 0.3, 0)), stand[None])
            assert landings[0, 1] == pytest.approx(stand[1], abs=0.04)


def test_plain_models_are_light():
    counts = {name: len(mesh_of(name, False).triangles) for name, detailed in MODELS if not detailed}
    assert np.median(list(counts.values())) < 150
    assert {name: count for name, count in counts.items() if count > 400} == {}


def test_no_prop_has_faces_that_fight_for_depth():
    random, fighters = np.random.default_rng(0), set()
    for name, detailed in MODELS:
        corners = corners_of(mesh_of(name, detailed))
        areas = np.linalg.norm(shapes.face_areas(mesh_of(name, detailed)), axis=1)
        for angle in (-1, 1) if name in furniture.ON_WALLS else (0.6, 3.7):
            chosen = corners[random.choice(len(areas), 300, p=areas / areas.sum())]
            targets = np.einsum("sc,scx->sx", random.dirichlet((1, 1, 1), len(chosen)), chosen)
            if look(corners, np.array((3 * np.sin(angle), 1.7, 3 * np.cos(angle))), targets)[1].sum() > 1:
                fighters.add((name, detailed))
    assert fighters == set()
