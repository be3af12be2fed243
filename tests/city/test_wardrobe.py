"""The committed wardrobe, against its budgets, its recipes and a long stride."""

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from engine.assets.loading import load_model
from engine.core.errors import UserError
from game.city.body.roster import roster
from game.city.body.row import GOAT, NAMED, NOTHING, SLOTS
from game.city.body.skeleton import SCULPTED
from game.city.view.wardrobe import Wardrobe, model_path
from game.common.rig import JOINTS, joint_positions
from game.forge import people
from game.forge.people import article


@pytest.fixture(scope="module")
def wardrobe():
    return Wardrobe()


def test_everyone_is_dressed_within_the_budget_of_each_level(wardrobe):
    bodies = roster().bodies
    worn = wardrobe.worn(bodies)
    assert (worn[:, :, 0] >= 0).all()
    assert ((worn[:, :2, 1] >= 0) == (bodies["role"] != GOAT)[:, None]).all()
    assert (np.where(worn >= 0, wardrobe.triangles[worn], 0).sum(axis=2) <= (5300, 1260, 290)).all()
    assert set(worn.ravel()) == {-1, *range(len(wardrobe.models))}


def test_every_model_is_skinned_to_the_rig_and_has_its_maps(wardrobe):
    for model in wardrobe.models:
        (part,) = model.parts
        assert tuple(model.skeleton.names[joint] for joint in model.skeleton.palette_joints) == JOINTS
        assert part.mesh.weights.sum(axis=1) == pytest.approx(1, abs=1e-3)
        assert np.ptp(part.mesh.uvs, axis=0).min() > 0.5
        dyes = np.asarray(Image.open(part.material.dye_map).convert("RGB")).sum(axis=2)
        assert dyes.max() == 255  # any more, and a shader would take colour away
        assert Image.open(part.material.colour_map).size == dyes.shape


@pytest.mark.parametrize("outfit", ["robe", "gown", "shawl", "coat", "tunic"])
def test_a_stride_tears_no_skirt(outfit):
    mesh = load_model(model_path(outfit)).parts[0].mesh
    posed, hip = mesh.positions.copy(), joint_positions(SCULPTED)["thigh_left"] * (0, 1, 1)
    for side, degrees in (("left", -25), ("right", 25)):
        leg = [JOINTS.index(f"{part}_{side}") for part in ("thigh", "shin", "foot", "toe")]
        swung = Rotation.from_euler("x", degrees, degrees=True).apply(mesh.positions - hip) + hip
        posed += (swung - mesh.positions) * (mesh.weights * np.isin(mesh.joints, leg)).sum(axis=1)[:, None]
    before, after = (
        np.linalg.norm(points[mesh.triangles] - points[np.roll(mesh.triangles, 1, axis=1)], axis=2)
        for points in (mesh.positions, posed)
    )
    assert (after < 6 * before + 0.02).all()  # the feet part by 0.7 m, which a split would put in one edge


def test_each_name_has_a_recipe_and_a_recipe_gives_the_committed_shape(tmp_path, monkeypatch):
    assert set(people.ARTICLES) == {name for slot in SLOTS for name in NAMED[slot]} - {NOTHING}
    monkeypatch.setattr(article, "model_path", lambda name: tmp_path / f"{name}.zae")
    monkeypatch.setattr(article, "map_path", lambda name, level, kind: tmp_path / f"{level}{kind}.webp")
    people.build(["cap"])
    built, kept = (load_model(path).parts[0].mesh for path in (tmp_path / "cap.zae", model_path("cap")))
    assert len(built.triangles) == len(kept.triangles)
    assert np.ptp(built.positions, axis=0) == pytest.approx(np.ptp(kept.positions, axis=0), abs=0.005)
    with pytest.raises(UserError, match="nothing called 'crown'"):
        people.build(["crown"])
