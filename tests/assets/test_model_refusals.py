import contextlib
import random

import numpy as np
import pytest
from lxml import etree

from engine.anim import model_info
from engine.assets import limits, load_model, stamps
from engine.assets.reading import read_model
from engine.core.errors import UserError
from tests.assets.small_files import SHOW, VERTEX, animation, document, geometry, painted, png, skin

MOVER = f'<node id="mover"><translate sid="place">0 0 0</translate>{SHOW}</node>'
SKINNED = '<node sid="bone"><instance_controller url="#skin"/></node>'


def shaped(primitive):
    return document(shape=geometry(primitives=primitive))


DOUBLINGS = "".join(
    f'<node id="n{n}">' + f'<instance_node url="#n{n + 1}"/>' * 2 + "</node>" for n in range(40)
)
FAULTS = {
    "is empty": "",
    "well-formed": "solid cube",
    "cut short": document()[:400],
    "not <COLLADA>": "<html/>",
    "DOCTYPE": '<!DOCTYPE COLLADA [<!ENTITY word "word">]><COLLADA>&word;</COLLADA>',
    "no triangles": document(nodes="<node/>"),
    "up axis": document(asset="<up_axis>SIDEWAYS</up_axis>"),
    "unit cannot be": document(asset='<unit meter="0"/>'),
    "not a number": document(shape=geometry([(0, 0, 0), (1, 0, 0), (0, np.nan, 0)])),
    "not finite": document(nodes=f"<node><scale>1 inf 1</scale>{SHOW}</node>"),
    "too large": document(nodes=f"<node><scale>1e30 1 1</scale><scale>1e30 1 1</scale>{SHOW}</node>"),
    "not 16": document(nodes=f"<node><matrix>1 0 0</matrix>{SHOW}</node>"),
    "something that is not": document(nodes=f"<node><scale>1 one 1</scale>{SHOW}</node>"),
    "inside itself": document(nodes='<node id="loop"><instance_node url="#loop"/></node>'),
    "100,000 nodes": document(nodes=DOUBLINGS),
    "beyond the limits": shaped(f"<triangles>{VERTEX}<p>0 1 7</p></triangles>"),
    "lies outside": shaped(f"<triangles>{VERTEX}<p>0 1 -1</p></triangles>"),
    "counts of corners": shaped(f"<polylist>{VERTEX}<vcount>2000000000</vcount><p>0 1 2</p></polylist>"),
    "no triangles.*not a mesh": document(
        shape='<library_geometries><geometry id="shape"/></library_geometries>'
    ),
    "skin on a morph": document(skin(["bone"], [[(0, 1)]] * 3, on="skin"), SKINNED),
    "outside its joints": document(skin(["bone"], [[(4, 1)]] * 3), SKINNED),
    "backwards": document(animation("mover/place.X", [1, 0], [0, 1]), MOVER),
    "no such value": document(animation("mover/place.ANGLE", [0, 1], [0, 1]), MOVER),
    "fewer vertices": document(skin(["bone"], [[(0, 1)]]), SKINNED),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_refused_by_name(load, cause):
    with pytest.raises(UserError, match=rf"model\.dae.*{cause}"):
        load(FAULTS[cause])


def test_a_refusal_gives_the_line(load):
    text = FAULTS["not 16"]
    with pytest.raises(UserError, match=f"line {text[: text.index('<matrix>')].count(chr(10)) + 1}:"):
        load(text)


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.dae", "cannot be read"), ("chair.fbx", "not a kind of model")]
)
def test_a_wrong_path_is_refused(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        load_model(tmp_path / name)


CLIP = """<library_animation_clips><animation_clip>
    <instance_animation url="#move"/></animation_clip></library_animation_clips>"""
EVERYTHING = (
    painted()
    .replace(f"<node>{SHOW}</node>", MOVER + SKINNED)
    .replace("</mesh>", f"<polygons>{VERTEX}<ph><p>0 1 2</p><h>0 1 2</h></ph></polygons></mesh>")
    .replace(
        "<scene>",
        skin(["bone"], [[(0, 1)]] * 3)
        + animation("mover/place.X", [0, 1], [0, 1], "BEZIER", IN_TANGENT=[0, 1], OUT_TANGENT=[0, 1])
        + f"{CLIP}<scene>",
    )
)


@pytest.mark.parametrize(
    "limit",
    [
        "FILE_BYTES",
        "XML_TAGS",
        "IMAGES",
        "IMAGE_PIXELS",
        "TRIANGLES",
        "MESHES",
        "NODES",
        "DEPTH",
        "NODE_TRANSFORMS",
        "POLYGON_CORNERS",
        "PALETTE_ROWS",
        "SKIN_JOINTS",
        "CLIPS",
        "CHANNEL_KEYS",
        "JOINT_POSES",
        "CHANNEL_SAMPLES",
    ],
)
def test_limits_are_stated(load, save, monkeypatch, limit):
    save(png(), "wood.png")
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(UserError, match=r"(limit of|more than|or) 0 "):
        load(EVERYTHING)


def test_instances_are_counted_before_they_are_copied(load):
    strip = geometry(primitives=f"<tristrips>{VERTEX}<p>{'0 1 2 ' * 1000}</p></tristrips>")
    library = f"<library_nodes>{DOUBLINGS}</library_nodes>".replace('<instance_node url="#n12"/>', SHOW)
    with pytest.raises(UserError, match="2,000,000 triangles"):
        load(document(library, '<node><instance_node url="#n0"/></node>', shape=strip))


def test_no_damage_to_any_element_escapes_as_another_error(save, monkeypatch):
    monkeypatch.setattr(stamps, "_FINE_STEP", 0)
    save(png(), "wood.png")
    chance, outcomes = random.Random(1), []
    junk = ["", "-1", "nan", "1e99", "x", "#shape", "0 0", "99999999999", "0 " * 16]
    for _ in range(150):
        root = etree.fromstring(EVERYTHING)
        element = chance.choice(list(root.iterdescendants()))
        harm = chance.choice(["remove", "text", *element.attrib])
        if harm == "remove":
            element.getparent().remove(element)
        elif harm == "text":
            element.text = chance.choice(junk)
        else:
            element.set(harm, chance.choice(junk))
        with contextlib.suppress(UserError):
            outcomes.append(model_info(read_model(save(etree.tostring(root), "model.dae"))[0], 0.5)["size"])
    assert 0 < len(outcomes) < 150
    assert np.isfinite(outcomes).all()


def test_a_name_that_no_file_can_have_is_refused():
    with pytest.raises(UserError, match="no file can have"):
        load_model("a\0/b.dae")
