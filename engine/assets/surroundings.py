"""The files that a model names: finding them though their paths have gone stale, and reading them safely."""

import functools
import hashlib
import posixpath
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import unquote

from engine.assets import limits
from engine.assets.cache_room import trim_at_exit
from engine.assets.formats import IMAGE_SUFFIXES
from engine.assets.images import UnusableImageError, checked_pixels, is_normal_map, uses_alpha
from engine.assets.stamps import NEVER_CURRENT, Stamps, stamp_of
from engine.core.atomic import write_atomically
from engine.core.errors import UserError
from engine.core.files import cache_path

_LIKELY_FOLDERS = (
    *("textures", "texture", "images", "maps", "tex", "materials", "materials/textures"),
    *("../textures", "../images", "../materials/textures"),
)
_LONGEST_PATH, _LONGEST_WARNING = 1024, 300
# A scheme, and the extra slashes that Windows would take for another machine's name.
_URL_START = re.compile(r"^(?:file:|https?:)?(?:/+(?=/)|/(?=[a-z]:))*", re.IGNORECASE)


class Surroundings(ABC):
    """A model's folder or archive, and the warnings that reading it has given.

    Files are named by paths with forward slashes, from the model's folder or the top of its archive.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamps: Stamps = {}
        self.name, self.contents = "", b""  # the model's own, which a subclass sets
        self._warnings: dict[str, None] = {}
        self._files: dict[str, bytes] = {}
        self._images: dict[tuple[str, str], Path | None] = {}
        self._pixels: dict[Path, int] = {}
        self.uses_alpha = functools.cache(functools.partial(self._answer, uses_alpha))
        self.is_normal_map = functools.cache(functools.partial(self._answer, is_normal_map))

    def warn(self, message: str) -> None:
        """Note, once, something that will not be shown as its author meant."""
        shown = "".join(letter if letter.isprintable() else "?" for letter in message[:_LONGEST_WARNING])
        self._warnings[shown] = None

    def warnings(self) -> tuple[str, ...]:
        """The first of them, and a count of any others."""
        listed, others = tuple(self._warnings)[: limits.WARNINGS], len(self._warnings) - limits.WARNINGS
        return (*listed, f"and {others:,} more") if others > 0 else listed

    def label(self, name: str) -> str:
        """What messages call one of the model's files."""
        return str(self.path) if name == self.path.name else f"{self.path} ({name})"

    def too_large(self, what: str) -> UserError:
        """The refusal of a model that has more than `what`."""
        return UserError(f"has more than {what}", "Use a smaller or simpler model", self.path)

    def check_size(self, triangles: int, meshes: int) -> None:
        """Refuse a scene that has grown past the limits."""
        if triangles > limits.TRIANGLES or meshes > limits.MESHES:
            raise self.too_large(f"{limits.TRIANGLES:,} triangles or {limits.MESHES:,} meshes")

    def file(self, reference: str, named_in: str) -> tuple[str, bytes] | None:
        """The name and contents of a file that is not an image, or None if it is missing or lies outside."""
        name = next(filter(self._is_own_file, self._candidates(reference, named_in)), None)
        if name is None:
            return None
        if name not in self._files:
            self._files[name] = self._read(name)
            size = len(self.contents) + sum(map(len, self._files.values()))
            if len(self._files) >= limits.FILES or size > limits.FILE_BYTES:
                raise self.too_large(f"{limits.FILES:,} files or {limits.FILE_BYTES:,} bytes")
        return name, self._files[name]

    def image(self, reference: str, named_in: str) -> Path | None:
        """A file on disk that holds the image, or None and a warning."""
        if (reference, named_in) not in self._images:
            if len(self._images) >= limits.IMAGES:
                raise self.too_large(f"{limits.IMAGES:,} images")
            self._images[reference, named_in] = self._find_image(reference, named_in)
        return self._images[reference, named_in]

    def embedded_image(self, contents: bytes, label: str) -> Path | None:
        """The same for an image that the model's file holds."""
        file = self._unpacked(contents, label)
        return file and self._checked(file, label)

    def _find_image(self, reference: str, named_in: str) -> Path | None:
        if not unquote(reference).strip().lower().endswith(IMAGE_SUFFIXES):
            self.warn(f"the image {reference} is left out: only {', '.join(IMAGE_SUFFIXES)} are read")
        elif name := next(filter(self._is_image, self._candidates(reference, named_in)), None):
            file = self._image_file(name)
            return file and self._checked(file, reference)
        else:
            self.warn(f"the image {reference} is missing")
        return None

    def _checked(self, file: Path, label: str) -> Path | None:
        try:
            self._pixels[file] = checked_pixels(file, stamp_of(str(file)))
        except UnusableImageError as error:
            self.warn(f"the image {label} {error}")
            return None
        if len(self._pixels) > limits.IMAGES or sum(self._pixels.values()) > limits.IMAGE_PIXELS:
            raise self.too_large(f"{limits.IMAGES:,} images or {limits.IMAGE_PIXELS:,} pixels in them")
        return file

    def _answer(self, question: Callable[[Path], bool], image: Path) -> bool:
        try:
            return question(image)
        except UnusableImageError as error:
            raise UserError(str(error), "Save it again as PNG or JPEG", image) from None

    def _unpacked(self, contents: bytes, label: str) -> Path | None:
        file = cache_path("images", hashlib.sha256(contents).hexdigest()[:32])
        try:
            if not file.is_file() or file.read_bytes() != contents:
                trim_at_exit(str(file.parent))
                write_atomically(file, contents)
        except OSError as error:
            self.warn(f"the image {label} cannot be unpacked into {file.parent} ({error.strerror})")
            self.stamps[str(file)] = NEVER_CURRENT
            return None
        self.stamps[str(file)] = stamp_of(str(file))
        return file

    def _candidates(self, reference: str, named_in: str) -> Iterator[str]:
        """The path as given; then, in any letter case, that path and its base name in likely folders."""
        spelling = _URL_START.sub("", reference.strip().replace("\\", "/")[-_LONGEST_PATH:])
        # Some exporters write `file://` before a path that is relative.
        spellings = [unquote(spelling), spelling, unquote(spelling).lstrip("/")]
        beside = posixpath.dirname(named_in)
        paths = list(dict.fromkeys(posixpath.normpath(posixpath.join(beside, path)) for path in spellings))
        yield from paths
        stem = posixpath.splitext(posixpath.basename(named_in))[0]
        stale_folder = posixpath.basename(posixpath.dirname(paths[0]))
        likely = (".", stale_folder, stem, f"{stem}.fbm", *_LIKELY_FOLDERS)
        folders = [posixpath.join(beside, folder) for folder in likely]
        names = list(dict.fromkeys(map(posixpath.basename, paths)))
        for path in (paths[0], *(posixpath.join(folder, name) for folder in folders for name in names)):
            if found := self._in_any_case(posixpath.normpath(path)):
                yield found
        for name in names:
            yield from self._elsewhere(name)

    def _in_any_case(self, path: str) -> str | None:
        found = ""
        for step in path.split("/"):
            if (entry := step if step == ".." else self._listing(found).get(folded(step))) is None:
                return None
            found = posixpath.join(found, entry)
        return found

    def _elsewhere(self, name: str) -> list[str]:
        """Files of that base name in any folder, where all are known to belong to the model."""
        return []

    @abstractmethod
    def _listing(self, folder: str) -> dict[str, str]:
        """The names in a folder, by their `folded` forms."""

    @abstractmethod
    def _is_own_file(self, name: str) -> bool: ...

    @abstractmethod
    def _is_image(self, name: str) -> bool: ...

    @abstractmethod
    def _read(self, name: str) -> bytes: ...

    @abstractmethod
    def _image_file(self, name: str) -> Path | None: ...


def folded(name: str) -> str:
    """A file's name without what differs between systems: letter case, and how accents are composed."""
    return unicodedata.normalize("NFC", name).casefold()
