"""Writing a cache file that another process may be reading or writing too."""

import uuid
from pathlib import Path


def write_atomically(path: Path, contents: bytes) -> None:
    """Replace the file in one step, making its folder. A reader finds the old file or the new, never part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(contents)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
