"""Which areas there are: the player's own, and those that ship with the game."""

import contextlib
import sys
from pathlib import Path

from engine.core.errors import UserError
from game.city.plan.areas.area import Area, BrokenArea
from game.city.plan.areas.files import LEGEND, areas_folder, file_in
from game.city.plan.areas.legend import AreaFile
from game.city.plan.areas.reading import read_area

SHIPPED = Path(__file__).resolve().parents[2] / "areas"
MOST_FOLDERS = 16


def installed_areas() -> tuple[Area | BrokenArea, ...]:
    """At most one for each gate, the player's before the game's. Every fault is told on standard error."""
    by_gate: dict[str | None, Area | BrokenArea] = {}
    own = _folders(areas_folder())
    for folder in own[MOST_FOLDERS:]:
        _tell(f"{folder}: is left out, since only {MOST_FOLDERS} area folders are read.")
    for folder in own[:MOST_FOLDERS] + _folders(SHIPPED):
        area = _read(folder)
        if area.gate not in by_gate:
            by_gate[area.gate] = area
        elif area.gate and folder in own:
            _tell(
                f"{folder}: is left out, since another area has the {area.gate} gate. Name a different one."
            )
    return tuple(by_gate.values())


def _folders(within: Path) -> list[Path]:
    """Leaves out the hidden ones, and what archivers leave behind."""
    return sorted(path for path in within.glob("[!._]*") if path.is_dir())


def _read(folder: Path) -> Area | BrokenArea:
    try:
        return read_area(folder)
    except UserError as error:
        gate = None
        with contextlib.suppress(UserError):
            gate = AreaFile(file_in(folder, LEGEND)).gate
        _tell(f"The {gate} gate stays shut. {error}" if gate else f"An area is left out. {error}")
        return BrokenArea(folder, gate, str(error).removeprefix(str(folder.parent)).lstrip("/\\"))


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
