import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PIL import Image

from engine.assets.polygons import triangulate
from tests.assets.small_files import (
    ONE_TRIANGLE,
    SHOW,
    TRIANGLE,
    VERTEX,
    document,
    face_normals,
    geometry,
    material,
    source,
)

SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
TEXTURED = '<lambert><diffuse><texture texture="picture" texcoord="uv"/></diffuse></lambert>'


@pytest.mark.parametrize(
    ("asset", "corners"),
    [
        ("", TRIANGLE),
        ('<unit meter="0.01"/>', [(0, 0, 0), (0.01, 0, 0), (0, 0.01, 0)]),
        ('<unit meter="0,5"/><up_axis>Z_UP</up_axis>', [(0, 0, 0), (0.5, 0, 0), (0, 0, -0.5)]),
        ("<up_axis> X_UP </up_axis>", [(0, 0, 0), (0, 1, 0), (-1, 0, 0)]),
    ],
)
def test_models_arrive_in_metres_with_y_up(load, asset, corners):
    assert_allclose(load(document(asset=asset)).parts[0].mesh.positions, corners, atol=1e-7)


def test_transforms_apply_innermost_first_through_nested_instances(load):
    library = f'<library_nodes><node id="part"><scale>2 2 2</scale>{SHOW}</node></library_nodes>'
    nodes = """<node><translate>10 0 0</translate><rotate>0 0 1 90</rotate><instance_node url="#part"/></node>
        <node><lookat>0 0 5 1 0 5 0 1 0</lookat><instance_node url="#part"/></node>"""
    (part,) = load(document(library, nodes)).parts
    expected = [(10, 0, 0), (10, 2, 0), (8, 0, 0), (0, 0, 5), (0, 0, 7), (0, 2, 5)]
    assert_allclose(part.mesh.positions, expected, atol=1e-6)


@pytest.mark.parametrize("scale", ["1 3 1", "-1 1 1", "1 1 -2", "-1 -1 -1"])
def test_normals_and_winding_agree_under_stretches_and_mirrors(load, scale):
    slanted = geometry([(1, 0, 0), (0, 1, 0), (0, 0, 1)])
    mesh = load(document(nodes=f"<node><scale>{scale}</scale>{SHOW}</node>", shape=slanted)).parts[0].mesh
    (normal,) = face_normals(mesh)
    assert_allclose(mesh.normals, [normal / np.linalg.norm(normal)] * 3, atol=1e-6)
    assert normal @ mesh.positions.mean(axis=0) > 0


@pytest.mark.parametrize(
    "primitive",
    [
        f"<triangles>{VERTEX}<p>0 1 2 0 2 3</p></triangles>",
        f"<polylist>{VERTEX}<vcount>4</vcount><p>0 1 2 3</p></polylist>",
        f"<polygons>{VERTEX}<p>0 1 2 3</p></polygons>",
        f"<trifans>{VERTEX}<p>0 1 2 3</p></trifans>",
        f"<tristrips>{VERTEX}<p>0 1 3 2</p></tristrips><triangles>{VERTEX}<p/></triangles>",
    ],
)
def test_every_primitive_fills_the_square_facing_the_same_way(load, primitive):
    mesh = load(document(shape=geometry(SQUARE, primitive))).parts[0].mesh
    assert_allclose(face_normals(mesh), [(0, 0, 0.5)] * 2)
    assert len(mesh.positions) == 4


@given(st.lists(st.floats(0.1, 1), min_size=4, max_size=30), st.booleans())
def test_concave_polygons_are_covered_exactly(radii, clockwise):
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False) * (-1 if clockwise else 1)
    x, y = np.cos(angles) * radii, np.sin(angles) * radii
    shoelace = np.sum(x * np.roll(y, -1) - y * np.roll(x, -1)) / 2
    corners = np.column_stack((x, y, np.zeros_like(x)))
    first, second, third = corners[triangulate(corners, np.array([len(radii)]))].swapaxes(0, 1)
    areas = np.cross(second - first, third - first)[:, 2] / 2
    assert len(areas) == len(radii) - 2
    assert np.abs(areas).sum() == pytest.approx(abs(shoelace))
    assert areas.sum() == pytest.approx(shoelace)


