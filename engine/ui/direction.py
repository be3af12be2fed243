"""Puts text that mixes Hebrew with Latin letters and numbers in the order in which it is seen."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

RIGHT_TO_LEFT_MARK, OPEN_ISOLATE, CLOSE_ISOLATE = "\u200f", "\u2068", "\u2069"
INVISIBLE = re.compile("[\u200e\u200f\u2068\u2069]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u200f\ufb1d-\ufdff]")
_STAND_IN = "\ufffc"  # for an isolate, which to the text around it is one character with no direction


class Run(NamedTuple):
    """A stretch of one direction, with its characters in the order in which they are read."""

    text: str
    right_to_left: bool


def has_right_to_left(text: str) -> bool:
    """Whether any of it reads from the right."""
    return _RIGHT_TO_LEFT.search(text) is not None


def isolated(text: str) -> str:
    """`text`, marked to keep its own direction wherever it is put."""
    return OPEN_ISOLATE + text + CLOSE_ISOLATE


def plain(text: str) -> str:
    """`text` without the marks of direction."""
    return INVISIBLE.sub("", text)


def reads_from_right(text: str) -> bool:
    """The direction of a paragraph: from the right if any of it does, isolates apart."""
    return has_right_to_left(_lift_isolates(text)[0])


def runs(text: str) -> Iterator[Run]:
    """The runs of one line, from left to right."""
    if not has_right_to_left(text):
        yield Run(plain(text), False)
        return
    outer, isolates = _lift_isolates(text)
    for level, group in itertools.groupby(_in_visual_order(outer, isolates), lambda each: each[0]):
        pieces = [piece for _, piece in group]
        if level is None:
            yield from itertools.chain.from_iterable(map(runs, pieces))
        else:
            yield Run(plain("".join(pieces[::-1] if level % 2 else pieces)), level % 2 == 1)


def _lift_isolates(text: str) -> tuple[str, list[str]]:
    """The text with a stand-in for each outermost isolate, and what they held. python-bidi gives no levels for them."""
    outer, depth = "", 0
    isolates: list[str] = []
    for character in text.replace(_STAND_IN, ""):
        depth -= character == CLOSE_ISOLATE and depth > 0
        if depth:
            isolates[-1] += character
        elif character == OPEN_ISOLATE:
            outer += _STAND_IN
            isolates.append("")
        elif character != CLOSE_ISOLATE:
            outer += character
        depth += character == OPEN_ISOLATE
    return outer, isolates


def _in_visual_order(outer: str, isolates: list[str]) -> list[tuple[int | None, str]]:
    """Each character with its level, odd from the right, and each isolate with none. Unicode's bidi algorithm."""
    from bidi import algorithm

    from_right = has_right_to_left(outer)
    storage = algorithm.get_empty_storage() | {"base_level": int(from_right), "base_dir": "LR"[from_right]}
    algorithm.get_embedding_levels(outer, storage)
    stand_ins = (character for character in storage["chars"] if character["ch"] == _STAND_IN)
    for character, isolate in zip(stand_ins, isolates, strict=True):
        character["isolate"] = isolate
    for rules in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        rules(storage, False)
    return [
        (None, each["isolate"]) if "isolate" in each else (each["level"], each["ch"])
        for each in storage["chars"]
    ]
