"""Files from real exporters, against answers that other readers gave."""

import json
import struct

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation, Slerp

from engine.anim import model_info
from engine.assets import load_model
from tests.assets.small_files import face_normals, posed


def test_every_file_gives_the_expected_figures(outside_data, subtests):
    for expected in json.loads((outside_data / "collada" / "expected.json").read_text())["files"]:
        with subtests.test(expected["path"]):
            model = load_model(outside_data / "collada" / expected["path"])
            info = model_info(model) | {"size_at_half_second": model_info(model, 0.5)["size"]}
            for field in ("triangles", "joints", "duration"):
                assert expected[field] is None or info[field] == pytest.approx(expected[field], abs=1e-4)
            for field in ("size", "size_at_half_second"):
                if expected[field]:
                    assert_allclose(info[field], expected[field], atol=0.01 * max(expected[field]))
            assert not [warning for warning in model.warnings if "missing" in warning]


def test_the_concave_polygon_keeps_its_area(outside_data):
    mesh = load_model(outside_data / "collada/concave/ConcavePolygon.dae").parts[0].mesh
    assert np.linalg.norm(face_normals(mesh), axis=1).sum() == pytest.approx(0.245, abs=0.001)


@pytest.mark.parametrize(
    ("path", "image"),
    [("cowboy/model.dae", "character Texture.png"), ("cesium_man/CesiumMan.dae", "CesiumMan.jpg")],
)
def test_the_walkers_are_textured(outside_data, path, image):
    (part,) = load_model(outside_data / "collada" / path).parts
    assert part.material.colour_map.name == image
    assert np.ptp(part.mesh.uvs, axis=0).min() > 0.5


class Gltf:
    """Just enough of binary glTF to skin its one mesh, sharing no code with the engine."""

    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json, self.binary = json.loads(data[20 : 20 + length]), data[28 + length :]
        self.attributes = self.json["meshes"][0]["primitives"][0]["attributes"]

    def array(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        kind = np.dtype({5121: "u1", 5123: "<u2", 5126: "<f4"}[accessor["componentType"]])
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        strides = (view.get("byteStride") or width * kind.itemsize, kind.itemsize)
        return np.ndarray((accessor["count"], width), kind, self.binary, start, strides)

    def world(self, index, time):
        node = dict(self.json["nodes"][index])
        for animation in self.json["animations"]:
            for channel in animation["channels"]:
                if channel["target"]["node"] == index:
                    sampler, path = animation["samplers"][channel["sampler"]], channel["target"]["path"]
                    times, values = self.array(sampler["input"])[:, 0], self.array(sampler["output"])
                    if path == "rotation":
                        node[path] = Slerp(times, Rotation.from_quat(values))(time).as_quat()
                    else:
                        node[path] = [np.interp(time, times, column) for column in values.T]
        local = np.reshape(node.get("matrix", np.eye(4)), (4, 4)).T.astype(float)
        if "matrix" not in node:
            local[:3, :3] = Rotation.from_quat(node.get("rotation", (0, 0, 0, 1))).as_matrix() * node.get(
                "scale", 1
            )
            local[:3, 3] = node.get("translation", 0)
        parents = [row for row, other in enumerate(self.json["nodes"]) if index in other.get("children", ())]
        return self.world(parents[0], time) @ local if parents else local

    def posed(self, time):
        (skin,) = self.json["skins"]
        binds = self.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
        palette = np.array([self.world(joint, time) for joint in skin["joints"]]) @ binds
        points, joints, weights = (
            self.array(self.attributes[key]) for key in ("POSITION", "JOINTS_0", "WEIGHTS_0")
        )
        points = np.column_stack((points, np.ones(len(points))))
        return np.einsum("vw,vwij,vj->vi", weights, palette[joints.astype(int)], points)[:, :3]


@pytest.mark.parametrize("name", ["cesium_man/CesiumMan", "rigged_simple/RiggedSimple"])
def test_every_vertex_moves_as_in_the_gltf_twin(outside_data, name):
    model, twin = load_model(outside_data / f"collada/{name}.dae"), Gltf(outside_data / f"collada/{name}.glb")
    whole = (
        twin.array(twin.attributes["WEIGHTS_0"]).sum(axis=1) > 0.999
    )  # the twin drops all but four weights
    assert whole.mean() > 0.8
    for time in (0.1, 0.52, 1.0, 1.77):
        ours, theirs = posed(model, time), twin.posed(time)
        assert KDTree(ours).query(theirs[whole])[0].max() < 0.002 * np.ptp(theirs, axis=0).max()
