import base64

import pytest
from numpy.testing import assert_allclose

from engine.assets.model import STAND_IN
from tests.assets.small_files import TEXTURE, TEXTURED, VERTEX, document, geometry, material, painted, png

SAMPLED = TEXTURED.replace("picture", "grain")
HOLED, GREYS = png((9, 9, 9, 255), (9, 9, 9, 0)), png((0, 0, 0), (255, 255, 255))
FBX, SKETCHUP = "FBX COLLADA exporter", "SketchUp 21.1.299"


@pytest.fixture
def paint(load, save):
    """The material of a document's one part, with an image at hand. There must be no warning."""

    def material_of(text, image=None):
        save(image or png(), "wood.png")
        model = load(text)
        assert model.warnings == ()
        return model.parts[0].material

    return material_of


def test_phong_terms_become_a_material(paint):
    shader = """<phong><emission><color>0 0.2 0 1</color></emission>
        <diffuse><color>0.8 0.4 0.2 1</color></diffuse><specular><color>1 1 1 1</color></specular>
        <shininess><float>32</float></shininess></phong>"""
    phong = paint(painted(shader))
    assert (*phong.colour, *phong.emission, phong.gloss) == pytest.approx((0.8, 0.4, 0.2, 0, 0.2, 0, 0.5))
    assert phong.is_opaque and not phong.two_sided


def test_a_constant_shader_is_not_lit(paint):
    unlit = paint(painted(f"<constant><emission>{TEXTURE}</emission></constant>"))
    assert (unlit.colour, unlit.emission, unlit.emission_map.name) == ((0, 0, 0), (1, 1, 1), "wood.png")


def test_sketchups_colours_are_display_values(paint):
    shader = "<lambert><diffuse><color>0.5 0 1 1</color></diffuse></lambert>"
    assert paint(painted(shader, tool=SKETCHUP)).colour == pytest.approx((0.214, 0, 1), abs=1e-3)


def test_a_material_may_set_its_effects_parameters(paint):
    text = painted(
        '<lambert><diffuse><param ref="tint"/></diffuse></lambert>',
        '<newparam sid="tint"><float4>1 0 0 1</float4></newparam>',
    )
    assert paint(text).colour == (1, 0, 0)
    setting = '"#effect"><setparam ref="tint"><float3>0 0 1</float3></setparam></instance_effect>'
    assert paint(text.replace('"#effect"/>', setting)).colour == (0, 0, 1)


@pytest.mark.parametrize(
    "place", ["</technique></profile_COMMON>", "</profile_COMMON>", "</effect>", "</geometry>"]
)
@pytest.mark.parametrize(("switch", "on"), [("1", True), ("true", True), ("0", False)])
def test_double_sided_is_found_wherever_exporters_put_it(paint, place, switch, on):
    extra = f'<extra><technique profile="ANY"><double_sided>{switch}</double_sided></technique></extra>'
    assert paint(painted().replace(place, extra + place)).two_sided is on


@pytest.mark.parametrize(("tool", "on"), [("Blender 2.79.0 commit", False), ("Blender 4.1.1 commit", True)])
def test_newer_blenders_draw_both_sides(paint, tool, on):
    assert paint(painted(tool=tool)).two_sided is on


def see_through(mode, value, factor):
    attribute = f'opaque="{mode}"' if mode else ""
    transparent = (
        f"<transparent {attribute}>{value if '<' in value else f'<color>{value}</color>'}</transparent>"
    )
    transparency = "" if factor is None else f"<transparency><float>{factor}</float></transparency>"
    return f"<phong>{transparent * bool(value)}{transparency}</phong>"


@pytest.mark.parametrize(
    ("mode", "colour", "factor", "tool", "opacity"),
    [
        ("A_ONE", "0 0 0 0.8", 0.5, "", 0.4),
        ("A_ZERO", "0 0 0 0.8", 0.5, "", 0.6),
        ("RGB_ONE", "0 1 0 0", 0.5, "", 0.35758),
        ("RGB_ZERO", "0 1 0 0", 0.5, "", 0.64242),
        ("RGB_ZERO", "0 0 0 1", 1, "", 1),
        (None, "1 1 1 0.3", None, "", 0.3),
        (None, "", 0.3, "Blender 2.79", 0.3),
        (None, "1 1 1 1", 0, "", 1),
        (None, "1 1 1 1", 0.2, FBX, 0.8),
        (None, "1 1 1 1", 0.2, "Google SketchUp 6.0.515", 0.8),
        (None, "1 1 1 1", 0.2, "Google SketchUp 7.1.6860", 0.2),
        ("A_ONE", "1 1 1 0", 1, SKETCHUP, 0),
    ],
)
def test_opacity_follows_its_mode_and_its_exporter(paint, mode, colour, factor, tool, opacity):
    assert paint(painted(see_through(mode, colour, factor), tool=tool)).opacity == pytest.approx(
        opacity, abs=1e-4
    )


