"""What The Well says, and what a definition says, in the player's language."""

import os
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from engine.core.errors import UserError
from engine.core.files import read_lines
from engine.ui.audience import audience
from engine.ui.phrasebook import Phrasebook, number

if TYPE_CHECKING:
    from engine.rules.play import Play

say = Phrasebook(__file__)

WORDS_FILE, LARGEST_WORDS = "words.toml", 2**18
LONGEST_TEXT = 200  # characters


def level_text(play: "Play") -> str:
    """Which level it is, and of how many unless they have come round again."""
    levels = len(play.definition.levels)
    return (
        say("level_of", level=play.level, levels=levels) if play.level <= levels else number(play.level, "d")
    )


class Translations:
    """A game's `words.toml`, which has a table for each language from the definition's texts to that language's."""

    def __init__(self, folder: Path | None) -> None:
        """With no such file, texts stay as they are. Raises `UserError` for a faulty one."""
        self._tables: dict[str, dict[str, str]] = {}
        if folder and os.path.isfile(path := folder / WORDS_FILE) and not path.is_symlink():  # noqa: PTH113
            try:
                tables = tomllib.loads("\n".join(read_lines(path, LARGEST_WORDS)))
                self._tables = msgspec.convert(tables, dict[str, dict[str, str]])
            except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
                cure = 'Write [de], and under it lines such as "Lives" = "Leben"'
                raise UserError(f"is not a list of translations ({error})", cure, path) from None

    def __call__(self, text: str) -> str:
        """A text of the definition's, on one line and of no more than `LONGEST_TEXT`."""
        return " ".join(self._tables.get(audience.language, {}).get(text, text)[:LONGEST_TEXT].split())
