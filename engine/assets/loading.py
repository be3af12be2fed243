"""The way from a model file's path to a `Model`."""

from os import PathLike
from pathlib import Path

from engine.assets.archives import unpack_model
from engine.assets.image_search import with_images_found
from engine.assets.model import Model
from engine.assets.model_cache import CachedModel
from engine.core.errors import UserError
from engine.core.files import read_bytes

MAX_FILE_BYTES = 256 * 2**20
ARCHIVE_SUFFIXES = (".zae", ".kmz")
MODEL_SUFFIXES = (".dae", *ARCHIVE_SUFFIXES)


def load_model(path: str | PathLike[str]) -> Model:
    """The model in a COLLADA file or archive, from the disk cache if it has been read before.

    Raises `UserError` for a file that is damaged, too large, or uses what cannot be shown.
    """
    path = Path(path)
    if path.suffix.lower() not in MODEL_SUFFIXES:
        raise UserError("is not a COLLADA model", f"Give a file ending in {', '.join(MODEL_SUFFIXES)}", path)
    contents, image_folder = read_bytes(path, MAX_FILE_BYTES), path.absolute().parent
    if path.suffix.lower() in ARCHIVE_SUFFIXES:
        contents, image_folder = unpack_model(contents, path)
    cached = CachedModel(path, contents)
    if (model := cached.read()) is None:
        from engine.assets.collada.reader import read_collada  # slow to import, and seldom needed

        model = cached.write(read_collada(contents, path))
    return with_images_found(model, image_folder)
