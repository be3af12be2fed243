import base64
import json
import struct

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.anim import model_info
from engine.assets import load_model
from engine.core.errors import UserError
from tests.assets.small_files import SQUARE, TRIANGLE, face_normals, png, words

DART = [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0)]  # concave, of area 4


def rows(keyword, values):
    return "".join(f"{keyword}{words(row)}\n" for row in values)


def corners(part):
    return part.mesh.positions[part.mesh.triangles].reshape(-1, 3)


def test_obj_gives_materials_from_every_library(load, save):
    save("newmtl old wood\nKd .5 .5 .5\nmap_Kd -clamp on -s 1 1 1 C:\\maps\\Old Wood.PNG", "wood.mtl")
    save("newmtl glass\nKd 0 0 1\nKe 0.5 0 0\nd 0.25\nKs 1 1 1\nNs 32", "more/glass.mtl")
    image = save(png(), "old wood.png")
    faces = "usemtl old wood\nf 1/3 2/2 3/1\nusemtl glass\nf 1 2 3\n"
    model = load(
        "mtllib wood.mtl more/glass.mtl\n" + rows("v ", TRIANGLE) + "vt 0 0\nvt 1 0\nvt 2 3\n" + faces,
        "a.OBJ",
    )
    wood, glass = (part.material for part in model.parts)
    assert (wood.colour_map, wood.wrap, model.warnings) == (image, ("clamp", "clamp"), ())
    assert model.parts[0].mesh.uvs[model.parts[0].mesh.triangles[0]].tolist() == [[2, 3], [1, 0], [0, 0]]
    assert (glass.colour, glass.emission, glass.opacity, glass.gloss) == ((0, 0, 1), (0.5, 0, 0), 0.25, 0.5)


def test_obj_counts_negative_indices_from_where_they_stand(load):
    text = (
        rows("v ", TRIANGLE) + "f -3 -2 -1\n" + rows("  v\t", DART) + "f -4 -3 \\\n -2 -1 # a dart\nl 1 2 3\n"
    )
    model = load(text.replace("\n", "\r\n").encode("utf-8-sig"), "a.obj")
    assert sorted(face_normals(model.parts[0].mesh)[:, 2]) == [0.5, 2, 2]
    assert len(model.lines[0].mesh.triangles) == 2


def test_obj_keeps_vertex_colours_and_normals(load):
    text = rows("v ", np.column_stack((TRIANGLE, np.eye(3)))) + "vn 1 0 0\nf 1//1 2//1 3//1"
    mesh = load(text, "a.obj").parts[0].mesh
    assert_allclose(mesh.colours, np.eye(3), atol=1e-6)
    assert mesh.normals.tolist() == [[1, 0, 0]] * 3


@pytest.mark.parametrize("library", ["../red.mtl", "link.mtl"])
def test_obj_reads_no_library_outside_its_folder(load, save, library):
    save("", "model/a.obj").with_name("link.mtl").symlink_to(save("newmtl red\nKd 1 0 0", "red.mtl"))
    model = load(f"mtllib {library}\n{rows('v ', TRIANGLE)}usemtl red\nf 1 2 3", "model/a.obj")
    assert model.parts[0].material.name == "plain"
    assert library in model.warnings[0]


ASCII_STL = (
    f"solid a\nfacet normal 0 0 0\nouter loop\n{rows('vertex ', TRIANGLE)}endloop\nendfacet\nendsolid a\n"
)
BINARY_STL = b"solid \xe9".ljust(80) + struct.pack("<I12fH", 1, 0, 0, 0, *np.ravel(TRIANGLE), 0)


@pytest.mark.parametrize(
    "contents", [ASCII_STL, ASCII_STL.upper().replace("\n", "\r"), BINARY_STL], ids=range(3)
)
def test_stl_is_shaded_flat(load, contents):
    (part,) = load(contents, "a.stl").parts
    assert_allclose(corners(part), TRIANGLE)
    assert part.mesh.normals.tolist() == [[0, 0, 1]] * 3


