"""The models in `models/furniture`, each in a detailed and a plain version."""

from functools import cache
from pathlib import Path

from engine.assets import load_model
from engine.assets.model import Model
from engine.core.files import asset_path


def prop_path(name: str, detailed: bool) -> Path:
    """The file of a prop's detailed or plain model."""
    return asset_path("models", "furniture", f"{name}.dae" if detailed else f"{name}_plain.dae")


@cache
def prop_model(name: str, detailed: bool) -> Model:
    """A prop's model, loaded once so that every level shares its upload."""
    return load_model(prop_path(name, detailed))
