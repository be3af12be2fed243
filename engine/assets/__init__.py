"""Files into plain arrays: models, images and sounds. Nothing here draws or plays."""

from engine.assets.loading import load_model

__all__ = ["load_model"]
