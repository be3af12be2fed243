import numpy as np
import pytest
from PIL import Image

from engine.render import map_cache
from engine.render.map_cache import mipmaps_of
from engine.render.maps import WHITE, MapRecipe


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    (tmp_path / "textures").mkdir()
    monkeypatch.setattr(map_cache, "FOLDER", tmp_path / "cache")
    monkeypatch.setattr(map_cache, "asset_path", tmp_path.joinpath)
    return MapRecipe(paint(tmp_path / "textures" / "wall.png", 1), WHITE, None, ("repeat", "repeat"))


def paint(path, seed, size=(7, 20)):
    Image.fromarray(np.random.default_rng(seed).integers(256, size=(*size, 3), dtype=np.uint8)).save(path)
    return path


def listed(mipmaps):
    return [level.tolist() for level in mipmaps]


def test_a_kept_map_is_the_same_and_is_not_decoded_again(recipe, monkeypatch):
    wanted = {manner: listed(recipe.mipmaps(*manner)) for manner in ((1, None), (2, None), (1, 8))}
    for _ in range(2):
        assert {manner: listed(mipmaps_of(recipe, *manner)) for manner in wanted} == wanted
        monkeypatch.setattr(MapRecipe, "mipmaps", None)


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:-4], lambda old: old[:9] + b"??" + old[11:]]
)
def test_a_damaged_entry_or_a_changed_file_is_decoded_again(recipe, damage):
    mipmaps_of(recipe, 1)
    (entry,) = map_cache.FOLDER.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert listed(mipmaps_of(recipe, 1)) == listed(recipe.mipmaps(1))
    paint(recipe.rgb, 2)
    assert listed(mipmaps_of(recipe, 1)) == listed(recipe.mipmaps(1))


def test_large_maps_and_a_users_own_are_not_kept(recipe, tmp_path):
    mipmaps_of(recipe, 1, 1024)
    mipmaps_of(recipe._replace(rgb=paint(tmp_path / "mine.png", 3)), 1)
    assert not map_cache.FOLDER.exists()
