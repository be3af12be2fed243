import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from engine.anim import model_info
from engine.assets.polygons import triangulate
from tests.assets.small_files import (
    ONE_TRIANGLE,
    SHOW,
    SQUARE,
    TEXTURED,
    TRIANGLE,
    VERTEX,
    document,
    face_normals,
    geometry,
    material,
    png,
    source,
)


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


def test_each_input_follows_its_own_indices_and_the_bound_uv_set(load, save):
    save(png(), "wood.png")
    sources = source("first", [(9, 9)], "ST") + source("second", [(0, 0), (1, 0), (0, 1)], "ST")
    sources += source("tints", [(1, 0, 0, 1), (0, 0, 1, 1)], "RGBA")
    primitive = f"""<triangles material="skin">{VERTEX}
        <input semantic="TEXCOORD" source="#first" offset="1" set="0"/>
        <input semantic="TEXCOORD" source="#second" offset="2" set="1"/>
        <input semantic="COLOR" source="#tints" offset="3"/><p>0 0 2 1  1 0 1 0  2 0 0 1</p></triangles>"""
    nodes = """<node><instance_geometry url="#shape"><bind_material><technique_common>
        <instance_material symbol="skin" target="#paint"><bind_vertex_input semantic="lightmap" input_set="0"/>
        <bind_vertex_input semantic="uv" input_set="1"/></instance_material>
        </technique_common></bind_material></instance_geometry></node>"""
    mesh = (
        load(document(material(TEXTURED), nodes, shape=geometry(TRIANGLE, primitive, sources))).parts[0].mesh
    )
    assert mesh.uvs.tolist() == [[0, 1], [1, 0], [0, 0]]
    assert mesh.colours.tolist() == [[0, 0, 1], [1, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(load, encoding):
    text = document().replace("\n", "\r\n").replace("0 0 0 1 0 0", "0,0 0 <!-- note --> 0 1,0 0 0")
    assert load(text.encode(encoding), "MODEL.DAE").parts[0].mesh.positions.tolist() == list(
        map(list, TRIANGLE)
    )


def area(mesh):
    return face_normals(mesh).sum(axis=0), np.linalg.norm(face_normals(mesh), axis=1).sum()


@pytest.mark.parametrize("start", range(4))
def test_a_concave_quad_is_cut_along_its_inner_diagonal(load, start):
    dart = np.roll([(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0)], start, axis=0)
    mesh = load(document(shape=geometry(dart, f"<polygons>{VERTEX}<p>0 1 2 3</p></polygons>"))).parts[0].mesh
    assert_allclose(face_normals(mesh), [(0, 0, 2)] * 2)


@pytest.mark.parametrize("outline", ["0 1 2 3", "3 2 1 0"])
@pytest.mark.parametrize("axes", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_holes_are_cut_out_whichever_way_they_run(load, outline, axes):
    square = np.array(SQUARE)
    points = np.concatenate((square * 10, square * 2 + (1, 1, 0), square * 3 + (5, 5, 0)))[:, axes]
    holed = f"<ph><p>{outline}</p><h>4 5 6 7</h><h>11 10 9 8</h></ph>"
    mesh = load(document(shape=geometry(points, f"<polygons>{VERTEX}{holed}</polygons>"))).parts[0].mesh
    facing = np.array((0, 0, 1 if outline == "0 1 2 3" else -1))[list(axes)]
    assert_allclose(area(mesh)[0], facing * 87)
    assert (area(mesh)[1], len(mesh.triangles)) == (87, 14)


def test_polygons_with_and_without_holes_share_a_primitive(load):
    points = np.concatenate((np.multiply(SQUARE, 3), np.add(SQUARE, (1, 1, 0))))
    polygons = f"<polygons>{VERTEX}<p>4 5 6</p><ph><p>0 1 2 3</p><h>4 5 6 7</h></ph><p>0 1</p><p>4 6 7</p></polygons>"
    assert area(load(document(shape=geometry(points, polygons))).parts[0].mesh)[1] == 9


def test_a_corner_on_a_straight_edge_still_counts_as_a_triangle(load):
    ell = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (2, 1, 0), (1, 1, 0), (1, 2, 0), (0, 2, 0)]
    mesh = (
        load(document(shape=geometry(ell, f"<polygons>{VERTEX}<p>2 3 4 5 6 0 1</p></polygons>")))
        .parts[0]
        .mesh
    )
    assert (area(mesh)[1], len(mesh.triangles)) == (3, 5)


@pytest.mark.parametrize(
    ("values", "accessor", "params"),
    [
        ("7 7 0 0 0 7 1 0 0 7 0 1 0 7", 'offset="2" stride="4"', "X Y Z"),
        ("7 0 7 0 0 7 1 7 0 0 7 0 7 1 0", 'stride="5"', "_ X _ Y Z"),
        ("0 0 0 1 0 0 0 1 0", 'count="9"', "X Y Z"),
        ("0 0 0 1 0 0 0 1 0", 'stride="3" count="1"', "_ _ _"),
        ("0 0 1 0 0 1", 'stride="2"', "X Y"),
        ("0 0 0 1 1 0 0 1 0 1 0 1", 'stride="4"', "X Y Z W"),
    ],
)
@pytest.mark.parametrize("shared", [False, True])
def test_accessors_pick_their_values(load, values, accessor, params, shared):
    array = f'<float_array id="all">{values}</float_array>'
    described = "".join("<param/>" if name == "_" else f'<param name="{name}"/>' for name in params.split())
    accessor = accessor.replace('count="1"', 'count="3"') if shared else accessor
    picked = f"""<source id="store">{array * shared}</source><source id="picked">{array * (not shared)}
        <technique_common><accessor source="#all" {accessor}>{described}</accessor></technique_common></source>"""
    text = document(shape=geometry(sources=picked)).replace('source="#xyz"', 'source="#picked"')
    assert_allclose(load(text).parts[0].mesh.positions, TRIANGLE)


def test_inputs_may_lie_in_the_vertices_or_share_offsets_or_be_unknown(load):
    sources = source("up", [(0, 2, 0)] * 3, "XYZ") + source("uvw", [(1, 2, 3), (4, 5, 6)], "UVW")
    primitive = """<triangles><input semantic="TEXCOORD" source="#uvw" offset="0"/>
        <input semantic="VERTEX" source="#points" offset="1"/><input semantic="WIND" source="#gone" offset="3"/>
        <p>1 0 9 9  0 1 9 9</p><p>-1 2 9 9</p></triangles>"""
    text = document(shape=geometry(TRIANGLE, primitive, sources))
    model = load(text.replace("</vertices>", '<input semantic="NORMAL" source="#up"/></vertices>'))
    assert model.parts[0].mesh.normals.tolist() == [[0, 1, 0]] * 3
    assert model.parts[0].mesh.uvs.tolist() == [[4, 5], [1, 2], [0, 0]]
    assert model.warnings == ()


@pytest.mark.parametrize("normal", ["0 0 0", "-1.#IND00 1.#QNAN0 0", "NaN NaN NaN", "-nan(ind) 0 0"])
def test_a_useless_normal_gives_way_to_the_faces(load, normal):
    primitive = (
        f'<triangles>{VERTEX}<input semantic="NORMAL" source="#n" offset="1"/><p>0 0 1 0 2 1</p></triangles>'
    )
    mesh = (
        load(document(shape=geometry(TRIANGLE, primitive, source("n", [normal, "1 0 0"], "XYZ"))))
        .parts[0]
        .mesh
    )
    assert mesh.normals.tolist() == [[0, 0, 1], [0, 0, 1], [1, 0, 0]]


@pytest.mark.parametrize(
    ("lines", "segments"),
    [
        (f'<lines count="9">{VERTEX}<p>0 1 2 3 0</p></lines>', [(0, 1), (2, 3)]),
        (f'<linestrips count="1">{VERTEX}<p>0 1 2</p><p>3 0</p></linestrips>', [(0, 1), (1, 2), (3, 0)]),
    ],
)
def test_lines_are_kept_apart_from_triangles_whatever_their_count(load, lines, segments):
    model = load(document(shape=geometry(SQUARE, lines + ONE_TRIANGLE)))
    (line,) = model.lines
    assert_allclose(line.mesh.positions[line.mesh.triangles], np.array(SQUARE)[np.array(segments)])
    assert (model_info(model)["triangles"], model.warnings) == (1, ())


@pytest.mark.parametrize(
    ("skew", "moved"),
    [
        ("45 0 1 0 1 0 0", [(0, 0, 0), (1, 0, 0), (1, 1, 0)]),
        ("-45 1 1 0 2 0 0", [(0, 0, 0), (1, 0, 0), (-1, 1, 0)]),
    ],
)
def test_a_skew_turns_its_first_axis_by_sliding_along_its_second(load, skew, moved):
    assert_allclose(
        load(document(nodes=f"<node><skew>{skew}</skew>{SHOW}</node>")).parts[0].mesh.positions,
        moved,
        atol=1e-6,
    )


def test_a_node_may_have_a_unit_and_up_axis_of_its_own(load):
    asset = '<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>'
    mesh = load(document(nodes=f"<node>{asset}<translate>0 0 8</translate>{SHOW}</node>")).parts[0].mesh
    assert_allclose(mesh.positions, np.add(TRIANGLE, (0, 4, 0)))


def test_meshes_that_reuse_ids_each_keep_their_own_sources(load):
    other = geometry(np.multiply(TRIANGLE, 5), name="other")
    assert model_info(load(document(other, '<node><instance_geometry url="#other"/></node>')))["size"] == [
        5,
        5,
        0,
    ]


CURVE = '<library_geometries><geometry id="curve"><spline/></geometry></library_geometries>'
NO_NORMALS = (
    f'<triangles>{VERTEX}<input semantic="NORMAL" source="#gone" offset="1"/><p>0 5 1 5 2 5</p></triangles>'
)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (document(nodes=f'<node>{SHOW}<instance_node url="other.dae#chair"/></node>'), "other.dae#chair"),
        (document(nodes=f'<node>{SHOW}<instance_geometry url="#gone"/></node>'), "#gone"),
        (document(nodes=f'<node>{SHOW}<instance_light url="#gone"/></node>'), "#gone"),
        (document(CURVE, f'<node>{SHOW}<instance_geometry url="#curve"/></node>'), "curve or a solid"),
        (document(shape=geometry(primitives=NO_NORMALS)), "#gone"),
        (document().replace("<triangles", '<triangles material="gone"'), "bound to gone"),
        (f"<COLLADA>{geometry()}</COLLADA>", "no <visual_scene>"),
    ],
    ids=["file", "geometry", "light", "curve", "normals", "material", "scene"],
)
def test_what_is_left_out_is_named_in_a_warning(load, text, warning):
    model = load(text)
    assert_allclose(model.parts[0].mesh.positions, TRIANGLE)
    assert len(model.warnings) == 1
    assert warning in model.warnings[0]
