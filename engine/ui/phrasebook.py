"""What a package says to the player, in each language: `say = Phrasebook(__file__)`, then `say("key", count=3)`."""

import functools
import string
import tomllib
from collections.abc import Iterator, Mapping
from numbers import Number
from pathlib import Path
from typing import Any

from engine.ui.audience import audience
from engine.ui.direction import RIGHT_TO_LEFT_MARK, has_right_to_left, isolated

Phrase = str | Mapping[str, str]
"""A text with `{placeholders}`, or one for each plural form."""

PLURAL_FORMS = frozenset(("zero", "one", "two", "other"))
_FORM_OF_COUNT = {0: "zero", 1: "one", 2: "two"}
_SEPARATORS = {"de": str.maketrans(".,", ",.")}  # of decimals and thousands, where they are not as in English
_parts = functools.cache(lambda template: tuple(string.Formatter().parse(template)))


class Phrasebook:
    """Reads `words/LANGUAGE.toml` beside a module, when that language is first spoken.

    Tables nest into dotted keys. A table of `other` and any of `zero`, `one` and `two` is one phrase, whose form
    `count` picks.
    """

    def __init__(self, module_file: str) -> None:
        self._folder = Path(module_file).with_name("words")

    def __call__(self, key: str, /, **values: object) -> str:
        """The phrase in the audience's language. Values are put in as they are, braces and all."""
        phrase = read_phrases(self._folder, audience.language)[key]
        if not isinstance(phrase, str):
            count: Any = values["count"]
            phrase = phrase.get(_FORM_OF_COUNT.get(count, "other"), phrase["other"])
        if not values:
            return phrase
        text = "".join(
            words if name is None else words + _written(values[name], style or "")
            for words, name, style, _ in _parts(phrase)
        )
        return RIGHT_TO_LEFT_MARK + text if audience.right_to_left and not has_right_to_left(phrase) else text

    def __contains__(self, key: str) -> bool:
        return key in read_phrases(self._folder, audience.language)


@functools.cache
def read_phrases(folder: Path, language: str) -> dict[str, Phrase]:
    """Every phrase of one file, by its dotted key."""
    return dict(_flattened(tomllib.loads((folder / f"{language}.toml").read_text(encoding="utf-8")), ""))


def number(value: Any, style: str = "") -> str:
    """A number in a `format` style, with the audience's separators."""
    return format(value, style).translate(_SEPARATORS.get(audience.language, {}))


def _written(value: Any, style: str) -> str:
    """Where directions mix, a value is isolated, so that it and the words around it cannot reorder each other."""
    text = number(value, style) if isinstance(value, Number) else str(value)
    if isinstance(value, Number) and text[0].isdigit():  # needs none, and must hold on to a % after it
        return text
    return isolated(text) if audience.right_to_left or has_right_to_left(text) else text


def _flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Phrase]]:
    for name, entry in table.items():
        if isinstance(entry, str) or ("other" in entry and entry.keys() <= PLURAL_FORMS):
            yield prefix + name, entry
        else:
            yield from _flattened(entry, f"{prefix}{name}.")
