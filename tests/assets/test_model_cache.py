import pytest

from engine.assets import model_cache
from engine.assets.collada import reader
from tests.assets.small_files import document, material

TEXTURED = '<phong><diffuse><texture texture="picture" texcoord="uv"/></diffuse></phong>'


@pytest.fixture
def parses(monkeypatch):
    """A list that grows each time that a file is really parsed."""
    paths, read = [], reader.read_collada
    monkeypatch.setattr(
        reader, "read_collada", lambda contents, path: paths.append(path) or read(contents, path)
    )
    return paths


def width(model):
    return model.parts[0].mesh.positions[:, 0].max()


def test_a_file_is_parsed_again_only_when_it_changes(load, parses):
    assert [width(load(document(asset=f'<unit meter="{unit}"/>'))) for unit in (2, 2, 3, 3)] == [2, 2, 3, 3]
    assert len(parses) == 2


def test_a_new_loader_parses_again(load, parses, monkeypatch):
    load(document())
    monkeypatch.setattr(model_cache, "source_stamp", lambda source: "another loader")
    load(document())
    assert len(parses) == 2


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-60] + bytes(60)]
)
def test_a_damaged_entry_is_replaced(load, parses, cache_folder, damage):
    load(document())
    (entry,) = (cache_folder / "models").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert width(load(document())) == width(load(document())) == 1
    assert len(parses) == 2


def test_a_cache_that_cannot_be_written_is_done_without(load, cache_folder):
    cache_folder.write_text("a file, where the folder should be")
    assert width(load(document())) == 1


def test_an_image_that_turns_up_later_is_used(load, parses, tmp_path):
    assert load(document(material(TEXTURED))).warnings
    (tmp_path / "wood.png").touch()
    model = load(document(material(TEXTURED)))
    assert (model.parts[0].material.colour_map, model.warnings, len(parses)) == (tmp_path / "wood.png", (), 1)
