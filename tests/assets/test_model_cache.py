import os
import shutil
import subprocess
import sys

import pytest

from engine.assets import cache_room, load_model, model_cache, reading
from tests.assets.small_files import document, painted, png, zipped


@pytest.fixture
def parses(monkeypatch):
    """A list that grows each time that a file is really parsed."""
    paths, read = [], reading.read_model
    monkeypatch.setattr(reading, "read_model", lambda path: paths.append(path) or read(path))
    return paths


def width(path):
    return load_model(path).parts[0].mesh.positions[:, 0].max()


def wide(metres):
    return document(asset=f'<unit meter="{metres}"/>')


def test_a_file_is_parsed_again_only_when_it_changes(save, parses):
    for metres in range(1, 6):
        path = save(wide(metres), "model.dae")
        os.utime(path, (0, 0))  # as unpacking an archive over it might
        assert width(path) == width(path) == metres
    assert len(parses) == 5


def test_the_same_relative_name_in_two_folders_is_two_models(save, monkeypatch):
    for metres in (2, 3):
        monkeypatch.chdir(save(wide(metres), f"{metres}/model.dae").parent)
        assert width("model.dae") == metres


def test_an_edit_to_a_file_that_the_model_names_is_noticed(save):
    path = save(document(nodes='<node><instance_geometry url="part.dae#shape"/></node>'), "model.dae")
    for metres in (2, 3):
        save(wide(metres), "part.dae")
        assert width(path) == metres


def test_an_image_that_turns_up_changes_or_goes_is_noticed(save):
    path = save(painted(tool="SketchUp 20"), "model.dae")
    assert load_model(path).warnings
    image = save(png(), "textures/WOOD.png")
    assert load_model(path).parts[0].material.colour_map == image
    save(png((0, 0, 0, 0)), image)
    assert not load_model(path).parts[0].material.is_opaque
    image.unlink()
    assert load_model(path).warnings


def test_an_archives_images_are_unpacked_again_if_they_are_deleted(save, cache_folder):
    path = save(zipped({"a.dae": painted(), "wood.png": png()}), "model.zae")
    load_model(path)
    shutil.rmtree(cache_folder / "images")
    assert load_model(path).parts[0].material.colour_map.read_bytes() == png()


def test_a_new_loader_parses_again(save, parses, monkeypatch):
    load_model(path := save(document(), "model.dae"))
    monkeypatch.setattr(model_cache, "LOADER", model_cache.LOADER ^ 1)
    load_model(path)
    assert len(parses) == 2


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-60] + bytes(60)]
)
def test_a_damaged_entry_is_replaced(save, parses, cache_folder, damage):
    load_model(path := save(document(), "model.dae"))
    (entry,) = (cache_folder / "models").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert width(path) == width(path) == 1
    assert len(parses) == 2


def test_a_cache_that_cannot_be_written_is_done_without(save, cache_folder):
    cache_folder.write_text("a file, where the folder should be")
    assert width(save(document(), "model.dae")) == 1


def test_a_cached_model_needs_no_reader_imported(save):
    load_model(path := save(document(), "model.dae"))
    script = f"""import sys
from engine.assets import load_model, model_cache
model_cache.FOLDER = {model_cache.FOLDER!r}
print(len(load_model({str(path)!r}).parts), *{{"collada", "lxml", "trimesh", "PIL"}} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1"]


def test_the_models_unused_for_longest_make_room(save, parses, cache_folder, monkeypatch):
    paths, folder = [save(wide(metres), f"{metres}.dae") for metres in range(1, 6)], cache_folder / "models"
    for age, path in enumerate(paths):
        older = set(folder.glob("*"))
        load_model(path)
        (entry,) = set(folder.iterdir()) - older
        os.utime(entry, (1000 - age, 0))
    monkeypatch.setattr(cache_room, "MOST_BYTES", 1.5 * entry.stat().st_size)
    cache_room.trim(str(folder))
    parses.clear()
    assert [width(path) for path in paths] == [1, 2, 3, 4, 5]
    assert parses == paths[2:]
