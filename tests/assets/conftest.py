import pytest

from engine.assets import archives, load_model, model_cache


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    """An empty cache for each test, so that files are really parsed and the user's own is left alone."""
    folder = tmp_path / "cache"
    for module in (model_cache, archives):
        monkeypatch.setattr(module, "cache_path", folder.joinpath)
    return folder


@pytest.fixture
def load(tmp_path):
    """Saves a document, as text or bytes, and loads it."""

    def save_and_load(contents, name="model.dae"):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return load_model(tmp_path / name)

    return save_and_load
