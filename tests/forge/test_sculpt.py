"""The sculpting toolkit against analytic answers, and the character files that it made."""

import math
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from engine.assets import load_model
from engine.assets.model import MATERIAL_MAPS
from engine.core.errors import UserError
from engine.core.files import asset_path
from game.common.rig import JOINTS, joint_positions
from game.forge.characters import RECIPES, build, recipe_for
from game.forge.sculpt.decimation import decimate
from game.forge.sculpt.figure import Detail, Figure
from game.forge.sculpt.folds import Fold, folded
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.meshing import contour, sample
from game.forge.sculpt.paint import Layer, apply
from game.forge.sculpt.patterns import X, Y
from game.forge.sculpt.shapes import frame, union, unit, vector
from game.forge.sculpt.skin import Bone, weigh
from game.forge.sculpt.solids import box, ellipsoid, lathe, prism, ring, tube

BALL = ellipsoid((0, 0, 0), 0.1)
BUDGETS = {"survivor": (8000, 2500, 600)}
ZOMBIE_BUDGET = (6000, 1400, 350)


def volume(surface):
    return np.linalg.det(surface.positions[surface.triangles]).sum() / 6


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (ellipsoid((1, 2, 3), (0.1, 0.06, 0.08)), 4 / 3 * math.pi * 0.1 * 0.06 * 0.08),
        (box((0, 0, 0), (0.1, 0.05, 0.07), turn=(20, 30, 40)), 0.2 * 0.1 * 0.14),
        (tube([(0, 0, 0), (0.12, 0.16, 0)], 0.05), math.pi * 0.05**2 * (0.2 + 4 / 3 * 0.05)),
        (lathe([(0, 0.1), (0.15, 0.05)]), math.pi * 0.15 * (0.1**2 + 0.1 * 0.05 + 0.05**2) / 3),
        (ring(0.1, 0.04), 2 * math.pi**2 * 0.1 * 0.04**2),
        (prism([(0, 0), (0.2, 0), (0.2, 0.1), (0.1, 0.1), (0.1, 0.2), (0, 0.2)], 0, 0.1), 0.03 * 0.1),
        (BALL - box((0.1, 0, 0), (0.1, 0.2, 0.2)), 2 / 3 * math.pi * 0.1**3),
        (BALL.placed(frame((0.2, 0, 0), scale=0.5)).mirrored(), 8 / 3 * math.pi * 0.05**3),
    ],
    ids=["ellipsoid", "box", "tube", "lathe", "ring", "prism", "cut", "mirrored"],
)
def test_a_meshed_solid_has_its_textbook_volume(shape, expected):
    assert volume(contour(sample(shape, 0.004))) == pytest.approx(expected, rel=0.015)


def test_skipping_far_points_does_not_change_a_smooth_union():
    chance = np.random.default_rng(1)
    centres, points = chance.uniform(-0.2, 0.2, (12, 3)), chance.uniform(-0.3, 0.3, (20_000, 3))
    expected, blend, reach = np.full(len(points), np.inf), 0.03, 0.02
    for centre in centres:
        other = np.linalg.norm(points - centre, axis=1) - 0.06
        expected = np.minimum(expected, other) - (blend - abs(expected - other)).clip(0) ** 2 / (4 * blend)
    balls = union(*(ellipsoid(centre, 0.06) for centre in centres), blend=blend)
    assert balls.distance(points, reach) == pytest.approx(expected.clip(-reach, reach), abs=5e-4)


def test_a_ray_lands_on_the_surface_or_says_that_it_misses():
    assert BALL.on_front(0.06, 0) == pytest.approx((0.06, 0, 0.08), abs=1e-3)
    with pytest.raises(ValueError, match="misses"):
        BALL.on_back(0.2, 0)


def test_a_fold_is_a_ridge_between_valleys_that_dies_at_its_ends():
    heights = folded([Fold((0, -0.1, 0), (0, 0.1, 0), (0, 0, 1), width=0.01, height=0.005)])
    crest, valley, end, aside = heights(vector([(0, 0, 0), (0.011, 0, 0), (0, 0.1, 0), (0.05, 0, 0)]))
    assert (crest, end, aside) == pytest.approx((0.005, 0, 0))
    assert valley < -0.001


def test_layers_mix_by_their_masks_and_relief_gives_a_slope():
    paint = [Layer("#ff0000", gloss=0.2), Layer("#0000ff", X, relief=0.5, dye=(0, 1, 0))]
    finish, slopes = apply(paint, vector([(0.25, 0, 0)]))
    assert finish[0] == pytest.approx((0.75, 0, 0.25, 0.2, 0, 0, 0.25, 0))
    assert slopes[0] == pytest.approx((0.5, 0, 0))


def test_decimation_keeps_a_surface_closed_and_a_wire_whole():
    light = decimate(contour(sample(BALL | tube([(0, 0, 0), (0.3, 0, 0)], 0.006), 0.004)), 200)
    edges = Counter(zip(light.triangles.flat, np.roll(light.triangles, 1, axis=1).flat, strict=True))
    assert len(light.triangles) == 200
    assert all(count == 1 and edges[end, start] == 1 for (start, end), count in edges.items())
    assert light.positions[:, 0].max() == pytest.approx(0.3, abs=0.015)
    assert volume(light) == pytest.approx(4 / 3 * math.pi * 0.1**3, rel=0.05)


