"""What particular programs write, cut down to one oddity at a time."""

import struct

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.core.errors import UserError
from tests.assets.small_files import (
    SHOW,
    TRIANGLE,
    VERTEX,
    animation,
    document,
    face_normals,
    geometry,
    painted,
    png,
    posed,
    skin,
    source,
    words,
    zipped,
)

BLENDER = "<contributor><authoring_tool>Blender 3.4.1</authoring_tool></contributor>"
ON_ONE_JOINT = [[(0, 1)]] * 3


def armature(transforms):
    return f"""<node id="rig">{transforms}<node sid="hips" type="JOINT"/>
        <node><instance_controller url="#skin"/></node></node>"""


def test_ros_names_vertices_by_a_path(load):
    text = document().replace('source="#points"', 'source="#shape/points"')
    model = load(text.replace("2005/11", "2008/03").replace("1.4.1", "1.5.0"))
    assert_allclose(model.parts[0].mesh.positions, TRIANGLE)
    assert model.warnings == ()


@pytest.mark.parametrize(("asset", "scale"), [(BLENDER, 0.01), ("", 1)])
def test_blenders_skin_shrinks_with_its_armature(load, asset, scale):
    bound = skin(["hips"], ON_ONE_JOINT, [np.diag([100, 100, 100, 1])])
    model = load(document(bound, armature("<scale>.01 .01 .01</scale>"), asset))
    assert_allclose(posed(model), np.multiply(TRIANGLE, scale), atol=1e-6)


def test_blenders_skin_was_bound_before_its_armature_moved(load):
    at_two = np.eye(4) - 2 * np.eye(4, k=3)
    libraries = skin(["hips"], ON_ONE_JOINT, [at_two]) + animation("rig/place.X", [0, 1], [2, 7])
    model = load(document(libraries, armature('<translate sid="place">7 0 0</translate>'), BLENDER))
    assert_allclose(posed(model, 0), np.add(TRIANGLE, (2, 0, 0)), atol=1e-5)
    assert_allclose(posed(model, 1), np.add(TRIANGLE, (7, 0, 0)), atol=1e-5)


def test_blenders_other_up_axis_is_a_warning(load):
    model = load(document(skin(["hips"], ON_ONE_JOINT), armature("<rotate>1 0 0 -90</rotate>"), BLENDER))
    assert "forward and up" in model.warnings[0]


@pytest.mark.parametrize(("asset", "corner"), [(BLENDER, (5, 2, 0)), ("", (0, 12, 0))])
def test_blender_writes_scale_first_and_means_it_last(load, asset, corner):
    node = f"<node><scale>2 2 2</scale><rotate>0 0 1 90</rotate><translate>5 0 0</translate>{SHOW}</node>"
    assert_allclose(load(document("", node, asset)).parts[0].mesh.positions[1], corner, atol=1e-5)


@pytest.mark.parametrize(
    "end",
    [
        "<extra><technique><tip_x>3</tip_x><tip_y>0</tip_y><tip_z>4</tip_z></technique></extra>",
        """<node type="JOINT"><translate>0 5 0</translate>
            <extra><technique><connect>1</connect></technique></extra></node>""",
    ],
)
def test_blender_hangs_a_prop_on_the_tail_of_a_bone(load, end):
    model = load(document("", f'<node type="JOINT"><node>{SHOW}</node>{end}</node>', BLENDER))
    assert_allclose(model.parts[0].mesh.positions, np.add(TRIANGLE, (0, 5, 0)))


@pytest.mark.parametrize(("asset", "linear"), [(BLENDER, 0.214), ("", 0.5)])
def test_blenders_vertex_colours_are_as_displayed(load, asset, linear):
    triangle = f'<triangles>{VERTEX}<input semantic="COLOR" source="#tints"/><p>0 1 2</p></triangles>'
    shape = geometry(TRIANGLE, triangle, source("tints", [0.5] * 9, "RGB"))
    assert_allclose(load(document(asset=asset, shape=shape)).parts[0].mesh.colours, linear, atol=1e-3)


@pytest.mark.parametrize("weight", [0, 0.5])
def test_a_morph_that_nothing_uses_is_a_warning_if_it_has_weight(load, weight):
    morph = f"""<library_controllers><controller><morph source="#shape">
        {source("keys", ["fat"], array="IDREF_array")}{source("shares", [weight])}<targets>
        <input semantic="MORPH_TARGET" source="#keys"/><input semantic="MORPH_WEIGHT" source="#shares"/>
        </targets></morph></controller></library_controllers>"""
    assert len(load(document(geometry(name="fat") + morph)).warnings) == bool(weight)


