import pytest

from engine.assets import load_model, model_cache, surroundings


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """An empty cache for each test, so that files are really parsed and the user's own is left alone."""
    folder = tmp_path_factory.mktemp("cache") / "afterimage"
    monkeypatch.setattr(model_cache, "FOLDER", str(folder / "models"))
    monkeypatch.setattr(surroundings, "cache_path", folder.joinpath)
    return folder


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes under a name, making its folders."""

    def write(contents, name):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return write


@pytest.fixture
def load(save):
    """Saves a document, and loads it."""
    return lambda contents, name="model.dae": load_model(save(contents, name))
