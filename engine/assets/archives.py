"""Models packed in a zip with their images: COLLADA's .zae, Google Earth's .kmz, or a download's plain .zip."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Element

from engine.assets import limits
from engine.assets.stamps import settled_stamp
from engine.assets.surroundings import Surroundings, folded
from engine.core.errors import UserError
from engine.core.files import read_bytes

_UNPACK_IT = "Unpack it, and open the .dae file"
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ONE = re.compile(r"\s*1(?:\.0*)?\s*")
_SIGNS_OF_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


class Archive(Surroundings):
    """Nothing outside it is read, and nothing in it is written to disk under its own name."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.stamps[str(path.absolute())] = settled_stamp(str(path))
        packed = read_bytes(path, limits.FILE_BYTES)
        if packed.count(_DIRECTORY_ENTRY) > limits.ARCHIVE_FILES:
            raise self.too_large(f"{limits.ARCHIVE_FILES:,} files")
        with self._unpacking():
            self._zip = zipfile.ZipFile(io.BytesIO(packed))
        if sum(member.file_size for member in self._zip.infolist()) > limits.ARCHIVE_BYTES:
            raise self.too_large(f"{limits.ARCHIVE_BYTES:,} bytes when unpacked")
        self._members: dict[str, zipfile.ZipInfo] = {}
        self._listings: dict[str, dict[str, str]] = {}
        self._by_base_name: dict[str, list[str]] = {}
        self._unpacked_images: dict[str, Path | None] = {}
        for member in self._zip.infolist():
            steps = [step for step in re.split(r"[/\\]", member.filename) if step not in ("", ".", "..")]
            if steps and not member.is_dir() and "__MACOSX" not in steps:
                self._add(steps, member)
        indexes = (name for name in self._members if name.lower().endswith(("manifest.xml", ".kml")))
        index = min(indexes, key=lambda name: name.count("/"), default="")
        listed = self._parsed(index)
        # KML's other base names for images.
        self._aliases = {
            _base_name(alias.findtext("{*}sourceHref", "")): _base_name(alias.findtext("{*}targetHref", ""))
            for alias in islice(listed.iter("{*}Alias"), limits.IMAGES)
        }
        self.name = self._model_name(index, listed)
        self.contents = self._read(self.name)
        if not all(_ONE.fullmatch(factor.text or "") for factor in listed.iterfind(".//{*}Scale/*")):
            self.warn(f"{index} scales the model, which is shown at its own size")

    def _parsed(self, index: str) -> Element:
        """As much as can be made of the manifest or the KML, which most archives do not need."""
        contents = self._read(index) if index else b""
        if contents.count(b"<") <= limits.XML_TAGS:
            parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
            with suppress(etree.XMLSyntaxError):
                if (root := etree.fromstring(contents, parser)) is not None:
                    return root
        return etree.Element("nothing")

    def _add(self, steps: list[str], member: zipfile.ZipInfo) -> None:
        if len(steps) > limits.ARCHIVE_DEPTH:
            raise self.too_large(f"{limits.ARCHIVE_DEPTH} levels of folders")
        self._members["/".join(steps)] = member
        self._by_base_name.setdefault(folded(steps[-1]), []).append("/".join(steps))
        for depth, step in enumerate(steps):
            self._listings.setdefault("/".join(steps[:depth]), {})[folded(step)] = step

    def _model_name(self, index: str, listed: Element) -> str:
        """The only .dae file, or the one that the manifest or the KML names."""
        models = [name for name in self._members if name.lower().endswith(".dae")]
        if len(models) > 1:
            models = self._models_named_in(index, listed)
        if not models:
            raise UserError("holds no .dae file, or several and no manifest", _UNPACK_IT, self.path)
        if len(models) > 1:
            self.warn(f"the archive places several models, and only {models[0]} is shown")
        return models[0]

    def _models_named_in(self, index: str, listed: Element) -> list[str]:
        references = ((link.text or "").partition("#")[0] for link in listed.iter("{*}dae_root", "{*}href"))
        models = [reference for reference in references if reference.strip().lower().endswith(".dae")]
        found = (
            next(filter(self._is_own_file, self._candidates(model, index)), None)
            for model in models[: limits.FILES]
        )
        return list(dict.fromkeys(filter(None, found)))

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except _SIGNS_OF_DAMAGE as error:
            raise UserError(f"cannot be unpacked ({error})", _UNPACK_IT, self.path) from None

    def _elsewhere(self, name: str) -> list[str]:
        names = self._aliases.get(folded(name), ""), folded(name)
        return [member for base_name in names for member in self._by_base_name.get(base_name, [])]

    def _listing(self, folder: str) -> dict[str, str]:
        return self._listings.get(folder, {})

    def _is_own_file(self, name: str) -> bool:
        return name in self._members

    _is_image = _is_own_file

    def _read(self, name: str) -> bytes:
        member = self._members[name]
        if member.file_size > max(member.compress_size * limits.ARCHIVE_GROWTH, limits.ARCHIVE_GROWTH_FROM):
            cause = f"holds {name}, which would grow more than {limits.ARCHIVE_GROWTH} times when unpacked"
            raise UserError(cause, _UNPACK_IT, self.path)
        return self._contents_of(name)

    def _contents_of(self, name: str) -> bytes:
        member = self._members[name]
        if member.file_size > limits.FILE_BYTES:
            raise self.too_large(f"{limits.FILE_BYTES:,} bytes in {name}")
        with self._unpacking():
            # Python unpacks the other methods whole, whatever size the archive has claimed.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is not packed with Deflate")
            with self._zip.open(member) as file:
                return file.read(member.file_size)

    def _image_file(self, name: str) -> Path | None:
        if name not in self._unpacked_images:
            self._unpacked_images[name] = self._unpacked(self._contents_of(name), posixpath.basename(name))
        return self._unpacked_images[name]


def _base_name(reference: str) -> str:
    return folded(re.split(r"[/\\]", unquote(reference).strip())[-1])
