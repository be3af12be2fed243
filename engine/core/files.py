"""Where the project's files live, and reading the ones that users bring."""

from pathlib import Path

import platformdirs

from engine.core.errors import UserError

SOURCE_ROOT = Path(__file__).resolve().parents[2]
_BUNDLED = SOURCE_ROOT / "engine" / "bundled"


def asset_path(*parts: str) -> Path:
    """A path under `shaders`, `models`, `textures` or `sounds`, in a checkout or an installed wheel."""
    return (_BUNDLED if _BUNDLED.is_dir() else SOURCE_ROOT).joinpath(*parts)


def cache_path(*parts: str) -> Path:
    """A path in the user's cache folder, for what can be worked out again. Nothing is created."""
    return platformdirs.user_cache_path("afterimage", appauthor=False).joinpath(*parts)


def read_bytes(path: Path, limit: int) -> bytes:
    """The contents of a user's file, refused if it cannot be read or is over `limit` bytes."""
    try:
        with path.open("rb") as file:
            # `read` allocates all that it is asked for. A pipe has a size of 0.
            contents = file.read(min(path.stat().st_size or limit, limit) + 1)
    except OSError as error:
        raise UserError(f"cannot be read ({error.strerror})", "Check the name and folder", path) from None
    if len(contents) > limit:
        raise UserError(f"is larger than the limit of {limit:,} bytes", "Use a smaller file", path)
    return contents


def read_lines(path: Path, limit: int) -> list[str]:
    """The lines of a user's UTF-8 file, whatever its line ends, without any byte-order mark."""
    try:
        return read_bytes(path, limit).decode("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise UserError("is not UTF-8 text", "Save it with the encoding UTF-8", path) from None
