"""The player's options, as they are stored in `settings.json`. `docs/shell.md` describes each."""

import locale
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from engine.core.errors import UserError
from engine.core.files import read_bytes
from engine.core.folders import settings_folder
from engine.core.store import Store
from engine.core.store_formats import EDITABLE, LaterVersionError
from engine.input.feel import Feel
from engine.platform.screen import WindowMode
from engine.ui.audience import LANGUAGES

TEXT_SCALES, FIELDS_OF_VIEW, BRIGHTNESSES = (1.0, 1.5), (40.0, 80.0), (-1.0, 2.0)  # least and most

_Volume = Annotated[float, Meta(ge=0, le=1)]
_Side = Annotated[int, Meta(ge=320, le=16_384)]


def system_language() -> str:
    """The desktop's language if the games speak it, or else English."""
    name = (locale.setlocale(locale.LC_CTYPE) or "").partition("_")[0]  # "de", or on Windows "German"
    code = locale.normalize(name)[:2]
    return code if code in LANGUAGES else "en"


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Version 1. An unknown name is a misspelling, so a release that adds a field raises the version too."""

    language: str = msgspec.field(default_factory=system_language)
    text_scale: Annotated[float, Meta(ge=TEXT_SCALES[0], le=TEXT_SCALES[1])] = 1.0
    captions: bool = False
    shake: bool = True
    flashes: bool = True
    window_mode: WindowMode = "windowed"
    resolution: tuple[_Side, _Side] | None = None
    quality: Literal["low", "medium", "high"] | None = None
    brightness: Annotated[float, Meta(ge=BRIGHTNESSES[0], le=BRIGHTNESSES[1])] = 0.0  # stops
    field_of_view: Annotated[float, Meta(ge=FIELDS_OF_VIEW[0], le=FIELDS_OF_VIEW[1])] = 50.0
    volume: _Volume = 1.0
    effects_volume: _Volume = 1.0
    ambience_volume: _Volume = 1.0
    music_volume: _Volume = 1.0
    feel: Feel = Feel()
    bindings: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)  # each game's changes

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise ValueError(f"language is not one of {', '.join(LANGUAGES)}")


def read_settings(path: Path) -> Settings:
    """Any file of settings, which is left as it is. Raises `UserError`."""
    try:
        return EDITABLE.decode(read_bytes(path, EDITABLE.limit), Settings, version=1)
    except LaterVersionError:
        raise UserError("holds settings of a later version", "Update Afterimage to use them", path) from None
    except (ValueError, RecursionError, msgspec.DecodeError) as fault:
        cure = "Mend that, or delete the file to start from the defaults"
        raise UserError(f"holds faulty settings ({fault})", cure, path) from None


class Choices:
    """The settings in force: those stored, under any that the command line gave for this run alone."""

    def __init__(self, overrides: dict[str, Any]) -> None:
        self.store = Store(settings_folder() / "settings.json", Settings, EDITABLE)
        self._stored = self.store.load() or Settings()
        self.now = msgspec.structs.replace(self._stored, **overrides)

    def change(self, **changes: Any) -> None:
        """Take the player's changes, and store them."""
        self._stored = msgspec.structs.replace(self._stored, **changes)
        self.now = msgspec.structs.replace(self.now, **changes)
        self.store.save(self._stored)
