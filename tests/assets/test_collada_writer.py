from dataclasses import asdict
from importlib.resources import files

import collada
import numpy as np
import pytest
from lxml import etree
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from engine.assets import load_model
from engine.assets.model import MATERIAL_MAPS, ROTATION, Clip, Material, Mesh, Model, Part
from game.common.rig import JOINTS, Proportions, skeleton_for
from game.forge.collada_writer import write_collada
from tests.assets.small_files import png, posed


@pytest.fixture
def model(tmp_path):
    chance = np.random.default_rng(1)
    maps = {name: tmp_path / "some maps" / f"{name}.png" for name in MATERIAL_MAPS}
    (tmp_path / "some maps").mkdir()
    for image in maps.values():
        image.write_bytes(png())
    materials = (
        Material(
            "fancy", (0.5, 0.25, 1), **maps, normals_in_model_space=True, gloss=0.8, glow=3, two_sided=True
        ),
        Material("bare"),
    )
    mesh = Mesh(
        positions=chance.random((30, 3), np.float32),
        normals=Rotation.random(30, rng=chance).apply((0, 0, 1)).astype(np.float32),
        uvs=chance.random((30, 2), np.float32),
        triangles=chance.permutation(30).reshape(10, 3).astype(np.uint32),
        colours=chance.random((30, 3), np.float32),
        joints=chance.integers(len(JOINTS), size=(30, 4)).astype(np.uint16),
        weights=np.tile(np.float32([0.5, 0.3, 0.2, 0]), (30, 1)),
    )
    skeleton, clips = skeleton_for(Proportions()), []
    for name in ("wave", "bow"):
        poses = np.tile(skeleton.rest, (3, 1, 1))
        poses[:, ::2, ROTATION] = (
            Rotation.from_rotvec(chance.normal(0, 0.08, (36, 3))).as_quat().reshape(3, 12, 4)
        )
        clips.append(Clip(name, np.float32([0, 0.3, 1]), poses))
    return Model(tuple(Part(mesh, material) for material in materials), (), skeleton, tuple(clips))


@pytest.fixture
def path(model, tmp_path):
    write_collada(model, tmp_path / "models" / "model.dae")
    return tmp_path / "models" / "model.dae"


def test_everything_survives_writing_and_loading(model, path):
    loaded = load_model(path)
    assert loaded.warnings == ()
    for before, after in zip(model.parts, loaded.parts, strict=True):
        assert asdict(after.material) == asdict(before.material)
        for field in ("positions", "normals", "uvs", "triangles", "colours", "weights"):
            assert_allclose(getattr(after.mesh, field), getattr(before.mesh, field), atol=1e-3)
    assert [clip.name for clip in loaded.clips] == ["wave", "bow"]
    for clip in range(2):
        for time in (0, 0.2, 0.7, 1):
            assert_allclose(posed(loaded, time, clip), posed(model, time, clip), atol=3e-3)


def test_the_file_fits_the_official_schema(path):
    class LocalSchemas(etree.Resolver):
        def resolve(self, url, public_id, context):
            return self.resolve_string((files("collada.resources") / "xsd.xml").read_bytes(), context)

    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(LocalSchemas())
    official = etree.fromstring((files("collada.resources") / "schema-1.4.1.xml").read_bytes(), parser)
    schema = etree.XMLSchema(official)
    assert schema.validate(etree.parse(path)), schema.error_log


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_plain_pycollada_opens_the_file_without_complaint(path):
    opened = collada.Collada(str(path))
    assert opened.errors == []
    assert [len(next(skin.geometry.primitives())) for skin in opened.scene.objects("controller")] == [10, 10]