def test_each_input_follows_its_own_indices_and_the_bound_uv_set(load):
    sources = source("first", [(9, 9)], "ST") + source("second", [(0, 0), (1, 0), (0, 1)], "ST")
    sources += source("tints", [(1, 0, 0, 1), (0, 0, 1, 1)], "RGBA")
    primitive = f"""<triangles material="skin">{VERTEX}
        <input semantic="TEXCOORD" source="#first" offset="1" set="0"/>
        <input semantic="TEXCOORD" source="#second" offset="2" set="1"/>
        <input semantic="COLOR" source="#tints" offset="3"/><p>0 0 2 1  1 0 1 0  2 0 0 1</p></triangles>"""
    nodes = """<node><instance_geometry url="#shape"><bind_material><technique_common>
        <instance_material symbol="skin" target="#paint"><bind_vertex_input input_set="1"/></instance_material>
        </technique_common></bind_material></instance_geometry></node>"""
    mesh = (
        load(document(material(TEXTURED), nodes, shape=geometry(TRIANGLE, primitive, sources))).parts[0].mesh
    )
    assert mesh.uvs.tolist() == [[0, 1], [1, 0], [0, 0]]
    assert mesh.colours.tolist() == [[0, 0, 1], [1, 0, 0], [0, 0, 1]]


def test_phong_terms_become_a_material(load):
    shader = """<phong><emission><color>0.4 0.2 0 1</color></emission>
        <diffuse><color>0.8 0.4 0.2 1</color></diffuse><specular><color>1 1 1 1</color></specular>
        <shininess><float>32</float></shininess></phong><extra><double_sided>1</double_sided></extra>"""
    paint = load(document(material(shader))).parts[0].material
    assert (*paint.colour, paint.glow, paint.gloss) == pytest.approx((0.8, 0.4, 0.2, 0.5, 0.5))
    assert paint.two_sided


@pytest.mark.parametrize(
    "reference",
    [
        "Old%20Wood.png",
        "./Old Wood.png",
        r"C:\Users\someone\OLD WOOD.PNG",
        "file:///home/someone/maps/old%20wood.png",
        "<ref>Old%20Wood.png</ref>",
    ],
)
def test_images_are_found_through_stale_paths(load, tmp_path, reference):
    Image.new("RGB", (1, 1)).save(tmp_path / "Old Wood.png")
    model = load(document(material(TEXTURED, image=reference)))
    assert model.parts[0].material.colour_map.samefile(tmp_path / "Old Wood.png")
    assert model.warnings == ()


def test_version_1_5_reads_like_1_4(load, tmp_path):
    (tmp_path / "wood.png").touch()
    sampler = '<newparam sid="grain"><sampler2D><instance_image url="#picture"/></sampler2D></newparam>'
    text = document(material(TEXTURED.replace("picture", "grain"), sampler, "<ref>wood.png</ref>"))
    model = load(text.replace("2005/11", "2008/03").replace("1.4.1", "1.5.0"))
    assert model.parts[0].material.colour_map == tmp_path / "wood.png"


def test_a_map_is_never_anything_but_an_image(load, tmp_path):
    (tmp_path / "notes.txt").touch()
    assert load(document(material(TEXTURED, image="notes.txt"))).parts[0].material.colour_map is None


GLASS = "<phong><transparent><color>1 1 1 0.5</color></transparent></phong>"
LINES = f"<lines count='9'>{VERTEX}<p>0 1 2</p></lines>"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (document(material(TEXTURED)), "wood.png is missing"),
        (document(material(GLASS)), "transparent"),
        (document(material("")), "drawn plain"),
        (document(shape=geometry(primitives=LINES + ONE_TRIANGLE)), "lines are not drawn"),
        (document(nodes=f'<node>{SHOW}<instance_node url="other.dae#chair"/></node>'), "other.dae#chair"),
    ],
    ids=["image", "glass", "effect", "lines", "reference"],
)
def test_what_is_left_out_is_named_in_a_warning(load, text, warning):
    model = load(text)
    assert len(model.parts[0].mesh.triangles) == 1
    assert len(model.warnings) == 1
    assert warning in model.warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(load, encoding):
    text = document().replace("\n", "\r\n").replace("0 0 0 1 0 0", "0,0 0 <!-- note --> 0 1,0 0 0")
    assert load(text.encode(encoding), "MODEL.DAE").parts[0].mesh.positions.tolist() == list(
        map(list, TRIANGLE)
    )
