import contextlib
import io
import random
import zipfile

import numpy as np
import pytest
from lxml import etree

from engine.anim import model_info
from engine.assets import archives, load_model, loading
from engine.assets.collada import channels, clips, reader
from engine.assets.collada import document as documents
from engine.core.errors import UserError
from tests.assets.small_files import SHOW, VERTEX, animation, document, geometry, material, skin

MOVER = f'<node id="mover"><translate sid="place">0 0 0</translate>{SHOW}</node>'
SKINNED = '<node sid="bone"><instance_controller url="#skin"/></node>'
TEXTURED = '<phong><diffuse><texture texture="picture" texcoord="uv"/></diffuse></phong>'


def shaped(primitive):
    return document(shape=geometry(primitives=primitive))


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return packed.getvalue()


DOUBLINGS = "".join(
    f'<node id="n{n}">' + f'<instance_node url="#n{n + 1}"/>' * 2 + "</node>" for n in range(40)
)
FAULTS = {
    "well-formed": "",
    "cut short": document()[:400],
    "not <COLLADA>": "<html/>",
    "DOCTYPE": '<!DOCTYPE COLLADA [<!ENTITY word "word">]><COLLADA>&word;</COLLADA>',
    "no <visual_scene>": "<COLLADA/>",
    "no triangles": document(nodes="<node/>"),
    "up axis": document(asset="<up_axis>SIDEWAYS</up_axis>"),
    "unit cannot be": document(asset='<unit meter="0"/>'),
    "not a number": document(shape=geometry([(0, 0, 0), (1, 0, 0), (0, np.nan, 0)])),
    "not finite": document(nodes=f"<node><scale>1 inf 1</scale>{SHOW}</node>"),
    "too large": document(nodes=f"<node><scale>1e30 1 1</scale><scale>1e30 1 1</scale>{SHOW}</node>"),
    "not 16": document(nodes=f"<node><matrix>1 0 0</matrix>{SHOW}</node>"),
    "<skew>": document(nodes=f"<node><skew>45 0 1 0 1 0 0</skew>{SHOW}</node>"),
    "inside itself": document(nodes='<node id="loop"><instance_node url="#loop"/></node>'),
    "100,000 nodes": document(nodes=DOUBLINGS),
    "beyond the limits": shaped(f"<triangles>{VERTEX}<p>0 1 7</p></triangles>"),
    "lies outside": shaped(f"<triangles>{VERTEX}<p>0 1 -1</p></triangles>"),
    "counts of corners": shaped(f"<polylist>{VERTEX}<vcount>2000000000</vcount><p>0 1 2</p></polylist>"),
    "hole": shaped(f"<polygons>{VERTEX}<ph><p>0 1 2</p><h>0 1 2</h></ph></polygons>"),
    "not a mesh": document(shape='<library_geometries><geometry id="shape"/></library_geometries>'),
    "backwards": document(animation("mover/place.X", [1, 0], [0, 1]), MOVER),
    "BSPLINE": document(animation("mover/place.X", [0, 1], [0, 1], "BSPLINE"), MOVER),
    "no such value": document(animation("mover/place.ANGLE", [0, 1], [0, 1]), MOVER),
    "fewer vertices": document(skin(["bone"], [[(0, 1)]]), SKINNED),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_refused_by_name(load, cause):
    with pytest.raises(UserError, match=rf"model\.dae.*{cause}"):
        load(FAULTS[cause])


def test_a_refusal_gives_the_line(load):
    text = FAULTS["<skew>"]
    with pytest.raises(UserError, match=f"line {text[: text.index('<skew>')].count(chr(10)) + 1}:"):
        load(text)


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.dae", "cannot be read"), ("chair.fbx", "not a COLLADA")]
)
def test_a_wrong_path_is_refused(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        load_model(tmp_path / name)


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (loading, "MAX_FILE_BYTES"),
        (reader, "MAX_TRIANGLES"),
        (clips, "MAX_JOINT_POSES"),
        (channels, "MAX_KEYS"),
        (documents, "MAX_TAGS"),
    ],
)
def test_limits_are_stated(load, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(UserError, match=r"(limit of|more than) 1 "):
        load(document(animation("mover/place.X", [0, 1], [0, 1]), MOVER + f"<node>{SHOW}</node>"))


def test_no_damage_to_any_element_escapes_as_another_error(load):
    whole = document(
        material(TEXTURED)
        + skin(["bone"], [[(0, 1)]] * 3)
        + animation("mover/place.X", [0, 1], [0, 1], "BEZIER", IN_TANGENT=[0, 1], OUT_TANGENT=[0, 1]),
        MOVER + SKINNED,
    )
    chance, outcomes = random.Random(1), []
    junk = ["", "-1", "nan", "1e99", "x", "#shape", "0 0", "99999999999", "0 " * 16]
    for _ in range(250):
        root = etree.fromstring(whole)
        element = chance.choice(list(root.iterdescendants()))
        harm = chance.choice(["remove", "text", *element.attrib])
        if harm == "remove":
            element.getparent().remove(element)
        elif harm == "text":
            element.text = chance.choice(junk)
        else:
            element.set(harm, chance.choice(junk))
        with contextlib.suppress(UserError):
            outcomes.append(model_info(load(etree.tostring(root)), 0.5)["size"])
    assert 0 < len(outcomes) < 250
    assert np.isfinite(outcomes).all()


def test_an_archive_gives_its_model_and_keeps_its_images_in_the_cache(load, cache_folder):
    members = {"models/chair.dae": document(material(TEXTURED)), "../../wood.png": b"grain"}
    image = load(zipped(members), "chair.KMZ").parts[0].material.colour_map
    assert image.read_bytes() == b"grain"
    assert image.is_relative_to(cache_folder)


def test_a_manifest_chooses_among_several_models(load):
    members = {"a.dae": "", "b c.dae": document(), "manifest.xml": "<dae_root>./b%20c.dae#scene</dae_root>"}
    assert len(load(zipped(members), "set.zae").parts) == 1


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (zipped({"a.dae": document()})[:-30], "cannot be unpacked"),
        (zipped({"readme.txt": ""}), "exactly one model"),
        (zipped({"a.dae": " " * 20_000}), "unpacks to more than"),
    ],
    ids=["truncated", "empty", "huge"],
)
def test_a_bad_archive_is_refused(load, monkeypatch, contents, cause):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(UserError, match=cause):
        load(contents, "model.zae")