def ply(vertices, faces, of_vertices="", of_faces="", comment=""):
    return (
        f"ply\nformat ascii 1.0\ncomment {comment}\nelement vertex {len(vertices)}\n"
        f"{rows('property float ', 'xyz')}{of_vertices}element face {len(faces)}\n"
        f"property list uchar int vertex_indices\n{of_faces}end_header\n{rows('', vertices)}{rows('', faces)}"
    )


RGB = rows("property uchar ", ["red", "green", "blue"])


def test_ply_has_concave_faces_of_mixed_sizes_with_colours_of_their_own(load):
    mesh = (
        load(ply(DART, [(4, 0, 1, 2, 3, 255, 0, 0), (3, 0, 2, 1, 0, 0, 255)], of_faces=RGB), "a.ply")
        .parts[0]
        .mesh
    )
    areas, colours = face_normals(mesh)[:, 2], mesh.colours[mesh.triangles[:, 0]]
    assert areas.min() > 0
    assert_allclose(areas @ colours, (4, 0, 2), atol=1e-5)


def test_ply_has_vertex_colours_and_a_texture(load, save):
    image = save(png(), "scan.png")
    vertices = [(*point, 128, 0, 255, *point[:2]) for point in TRIANGLE]
    text = ply(vertices, [(3, 0, 1, 2)], RGB + rows("property float ", "st"), comment="TextureFile scan.png")
    (part,) = load(text.replace("\n", "\r"), "a.ply").parts
    assert part.material.colour_map == image
    assert_allclose(part.mesh.uvs, part.mesh.positions[:, :2])
    assert_allclose(part.mesh.colours, [(0.2159, 0, 1)] * 3, atol=1e-4)


BUFFER = (
    np.float32(SQUARE).tobytes() + np.uint16([0, 65535] * 4).tobytes() + np.uint16([0, 1, 2, 3]).tobytes()
)


def gltf(mode=4, uri=f"data:;base64,{base64.b64encode(BUFFER).decode()}", **changes):  # noqa: B008
    accessors = [(0, 5126, 4, "VEC3"), (48, 5123, 4, "VEC2"), (64, 5123, 3 if mode == 4 else 4, "SCALAR")]
    header = {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(BUFFER)} | ({"uri": uri} if uri else {})],
        "bufferViews": [{"buffer": 0, "byteLength": len(BUFFER)}],
        "accessors": [
            {
                "bufferView": 0,
                "byteOffset": at,
                "componentType": kind,
                "count": count,
                "type": shape,
                "normalized": shape == "VEC2",
            }
            for at, kind, count, shape in accessors
        ],
        "meshes": [
            {
                "primitives": [
                    {
                        "attributes": {"POSITION": 0, "TEXCOORD_0": 1},
                        "indices": 2,
                        "mode": mode,
                        "material": 0,
                    }
                ]
            }
        ],
        "materials": [{}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
    }
    return json.dumps(header | changes)


def test_gltf_nodes_place_each_copy(load):
    nodes = [
        {"children": [1], "mesh": 0, "translation": [5, 0, 0], "camera": 0},
        {"mesh": 0, "rotation": [0, 0, 1, 0], "scale": [2, 2, 2]},
    ]
    (part,) = load(gltf(nodes=nodes), "a.gltf").parts
    assert_allclose(
        corners(part), [(5, 0, 0), (6, 0, 0), (6, 1, 0), (5, 0, 0), (3, 0, 0), (3, -2, 0)], atol=1e-6
    )


def test_glb_holds_its_own_buffer(load):
    text = gltf(uri=None).encode().ljust(2000)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(BUFFER), b"BIN\0") + BUFFER
    )
    assert_allclose(
        corners(load(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks, "a.glb").parts[0]),
        SQUARE[:3],
    )


@pytest.mark.parametrize(
    ("mode", "triangles", "segments"), [(1, 0, 2), (2, 0, 4), (3, 0, 3), (5, 2, 0), (6, 2, 0)]
)
def test_gltf_has_lines_strips_and_fans(load, mode, triangles, segments):
    model = load(gltf(mode), "a.gltf")
    assert [sum(len(part.mesh.triangles) for part in parts) for parts in (model.parts, model.lines)] == [
        triangles,
        segments,
    ]