@pytest.mark.parametrize(("written", "keys", "warnings"), [(1, [1, 1], 0), (1, [1, 0], 1), (0, [1, 1], 1)])
def test_visibility_is_a_warning_only_if_it_hides_something(load, written, keys, warnings):
    node = f'<node id="it">{SHOW}<extra><technique><visibility>{written:f}</visibility></technique></extra></node>'
    assert len(load(document(animation("it/visibility", [0, 1], keys), node)).warnings) == warnings


def test_an_axis_squashed_to_rounding_noise_is_no_shear(load):
    flat = np.array([(0.6, -0.8, 1e-9, 0), (0.8, 0.6, 2e-9, 0), (0, 0, -1e-9, 0), (0, 0, 0, 1)])
    node = f'<node id="it"><matrix sid="place">{words(np.eye(4))}</matrix>{SHOW}</node>'
    model = load(document(animation("it/place", [0, 1], [np.eye(4), flat]), node))
    assert_allclose(posed(model, 1), TRIANGLE @ flat[:3, :3].T, atol=1e-5)
    assert model.warnings == ()


def test_a_download_in_a_plain_zip_has_its_textures(load):
    members = {"Walking.dae": painted(image="textures/skin.png"), "textures/skin.png": png()}
    assert load(zipped(members), "Walking.ZIP").parts[0].material.colour_map.read_bytes() == png()


@pytest.mark.parametrize("scale", ["1.0", "1.5"])
def test_kml_renames_images_and_its_scale_is_a_warning(load, scale):
    kml = f"""<Model><Scale><x>1</x><y>{scale}</y><z>1</z></Scale><ResourceMap><Alias>
        <targetHref>../images/a%20b.png</targetHref><sourceHref>wood.png</sourceHref></Alias></ResourceMap></Model>"""
    model = load(zipped({"doc.kml": kml, "models/a.dae": painted(), "images/a b.png": png()}), "a.kmz")
    assert model.parts[0].material.colour_map.read_bytes() == png()
    assert len(model.warnings) == (scale != "1.0")


def test_only_an_image_may_grow_a_hundredfold_as_it_is_unpacked(load):
    padding = bytes(5 * 2**20)
    model = load(zipped({"a.dae": painted(), "wood.png": png() + padding}), "a.zae")
    assert model.parts[0].material.colour_map
    with pytest.raises(UserError, match="100 times"):
        load(zipped({"a.dae": document() + " " * len(padding)}), "b.zae")


@pytest.mark.parametrize("doctype", ["<!DOCTYPE COLLADA>", '<!DOCTYPE COLLADA SYSTEM "words.dtd">'])
def test_a_doctype_is_passed_over(load, save, doctype):
    save('<!ENTITY last "2">', "words.dtd")
    text = document().replace("<COLLADA", f"{doctype}<COLLADA")
    assert_allclose(load(text).parts[0].mesh.positions, TRIANGLE)
    with pytest.raises(UserError, match=r"(?i)entit"):
        load(text.replace("0 1 2", "0 1 &last;"), "other.dae")


def test_letters_in_another_encoding_are_named(load):
    with pytest.raises(UserError, match=r"line 2.*UTF-8"):
        load(document(asset="<title>café</title>").encode("latin-1"))


def binary_ply(order, faces):
    """A dart and a triangle within it, with texture coordinates for each corner and a colour for each face."""
    points = np.array([(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0)], f"{order}f4")
    header = f"""ply\nformat binary_{"big" if order == ">" else "little"}_endian 1.0\nelement vertex 4
property float x\nproperty float y\nproperty float z\nelement face {len(faces)}\nproperty uchar red
property list ushort uint vertex_indices\nproperty list uint8 float32 texcoord\nproperty uchar green
property uchar blue\nend_header\n"""
    rows = [
        struct.pack(f"{order}BH{len(ring)}IB", red, len(ring), *ring, 2 * len(ring))
        + points[ring, :2].astype(f"{order}f4").tobytes()
        + bytes((0, 255 - red))
        for ring, red in faces
    ]
    return header.encode() + points.tobytes() + b"".join(rows)


@pytest.mark.parametrize("order", "<>")
def test_binary_ply_mixes_sizes_of_polygon(load, order):
    contents = binary_ply(order, [([0, 2, 1], 0), ([0, 1, 2, 3], 255), ([0, 2, 1], 0)])
    mesh = load(contents, "a.ply").parts[0].mesh
    areas = face_normals(mesh)[:, 2]
    assert areas.min() > 0
    assert_allclose(areas @ mesh.colours[mesh.triangles[:, 0]], (4, 0, 4), atol=1e-5)
    assert_allclose(mesh.uvs, mesh.positions[:, :2])
    with pytest.raises(UserError, match="cut short"):
        load(contents[:-1], "b.ply")
