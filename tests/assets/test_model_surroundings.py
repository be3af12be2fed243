"""Which other files a model finds, and which it may not reach."""

import zipfile

import pytest
from numpy.testing import assert_allclose

from engine.assets import limits
from engine.core.errors import UserError
from tests.assets.small_files import SHOW, TRIANGLE, document, painted, png, zipped

BORROWING = document(nodes=f'<node>{SHOW}<instance_node url="%s#part"/></node>')
LENDING = document(
    f'<library_nodes><node id="part"><translate>0 0 300</translate>{SHOW}</node></library_nodes>',
    asset='<unit meter="0.01"/>',
)


@pytest.mark.parametrize(
    ("reference", "place"),
    [
        ("Old%20Wood.png", "model/Old Wood.png"),
        ("./Old Wood.png", "model/Old Wood.png"),
        ("100%25.png", "model/100%25.png"),
        (r"C:\Users\someone\OLD WOOD.PNG", "model/Old Wood.png"),
        (r"\\studio\maps\wood.png", "model/wood.png"),
        ("file:///home/someone/maps/old%20wood.png", "model/Old Wood.png"),
        ("file://..\\art\\wood.png", "art/wood.png"),
        ("../Art/Deep/WOOD.png", "art/deep/wood.png"),
        ("/D:/work/skins/wood.png", "model/Skins/wood.png"),
        ("wood.png", "model/Textures/wood.png"),
        ("wood.png", "materials/textures/wood.png"),
        ("B%C3%A4ume.png", "model/Ba\u0308ume.png"),
    ],
)
def test_images_are_found_through_stale_paths(load, save, reference, place):
    image = save(png(), place)
    model = load(painted(image=reference), "model/chair.dae")
    assert model.parts[0].material.colour_map.samefile(image)
    assert model.warnings == ()


def test_an_image_elsewhere_must_be_one_by_name_even_through_a_link(load, save, tmp_path):
    save(png(), "notes.txt")
    save("", "model/chair.dae").with_name("wood.png").symlink_to(tmp_path / "notes.txt")
    for reference in ("../notes.txt", "wood.png"):
        assert load(painted(image=reference), "model/chair.dae").parts[0].material.colour_map is None


def test_an_image_past_the_limit_is_left_out(load, save, monkeypatch):
    monkeypatch.setattr(limits, "IMAGE_SIDE", 2)
    save(png(*[(0, 0, 0)] * 3), "wood.png")
    assert "more than 2 pixels" in load(painted()).warnings[0]


def test_another_file_lends_its_nodes_in_its_own_units(load, save):
    save(LENDING, "parts/My Part.dae")
    mesh = load(BORROWING % "parts/my%20part.dae").parts[0].mesh
    assert_allclose(mesh.positions, [*TRIANGLE, (0, 0, 3), (0.01, 0, 3), (0, 0.01, 3)])


@pytest.mark.parametrize(
    "reference", ["../part.dae", "{folder}/part.dae", "file://{folder}/part.dae", "link.dae", "up/part.dae"]
)
def test_a_file_outside_the_models_folder_is_not_read(load, save, tmp_path, reference):
    save("", "model/chair.dae").with_name("link.dae").symlink_to(save(LENDING, "part.dae"))
    (tmp_path / "model/up").symlink_to(tmp_path)
    model = load(BORROWING % reference.format(folder=tmp_path), "model/chair.dae")
    assert len(model.parts[0].mesh.triangles) == 1
    assert "not in the model's folder" in model.warnings[0]


def test_an_archive_reads_only_its_own_files(load, save, tmp_path):
    save(LENDING, "part.dae"), save(png(), "wood.png")
    assert load(zipped({"a.dae": BORROWING % (tmp_path / "part.dae")}), "set.zae").warnings
    assert load(zipped({"a.dae": painted()}), "set.zae").parts[0].material.colour_map is None


def test_an_archives_images_are_told_apart_by_folder_and_kept_in_the_cache(load, cache_folder):
    members = {
        "old/wood.png": png((1, 1, 1)),
        "models/a.dae": painted(image="../new/wood.png"),
        "../new/wood.png": png(),
    }
    image = load(zipped(members), "chair.KMZ").parts[0].material.colour_map
    assert image.read_bytes() == png()
    assert image.is_relative_to(cache_folder)


@pytest.mark.parametrize(
    ("name", "index"),
    [
        ("manifest.xml", "<dae_root>./models/b%20c.dae#scene</dae_root>"),
        ("manifest.xml", "<dae_root>models/b c.dae</dae_root>".encode("utf-16")),
        ("doc.kml", "<kml><Icon><href>a.png</href></Icon><Link><href>models/b c.dae</href></Link></kml>"),
    ],
)
def test_a_manifest_chooses_among_several_models(load, name, index):
    members = {"a.dae": LENDING, "models/b c.dae": BORROWING % "../a.dae", name: index}
    assert len(load(zipped(members), "set.zae").parts[0].mesh.triangles) == 2


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (zipped({"a.dae": document()})[:-30], "cannot be unpacked"),
        (zipped({"a.dae": document()}, zipfile.ZIP_BZIP2), "Deflate"),
        (zipped({"readme.txt": ""}), "no .dae file"),
        (zipped({"a.dae": "", "b.dae": ""}), "no manifest"),
        (zipped({"a.dae": " " * 20_000}), "10,000 bytes when unpacked"),
        (zipped(dict.fromkeys("abcd", "")), "more than 3 files"),
        (zipped({"a.dae": "<"}), r"\(a.dae\), line 1"),
    ],
    ids=["truncated", "bzip2", "empty", "two", "huge", "many", "damaged"],
)
def test_a_bad_archive_is_refused(load, monkeypatch, contents, cause):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 10_000)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 3)
    with pytest.raises(UserError, match=cause):
        load(contents, "model.zae")
