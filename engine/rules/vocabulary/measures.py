"""Kinds of attribute that only what is seen and heard has, and a check on their numbers."""

from engine.rules.elements import Element, attributes_of
from engine.rules.scope import Scope, quoted

FARTHEST = 1000.0  # tiles
MOST_PLACES = 100


class Lengths(tuple[float, ...]):
    """One, two or three numbers of tiles, with spaces between."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "Lengths":
        """Read it."""
        numbers = [scope.number(word) for word in text.split()]
        if not 1 <= len(numbers) <= 3 or max(map(abs, numbers)) > FARTHEST:
            cause = f"{quoted(text)} is not one, two or three numbers within ±{FARTHEST:,.0f}"
            raise scope.fault(cause, "Write it like 1.5 or 2 0.5")
        return Lengths(numbers)


class Places(tuple[tuple[float, float], ...]):
    """Pairs of numbers, with commas between, in which `0 0` is the board's top left and `1 1` its bottom right."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "Places":
        """Read it."""
        pairs = [Lengths.parse(pair.strip(), scope) for pair in text.split(",")]
        if any(len(pair) != 2 for pair in pairs):
            raise scope.fault(f"{quoted(text)} is not a list of pairs", "Write it like 0 1, 1 1")
        if len(pairs) > MOST_PLACES:
            raise scope.fault(f"there are more than {MOST_PLACES} places", "Give fewer")
        return Places((x, y) for x, y in pairs)


def check_ranges(element: Element, scope: Scope, **ranges: tuple[float, float]) -> None:
    """Refuse an attribute that is outside its least and greatest values."""
    for field, (least, most) in ranges.items():
        if not least <= (value := getattr(element, field)) <= most:
            name = attributes_of(type(element))[field].name
            raise scope.fault(f"{name} is {value:g}", f"Give a number from {least:g} to {most:g}")
