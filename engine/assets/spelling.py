"""The text of model files, as exporters and editors really write it."""

import re

from engine.assets import limits
from engine.core.errors import UserError
from engine.core.files import text_lines

_WINDOWS_NAN = re.compile(r"\.#\w+|\((?:ind|snan)\)")  # as in -1.#IND00 and -nan(ind)


def model_lines(contents: bytes, file: str) -> list[str]:
    """Exporters write names and comments in their computer's code page, which is no reason to refuse a model."""
    if max(contents.count(b"\n"), contents.count(b"\r")) > limits.LINES:
        raise UserError(f"has more than {limits.LINES:,} lines", "Use a smaller or simpler model", file)
    return text_lines(contents, file, errors="replace")


def plain_numbers(text: str) -> str:
    """Numbers as numpy reads them: with no decimal commas or no-break spaces, nor Windows' words for NaN."""
    text = text.replace(",", ".").replace("\N{NO-BREAK SPACE}", " ")
    if "#" in text or "(" in text:
        return _WINDOWS_NAN.sub(lambda found: "e999" if "#" in found[0] else "", text)
    return text