def test_gltf_materials_keep_their_maps_and_cut_outs(load, save):
    image = save(png((9, 9, 9, 0)), "a leaf.png")
    use = {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.25, 0], "scale": [1, 3]}}}
    metal = {"baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": use}
    text = gltf(
        materials=[{"pbrMetallicRoughness": metal, "alphaMode": "MASK", "doubleSided": True}],
        textures=[{"source": 0, "sampler": 0}],
        samplers=[{"wrapS": 33071}],
        images=[{"uri": "a%20leaf.png"}],
    )
    (part,) = load(text, "a.gltf").parts
    leaf = part.material
    assert (leaf.colour, leaf.colour_map, leaf.opacity_map, leaf.cutoff) == ((1, 0.5, 0), image, image, 0.5)
    assert (leaf.two_sided, leaf.wrap) == (True, ("clamp", "repeat"))
    assert part.mesh.uvs.tolist() == [[0.25, -2]] * 3


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("a.gltf", gltf(uri="../data.bin"), "not in its folder"),
        ("a.gltf", gltf(extensionsRequired=["KHR_draco_mesh_compression"]), "needs KHR_draco"),
        ("a.gltf", gltf(nodes=[{"mesh": 0, "children": [0]}]), "inside itself"),
        ("a.gltf", gltf().replace('"count": 3', '"count": 3000000000'), "2,000,000 triangles"),
        ("a.gltf", gltf().replace('"count": 4', '"sparse": {}, "count": 4'), "sparse"),
        ("a.stl", BINARY_STL[:-4], "cut short"),
        ("a.stl", (ASCII_STL * 2)[:-30], "cut short"),
        ("a.ply", ply(DART, [(3, 0, 1, 2)] * 3)[:-8], "cut short"),
        ("a.ply", ply(DART, []), "points are not drawn"),
        ("a.obj", rows("v ", TRIANGLE) + "f 1 2 4", "damaged"),
        ("a.obj", rows("v ", TRIANGLE) + "f 0 1 2", "outside"),
        ("a.obj", rows("v ", TRIANGLE) + "vt 0 0\nf 1/1 2 3", "not all written alike"),
        ("a.obj", (rows("v ", TRIANGLE) + "f 1 2 3").encode("utf-16"), "is not UTF-8"),
        ("a.stl", ASCII_STL.encode("utf-16"), "is not UTF-8"),
        ("a.stl", ASCII_STL.replace("vertex 0 0 0", ""), "three vertices"),
        ("a.obj", rows("v ", TRIANGLE) + "f 1 2 -4", "-4 lies outside"),
    ],
    ids=range(16),
)
def test_a_fault_is_refused_by_name(load, save, name, contents, cause):
    save(BUFFER, "data.bin")
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        load(contents, f"model/{name}")


def test_a_gltf_twin_is_as_large_as_its_collada_source_and_says_that_it_is_still(outside_data):
    ours, twin = (
        load_model(outside_data / f"collada/cesium_man/CesiumMan.{suffix}") for suffix in ("dae", "glb")
    )
    assert_allclose(model_info(twin)["size"], model_info(ours)["size"], atol=1e-4)
    assert twin.parts[0].material.colour_map
    assert "not played" in twin.warnings[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.obj", rows("v ", TRIANGLE) + "vn 0 -1.#IND 0\nf 1//1 2//1 3//1"),
        ("a.obj", "v 0 0 0 1\n" + rows("v ", TRIANGLE[1:]) + "f 1// 2// 3//#ragged"),
        ("a.stl", ASCII_STL),
        ("a.ply", ply(TRIANGLE, [(3, 0, 1, 2)])),
    ],
    ids=range(4),
)
def test_decimal_commas_no_break_spaces_and_ctrl_z_make_no_difference(load, name, text):
    (part,) = load(text.replace("1 0 0", "1,5\N{NO-BREAK SPACE}0 0") + "\x1a", name).parts
    assert_allclose(corners(part), [(0, 0, 0), (1.5, 0, 0), (0, 1, 0)])
    assert part.mesh.normals.tolist() == [[0, 0, 1]] * 3
