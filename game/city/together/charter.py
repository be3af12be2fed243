"""What a server tells a client so that it builds the same city: the seed, the size, and the files of each area."""

import tempfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec

from engine.core.errors import UserError
from engine.net.link import LARGEST_MESSAGE
from engine.net.texts import plain_text
from game.city.choices import LARGEST, SMALLEST
from game.city.plan.areas.area import Area
from game.city.plan.areas.files import HEIGHTS, LEGEND, MAP, file_in
from game.city.plan.areas.finding import installed_areas
from game.city.plan.areas.legend import LONGEST_TEXT
from game.city.plan.areas.reading import read_area
from game.city.plan.city import CityPlan
from game.city.rules.tables import SHOWN

_FILES = LEGEND, MAP, HEIGHTS


class _Drawing(msgspec.Struct):
    title: str
    files: tuple[bytes, bytes, bytes]  # as `_FILES`. One that is absent is empty


class _Charter(msgspec.Struct):
    seed: int
    size: Annotated[int, msgspec.Meta(ge=SMALLEST, le=LARGEST)]
    areas: Annotated[list[_Drawing], msgspec.Meta(max_length=4)]


def write_charter(seed: int, size: int) -> bytes:
    """With the areas that are installed here."""
    drawings = [_drawing_of(area) for area in installed_areas() if isinstance(area, Area)]
    charter = msgspec.msgpack.encode(_Charter(seed, size, drawings))
    if len(charter) > LARGEST_MESSAGE - 100:
        raise UserError("The installed areas are too large to send to friends", "Keep their files to 1 MB")
    return charter


def plan_from(charter: bytes) -> CityPlan:
    """Areas pass the same checks as a player's own, and are not kept. Raises `UserError`."""
    try:
        read = msgspec.msgpack.decode(charter, type=_Charter)
        areas = [_area_from(drawing) for drawing in read.areas]
    except (msgspec.DecodeError, UnicodeError, RecursionError, UserError):
        raise UserError(
            "The server's city cannot be built here", "Use the same version as the host"
        ) from None
    return CityPlan(read.seed, read.size, areas)


def checksum_of(plan: CityPlan) -> int:
    """It differs between two versions of the game that lay out the market, or send their tables, differently."""
    tables = b"".join(layout.fields[name].tobytes() for layout in SHOWN for name in ("word", "step", "most"))
    return zlib.crc32(
        f"{plan.seed} {plan.size}".encode() + tables + plan.sector(plan.start_key).walkable.tobytes()
    )


def _drawing_of(area: Area) -> _Drawing:
    paths = (file_in(area.folder, name) for name in _FILES)
    legend, drawn, heights = (path.read_bytes() if path.exists() else b"" for path in paths)
    return _Drawing(area.title, (legend, drawn, heights))


def _area_from(drawing: _Drawing) -> Area:
    with tempfile.TemporaryDirectory() as folder:
        for name, contents in zip(_FILES, drawing.files, strict=True):
            if contents:
                Path(folder, name).write_bytes(contents)
        return replace(read_area(Path(folder)), title=plain_text(drawing.title, LONGEST_TEXT) or "?")
