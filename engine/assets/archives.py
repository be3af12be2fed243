"""Models packed in a zip with their images: COLLADA's .zae, and Google Earth's .kmz."""

import hashlib
import io
import re
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from engine.assets.image_search import IMAGE_SUFFIXES
from engine.core.atomic import write_atomically
from engine.core.errors import UserError
from engine.core.files import cache_path

MAX_UNPACKED_BYTES = 512 * 2**20
MAX_MEMBERS = 10_000


def unpack_model(contents: bytes, path: Path) -> tuple[bytes, Path]:
    """The archive's COLLADA document, and a folder in the cache that holds its images by base name."""
    folder = cache_path("archives", hashlib.sha256(contents).hexdigest()[:32])
    try:
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            members = [member for member in archive.infolist() if "__MACOSX" not in member.filename]
            if len(members) > MAX_MEMBERS or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                cause = f"unpacks to more than {MAX_MEMBERS:,} files or {MAX_UNPACKED_BYTES:,} bytes"
                raise UserError(cause, "Use a smaller model", path)
            for member in members:
                image = folder / re.split(r"[/\\:]", member.filename)[-1]
                if image.suffix.lower() in IMAGE_SUFFIXES and not image.exists():
                    write_atomically(image, archive.read(member))
            return archive.read(
                _document_name(archive, [member.filename for member in members], path)
            ), folder
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        raise UserError(f"cannot be unpacked ({error})", "Unpack it, and open the .dae file", path) from None


def _document_name(archive: zipfile.ZipFile, names: list[str], path: Path) -> str:
    """The .dae file that the manifest names, or the only one."""
    documents = [name for name in names if name.lower().endswith(".dae")]
    if len(documents) > 1 and "manifest.xml" in names:
        root = re.search(r"<dae_root>\s*([^<#]*)", archive.read("manifest.xml").decode())
        documents = [
            name for name in documents if root and PurePosixPath(unquote(root[1].strip())).match(name)
        ]
    if len(documents) != 1:
        raise UserError("does not hold exactly one model", "Unpack it, and open a .dae file", path)
    return documents[0]
