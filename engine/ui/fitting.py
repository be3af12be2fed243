"""Makes text fit a width, by breaking it into lines or cutting it short. Widths are in ems."""

import bisect
import functools
import re

from engine.ui.direction import CLOSE_ISOLATE, OPEN_ISOLATE, RIGHT_TO_LEFT_MARK, reads_from_right
from engine.ui.shaping import LONGEST_LINE, Cut, shaped

ELLIPSIS = "…"
_WORD = re.compile(r"[^ ]*?(?:\w[-/\\](?=[^\W\d])| +|$)")  # up to a place where a line may break


@functools.lru_cache(maxsize=512)
def shortened(text: str, cut: Cut, width: float) -> str:
    """As much of its start as fits, and an ellipsis."""
    return text[: _most_that_fit(text, cut, width, ELLIPSIS)].rstrip() + ELLIPSIS


@functools.lru_cache(maxsize=512)
def wrapped(text: str, cut: Cut, width: float, balanced: bool) -> tuple[str, ...]:
    """Its lines. Each stands alone: it has its paragraph's direction, and reopens any isolate that was broken."""
    lines = []
    for paragraph in text.split("\n"):
        mark, depth = RIGHT_TO_LEFT_MARK * reads_from_right(paragraph), 0
        for line in (_balanced if balanced else _broken)(paragraph, cut, width):
            lines.append(mark + OPEN_ISOLATE * depth + line.rstrip(" "))
            depth += line.count(OPEN_ISOLATE) - line.count(CLOSE_ISOLATE)
    return tuple(lines)


def _balanced(paragraph: str, cut: Cut, width: float) -> list[str]:
    """As few lines as ever, in the narrowest column that takes them and breaks no more words."""
    lines = _broken(paragraph, cut, width)
    if len(lines) == 1:
        return lines
    widths = [shaped(line.rstrip(" "), cut).width for line in lines]
    longest_word = max(shaped(word.rstrip(" "), cut).width for word in _WORD.findall(paragraph))
    least = max(sum(widths) / len(widths), longest_word)
    for share in (0.0, 0.15, 0.3, 0.5, 0.75):
        if len(evener := _broken(paragraph, cut, min(least + share * (width - least), width))) == len(lines):
            return evener
    return lines


def _broken(paragraph: str, cut: Cut, width: float) -> list[str]:
    lines = [""]
    for word in filter(None, _WORD.findall(paragraph)):
        if lines[-1] and shaped((lines[-1] + word).rstrip(" "), cut).width > width:
            lines.append("")
        lines[-1] += word
        while len(line := lines[-1].rstrip(" ")) > 1 and shaped(line, cut).width > width:
            count = max(_most_that_fit(line, cut, width, ""), 1)
            lines[-1:] = lines[-1][:count], lines[-1][count:]
    return lines


def _most_that_fit(text: str, cut: Cut, width: float, ending: str) -> int:
    counts = range(1, min(len(text), LONGEST_LINE - 1) + 1)
    return bisect.bisect(counts, width, key=lambda count: shaped(text[:count] + ending, cut).width)
