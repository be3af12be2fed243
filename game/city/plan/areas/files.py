"""Where areas are kept, and the files of each."""

from pathlib import Path

from engine.core.folders import saves_folder

LEGEND, MAP, HEIGHTS = "area.toml", "map.txt", "heights.txt"


def areas_folder() -> Path:
    """Where players put theirs. Nothing is created."""
    return saves_folder() / "areas"


def file_in(folder: Path, name: str) -> Path:
    """The file of that name in any letter case, or else where it would be."""
    return min((path for path in folder.glob("*") if path.name.lower() == name), default=folder / name)


def folder_of(path: Path) -> Path | None:
    """The area's folder, if `path` is one, or is one of the files in one."""
    if path.is_dir():
        return path
    name = path.name.lower()
    is_part = name == LEGEND or (name in (MAP, HEIGHTS) and file_in(path.parent, LEGEND).exists())
    return path.parent if is_part else None
