"""Names and chat as mere text: nothing in them can steer a terminal, turn a line round or hide."""

import itertools
import unicodedata

LONGEST_NAME, LONGEST_LINE = 24, 160  # characters
MOST_MARKS = 3  # on one letter
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"  # letters and marks that draw nothing


def plain_text(text: str, longest: int) -> str:
    """One line, with no control, formatting or unassigned character, and no pile of accents."""
    kept = (each for each in text[: 8 * longest] if each.isspace() or _is_visible(each))
    runs = itertools.groupby(kept, lambda each: unicodedata.category(each).startswith("M"))
    text = "".join("".join(run)[: MOST_MARKS if are_marks else None] for are_marks, run in runs)
    return " ".join(text.split())[:longest].rstrip()


def is_a_name(text: str) -> bool:
    """Whether it is plain, short, and has a letter or a digit."""
    return text == plain_text(text, LONGEST_NAME) and any(map(str.isalnum, text))


def folded_name(name: str) -> str:
    """The same for names that differ only in case, spacing, or how their letters are encoded."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _is_visible(character: str) -> bool:
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return character.isprintable() and character not in _BLANKS and not is_selector