@pytest.mark.parametrize(
    ("mode", "image", "tool", "expected"),
    [
        ("A_ONE", HOLED, "", (True, 0, 1)),
        ("A_ZERO", HOLED, "", (True, 1, 0)),
        ("RGB_ZERO", HOLED, "Maya", (True, 0, 1)),
        ("RGB_ZERO", GREYS, "", (False, 1, 0)),
        ("RGB_ZERO", GREYS, FBX, (False, 0, 1)),
    ],
    ids=range(5),
)
def test_an_opacity_map_has_a_channel_and_a_direction(paint, mode, image, tool, expected):
    leaf = paint(painted(see_through(mode, TEXTURE, 1), tool=tool), image)
    assert (leaf.opacity_in_alpha, leaf.opacity_at_black, leaf.opacity) == expected
    assert leaf.opacity_map.name == "wood.png"


def test_a_colour_maps_alpha_counts_only_where_it_is_meant(paint):
    both = see_through("RGB_ZERO", TEXTURE, 1).replace("<phong>", f"<phong><diffuse>{TEXTURE}</diffuse>")
    assert paint(painted(), HOLED).is_opaque
    assert paint(painted(both), GREYS).is_opaque
    assert paint(painted(tool=SKETCHUP), png((1, 2, 3, 255))).is_opaque
    assert paint(painted(tool=SKETCHUP), HOLED).opacity_in_alpha


@pytest.mark.parametrize(
    "route",
    [
        "<source>plank</source>",
        "<source>picture</source>",
        '<instance_image url="#picture"/>',
    ],
)
def test_a_sampler_leads_to_its_image_and_says_how_it_wraps(paint, route):
    parameters = f"""<newparam sid="plank"><surface type="2D"><init_from>picture</init_from></surface></newparam>
        <newparam sid="grain"><sampler2D>{route}<wrap_s>MIRROR</wrap_s><wrap_t>CLAMP</wrap_t></sampler2D></newparam>"""
    wood = paint(painted(SAMPLED, parameters, "<ref>wood.png</ref>").replace("2005/11", "2008/03"))
    assert (wood.colour_map.name, wood.wrap) == ("wood.png", ("mirror", "clamp"))


@pytest.mark.parametrize(
    "image",
    [
        f"<data>{GREYS.hex(' ')}</data>",
        f'<init_from><hex format="PNG">{GREYS.hex().upper()}</hex></init_from>',
        f"<init_from>data:image/png;base64,{base64.b64encode(GREYS).decode()}</init_from>",
    ],
    ids=["1.4", "1.5", "URI"],
)
def test_an_image_may_be_embedded(paint, image):
    assert paint(painted().replace("<init_from>wood.png</init_from>", image)).colour_map.read_bytes() == GREYS


def test_mayas_repeat_and_offset_move_the_coordinates(load, save):
    save(png(), "wood.png")
    extra = '"uv"><extra><technique><repeatU>4</repeatU><offsetV>0.5</offsetV></technique></extra></texture>'
    assert_allclose(
        load(painted(TEXTURED.replace('"uv"/>', extra))).parts[0].mesh.uvs, [(0, 0.5), (4, 0.5), (0, 1.5)]
    )


def test_a_bump_map_is_used_if_it_holds_normals(paint, load, save):
    text = painted(f"<phong/><extra><technique><bump>{TEXTURE}</bump></technique></extra>")
    assert paint(text, png((120, 135, 250))).normal_map.name == "wood.png"
    save(GREYS, "wood.png")
    assert "heights" in load(text).warnings[0]


def test_each_instance_binds_its_own_materials_to_a_meshs_symbols(load):
    colours = {"red": "1 0 0 1", "blue": "0 0 1 1"}
    libraries = "".join(
        material(f"<lambert><diffuse><color>{colour}</color></diffuse></lambert>")
        .replace('"paint"', f'"{name}"')
        .replace('effect"', f'{name}-fx"')
        for name, colour in colours.items()
    )
    primitives = "".join(
        f'<triangles material="{symbol}">{VERTEX}<p>{indices}</p></triangles>'
        for symbol, indices in (("one", "0 1 2"), ("two", "0 1 2 2 1 0"))
    )
    nodes = "".join(
        f"""<node><instance_geometry url="#shape"><instance_material symbol="one" target="#{first}"/>
        <instance_material symbol="two" target="#blue"/></instance_geometry></node>"""
        for first in colours
    )
    model = load(document(libraries, nodes, shape=geometry(primitives=primitives)))
    assert {part.material.colour: len(part.mesh.triangles) for part in model.parts} == {
        (1, 0, 0): 1,
        (0, 0, 1): 5,
    }


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (painted(image="oak.png"), "oak.png is missing"),
        (painted(image="cut.png"), "cut.png is damaged"),
        (painted(image="wood.psd"), "wood.psd is left out"),
        (painted(SAMPLED), "grain"),
        (painted(""), "drawn plain"),
        (painted().replace("#effect", "#gone"), "#gone"),
        (painted(see_through("A_ONE", "1 1 1 1", 0)), "would be invisible"),
    ],
    ids=["missing", "damaged", "kind", "sampler", "profile", "effect", "invisible"],
)
def test_a_faulty_material_is_named_and_drawn_grey(load, save, text, warning):
    save(png()[:-20], "cut.png")
    model = load(text)
    grey = model.parts[0].material
    assert (grey.colour, grey.colour_map, grey.is_opaque) == (STAND_IN.colour, None, True)
    (given,) = model.warnings
    assert warning in given