def test_an_anchor_outlasts_the_harshest_decimation():
    fine = contour(sample(BALL | tube([(0, 0, 0), (0.15, 0, 0)], 0.006), 0.004))
    reaches = [decimate(fine, 16, anchors).positions[:, 0].max() for anchors in ([], [(0.16, 0, 0)])]
    assert reaches[0] < 0.14 < reaches[1]


def test_weights_do_not_cross_the_gap_between_two_limbs():
    limbs = [(vector((x, 0, 0)), vector((x, 0.4, 0))) for x in (0.0, 0.11)]
    shape = union(*(tube(limb, 0.05) for limb in limbs), tube([limbs[0][1], limbs[1][1]], 0.05))
    bones = [Bone("limb", joint, *limb, radius=0.05) for joint, limb in enumerate(limbs)]
    surface = contour(sample(shape, 0.004))
    pulls = weigh(Form([Piece(shape, [])], ("limb",), 0.004, (100,)), surface, bones)
    x, y, _ = surface.positions.T
    assert pulls[(y < 0.25) & (x < 0.055), 1].max() < 0.05, "nearness alone would give a third"
    assert pulls[(y > 0.44) & (abs(x - 0.055) < 0.003), 1] == pytest.approx(0.5, abs=0.1)


def test_a_coarse_mesh_bakes_the_normals_and_paint_of_the_true_sphere(tmp_path):
    paint = [Layer("#c00000"), Layer("#0000c0", Y.ramp(-0.001, 0.001), glow=1.0)]
    form = Form([Piece(BALL, paint)], ("only",), 0.004, (60,), placement=frame((0, 1, 0), turn=(0, 0, -90)))
    figure = Figure([form], [Bone("only", 0, vector((0, 0.9, 0)), vector((0, 1.1, 0)), 0.1)])
    part = figure.part(Detail(level=0, atlas=128, normal_atlas=128, reach=6), tmp_path / "ball")
    outward = unit(part.mesh.positions[part.mesh.triangles].mean(axis=1) - (0, 1, 0))
    u, v = part.mesh.uvs[part.mesh.triangles].mean(axis=1).T

    def read(path):
        pixels = np.asarray(Image.open(path)) / 255
        return pixels[((1 - v) * len(pixels)).astype(int), (u * len(pixels)).astype(int)]

    assert (unit(read(part.material.normal_map) * 2 - 1) * outward).sum(axis=1).min() > 0.98
    clear = abs(outward[:, 0]) > 0.2
    red, _, blue = read(part.material.colour_map)[clear].T
    assert ((blue > red) == (outward[clear, 0] > 0)).all()
    assert ((read(part.material.glow_map)[clear] > 0.5) == (outward[clear, 0] > 0)).all()


def test_an_unknown_character_is_refused_before_anything_is_built():
    with pytest.raises(UserError, match=r"'ghoul'.*survivor"):
        build(["survivor", "ghoul"])


def shipped(name, level):
    return load_model(asset_path("models", "characters", f"{name}_{level}.dae" if level else f"{name}.dae"))


@pytest.mark.parametrize("level", range(3))
@pytest.mark.parametrize("name", RECIPES)
def test_a_shipped_character_keeps_its_budget_weights_and_maps(name, level):
    model = shipped(name, level)
    (part,) = model.parts
    mesh, body = part.mesh, recipe_for(name).body
    assert len(mesh.triangles) == pytest.approx(BUDGETS.get(name, ZOMBIE_BUDGET)[level], rel=0.08)
    palette = tuple(model.skeleton.names[joint] for joint in model.skeleton.palette_joints)
    assert (palette, model.warnings, bool(model.clips)) == (JOINTS, (), level == 0)
    assert mesh.weights.shape[1] == 4
    assert mesh.weights.sum(axis=1) == pytest.approx(1, abs=1e-3)
    assert mesh.positions[:, 1].min() == pytest.approx(0, abs=0.03)
    assert body.height - 0.03 < mesh.positions[:, 1].max() < body.height + 0.25

    x, y, _ = mesh.positions.T
    below_knee = y < joint_positions(body)["shin_left"][1] - 0.05
    on_right = np.array([joint.endswith("_right") for joint in JOINTS])[mesh.joints]
    assert (mesh.weights * on_right).sum(axis=1)[below_knee] == pytest.approx(
        1.0 * (x[below_knee] < 0), abs=1e-3
    )

    maps = {kind: np.asarray(Image.open(getattr(part.material, kind))) for kind in MATERIAL_MAPS}
    assert np.median(np.linalg.norm(maps["normal_map"] / 127.5 - 1, axis=2)) == pytest.approx(1, abs=0.06)
    assert 0 < (maps["glow_map"] > 64).mean() < 0.05, "eyes or a lantern glow, and little else"


@pytest.mark.parametrize("name", RECIPES)
def test_every_recipe_still_sculpts_a_body_round_its_rig(name):
    recipe = recipe_for(name)
    whole = union(*(form.shape.placed(form.placement) for form in recipe.sculpt()))
    joints = joint_positions(recipe.body)
    outside = [joint for joint, place in joints.items() if whole.distance(place[None], 0.01)[0] > 0]
    assert set(outside) <= {"weapon", "lantern"}


def test_the_characters_fit_in_thirteen_megabytes():
    files = [file for folder in ("models", "textures") for file in asset_path(folder, "characters").iterdir()]
    assert sum(file.stat().st_size for file in files) < 13 * 2**20
