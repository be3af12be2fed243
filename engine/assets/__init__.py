"""Files into plain arrays: models, images and sounds. Nothing here draws or plays.

`loading` is the way in for models. It asks `model_cache`, and only on a miss imports a reader: `collada`, or
`static` for the formats that trimesh reads. A reader reaches other files only through `surroundings`.
"""

from engine.assets.loading import load_model

__all__ = ["load_model"]
