"""Finds the definitions that are shipped, and those in the player's games folder. It reads only their first lines."""

import itertools
import os
import shutil
import unicodedata
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from engine.core.folders import saves_folder

SHIPPED = Path(__file__).with_name("games")
MOST_LISTED = 200
_HEAD_BYTES = 16_384


class Listing(NamedTuple):
    """A definition, which may prove to be faulty."""

    name: str  # what `play` calls it
    path: Path

    @property
    def is_shipped(self) -> bool:
        """Whether it is one of ours."""
        return self.path.parent.parent == SHIPPED


def games_folder() -> Path:
    """Where players keep definitions of their own. It is not created."""
    return saves_folder() / "games"


def listings() -> dict[str, Listing]:
    """By name: the shipped ones, and then the player's. A folder with one definition in it gives that its name."""
    found: dict[str, Listing] = {}
    for folder in (SHIPPED, games_folder()):
        for stem, path in itertools.islice(_named_files(folder), MOST_LISTED):
            plain = plain_name(stem)
            names = itertools.chain([plain], (f"{plain}-{count}" for count in itertools.count(2)))
            name = next(name for name in names if name not in found)
            found[name] = Listing(name, path)
    return found


def plain_name(name: str) -> str:
    """A name as it is listed. macOS stores an accent apart from its letter, and keyboards type them as one."""
    letters = unicodedata.normalize("NFC", name.lower())
    return "".join(letter if letter.isprintable() else "?" for letter in letters)


def heading_of(path: Path) -> dict[str, str]:
    """The attributes of a file's first element, such as its title; none if it is too faulty to have any."""
    parser, elements = expat.ParserCreate(), []
    parser.StartElementHandler = lambda tag, attributes: elements.append(attributes)
    parser.StartDoctypeDeclHandler = _refuse
    try:
        with path.open("rb") as file:
            parser.Parse(file.read(_HEAD_BYTES))
    except (OSError, ValueError, LookupError, expat.ExpatError):
        pass  # reading the whole of it will say what is wrong
    return elements[0] if elements else {}


def copy_for_editing(listing: Listing) -> Path:
    """Copy a shipped game's folder into the player's, under a new name. Returns its definition. Raises `OSError`."""
    folders = (
        games_folder() / f"my-{listing.name}{f'-{count}' * (count > 1)}" for count in itertools.count(1)
    )
    folder = next(folder for folder in folders if not os.path.lexists(folder))
    folder.mkdir(parents=True)
    for file in listing.path.parent.iterdir():
        shutil.copyfile(file, folder / file.name)  # without its mode, since an installation may be read-only
    return folder / listing.path.name


def _refuse(*declaration: object) -> None:
    raise ValueError("a DOCTYPE")


def _named_files(folder: Path) -> list[tuple[str, Path]]:
    named = [(path.stem, path) for path in _definitions_in(folder)]
    for inner in filter(os.path.isdir, _contents(folder)):
        paths = _definitions_in(inner)
        named += [(inner.name if len(paths) == 1 else path.stem, path) for path in paths]
    return sorted(named, key=lambda pair: pair[0].casefold())


def only_definition_in(folder: Path) -> Path | None:
    """Its XML file, if it is a folder with just one."""
    return paths[0] if len(paths := _definitions_in(folder)) == 1 else None


def _definitions_in(folder: Path) -> list[Path]:
    """Its XML files. There are none in what is no folder."""
    # Unlike `Path`'s, this test passes over what may not be looked at.
    return [path for path in _contents(folder) if path.suffix.lower() == ".xml" and os.path.isfile(path)]  # noqa: PTH113


def _contents(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
