"""Where the project's files live, and reading the ones that users bring."""

import os
from pathlib import Path

import platformdirs

from engine.core.errors import UserError

SOURCE_ROOT = Path(__file__).resolve().parents[2]
_BUNDLED = SOURCE_ROOT / "engine" / "bundled"
_BYTE_ORDER_MARK, CTRL_Z = "\ufeff", "\x1a"
_SAVE_AS_UTF_8 = (
    "Save it with the encoding UTF-8 (in Notepad: Save As; in PowerShell: Out-File -Encoding utf8)"
)


def asset_path(*parts: str) -> Path:
    """A path under `shaders`, `models`, `textures` or `sounds`, in a checkout or an installed wheel."""
    return (_BUNDLED if _BUNDLED.is_dir() else SOURCE_ROOT).joinpath(*parts)


def cache_path(*parts: str) -> Path:
    """A path in the user's cache folder, for what can be worked out again. Nothing is created."""
    return platformdirs.user_cache_path("afterimage", appauthor=False).joinpath(*parts)


def legible(name: Path | str) -> str:
    """A file's name as text that can be shown and stored, even if its bytes are not UTF-8."""
    return os.fsencode(name).decode(errors="replace")


def read_bytes(path: Path, limit: int) -> bytes:
    """The contents of a user's file, refused if it cannot be read or is over `limit` bytes."""
    try:
        with path.open("rb") as file:
            size = os.fstat(
                file.fileno()
            ).st_size  # 0 for a pipe; and `read` allocates all that it is asked for
            contents = file.read((size or limit) + 1) if size <= limit else b""
    except OSError as error:
        raise UserError(f"cannot be read ({error.strerror})", "Check the name and folder", path) from None
    except ValueError:  # a name out of a recording
        raise UserError("is a name that no file can have here", "Check the name and folder", path) from None
    if max(size, len(contents)) > limit:
        raise UserError(f"is larger than the limit of {limit:,} bytes", "Use a smaller file", path)
    return contents


def read_lines(path: Path, limit: int) -> list[str]:
    """The lines of a user's file, as `text_lines` gives them."""
    return text_lines(read_bytes(path, limit), path)


def text_lines(contents: bytes, file: Path | str, errors: str = "strict") -> list[str]:
    """The lines of UTF-8 text, whatever its line ends, without a byte-order mark or a closing Ctrl-Z.

    All else is refused, except that with `errors="replace"` letters of other code pages become U+FFFD.
    """
    try:
        text = contents.decode("utf-8", errors).lstrip(_BYTE_ORDER_MARK).rstrip(CTRL_Z)
    except UnicodeDecodeError as error:
        line = len(contents[: error.start + 1].splitlines()) if error.start else None  # UTF-16 fails at once
        raise UserError("is not UTF-8 text", _SAVE_AS_UTF_8, file, line) from None
    if "\0" in text:  # every other byte of UTF-16
        raise UserError("is not UTF-8 text", _SAVE_AS_UTF_8, file)
    if text.startswith("{\\rtf"):
        raise UserError("is rich text", "Save it as plain text (in TextEdit: Format, Make Plain Text)", file)
    return text.splitlines()
