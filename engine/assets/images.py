"""What a loader needs to know of an image. The renderer decodes it for drawing."""

import functools
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from engine.assets import limits
from engine.assets.stamps import Stamp

_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "TIFF", "WEBP", "DDS", "TGA")
_GLANCE = (64, 64)


class UnusableImageError(Exception):
    """The file is no image, or is damaged or too large. The message says which."""


@functools.lru_cache(limits.IMAGES)
def checked_pixels(path: Path, stamp: Stamp) -> int:
    """The number of pixels in an image that has been found whole. `stamp` tells an edited file from the old."""
    with _opened(path) as image:
        width, height = image.size
        if max(width, height) > limits.IMAGE_SIDE:
            raise _too_large()
        if image.format == "PNG":
            image.verify()
        else:
            image.draft(None, _GLANCE)
            image.load()
    return width * height


def uses_alpha(path: Path) -> bool:
    """Whether any pixel is less than opaque."""
    with _opened(path) as image:
        return image.has_transparency_data and np.asarray(image.convert("RGBA").getchannel("A")).min() < 255


def is_normal_map(path: Path) -> bool:
    """Whether its colours lean, on average, straight out of the surface. A map of heights is grey."""
    with _opened(path) as image:
        image.draft("RGB", _GLANCE)
        red, green, blue = np.mean(np.asarray(image.convert("RGB").resize(_GLANCE)), axis=(0, 1))
    return bool(blue > 190 and max(abs(red - 128), abs(green - 128)) < 40)


def _too_large() -> UnusableImageError:
    return UnusableImageError(f"is more than {limits.IMAGE_SIDE:,} pixels along a side")


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            yield image
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, SyntaxError, ValueError, NotImplementedError):
        raise UnusableImageError("is damaged, or of a kind that cannot be read") from None
