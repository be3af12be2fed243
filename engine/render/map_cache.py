"""The game's own smaller maps, kept on disk as they are uploaded: decoding them would be a fifth of a start.

An entry is a checksum, a width and a height, and then the texels of every mipmap.
"""

import contextlib
import hashlib
import struct
import zlib
from pathlib import Path

import numpy as np

from engine.assets.cache_room import trim_at_exit
from engine.core.arrays import Bytes
from engine.core.files import asset_path, cache_path
from engine.render import maps
from engine.render.maps import MapRecipe

FOLDER = cache_path("maps")
MOST_TEXELS = 512**2  # which takes in the low preset's maps; larger ones would fill the folder
_CHECKSUM, _SIZE = struct.Struct("<I"), struct.Struct("<HH")
_DECODER = Path(maps.__file__).read_bytes()


def mipmaps_of(recipe: MapRecipe, shrink: int, side: int | None = None) -> list[Bytes]:
    """The recipe's `mipmaps`. An entry that is damaged, or cannot be read or written, costs only the decoding."""
    if (entry := _entry_for(recipe, shrink, side)) is None:
        return recipe.mipmaps(shrink, side)
    if not (mipmaps := _read(entry)):
        mipmaps = recipe.mipmaps(shrink, side)
        if mipmaps[0][..., 0].size <= MOST_TEXELS:
            _write(entry, mipmaps)
    return mipmaps


def _entry_for(recipe: MapRecipe, shrink: int, side: int | None) -> Path | None:
    """It is named by all that it is made from, so it is never stale."""
    files = [file for file in (recipe.rgb, recipe.alpha) if file]
    if not (files and all(file.is_relative_to(asset_path("textures")) for file in files)):
        return None
    manner = bool(recipe.rgb), recipe.plain, recipe.alpha_from, shrink, side
    try:
        sources = [_DECODER, repr(manner).encode(), *(file.read_bytes() for file in files)]
    except OSError:  # decoding will say why
        return None
    return FOLDER / hashlib.sha256(b"".join(sources)).hexdigest()[:32]


def _read(entry: Path) -> list[Bytes]:
    try:
        contents = memoryview(entry.read_bytes())
        (checksum,), body = _CHECKSUM.unpack_from(contents), contents[_CHECKSUM.size :]
        width, height = _SIZE.unpack_from(body)
    except (OSError, struct.error):
        return []
    mipmaps: list[Bytes] = []
    texels = np.frombuffer(body[_SIZE.size :] if zlib.crc32(body) == checksum else b"", np.uint8)
    while len(texels):
        level, texels = texels[: 4 * width * height], texels[4 * width * height :]
        mipmaps.append(level.reshape(height, width, 4))
        width, height = max(width // 2, 1), max(height // 2, 1)
    return mipmaps


def _write(entry: Path, mipmaps: list[Bytes]) -> None:
    height, width, _ = mipmaps[0].shape
    body = b"".join([_SIZE.pack(width, height), *(level.tobytes() for level in mipmaps)])
    with contextlib.suppress(OSError):
        FOLDER.mkdir(parents=True, exist_ok=True)
        trim_at_exit(str(FOLDER))
        entry.write_bytes(_CHECKSUM.pack(zlib.crc32(body)) + body)
