"""Where areas are kept, and the files of each."""

from pathlib import Path

from engine.core.folders import saves_folder

LEGEND, MAP, HEIGHTS = "area.toml", "map.txt", "heights.txt"


def areas_folder() -> Path:
    """Where players put theirs. Nothing is created."""
    return saves_folder() / "areas"


def file_in(folder: Path, name: str) -> Path:
    """The file of that name in any letter case, or with the .txt that Notepad adds unseen; or where it would be."""
    return min(
        (path for path in folder.glob("*") if _is_called(path, name)), key=_plainest, default=folder / name
    )


def folder_of(path: Path) -> Path | None:
    """The area's folder, if `path` is one, or is one of the files in one."""
    if path.is_dir():
        return path
    is_grid = _is_called(path, MAP) or _is_called(path, HEIGHTS)
    is_part = _is_called(path, LEGEND) or (is_grid and file_in(path.parent, LEGEND).exists())
    return path.parent if is_part else None


def _is_called(path: Path, name: str) -> bool:
    return path.name.lower() in (name, f"{name}.txt")


def _plainest(path: Path) -> tuple[int, str]:
    return len(path.name), path.name
